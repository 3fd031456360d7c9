//! Finds code that would compile on the judge, and mean something else there.

use std::path::{Path, PathBuf};

use anyhow::bail;
use cargo_metadata::Edition;
use proc_macro2::TokenTree;

use crate::bundle::Parts;
use crate::cargo::LINTS_BEFORE_2021;
use crate::graph::{Crate, Graph};
use crate::invocations;
use crate::sources::{Place, Sources};
use crate::tokens::{spots, Spot};

/// What tells where it stands, which in the bundle is somewhere else.
const SELF_AWARE: [&str; 4] = ["file", "line", "column", "module_path"];

pub fn audit(graph: &Graph, parts: &Parts, sources: &Sources) -> anyhow::Result<()> {
    let tells_its_place = |spot: &Spot| {
        let is_call =
            spot.precedes('!') && matches!(spot.after().get(1), Some(TokenTree::Group(_)));
        is_call && SELF_AWARE.iter().any(|name| spot.is(name)) || spot.is("type_name")
    };
    for (_, file) in parts.iter().filter(|(id, _)| graph.crates[*id].is_own()) {
        if let Some(word) = spots(file).find(tells_its_place).as_ref().map(Spot::token) {
            let message = format!("`{word}` will tell of the bundle, not of this crate");
            sources.warn(word.span(), &message);
        }
    }
    wrapping(graph, parts)
}

/// No source can turn overflow checks off, and the judge may have them on. That is harmless if the tests pass with them.
fn wrapping(graph: &Graph, parts: &Parts) -> anyhow::Result<()> {
    let mut wrapping = Vec::from_iter(parts.iter().map(|(id, _)| &graph.crates[*id]));
    wrapping.retain(|krate| !krate.invocation.checks_overflow());
    if wrapping.is_empty() {
        return Ok(());
    }
    let in_tests = invocations::ask(&graph.cargo, "test", None)?;
    let is_tested = |root: &Path| in_tests.get(root).is_some_and(|call| call.checks_overflow());
    let Some(krate) = wrapping.iter().find(|krate| !is_tested(krate.target.src_path.as_ref()))
    else {
        return Ok(());
    };
    // Cargo does not say where a flag came from, so we point at the first setting that speaks of it.
    let mention = |file: PathBuf| {
        let is_cause = |line: &str| line.contains("overflow-checks") || line.contains("rustflags");
        let index = std::fs::read_to_string(&file).ok()?.lines().position(is_cause)?;
        Some(format!("{}:{}: ", file.display(), index + 1))
    };
    let place = graph.settings().find_map(mention).unwrap_or_default();
    bail!(
        "{place}overflow wraps in `{}` here, by your profile or your rustflags, but may panic on the judge; use \
         `wrapping_add` and its kin and leave overflow-checks on, or turn them on for the profile `test` if your tests pass with that",
        krate.package.name
    );
}

/// What rustc says of the crates of earlier editions, on lines that are in the bundle.
pub fn old_editions(
    graph: &Graph,
    parts: &Parts,
    places: &[Option<Place>],
) -> anyhow::Result<Vec<String>> {
    let is_old = |krate: &Crate| krate.target.edition < Edition::E2021 && krate.stand_in.is_none();
    if !parts.iter().any(|(id, _)| is_old(&graph.crates[*id])) {
        return Ok(Vec::new());
    }
    let kept = graph.build()?.warnings(&LINTS_BEFORE_2021).filter_map(|warning| {
        let span = warning.spans.iter().find(|span| span.is_primary)?;
        let path = graph.cargo.workspace.join(&span.file_name);
        let is_there = |place: &&Place| place.1 == span.line_start && place.0.path == path;
        let place = places.iter().flatten().find(is_there)?;
        let fault = format!(
            "the judge compiles edition 2021, and {}; `cargo fix --edition` rewrites it",
            warning.message
        );
        Some(format!("error: {}", place.blame(&fault)))
    });
    Ok(kept.collect())
}
