//! Rewrites the paths that start at a crate's root, at another crate, or at an exported macro.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use cargo_metadata::{Edition, Package};
use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::parse_quote;

use crate::graph::{CrateId, Graph, Role, BINARY};
use crate::judge;
use crate::sources::Sources;
use crate::tokens::*;

/// What is known of the place where some tokens stand.
#[derive(Clone, Default)]
pub struct Scope {
    /// How many modules lie between it and its crate's root.
    pub depth: usize,
    /// Local modules and types, which hide crates.
    pub types: BTreeSet<String>,
    /// Imports, which hide macros.
    pub imports: BTreeSet<String>,
    pub local_inner_macros: bool,
    /// Whether it is the left side of a macro's rule, where `$name:ident !(..)` is no call.
    pub is_matcher: bool,
}

pub struct Rewriter<'a> {
    pub graph: &'a Graph,
    pub id: CrateId,
    pub externs: BTreeMap<String, CrateId>,
    /// The exported macros that need no path here, and their paths from the bundle's root.
    pub bare_macros: BTreeMap<String, TokenStream>,
    pub sources: &'a mut Sources,
}

/// Whether the `::` that ends these tokens starts a path.
fn is_leading(tokens: &[TokenTree]) -> bool {
    match back(tokens, 3) {
        Some(TokenTree::Ident(word)) => {
            let is_segment =
                !is_keyword(word) || ["crate", "self", "super", "Self"].iter().any(|k| word == k);
            !is_segment || is_punct(back(tokens, 4), '\'')
        }
        _ => true,
    }
}

impl Rewriter<'_> {
    /// Imports, and paths that start with `::`, then start at the crate's root.
    fn is_2015(&self) -> bool {
        self.graph.crates[self.id].target.edition == Edition::E2015
    }

    fn root_of(&self, id: CrateId) -> TokenStream {
        let module = ident(&self.graph.crates[id].module);
        if id == BINARY {
            quote!(crate)
        } else {
            quote!(crate::#module)
        }
    }

    /// What replaces `head` at the start of a path, and the `::` before it if it is `absolute`.
    fn head(
        &mut self,
        head: &Ident,
        scope: &Scope,
        absolute: bool,
        in_use: bool,
    ) -> Option<TokenStream> {
        let word = name(head);
        let from_root = (absolute || in_use) && self.is_2015();
        let is_hidden = !absolute && !from_root && scope.types.contains(&word);
        let Some(&id) = self.externs.get(&word).filter(|_| !is_hidden) else {
            let is_local =
                from_root && !is_keyword(head) && !["std", "core", "alloc"].contains(&&*word);
            let root = self.root_of(self.id);
            return is_local.then(|| quote!(#root::#head));
        };
        let target = &self.graph.crates[id];
        Some(match target.role {
            Role::Inlined => self.root_of(id),
            Role::External => {
                let real = ident(&target.target.name);
                quote!(::#real)
            }
            Role::WrongVersion => {
                let Package { name, version, .. } = &target.package;
                let theirs = judge::version_of(&target.package)?;
                let fault = format!("this is {name} {version}, but the judge has {theirs}; use `cargo add {name}@={theirs}`");
                TokenTree::from(self.sources.defer(head.span(), fault)).into()
            }
            Role::ProcMacro => {
                let fault = format!(
                    "`{}` is a procedural macro, which cannot be inlined; write what it makes by hand",
                    target.package.name
                );
                TokenTree::from(self.sources.defer(head.span(), fault)).into()
            }
        })
    }

    pub fn stream(&mut self, stream: TokenStream, scope: &Scope, in_macro: bool) -> TokenStream {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut out = Vec::new();
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            let before = &tokens[..next];
            let after = &tokens[next + 1..];
            next += 1;
            match token {
                TokenTree::Group(group)
                    if is_word(before.last(), "pub") && group.to_string() == "(crate)" =>
                {
                    let root = self.root_of(self.id);
                    match scope.depth {
                        _ if in_macro || self.id == BINARY => out.push(token.clone()),
                        0 => _ = out.pop(),
                        1 => out.extend(respan(quote!((super)), group.span())),
                        _ => out.extend(respan(quote!((in #root)), group.span())),
                    }
                }
                TokenTree::Group(_)
                    if opens_invocation(before) && is_word(back(before, 2), "stringify") =>
                {
                    out.push(token.clone());
                }
                TokenTree::Group(group) if opens_definition(before) => {
                    let matcher =
                        &Scope { is_matcher: true, local_inner_macros: false, ..scope.clone() };
                    let rewrite = |side, is_body| {
                        self.stream(side, if is_body { scope } else { matcher }, true)
                    };
                    out.push(regroup(group, map_rules(group.stream(), rewrite)));
                }
                TokenTree::Ident(_) if scope.is_matcher && is_punct(back(before, 3), '$') => {
                    out.push(token.clone())
                }
                TokenTree::Group(group) => {
                    let in_macro = in_macro || opens_invocation(before);
                    out.push(regroup(group, self.stream(group.stream(), scope, in_macro)));
                }
                TokenTree::Ident(word) if word == "use" && !is_punct(after.first(), '<') => {
                    let length =
                        after.iter().position(|token| is_punct(Some(token), ';')).unwrap_or(0);
                    out.push(token.clone());
                    out.extend(self.use_tree(&after[..length], scope));
                    next += length;
                }
                TokenTree::Ident(word) if word == "crate" && !is_word(before.last(), "extern") => {
                    out.extend(respan(self.root_of(self.id), word.span()));
                }
                TokenTree::Ident(word) if !is_punct(before.last(), '$') => {
                    let absolute = ends_with_colons(before);
                    let replacement = if absolute && !is_leading(before) {
                        None
                    } else if starts_with_colons(after) && !is_punct(after.get(2), '<')
                        || absolute && self.is_2015() && !is_punct(back(before, 3), '>')
                    {
                        self.head(word, scope, absolute, false)
                    } else if !absolute
                        && is_punct(after.first(), '!')
                        && matches!(after.get(1), Some(TokenTree::Group(_)))
                    {
                        self.bare_macro(word, scope)
                    } else {
                        None
                    };
                    out.truncate(out.len() - 2 * (absolute && replacement.is_some()) as usize);
                    out.extend(replacement.map_or(quote!(#token), |it| respan(it, word.span())));
                }
                _ => out.push(token.clone()),
            }
        }
        out.into_iter().collect()
    }

    /// A module of the crates whose names are given to macro calls among these items, and a glob of it.
    /// Such a macro may make a path of the name. Anything else of that name goes before a glob.
    pub fn crates_for_calls(&self, items: &[syn::Item], scope: &Scope) -> Vec<syn::Item> {
        let is_given = |spot: &Spot| {
            let is_in_path = ends_with_colons(spot.before()) || starts_with_colons(spot.after());
            spot.is_in_macro && !is_in_path && !spot.precedes('!')
        };
        let own = items.iter().filter(|item| !matches!(item, syn::Item::Mod(_))).flat_map(spots);
        let given = BTreeSet::from_iter(own.filter(is_given).filter_map(|spot| spot.word()));
        let is_inlined = |id: CrateId| self.graph.crates[id].role == Role::Inlined;
        let is_hidden = |name| scope.types.contains(name) || scope.imports.contains(name);
        let crates = self.externs.iter().filter(|(name, _)| given.contains(*name));
        let crates = crates.filter(|&(name, &id)| is_inlined(id) && !is_hidden(name));
        let (names, roots): (Vec<_>, Vec<_>) =
            crates.map(|(name, &id)| (ident(name), self.root_of(id))).unzip();
        if names.is_empty() {
            return Vec::new();
        }
        let module = quote!(mod _crates { #(pub use #roots as #names;)* });
        vec![parse_quote!(#module), parse_quote! { pub use self::_crates::*; }]
    }

    fn bare_macro(&self, word: &Ident, scope: &Scope) -> Option<TokenStream> {
        if scope.local_inner_macros && self.id != BINARY && !is_keyword(word) {
            let root = self.root_of(self.id);
            return Some(quote!(#root::#word));
        }
        let renamed =
            self.bare_macros.get(&name(word)).filter(|_| !scope.imports.contains(&name(word)))?;
        Some(quote!(crate::#renamed))
    }

    /// Only the first segment of an import can name a crate, but it may be in braces.
    fn use_tree(&mut self, tree: &[TokenTree], scope: &Scope) -> TokenStream {
        let absolute = starts_with_colons(tree);
        match &tree[2 * absolute as usize..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Brace => {
                let parts = split_at_commas(group.stream());
                let parts = parts
                    .iter()
                    .map(|part| self.use_tree(&[&tree[..tree.len() - 1], part].concat(), scope));
                quote!({ #(#parts),* })
            }
            [dollar, krate, rest @ ..]
                if is_punct(Some(dollar), '$') && is_word(Some(krate), "crate") =>
            {
                let root = self.root_of(self.id);
                quote!(#dollar #root #(#rest)*)
            }
            [TokenTree::Ident(head), rest @ ..] => {
                let may_be_macro = !starts_with_colons(rest) && !scope.types.contains(&name(head));
                let replacement = match self.head(head, scope, absolute, true) {
                    _ if head == "crate" => Some(self.root_of(self.id)),
                    None if may_be_macro => self.bare_macro(head, scope),
                    path => path,
                };
                let alias = rest.is_empty().then(|| quote!(as #head));
                let is_glob = rest.len() == 3 && is_punct(rest.last(), '*');
                let target = self.externs.get(&name(head)).map(|&id| &self.graph.crates[id]);
                let rest = match target
                    .filter(|it| is_glob && it.role == Role::ProcMacro && replacement.is_some())
                {
                    // A glob is always kept, but an import by name only if it is used.
                    Some(target) => {
                        let names = procedural_macros(target.target.src_path.as_ref());
                        quote!(::{ #(#names),* })
                    }
                    None => name_self(rest, head),
                };
                let replacement = replacement.map(|path| respan(path, head.span()));
                replacement.map_or_else(|| quote!(#(#tree)*), |path| quote!(#path #rest #alias))
            }
            _ => quote!(#(#tree)*),
        }
    }
}

/// The macros that a crate of procedural macros has, which must all be in its root file.
fn procedural_macros(root: &Path) -> Vec<Ident> {
    let file = std::fs::read_to_string(root).ok().and_then(|text| syn::parse_file(&text).ok());
    let macro_of = |item: syn::Item| {
        let syn::Item::Fn(function) = item else { return None };
        let attribute =
            function.attrs.iter().find(|attr| quote!(#attr).to_string().contains("[proc_macro"))?;
        let list = attribute.meta.require_list().ok();
        let derived = list.and_then(|list| list.tokens.clone().into_iter().next());
        Some(if let Some(TokenTree::Ident(name)) = derived { name } else { function.sig.ident })
    };
    file.into_iter().flat_map(|file| file.items).filter_map(macro_of).collect()
}

/// In `use name::{self}`, the import must keep its name when `name` is replaced.
fn name_self(rest: &[TokenTree], head: &Ident) -> TokenStream {
    let has_self =
        |group: &Group| group.stream().into_iter().any(|token| is_word(Some(&token), "self"));
    let [_, _, TokenTree::Group(group)] = rest else { return quote!(#(#rest)*) };
    if !has_self(group) {
        return quote!(#(#rest)*);
    }
    let parts = split_at_commas(group.stream()).into_iter().map(|part| match &part[..] {
        [only] if is_word(Some(only), "self") => quote!(self as #head),
        _ => quote!(#(#part)*),
    });
    quote!(::{ #(#parts),* })
}
