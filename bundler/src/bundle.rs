//! Puts the crates together. One is read only once something that is kept has named it.

use std::collections::BTreeMap;

use quote::ToTokens;
use syn::{parse_quote, Item};

use crate::graph::{CrateId, Graph, Role, BINARY};
use crate::load::load;
use crate::relocate::{relocate, Macros};
use crate::shake::shake;
use crate::sources::Sources;
use crate::tokens::ident;

/// What is left of each crate, the binary first.
pub type Parts = Vec<(CrateId, syn::File)>;

pub fn assemble(graph: &Graph, sources: &mut Sources, minify: bool) -> anyhow::Result<Parts> {
    let mut files = BTreeMap::new();
    let mut macros = BTreeMap::new();
    let mut wanted = vec![BINARY];
    let mut hoisted = Vec::new();
    let libraries: Vec<&str> = graph.crates[1..].iter().map(|krate| &*krate.module).collect();
    loop {
        let mut fresh = Vec::new();
        while let Some(id) = wanted.pop() {
            let krate = &graph.crates[id];
            if krate.role == Role::Inlined && !macros.contains_key(&id) {
                let file = load(graph, id, sources, krate.is_own() && !minify)?;
                let own = Macros::of(&file);
                wanted
                    .extend(own.taken_from.iter().filter_map(|(name, _)| krate.externs.get(name)));
                macros.insert(id, own);
                fresh.push((id, file));
            }
        }
        for (id, mut file) in fresh {
            hoisted.extend(relocate(graph, id, &mut file, &macros, sources)?);
            files.insert(id, file);
        }

        let mut whole = merge(graph, &files);
        shake(&mut whole.items, &libraries, sources)?;
        let parts = split(graph, whole, &hoisted);
        wanted.extend(parts.iter().map(|&(id, _)| id).filter(|id| !files.contains_key(id)));
        if wanted.is_empty() {
            parts.iter().try_for_each(|(_, file)| sources.settle(file.to_token_stream()))?;
            return Ok(parts);
        }
    }
}

/// The binary, with a module for each library; an empty one if that is not read yet.
fn merge(graph: &Graph, files: &BTreeMap<CrateId, syn::File>) -> syn::File {
    let mut whole = files[&BINARY].clone();
    for (id, krate) in
        graph.crates.iter().enumerate().skip(1).filter(|(_, krate)| krate.role == Role::Inlined)
    {
        let name = ident(&krate.module);
        let mut module: syn::ItemMod = parse_quote!(mod #name {});
        if let Some(file) = files.get(&id) {
            module.attrs = file.attrs.clone();
            module.content = Some((Default::default(), file.items.clone()));
        }
        whole.items.push(module.into());
    }
    whole
}

fn split(graph: &Graph, mut binary: syn::File, hoisted: &[Item]) -> Parts {
    let mut parts = Vec::new();
    binary.items.retain_mut(|item| {
        let Item::Mod(module) = item else { return true };
        let Some(id) = (1..graph.crates.len()).find(|&id| module.ident == graph.crates[id].module)
        else {
            return true;
        };
        let attrs = std::mem::take(&mut module.attrs);
        let items = module.content.take().unwrap_or_default().1;
        parts.push((id, syn::File { shebang: None, attrs, items }));
        false
    });
    for item in hoisted {
        let text = item.to_token_stream().to_string();
        if !binary.items.iter().any(|other| other.to_token_stream().to_string().ends_with(&text)) {
            binary.items.insert(0, item.clone());
        }
    }
    parts.insert(0, (BINARY, binary));
    parts
}
