//! Where results go: stdout and files.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use anyhow::{ensure, Context};
use indicatif::ProgressBar;
use same_file::Handle;
use tempfile::NamedTempFile;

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

/// Refuses, before any work is done, an `output` that cannot be written.
pub fn check_output(output: Option<&Path>) -> anyhow::Result<()> {
    let Some(path) = output else { return Ok(()) };
    ensure!(path != Path::new("-"), "only results go to stdout: name a file in place of `-`");
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses also an `output` that is the file `input`, by any name or link. No input, or `-`, is stdin.
pub fn protect(input: Option<&Path>, output: Option<&Path>) -> anyhow::Result<()> {
    check_output(output)?;
    // Opening a named pipe could block, and only a regular file can be overwritten.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let Some((path, target)) = output.zip(output.and_then(open)) else { return Ok(()) };
    let source =
        input.filter(|&path| path != Path::new("-")).map_or_else(|| Handle::stdin().ok(), open);
    ensure!(
        source != Some(target),
        "{} is an input, and writing there would overwrite it",
        path.display()
    );
    Ok(())
}

/// A new file that can take the place of `path`, and that place. A pipe or a device has none.
fn beside(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return Ok(None);
    }
    // A link stays, and what it points to is replaced.
    let place = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let file = tempfile::Builder::new()
        .make_in(place.with_file_name(""), |path| File::create_new(path))?;
    if let Some(old) = old {
        // Renaming would get round a file's being read-only.
        File::options().append(true).open(path)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some((file, place)))
}

/// Writes a file whole, or leaves the old one as it was.
pub fn write_file(path: &Path, contents: &str) -> anyhow::Result<()> {
    let write = || {
        let Some((file, place)) = beside(path)? else { return std::fs::write(path, contents) };
        file.as_file().write_all(contents.as_bytes())?;
        file.as_file().sync_all()?;
        Ok(file.into_temp_path().persist(place)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
