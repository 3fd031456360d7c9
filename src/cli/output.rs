//! Where results go: stdout and files.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::Path;
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::{ensure, Context};
use indicatif::ProgressBar;
use same_file::Handle;

use super::files::check_output;
use crate::text::Notation;

/// When the reader of stdout was found to have gone.
static CLOSED: OnceLock<Instant> = OnceLock::new();

/// Writes results to stdout, without their colours unless that is a terminal which wants them.
///
/// A closed pipe is no error, so that it cannot take the place of the command's own exit code.
pub fn print(text: &str) -> anyhow::Result<()> {
    if text.is_empty() {
        return Ok(());
    }
    static COLOUR: LazyLock<ColorChoice> = LazyLock::new(|| AutoStream::choice(&io::stdout()));
    let mut out = AutoStream::new(io::stdout().lock(), *COLOUR);
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => _ = CLOSED.get_or_init(Instant::now),
        result => result.context("cannot write to stdout")?,
    }
    Ok(())
}

/// How long stdout has been closed. A command that could go on for ever must ask.
pub fn closed_for() -> Option<Duration> {
    CLOSED.get().map(Instant::elapsed)
}

/// As [`print`], without tearing a progress line that shares the terminal.
pub fn print_under(progress: &ProgressBar, text: &str) -> anyhow::Result<()> {
    if !progress.is_hidden() && io::stdout().is_terminal() {
        return progress.suspend(|| print(text));
    }
    print(text)
}

/// Refuses, before any work is done, an `output` that cannot be written, or that is one of the `inputs`. `-` is stdin.
pub fn protect(inputs: &[&Path], output: Option<&Path>) -> anyhow::Result<()> {
    let Some(output) = output else { return Ok(()) };
    check_output(output)?;
    let is_input = inputs.iter().any(|input| is_same_file(input, output));
    ensure!(!is_input, "{} is an input, and writing there would overwrite it", output.display());
    Ok(())
}

/// Refuses one more picture for the file of a `flag`, if that has all that it may.
pub(super) fn check_room<G: Notation>(flag: &str, pictures: usize) -> anyhow::Result<()> {
    const MOST: usize = 1000;
    ensure!(pictures < MOST, "{flag} is over its limit of {MOST} {}s", G::NOUN);
    Ok(())
}

/// Whether writing to `output` replaces the file `other`, by any name or link. `-` is stdin.
pub(super) fn is_same_file(other: &Path, output: &Path) -> bool {
    // Opening a named pipe could block, and only a regular file can be overwritten.
    let open = |path: &Path| if path.is_file() { Handle::from_path(path).ok() } else { None };
    let place = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    match open(output) {
        Some(output) if other == Path::new("-") => {
            Handle::stdin().is_ok_and(|stdin| stdin == output)
        }
        Some(output) => open(other) == Some(output),
        None => !output.exists() && place(output).is_some() && place(output) == place(other),
    }
}
