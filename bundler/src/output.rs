//! Delivers the bundle whole, or not at all.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{ensure, Context};

use crate::sources::Sources;

pub fn write(path: Option<&Path>, text: &str, sources: &Sources) -> anyhow::Result<()> {
    let Some(path) = path.filter(|&path| path != Path::new("-")) else {
        let mut stdout = io::stdout().lock();
        return match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to stdout"),
        };
    };
    let real = path.canonicalize().unwrap_or(path.into());
    let is_cargos =
        real.file_name().is_some_and(|name| name == "Cargo.toml" || name == "Cargo.lock");
    ensure!(
        !is_cargos && !sources.own.contains(&real),
        "{} is one of the sources, and is left alone",
        path.display()
    );
    replace(&real, text).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    let old = path.metadata().ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, text);
    }
    // Touching an unchanged file would set off whatever watches it.
    if std::fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    let folder = std::path::absolute(path)?.with_file_name("");
    let mut file =
        tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
