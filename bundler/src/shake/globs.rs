//! Finds a path that was taken to start at a crate, although a glob brings in a module or a type of that name.

use syn::visit::Visit;

use super::imports::leaves;
use super::index::{Index, Kind, Target, Unit, ROOT};
use super::resolve::{Found, Resolver};
use crate::sources::Sources;
use crate::tokens::is_punct;

/// The paths of the globs inside an item.
#[derive(Default)]
struct Inner(Vec<Vec<String>>);

impl Visit<'_> for Inner {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let globs = leaves(&item.tree).into_iter().filter(|leaf| leaf.name.is_none());
        self.0.extend(globs.map(|leaf| leaf.path));
    }
}

/// Fails at the first such path in a unit.
pub fn check(
    index: &Index,
    resolver: &Resolver,
    unit: &Unit,
    sources: &Sources,
) -> anyhow::Result<()> {
    let mut inner = Inner::default();
    if unit.words.contains("use") {
        inner.visit_item(&syn::parse2(unit.tokens.clone())?);
    }
    let mut scopes = resolver.with_globs(unit.module).split_off(1);
    for path in inner.0 {
        scopes.extend(
            resolver.path(unit.module, &path).modules().flat_map(|id| resolver.with_globs(id)),
        );
    }
    if scopes.is_empty() {
        return Ok(());
    }
    let is_hidden = |word: &str| {
        let mut found = Found::default();
        scopes.iter().for_each(|&scope| resolver.word(scope, word, &mut found));
        found.ends.iter().any(|end| match *end {
            Target::Module(id) => id != ROOT && index.modules[id].krate != id,
            Target::Unit(id) => matches!(index.units[id].kind, Kind::Type),
            Target::Import(_) => false,
        })
    };
    // A crate's name has become `crate::_name` or `::name`, whose tokens are all in its place.
    let heads = unit.spots.iter().filter(|it| it.is("crate") || is_punct(Some(it.token()), ':'));
    for span in heads.map(|spot| spot.token().span()) {
        let Some([before, word, after]) = sources.around(span) else { continue };
        let is_relative =
            after.trim_start().starts_with("::") && !before.trim_end().ends_with("::");
        if is_relative && word != "crate" && is_hidden(word) {
            let fault = format!("`{word}` is a crate, and a glob may bring in another `{word}` here; import that one by name, or write `::{word}` for the crate");
            return Err(sources.error(span, fault));
        }
    }
    Ok(())
}
