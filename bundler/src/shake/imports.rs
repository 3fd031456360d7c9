//! A `use` tree as a list of single imports.

use syn::UseTree;

use crate::tokens::name;

pub struct Leaf {
    pub path: Vec<String>,
    /// The name that it binds, or `None` for a glob.
    pub name: Option<String>,
}

pub fn leaves(tree: &UseTree) -> Vec<Leaf> {
    fn walk(tree: &UseTree, mut path: Vec<String>, all: &mut Vec<Leaf>) {
        let (last, alias) = match tree {
            UseTree::Path(tree) => {
                path.push(name(&tree.ident));
                return walk(&tree.tree, path, all);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| walk(tree, path.clone(), all))
            }
            UseTree::Glob(_) => return all.push(Leaf { path, name: None }),
            UseTree::Name(tree) => (&tree.ident, None),
            UseTree::Rename(tree) => (&tree.ident, Some(name(&tree.rename))),
        };
        if last != "self" || path.is_empty() {
            path.push(name(last));
        }
        all.push(Leaf { name: alias.or(path.last().cloned()), path });
    }
    let mut all = Vec::new();
    walk(tree, Vec::new(), &mut all);
    all
}

/// Keeps the leaves for which `kept` says so, in order, and tells whether any is left.
pub fn retain(tree: &mut UseTree, kept: &mut dyn Iterator<Item = bool>) -> bool {
    match tree {
        UseTree::Path(path) => retain(&mut path.tree, kept),
        UseTree::Group(group) => {
            let had_last_comma = group.items.trailing_punct();
            let pairs = std::mem::take(&mut group.items).into_pairs();
            group.items = pairs
                .filter_map(|mut pair| retain(pair.value_mut(), kept).then_some(pair))
                .collect();
            if !had_last_comma {
                group.items.pop_punct();
            }
            !group.items.is_empty()
        }
        _ => kept.next() == Some(true),
    }
}
