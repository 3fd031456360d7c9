//! What `unix.rs` does, as far as the standard library alone can: it ends the bot, but not what the
//! bot started, and a line of stderr may go with the next turn.

use std::process::{Child, Command, ExitStatus};

pub fn isolate(_: &mut Command) {}

pub fn kill(child: &mut Child) -> Option<ExitStatus> {
    let _ = child.kill();
    child.wait().ok()
}

pub fn pause(_: &Child, _: bool) {}

pub fn has_ended(child: &mut Child) -> bool {
    matches!(child.try_wait(), Ok(Some(_)))
}

pub fn adopt_orphans() {}

pub fn kill_orphans() {}

pub struct Probe;

impl Probe {
    pub fn new<P>(_: &P, _: &std::io::PipeReader) -> std::io::Result<Self> {
        Ok(Self)
    }

    pub fn is_readable(&self) -> bool {
        false
    }

    pub fn wait(&self) -> bool {
        true
    }
}
