//! Finds code that would compile on the judge, and mean something else there.

use anyhow::{bail, Context};
use cargo_metadata::Edition;
use proc_macro2::TokenTree;
use quote::ToTokens;

use crate::bundle::Parts;
use crate::graph::Graph;
use crate::sources::{Place, Sources};
use crate::terminal::note;
use crate::tokens::{for_each_list, has_variable, is_punct, is_word};

/// What tells where it stands, which in the bundle is somewhere else.
const SELF_AWARE: [&str; 4] = ["file", "line", "column", "module_path"];

pub fn audit(graph: &Graph, parts: &Parts, sources: &Sources) -> anyhow::Result<()> {
    let mut lists: Vec<(Vec<TokenTree>, bool)> = Vec::new();
    for (id, file) in parts {
        let mut is_named = !graph.crates[*id].is_own();
        for_each_list(file.to_token_stream(), false, &mut |list, in_macro| {
            let tells = |pair: &&[TokenTree]| {
                SELF_AWARE.iter().any(|name| is_word(pair.first(), name))
                    && is_punct(pair.get(1), '!')
                    && matches!(pair[2], TokenTree::Group(_))
                    || is_word(pair.first(), "type_name")
            };
            if let Some(found) = list.windows(3).find(tells).filter(|_| !is_named) {
                note(&format!(
                    "warning: {}",
                    sources.error(
                        found[0].span(),
                        format!("`{}` will tell of the bundle, not of this crate", found[0])
                    )
                ));
                is_named = true;
            }
            lists.push((list.to_vec(), in_macro));
        });
    }
    unsettled_cfgs(graph, parts, &lists, sources)?;
    wrapping(graph)
}

/// A predicate that a macro puts together is decided by the judge, who has no features.
fn unsettled_cfgs(
    graph: &Graph,
    parts: &Parts,
    lists: &[(Vec<TokenTree>, bool)],
    sources: &Sources,
) -> anyhow::Result<()> {
    let is_open = |tokens: &[TokenTree]| {
        ["cfg", "cfg_attr"].iter().any(|name| is_word(tokens.first(), name))
            && has_variable(&tokens[..tokens.len().min(3)])
    };
    if !lists.iter().any(|(list, _)| (0..list.len()).any(|start| is_open(&list[start..]))) {
        return Ok(());
    }
    let mut names = vec!["feature"];
    for package in parts
        .iter()
        .map(|(id, _)| &graph.crates[*id].package)
        .filter(|package| package.targets.iter().any(|target| target.is_custom_build()))
    {
        let cfgs =
            graph.build()?.scripts.get(&package.id).into_iter().flat_map(|script| &script.cfgs);
        names.extend(cfgs.filter_map(|cfg| cfg.split('=').next()));
    }
    for (list, _) in lists.iter().filter(|(_, in_macro)| *in_macro) {
        let is_cfg = |&at: &usize| {
            let has_value = is_punct(list.get(at + 1), '=');
            let stands_alone = (at == 0 || is_punct(list.get(at - 1), ','))
                && (at + 1 == list.len() || is_punct(list.get(at + 1), ','));
            names.iter().any(|&name| {
                is_word(list.get(at), name) && (has_value || stands_alone && name != "feature")
            })
        };
        if let Some(at) = (0..list.len()).find(is_cfg) {
            return Err(sources.error(list[at].span(), "a macro makes a `cfg` of this, which cannot be settled; write `#[cfg(..)]` out in full"));
        }
    }
    Ok(())
}

/// No source can turn overflow checks off, and the judge may have them on.
fn wrapping(graph: &Graph) -> anyhow::Result<()> {
    let path = graph.workspace.join("Cargo.toml");
    let text = std::fs::read_to_string(&path)
        .with_context(|| format!("cannot read {}", path.display()))?;
    let manifest: toml::Table =
        text.parse().with_context(|| format!("cannot read {}", path.display()))?;
    let checks =
        |profile: &str| manifest.get("profile")?.get(profile)?.get("overflow-checks")?.as_bool();
    if checks("dev") == Some(false) && checks("test") != Some(true) {
        let line = 1 + text
            .lines()
            .position(|line| line.contains("overflow-checks") && line.contains("false"))
            .unwrap_or(0);
        bail!(
            "{}:{line}: overflow wraps here, but may panic on the judge; use `wrapping_add` and its kin, and remove \
             this setting, or set `overflow-checks = true` under [profile.test] if your tests pass with that",
            path.display()
        );
    }
    Ok(())
}

/// What rustc says of the crates of earlier editions, on lines that are in the bundle.
pub fn old_editions(
    graph: &Graph,
    parts: &Parts,
    places: &[Option<Place>],
) -> anyhow::Result<Vec<String>> {
    if parts
        .iter()
        .map(|(id, _)| &graph.crates[*id])
        .all(|krate| krate.target.edition >= Edition::E2021 || krate.stand_in.is_some())
    {
        return Ok(Vec::new());
    }
    let kept = graph.build()?.warnings.iter().filter_map(|warning| {
        let span = warning.spans.iter().find(|span| span.is_primary)?;
        let path = graph.workspace.join(&span.file_name);
        let place = places.iter().flatten().find(|place| place.1 == span.line_start && place.0.path == path)?;
        Some(format!("error: {place}: the judge compiles edition 2021, and {}; `cargo fix --edition` rewrites it", warning.message))
    });
    Ok(kept.collect())
}
