//! The signals that ask a command to stop or to pause.

/// Calls `handler` on a thread of its own for Ctrl-C, and on Unix for `TERM`, `QUIT` and `HUP` too.
#[cfg(unix)]
pub fn on_signal(mut handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // Under `nohup` a hang-up is ignored, and must stay so. Only Linux tells without `unsafe`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let hang_up = ignored.is_none_or(|mask| mask >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// Calls `handler` on a thread of its own for Ctrl-C.
#[cfg(not(unix))]
pub fn on_signal(handler: impl FnMut() + Send + 'static) -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(handler)?)
}

/// Calls `handler` on a thread of its own for Ctrl-Z. It is given the call that suspends this process.
#[cfg(unix)]
pub fn on_pause(handler: fn(&dyn Fn())) -> anyhow::Result<()> {
    use signal_hook::consts::SIGTSTP;

    let mut signals = signal_hook::iterator::Signals::new([SIGTSTP])?;
    let suspend = || _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler(&suspend)))?;
    Ok(())
}

/// Only Unix has Ctrl-Z.
#[cfg(not(unix))]
pub fn on_pause(_: fn(&dyn Fn())) -> anyhow::Result<()> {
    Ok(())
}
