//! A bot as a child process. Each pipe has a thread, so nothing that the bot does can block a game.

mod stderr;
mod stdout;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "portable.rs")]
mod system;
mod threads;

use std::ffi::OsString;
use std::io::{PipeWriter, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{mpsc, Mutex};
use std::time::Instant;

use anyhow::Context;

pub use stdout::{Reply, Silence, BYTES_PER_TURN};
use threads::{lock, spawn};

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Sees to it that no bot outlives the referee, on a signal too.
pub fn supervise() -> anyhow::Result<()> {
    system::adopt_orphans();
    let on_signal = || {
        // The lock is never given back, so no other bot starts.
        let mut running = lock(&RUNNING);
        running.iter_mut().for_each(|child| _ = system::kill(child));
        system::kill_orphans();
        std::process::exit(130);
    };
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

pub struct Bot {
    process: Process,
    stdin: mpsc::Sender<String>,
    stdout: stdout::Lines,
    stderr: stderr::Tail,
    /// Closing it ends the readers, even if something that the bot left behind holds their pipes open.
    _alive: PipeWriter,
}

impl Bot {
    pub fn start(words: &[OsString]) -> anyhow::Result<Self> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        system::isolate(&mut command);
        let mut running = lock(&RUNNING);
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot start the bot `{}`", words[0].display()))?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let process = Process(Some(child.id()));
        running.push(child);
        drop(running);

        let (Some(mut input), Some(output), Some(errors)) = pipes else {
            unreachable!("all three are piped")
        };
        let (gone, alive) = std::io::pipe().context("cannot make a pipe")?;
        let (stdin, texts) = mpsc::channel::<String>();
        // As on CodinGame, a failed write is ignored.
        spawn(move || _ = texts.iter().try_for_each(|text| input.write_all(text.as_bytes())))?;
        Ok(Self {
            process,
            stdin,
            stdout: stdout::Lines::new(output, &gone)?,
            stderr: stderr::Tail::new(errors, &gone)?,
            _alive: alive,
        })
    }

    pub fn send(&self, text: String) {
        let _ = self.stdin.send(text);
    }

    pub fn read_line(&mut self, deadline: Instant) -> Reply {
        self.stdout.read(deadline)
    }

    /// The end of what the bot has written to stderr since the last call.
    pub fn take_stderr(&self) -> String {
        self.stderr.take()
    }

    /// The same after a short wait, for what a bot logs just after its answer.
    pub fn last_words(&self) -> String {
        self.stderr.linger();
        self.stderr.take()
    }

    pub fn stop(mut self) -> Option<ExitStatus> {
        self.process.stop()
    }
}
