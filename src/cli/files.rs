//! Writes files whole. The page's builder includes this file too, to spare it a build of the library.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context};
use tempfile::NamedTempFile;

/// Refuses, before any work is done, a file that cannot be written.
pub fn check_output(path: &Path) -> anyhow::Result<()> {
    ensure!(path != Path::new("-"), "only results go to stdout: name a file in place of `-`");
    ensure!(!path.is_dir(), "cannot write {}: it is a folder", path.display());
    beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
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
