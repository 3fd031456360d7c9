//! Bundles again on each save.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Context;
use notify::{Event, RecursiveMode, Watcher};

use crate::sources::Sources;
use crate::terminal::note;

/// Editors save in several steps, so a change is over only after this much quiet.
const QUIET: Duration = Duration::from_millis(100);

/// Calls `bundle` now and after each change, unless the first call finds no sources at all.
pub fn watch(output: &Path, mut bundle: impl FnMut(&mut Sources)) -> anyhow::Result<()> {
    let (sender, events) = mpsc::channel::<notify::Result<Event>>();
    let mut watcher = notify::recommended_watcher(sender).context("cannot watch files")?;
    let mut files = BTreeSet::<PathBuf>::new();
    loop {
        let mut sources = Sources::default();
        bundle(&mut sources);
        proc_macro2::extra::invalidate_current_thread_spans();
        let known = files.len();
        files.extend(sources.own);
        anyhow::ensure!(!files.is_empty(), "there is nothing to watch");
        // Folders, since editors replace files. A package's own may hold `target`, so not below it.
        for folder in files.iter().filter_map(|file| file.parent()).collect::<BTreeSet<_>>() {
            let is_package = folder.join("Cargo.toml").exists();
            let mode =
                if is_package { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
            if folder.exists() {
                let cannot = || format!("cannot watch {}", folder.display());
                watcher.watch(folder, mode).with_context(cannot)?;
            }
        }
        // A file may have been saved before it was watched.
        if files.len() > known {
            continue;
        }
        note("watching for changes");
        let output = output.canonicalize().ok();
        let matters = |path: &PathBuf| {
            files.contains(path)
                || path.is_dir() && path.file_name().is_some_and(|name| name != "target")
                || path.extension().is_some_and(|e| e == "rs") && Some(path) != output.as_ref()
        };
        let mut due: Option<Instant> = None;
        loop {
            let wait =
                due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let Ok(event) = events.recv_timeout(wait) else { break };
            let event = event.context("cannot watch files")?;
            if !event.kind.is_access() && event.paths.iter().any(matters) {
                due = Some(Instant::now() + QUIET);
            }
        }
    }
}
