//! When an `impl` that stands inside another item, or that a macro may make, could matter.
//!
//! An `impl` holds everywhere, wherever it is written. By the orphan rule, its header names a type or a
//! trait of its own crate. So it cannot matter until one of the types and traits that it may name is kept.

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;

use super::index::{Header, Index, Kind};
use super::makes::{is_variable, top_level, Expansion};
use super::resolve::Resolver;
use crate::tokens::{back, has_variable, is_punct, is_word, says, spots, words, Spot};

/// The attributes by which the linker wants an item. Only the first is an everyday word too.
const EXPORTS: [&str; 5] = ["used", "no_mangle", "export_name", "link_section", "global_allocator"];

/// An `impl` matters once each of these lists has a unit that is kept.
pub type Condition = Vec<Vec<usize>>;

/// The condition of each such `impl` of a unit. What the linker wants is needed without any.
pub fn conditions(index: &Index, resolver: &Resolver, id: usize) -> Vec<Condition> {
    let unit = &index.units[id];
    if matches!(unit.kind, Kind::Macro) {
        return Vec::new();
    }
    let expansion = Expansion::new(index, resolver, id);
    let is_export =
        |spot: Spot| spot.follows('#') && EXPORTS.iter().any(|mark| says(spot.token(), mark));
    if expansion.bodies.iter().flat_map(spots).chain(unit.spots.clone()).any(is_export)
        || EXPORTS[1..].iter().any(|&mark| expansion.arguments.contains(mark))
    {
        return vec![Condition::new()];
    }
    let mut scan = Scan::default();
    let has_members = matches!(unit.kind, Kind::Impl { .. } | Kind::Trait { .. });
    for token in unit.tokens.clone() {
        if let TokenTree::Group(group) = token {
            scan.visit(&group.stream(), has_members);
        }
    }
    for body in &expansion.bodies {
        scan.visit(body, false);
    }

    let owners = |words: &BTreeSet<String>| owners(index, resolver, unit.module, words);
    let mut all = Vec::new();
    // Such a keyword among the arguments could end up before any word.
    let is_loose = |keyword: &str| expansion.arguments.contains(keyword);
    if is_loose("impl")
        || !scan.impls.is_empty() && ["use", "type", "mod"].into_iter().any(is_loose)
    {
        return vec![vec![owners(&expansion.words)]];
    }
    for Impl { mut named, mut paths, has_variable } in scan.impls {
        let is_renamed = scan.has_unnamed || !scan.renaming.is_disjoint(&named);
        if has_variable || scan.has_unnamed {
            named.extend(expansion.arguments.iter().cloned());
        }
        if is_renamed {
            named.extend(scan.renaming.iter().cloned());
            paths.clear();
        }
        let sure = paths.iter().filter_map(|path| resolver.nominal(unit.module, path));
        all.push(sure.chain([owners(&named)]).collect());
    }
    all
}

/// The types and traits that some words may name, through any aliases.
fn owners(
    index: &Index,
    resolver: &Resolver,
    module: usize,
    words: &BTreeSet<String>,
) -> Vec<usize> {
    let mut owners = Vec::new();
    let mut seen = BTreeSet::new();
    let mut queue = Vec::from_iter(resolver.meanings(module, words).0.units());
    while let Some(id) = queue.pop() {
        let unit = &index.units[id];
        if !seen.insert(id) {
            continue;
        }
        if matches!(unit.kind, Kind::Type | Kind::Trait { .. } | Kind::Call { .. }) {
            owners.push(id);
        }
        if matches!(unit.kind, Kind::Alias | Kind::Call { is_opaque: true, .. }) {
            queue.extend(resolver.meanings(unit.module, &unit.words).0.units());
        }
    }
    owners
}

/// What some code holds, at any depth.
#[derive(Default)]
struct Scan {
    impls: Vec<Impl>,
    /// The words of its imports and aliases.
    renaming: BTreeSet<String>,
    /// Whether a glob, a module or a variable may give another meaning to a word that is not among those.
    has_unnamed: bool,
}

impl Scan {
    /// Among the members of an `impl`, a `type` is no alias.
    fn visit(&mut self, code: &TokenStream, is_members: bool) {
        let tokens = top_level(code);
        let mut body_of_impl = None;
        for (at, token) in tokens.iter().enumerate() {
            let (before, rest) = (back(&tokens[..at], 1), &tokens[at + 1..]);
            match token {
                TokenTree::Group(group) => self.visit(&group.stream(), body_of_impl == Some(at)),
                TokenTree::Ident(word) if word == "mod" => self.has_unnamed = true,
                TokenTree::Ident(word) if word == "use" || word == "type" && !is_members => {
                    let statement =
                        rest.split(|token| is_punct(Some(token), ';')).next().unwrap_or_default();
                    let code = quote!(#(#statement)*);
                    let is_glob = spots(&code).any(|spot| is_punct(Some(spot.token()), '*'));
                    let declared =
                        if word == "use" { statement } else { &rest[..rest.len().min(1)] };
                    self.has_unnamed |= word == "use" && is_glob || is_open(declared);
                    self.renaming.extend(words(spots(&code)));
                }
                // After one of these marks, `impl Trait` is a type.
                TokenTree::Ident(word)
                    if word == "impl" && !":>&<=".chars().any(|mark| is_punct(before, mark)) =>
                {
                    let is_body = |token: &TokenTree| matches!(token, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
                    let header = rest.split(is_body).next().unwrap_or_default();
                    body_of_impl = Some(at + 1 + header.len());
                    let found = Impl::new(header);
                    let has_body = header.len() < rest.len() || found.has_variable;
                    if has_body && !found.paths.iter().any(|path| is_declared(path, &tokens)) {
                        self.impls.push(found);
                    }
                }
                _ => {}
            }
        }
    }
}

/// Whether a variable is among these tokens.
fn is_open(tokens: &[TokenTree]) -> bool {
    has_variable(tokens) || tokens.iter().any(|token| is_variable(&token.to_string()))
}

/// Whether a type or a trait is declared right beside its `impl`. The two then stay or go together.
fn is_declared(path: &[String], beside: &[TokenTree]) -> bool {
    beside.windows(2).any(|pair| {
        let declares = ["struct", "enum", "trait"].iter().any(|word| is_word(pair.first(), word));
        declares && path == [pair[1].to_string()]
    })
}

/// What is known of an `impl` from the tokens between that word and its body.
struct Impl {
    /// The words of its type and its trait.
    named: BTreeSet<String>,
    /// The paths that it is surely for.
    paths: Vec<Vec<String>>,
    has_variable: bool,
}

impl Impl {
    fn new(header: &[TokenTree]) -> Self {
        let has_variable = is_open(header);
        let Ok(item) = syn::parse2::<syn::ItemImpl>(quote!(impl #(#header)* {})) else {
            let named = words(header.iter().flat_map(spots));
            return Self { named, paths: Vec::new(), has_variable };
        };
        let Header { mut types, of_trait, .. } = Header::new(&item);
        // A variable among the parameters could be the name of the type.
        if item.generics.type_params().any(|param| is_variable(&param.ident.to_string())) {
            types.clear();
        }
        let (path, ty) = (item.trait_.map(|(_, path, _)| path), item.self_ty);
        let paths = types.into_iter().chain(of_trait).collect();
        Self { named: words(spots(&quote!(#path #ty))), paths, has_variable }
    }
}
