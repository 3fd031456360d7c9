//! A bot as a child process. Each pipe has a thread, so nothing that the bot does can block a game.

mod clock;
mod stderr;
mod stdout;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
mod threads;

use std::ffi::OsString;
use std::io::{self, PipeWriter, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{mpsc, Mutex};
use std::time::Duration;

use anyhow::Context;

pub use clock::now;
pub use stdout::{Reply, Silence, BYTES_PER_TURN};
use threads::{lock, spawn};

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Sees to it that no bot outlives the referee, on a signal too, or runs while that is suspended.
pub fn supervise() -> anyhow::Result<()> {
    system::adopt_orphans();
    let on_signal = || {
        // The lock is never given back, so no other bot starts.
        let mut running = lock(&RUNNING);
        running.iter_mut().for_each(|child| _ = system::kill(child));
        system::kill_orphans();
        std::process::exit(130);
    };
    let on_pause = |suspend: &dyn Fn()| {
        let running = lock(&RUNNING);
        clock::stop_during(|| {
            running.iter().for_each(|child| system::pause(child, true));
            suspend();
            running.iter().for_each(|child| system::pause(child, false));
        });
    };
    black_ice::cli::on_pause(on_pause).context("cannot handle Ctrl-Z")?;
    black_ice::cli::on_signal(on_signal).context("cannot handle Ctrl-C")
}

/// Dropping it ends the process, and all that the process started.
struct Process(Option<u32>);

impl Process {
    fn stop(&mut self) -> Option<ExitStatus> {
        let id = self.0.take()?;
        let mut running = lock(&RUNNING);
        let index = running.iter().position(|child| child.id() == id)?;
        let status = system::kill(&mut running.swap_remove(index));
        // An orphan does not say whose it was, so it lives until no game is on.
        if running.is_empty() {
            system::kill_orphans();
        }
        status
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Says what to type instead, if the slip is a usual one.
fn cannot_start(program: &OsString, error: &io::Error) -> anyhow::Error {
    let name = program.to_string_lossy();
    let path = Path::new(program);
    let runner = match path.extension().and_then(|extension| extension.to_str()) {
        Some("py") => Some("python3"),
        Some("js") => Some("node"),
        Some("sh") => Some("sh"),
        _ => None,
    };
    let quoted = shlex::try_quote(&name).unwrap_or_default();
    let is_off_path = error.kind() == io::ErrorKind::NotFound && !name.contains('/');
    let hint = match runner {
        Some(runner) if path.is_file() => format!("; try `-- {runner} {quoted}`"),
        None if path.is_file() && is_off_path => format!("; try `-- ./{quoted}`"),
        _ if !path.exists() && name.contains(' ') => format!("; without quotes, it is `-- {name}`"),
        _ => String::new(),
    };
    anyhow::anyhow!("cannot start the bot `{name}`: {error}{hint}")
}

pub struct Bot {
    process: Process,
    stdin: mpsc::Sender<String>,
    pub stdout: stdout::Lines,
    pub stderr: stderr::Tail,
    /// Closing it ends the readers, even if something that the bot left behind holds their pipes open.
    _alive: PipeWriter,
}

impl Bot {
    pub fn start(words: &[OsString]) -> anyhow::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        system::isolate(&mut command);
        let mut running = lock(&RUNNING);
        let mut child = command.spawn().map_err(|error| cannot_start(&words[0], &error))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let process = Process(Some(child.id()));
        running.push(child);
        drop(running);

        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three are piped")
        };
        let (gone, alive) = io::pipe().context("cannot make a pipe")?;
        let (stdin, texts) = mpsc::channel::<String>();
        // As on CodinGame, a failed write is ignored.
        spawn(move || _ = texts.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        let stdout = stdout::Lines::new(output, &gone)?;
        let stderr = stderr::Tail::new(errors, &gone)?;
        Ok(Self { process, stdin, stdout, stderr, _alive: alive })
    }

    pub fn send(&self, text: String) {
        let _ = self.stdin.send(text);
    }

    /// How the bot ends by itself, if it soon does. A process closes its pipes just before it ends.
    pub fn exit_status(mut self) -> Option<ExitStatus> {
        let has_ended = |_| {
            std::thread::sleep(Duration::from_millis(5));
            let is_own = |child: &&mut Child| Some(child.id()) == self.process.0;
            lock(&RUNNING).iter_mut().find(is_own).is_some_and(system::has_ended)
        };
        (0..200).any(has_ended).then(|| self.process.stop())?
    }
}
