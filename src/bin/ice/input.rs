//! Reads maps and answers, and points at their faults.

use std::path::Path;

use black_ice::cli::{self, Source};
use black_ice::ice::MapError;

/// Reads and parses an input. `None` means that its fault has been reported.
pub fn read<T>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, MapError>,
) -> anyhow::Result<Option<T>> {
    let source = Source::open(path)?;
    let name = source.name.clone();
    let text = source.text()?;
    Ok(parse(&text)
        .map_err(|error| cli::show_fault(&name, &text, error.place, &error.message))
        .ok())
}
