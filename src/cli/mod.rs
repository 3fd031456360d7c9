//! What the commands share. It is public only so that they can reach it, and is no stable API.

mod args;
mod input;
mod ordered;
mod terminal;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use indicatif::ProgressBar;

pub use crate::exit::Exit;
pub use args::{jobs, Budget};
pub use input::{Line, Source};
pub use ordered::map_in_order;
pub use terminal::{note, plural, printable, progress, show_fault};

/// Turns a command's result into its exit code, and its error into a message.
pub fn finish(result: anyhow::Result<Exit>) -> ExitCode {
    let closed_pipe = |error: &anyhow::Error| {
        error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe)
    };
    match result {
        Ok(exit) => exit,
        Err(error) if closed_pipe(&error) => Exit::Yes,
        Err(error) => {
            note(format_args!("error: {}", printable(&format!("{error:#}"))));
            Exit::BadInput
        }
    }
    .into()
}

/// Writes results to stdout, without their colours unless that is a terminal which wants them.
pub fn print(text: &str) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush()).context("cannot write to stdout")
}

/// As [`print`], without tearing a progress line that shares the terminal.
pub fn print_under(progress: &ProgressBar, text: &str) -> anyhow::Result<()> {
    if !progress.is_hidden() && io::stdout().is_terminal() {
        return progress.suspend(|| print(text));
    }
    print(text)
}

/// Writes a file, naming it in any error.
pub fn write_file(path: &Path, contents: &str) -> anyhow::Result<()> {
    std::fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
