//! All that is Unix-only: process groups, orphans and polling.

use std::io::PipeReader;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::sync::OnceLock;

use rustix::event::{poll, PollFd, PollFlags, Timespec};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions, WaitOptions};

/// Asks whether a child has ended, without waiting for it or reaping it.
const PEEK: WaitIdOptions =
    WaitIdOptions::EXITED.union(WaitIdOptions::NOHANG).union(WaitIdOptions::NOWAIT);

/// Children that we had from whoever ran us. They are not ours to end.
static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

pub fn isolate(command: &mut Command) {
    command.process_group(0);
}

/// Ends a child's whole group. The child is reaped only afterwards, so the id is still its own.
pub fn kill(child: &mut Child) -> Option<ExitStatus> {
    let group = Pid::from_child(child);
    let _ = process::kill_process_group(group, Signal::KILL);
    let _ = child.kill();
    let status = child.wait().ok();
    while process::waitpgid(group, WaitOptions::empty()).is_ok() {}
    status
}

pub fn pause(child: &Child, is_paused: bool) {
    let signal = if is_paused { Signal::STOP } else { Signal::CONT };
    let _ = process::kill_process_group(Pid::from_child(child), signal);
}

pub fn has_ended(child: &mut Child) -> bool {
    matches!(process::waitid(WaitId::Pid(Pid::from_child(child)), PEEK), Ok(Some(_)))
}

/// On Linux, what leaves a bot's group becomes our child once its parent has gone.
pub fn adopt_orphans() {
    INHERITED.get_or_init(children);
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

pub fn kill_orphans() {
    let is_orphan = |pid: &Pid| INHERITED.get().is_some_and(|inherited| !inherited.contains(pid));
    loop {
        let mut orphans = children();
        orphans.retain(|pid| is_orphan(pid) && process::kill_process(*pid, Signal::KILL).is_ok());
        if orphans.is_empty() {
            return;
        }
        orphans.into_iter().for_each(|pid| _ = process::waitpid(Some(pid), WaitOptions::empty()));
    }
}

fn children() -> Vec<Pid> {
    if process::waitid(WaitId::All, PEEK).is_err() {
        return Vec::new();
    }
    processes().filter(|&pid| process::waitid(WaitId::Pid(pid), PEEK).is_ok()).collect()
}

fn processes() -> impl Iterator<Item = Pid> {
    let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

/// Tells whether a pipe has something to read, without reading it.
pub struct Probe {
    pipe: OwnedFd,
    gone: PipeReader,
}

impl Probe {
    /// `gone` ends when the game does.
    pub fn new(pipe: &impl AsFd, gone: &PipeReader) -> std::io::Result<Self> {
        Ok(Self { pipe: pipe.as_fd().try_clone_to_owned()?, gone: gone.try_clone()? })
    }

    pub fn is_readable(&self) -> bool {
        retry_on_intr(|| {
            poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], Some(&Timespec::default()))
        }) == Ok(1)
    }

    /// Waits until a read would not block, and says whether the game is still on.
    pub fn wait(&self) -> bool {
        let mut both =
            [PollFd::new(&self.pipe, PollFlags::IN), PollFd::new(&self.gone, PollFlags::IN)];
        retry_on_intr(|| poll(&mut both, None)).is_ok() && both[1].revents().is_empty()
    }
}
