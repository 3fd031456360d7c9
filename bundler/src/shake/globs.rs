//! Finds a path that was taken to start at a crate, although a glob brings in a module or a type of that name.

use proc_macro2::Span;
use quote::ToTokens;
use syn::visit::Visit;
use syn::Item;

use super::imports::leaves;
use super::index::{Index, Kind, Shape, Target, ROOT};
use super::mark::Marks;
use super::resolve::{Found, Resolver};
use crate::sources::Sources;
use crate::tokens::{for_each_list, is_punct, is_word};

pub struct Globs<'a> {
    pub index: &'a Index,
    pub resolver: Resolver<'a>,
    pub marks: &'a Marks,
    pub sources: &'a Sources,
}

/// The paths of the globs inside an item.
#[derive(Default)]
struct Inner(Vec<Vec<String>>);

impl Visit<'_> for Inner {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.0.extend(
            leaves(&item.tree).into_iter().filter(|leaf| leaf.name.is_none()).map(|leaf| leaf.path),
        );
    }
}

impl Globs<'_> {
    /// The first such path in the items of `module` that are kept, with its first word.
    pub fn first_hidden(
        &self,
        module: usize,
        items: &[Item],
        shapes: &[Shape],
    ) -> Option<(Span, String)> {
        items.iter().zip(shapes).find_map(|(item, shape)| match (item, shape) {
            (
                Item::Mod(syn::ItemMod { content: Some((_, items)), .. }),
                Shape::Module(id, shapes),
            ) => self.first_hidden(*id, items, shapes),
            (_, Shape::Unit(id)) if self.marks.units[*id] => self.in_item(module, item),
            (_, Shape::Members(ids) | Shape::Trait(ids))
                if ids.clone().any(|id| self.marks.units[id]) =>
            {
                self.in_item(module, item)
            }
            _ => None,
        })
    }

    fn in_item(&self, module: usize, item: &Item) -> Option<(Span, String)> {
        let mut inner = Inner::default();
        inner.visit_item(item);
        let mut scopes = self.resolver.with_globs(module).split_off(1);
        for path in inner.0 {
            scopes.extend(
                self.resolver
                    .path(module, &path)
                    .modules()
                    .flat_map(|id| self.resolver.with_globs(id)),
            );
        }
        scopes.first()?;
        let is_hidden = |word: &str| {
            let mut found = Found::default();
            scopes.iter().for_each(|&scope| self.resolver.word(scope, word, &mut found));
            found.ends.iter().any(|end| match *end {
                Target::Module(id) => id != ROOT && self.index.modules[id].krate != id,
                Target::Unit(id) => matches!(self.index.units[id].kind, Kind::Type),
                Target::Import(_) => false,
            })
        };
        let mut first = None;
        for_each_list(item.to_token_stream(), false, &mut |list, _| {
            // A crate's name has become `crate::_name` or `::name`, whose tokens are all in its place.
            let heads = list
                .iter()
                .filter(|&token| is_word(Some(token), "crate") || is_punct(Some(token), ':'));
            for span in heads.map(|token| token.span()) {
                let Some([before, word, after]) = self.sources.around(span) else { continue };
                let is_relative =
                    after.trim_start().starts_with("::") && !before.trim_end().ends_with("::");
                if first.is_none() && is_relative && word != "crate" && is_hidden(word) {
                    first = Some((span, word.to_owned()));
                }
            }
        });
        first
    }
}
