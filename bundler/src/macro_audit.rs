//! Finds the macro calls that would expand to something else in the bundle.

use std::collections::BTreeSet;

use cargo_metadata::Edition;
use proc_macro2::{Group, Ident, TokenStream, TokenTree};

use crate::bundle::Parts;
use crate::graph::{Crate, CrateId, Graph, BINARY};
use crate::sources::Sources;
use crate::tokens::*;

/// A `macro_rules!` or a call: its crate, the macro's name, and what is in its brackets.
type Use = (CrateId, Ident, Group);

#[derive(Default)]
struct Uses {
    definitions: Vec<Use>,
    calls: Vec<Use>,
}

pub fn audit(graph: &Graph, parts: &Parts, sources: &Sources) -> anyhow::Result<()> {
    let mut uses = Uses::default();
    for (id, file) in parts {
        for spot in spots(file) {
            let TokenTree::Group(group) = spot.token() else { continue };
            match spot.before() {
                before @ [.., TokenTree::Ident(name)] if opens_definition(before) => {
                    uses.definitions.push((*id, name.clone(), group.clone()))
                }
                before @ [.., TokenTree::Ident(name), _] if opens_invocation(before) => {
                    uses.calls.push((*id, name.clone(), group.clone()))
                }
                _ => {}
            }
        }
    }

    let spellers = uses.reaching(graph, |(_, _, body)| says(body, "stringify"));
    let is_respelt = |call: &&Use| !sources.is_as_written(call.2.stream());
    for (_, name, input) in uses.own_calls(graph, &spellers).filter(is_respelt) {
        sources.warn(name.span(), &format!("`{name}!` may print `{:.40}` as the bundle spells it, and not as you did; bind it with `let` first", input.stream().to_string()));
    }

    let is_choosy = |(id, _, body): &Use| {
        let groups = body.stream().into_iter().filter(|it| matches!(it, TokenTree::Group(_)));
        let has_rules = groups.count() > 2;
        graph.crates[*id].target.edition > Edition::E2021 && has_rules && says(body, "expr")
    };
    let choosers = uses.reaching(graph, is_choosy);
    let is_new = |call: &&Use| has_new_expression(call.2.stream());
    for (_, name, _) in uses.own_calls(graph, &choosers).filter(is_new) {
        sources.warn(name.span(), "in the judge's edition, `:expr` matches neither `const { .. }` nor `_`, so another rule may be taken; put it in braces or brackets, or give it a rule of its own");
    }
    callers_crate(graph, parts, &uses, sources)
}

/// The name that a macro had in its own crate.
fn old_name<'a>(graph: &Graph, word: &'a str) -> &'a str {
    let without = |krate: &Crate| word.strip_prefix(&krate.module)?.strip_prefix('_');
    graph.crates[1..].iter().rev().find_map(without).unwrap_or(word)
}

impl Uses {
    /// The names of the macros that pass `test`, and of those that call them.
    fn reaching(&self, graph: &Graph, test: impl Fn(&Use) -> bool) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        loop {
            let calls_one =
                |body| words(spots(body)).iter().any(|word| names.contains(old_name(graph, word)));
            let more = self.definitions.iter().filter(|it| test(it) || calls_one(&it.2));
            let more: BTreeSet<String> =
                more.map(|it| old_name(graph, &name(&it.1)).into()).collect();
            if more.len() == names.len() {
                return names;
            }
            names = more;
        }
    }

    /// The user's calls of these macros.
    fn own_calls<'a>(
        &'a self,
        graph: &'a Graph,
        names: &'a BTreeSet<String>,
    ) -> impl Iterator<Item = &'a Use> {
        self.calls.iter().filter(|(id, word, _)| {
            graph.crates[*id].is_own() && names.contains(old_name(graph, &name(word)))
        })
    }
}

/// Whether some part of a macro's input starts as only an `:expr` of 2024 may.
fn has_new_expression(input: TokenStream) -> bool {
    let tokens: Vec<TokenTree> = input.into_iter().collect();
    tokens.split(|token| ",;>".chars().any(|mark| is_punct(Some(token), mark))).any(|part| {
        is_word(part.first(), "_")
            || is_word(part.first(), "const") && matches!(part.get(1), Some(TokenTree::Group(_)))
    })
}

/// In an exported macro, `crate::` without a `$` is the caller's crate. It has been made the macro's own.
fn callers_crate(
    graph: &Graph,
    parts: &Parts,
    uses: &Uses,
    sources: &Sources,
) -> anyhow::Result<()> {
    let is_bare_crate = |spot: &Spot| {
        let is_path = spot.is("crate") && !spot.follows('$') && starts_with_colons(spot.after());
        is_path && sources.is_as_written(spot.token().clone().into())
    };
    for definition @ (id, word, body) in uses.definitions.iter().filter(|it| it.0 != BINARY) {
        let Some(spot) = spots(body).find(is_bare_crate) else { continue };
        let names = uses.reaching(graph, |other| std::ptr::eq(other, definition));
        let renamed = |word: &str| format!("{}_{word}", graph.crates[*id].module);
        let is_exported =
            |word: &&String| uses.definitions.iter().any(|it| it.0 == *id && it.1 == renamed(word));
        let says_it = |file: &syn::File| {
            names.iter().filter(is_exported).any(|it| says(file, it) || says(file, &renamed(it)))
        };
        if parts.iter().any(|(user, file)| user != id && says_it(file)) {
            let name = old_name(graph, &name(word)).to_owned();
            return Err(sources.error(spot.token().span(), format!("`crate` in `{name}!` means whichever crate calls it, and the bundle is one; write `$crate`, or pass the caller's item as an argument")));
        }
    }
    Ok(())
}
