//! Drops the items that `main` cannot reach.
//!
//! There are no types to go by, so it errs towards keeping. An item is kept if kept code says its
//! name, and can see its module: that is its own, or one whose name it also says. A method is kept
//! if its type is, and any kept code says its name. A trait impl is kept if its type and trait
//! are, wherever it stands. A macro's words count as said by each caller. A macro call is taken to
//! make whatever any rule of its macro could, and is kept if any of that could matter.

mod globs;
mod impls;
mod imports;
mod index;
mod makes;
mod mark;
mod resolve;

pub use imports::leaves;

use syn::Item;

use crate::sources::Sources;
use index::{is_provided, Index, Target};
use mark::Marks;
use resolve::Resolver;

/// `libraries` names the modules of the root that are crates. It fails if kept code may mean another module by a crate's name.
pub fn shake(items: &mut Vec<Item>, libraries: &[&str], sources: &Sources) -> anyhow::Result<()> {
    let mut index = Index::new(items, libraries);
    makes::declare(&mut index);
    let resolver = Resolver::new(&index);
    let marks = Marks::new(&index, &resolver);
    for (_, unit) in index.units.iter().enumerate().filter(|&(id, _)| marks.has_unit(id)) {
        globs::check(&index, &resolver, unit, sources)?;
    }
    let mut modules =
        (1..).map(|id| marks.kept.contains(&Target::Module(id)) && marks.named.contains(&id));
    let mut units = (0..).map(|id| marks.has_unit(id));
    let mut imports = (0..).map(|id| marks.kept.contains(&Target::Import(id)));
    sweep(items, &mut modules, &mut units, &mut imports);
    Ok(())
}

/// For each module, unit or import in turn, whether it stays.
type Verdicts<'a> = &'a mut dyn Iterator<Item = bool>;

/// Goes through the items as the index did.
fn sweep(items: &mut Vec<Item>, modules: Verdicts, units: Verdicts, imports: Verdicts) {
    items.retain_mut(|item| match item {
        Item::Mod(module) => {
            let stays_if_empty = modules.next() == Some(true);
            let items = &mut module.content.get_or_insert_default().1;
            sweep(items, modules, units, imports);
            stays_if_empty || !items.is_empty()
        }
        Item::Use(item) => imports::retain(&mut item.tree, imports),
        Item::Impl(item) if item.trait_.is_none() => {
            item.items.retain(|_| units.next() == Some(true));
            !item.items.is_empty()
        }
        Item::Trait(item) => {
            let stays = units.next() == Some(true);
            item.items.retain(|member| !is_provided(member) || units.next() == Some(true));
            stays
        }
        _ => units.next() == Some(true),
    });
}
