//! Makes a crate mean the same as a module of the bundle.
//!
//! An exported macro always lands in the root, so it gets a name of its own there, and its crate's
//! module exports it again under the old one. One that a macro call defines cannot be reached in the
//! root by a path, so it is not exported there, but handed up from module to module.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Attribute, Item};

use crate::graph::{CrateId, Graph, Role, BINARY};
use crate::paths::{Rewriter, Scope};
use crate::shake::leaves;
use crate::sources::Sources;
use crate::tokens::{exported_names, ident, name, says};

fn find<'a>(attrs: &'a [Attribute], name: &str) -> Option<&'a Attribute> {
    attrs.iter().find(|attr| attr.path().is_ident(name))
}

/// The macros that a crate defines, and the crates whose macros it takes.
#[derive(Default)]
pub struct Macros {
    pub exported: BTreeSet<String>,
    /// Those of `exported` that stand in a macro call.
    from_calls: BTreeSet<String>,
    private: BTreeSet<String>,
    /// With each crate, the macros that `#[macro_use(..)]` lists, if it does.
    pub taken_from: Vec<(String, Option<TokenStream>)>,
}

impl Macros {
    pub fn of(file: &syn::File) -> Self {
        let mut macros = Self::default();
        macros.visit_file(file);
        macros
    }
}

impl Visit<'_> for Macros {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let is_exported = find(&item.attrs, "macro_export").is_some();
        let set = if is_exported { &mut self.exported } else { &mut self.private };
        set.extend(item.ident.as_ref().map(name));
        let input: Vec<TokenTree> = item.mac.tokens.clone().into_iter().collect();
        for at in exported_names(&input) {
            self.exported.insert(input[at].to_string());
            self.from_calls.insert(input[at].to_string());
        }
    }

    fn visit_item_extern_crate(&mut self, item: &syn::ItemExternCrate) {
        let listed =
            |attr: &Attribute| attr.meta.require_list().ok().map(|list| list.tokens.clone());
        self.taken_from
            .extend(find(&item.attrs, "macro_use").map(|attr| (name(&item.ident), listed(attr))));
    }
}

/// Rewrites a crate in place, and returns the items that must go to the bundle's root.
pub fn relocate(
    graph: &Graph,
    id: CrateId,
    file: &mut syn::File,
    macros: &BTreeMap<CrateId, Macros>,
    sources: &mut Sources,
) -> anyhow::Result<Vec<Item>> {
    let krate = &graph.crates[id];
    let own = &macros[&id];
    let renamed = |id: CrateId, name: &str| ident(&format!("{}_{name}", graph.crates[id].module));
    let path = |id: CrateId, name: &str| {
        let (module, new) = (ident(&graph.crates[id].module), renamed(id, name));
        if macros[&id].from_calls.contains(name) {
            quote!(#module::#new)
        } else {
            quote!(#new)
        }
    };
    let taken = own.taken_from.iter();
    let lenders =
        taken.filter_map(|(name, listed)| Some((*krate.externs.get(name)?, listed.as_ref())));
    let mut bare_macros = BTreeMap::new();
    for (lender, listed) in lenders.chain([(id, None)]).filter(|&(lender, _)| lender != BINARY) {
        let names = macros.get(&lender).into_iter().flat_map(|macros| &macros.exported);
        let names = names.filter(|name| listed.is_none_or(|listed| says(listed, name)));
        bare_macros.extend(names.map(|name| (name.clone(), path(lender, name))));
    }
    bare_macros.retain(|name, _| {
        !own.private.contains(name) && (id != BINARY || !own.exported.contains(name))
    });

    let mut externs = krate.externs.clone();
    for item in &file.items {
        let Item::ExternCrate(item) = item else { continue };
        let Some((_, alias)) = &item.rename else { continue };
        let target =
            krate.externs.get(&name(&item.ident)).or((item.ident == "self").then_some(&id));
        externs.extend(target.map(|&target| (name(alias), target)));
    }
    let mut externals = ExternCrates { graph, id, hoisted: Vec::new() };
    externals.visit_file_mut(file);
    Rewriter { graph, id, externs, bare_macros, sources }.items(&mut file.items, 0)?;

    if id != BINARY {
        Rename(&|name| renamed(id, name)).visit_file_mut(file);
        hand_up(&mut file.items, &|name| renamed(id, name));
        for name in &own.exported {
            let new = renamed(id, name);
            let old = syn::parse_str(name)
                .unwrap_or_else(|_| syn::Ident::new_raw(name, proc_macro2::Span::call_site()));
            file.items.push(if own.from_calls.contains(name) {
                parse_quote!(pub(crate) use self::#new as #old;)
            } else {
                parse_quote!(pub use crate::#new as #old;)
            });
        }
        file.attrs.retain(|attr| attr.path().is_ident("doc") || attr.path().is_ident("allow"));
    }
    Ok(externals.hoisted)
}

/// Turns `extern crate` into `use`, or moves it to the root, where alone it has its full effect.
struct ExternCrates<'a> {
    graph: &'a Graph,
    id: CrateId,
    hoisted: Vec<Item>,
}

impl VisitMut for ExternCrates<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let Item::ExternCrate(syn::ItemExternCrate { attrs, vis, ident: krate, rename, .. }) = item
        else {
            return visit_mut::visit_item_mut(self, item);
        };
        let macro_use = attrs.extract_if(.., |attr| attr.path().is_ident("macro_use")).last();
        let alias = rename.as_ref().map_or(&*krate, |(_, alias)| alias);
        let target =
            self.graph.crates[self.id].externs.get(&name(krate)).map(|&id| &self.graph.crates[id]);
        *item = match target {
            None if krate == "self" => parse_quote!(#(#attrs)* #vis use crate as #alias;),
            None => {
                if alias == "alloc" {
                    // Some crates take `std as alloc`, and the root can hold the name only once.
                    self.hoisted.push(parse_quote!(
                        extern crate alloc;
                    ));
                } else if alias != "std" && alias != "core" {
                    let rename = (alias != krate).then(|| quote!(as #alias));
                    self.hoisted.push(parse_quote!(extern crate #krate #rename;));
                }
                return;
            }
            Some(target) if target.role == Role::ProcMacro && macro_use.is_some() => {
                parse_quote!(#(#attrs)* use ::#krate::*;)
            }
            Some(target) => {
                if target.role == Role::External && macro_use.is_some() {
                    let real = ident(&target.target.name);
                    self.hoisted.push(parse_quote!(#macro_use extern crate #real as _;));
                }
                parse_quote!(#(#attrs)* #vis use ::#krate as #alias;)
            }
        };
    }
}

struct Rename<'a>(&'a dyn Fn(&str) -> syn::Ident);

impl VisitMut for Rename<'_> {
    fn visit_item_macro_mut(&mut self, item: &mut syn::ItemMacro) {
        for attr in item.attrs.iter_mut().filter(|attr| attr.path().is_ident("macro_export")) {
            *attr = parse_quote!(#[macro_export]);
            item.ident = item.ident.as_ref().map(|old| self.0(&name(old)));
        }
    }
}

/// Renames the exported macros that macro calls define, and imports them into these items' module.
fn hand_up(items: &mut Vec<Item>, renamed: &dyn Fn(&str) -> syn::Ident) -> Vec<syn::Ident> {
    let (mut names, mut imports) = (Vec::new(), Vec::<Item>::new());
    for item in items.iter_mut() {
        match item {
            Item::Mod(syn::ItemMod { ident: module, content: Some((_, inner)), .. }) => {
                for name in hand_up(inner, renamed) {
                    imports.push(parse_quote!(pub(crate) use self::#module::#name;));
                    names.push(name);
                }
            }
            Item::Macro(call) => {
                let mut input: Vec<TokenTree> = call.mac.tokens.clone().into_iter().collect();
                for at in exported_names(&input).collect::<Vec<_>>() {
                    let name = renamed(&input[at].to_string());
                    input[at] = name.clone().into();
                    imports.push(parse_quote!(pub(crate) use #name;));
                    names.push(name);
                }
                let unexport =
                    |token: TokenTree| match token.to_string().starts_with("[macro_export") {
                        true => quote!([allow(unused_macros)]),
                        false => token.into(),
                    };
                call.mac.tokens = input.into_iter().map(unexport).collect();
            }
            _ => {}
        }
    }
    items.append(&mut imports);
    names
}

/// The names that hide a crate or a macro of the same name. It does not look into modules.
#[derive(Default)]
struct Hiding(Scope);

impl Visit<'_> for Hiding {
    fn visit_item(&mut self, item: &Item) {
        let declared = match item {
            Item::Mod(item) => return self.0.types.extend([name(&item.ident)]),
            Item::Struct(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.0.types.extend(declared.map(name));
        visit::visit_item(self, item);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for leaf in leaves(&item.tree) {
            let Some(bound) = leaf.name else { continue };
            // `use smallvec::smallvec` takes a macro, and leaves the crate in sight.
            if leaf.path[0] != bound {
                self.0.types.insert(bound.clone());
            }
            if leaf.path.len() > 1 {
                self.0.imports.insert(bound);
            }
        }
    }
}

impl Rewriter<'_> {
    fn items(&mut self, items: &mut Vec<Item>, depth: usize) -> anyhow::Result<()> {
        let mut around = Hiding::default();
        for item in items.iter().filter(|item| !matches!(item, Item::Fn(_) | Item::Impl(_))) {
            around.visit_item(item);
        }
        let crates = self.crates_for_calls(items, &around.0);
        for item in items.iter_mut() {
            let content = match item {
                Item::Mod(module) => {
                    module.content.as_mut().map(|(_, items)| std::mem::take(items))
                }
                _ => None,
            };
            let mut hiding = Hiding(Scope { depth, ..around.0.clone() });
            hiding.visit_item(item);
            if let Item::Macro(item) = item {
                let export = find(&item.attrs, "macro_export");
                hiding.0.local_inner_macros = export
                    .is_some_and(|attr| quote!(#attr).to_string().contains("local_inner_macros"));
            }
            let rewritten = self.stream(item.to_token_stream(), &hiding.0, false);
            *item = syn::parse2(rewritten).map_err(|error| {
                self.sources.error(error.span(), format!("cannot be inlined: {error}"))
            })?;
            if let (Item::Mod(module), Some(mut content)) = (item, content) {
                self.items(&mut content, depth + 1)?;
                module.content = Some((Default::default(), content));
            }
        }
        items.extend(crates);
        Ok(())
    }
}
