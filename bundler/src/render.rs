//! Prints the bundle: the user's code as it was written, and the rest minified.

use proc_macro2::Span;
use quote::{quote, ToTokens};
use syn::visit_mut::VisitMut;

use crate::bundle::Parts;
use crate::graph::{CrateId, Graph, BINARY};
use crate::licence::notice;
use crate::minify::{minify, print};
use crate::readable::readable;
use crate::shorten::{item_names, Shorten};
use crate::sources::{Place, Sources};
use crate::tokens::{atoms, ident, says};

/// What was public in a library may be unused here, and imports may have lost their users.
const HEADER: &str =
    "// Made by cg-bundle. Edit the project, not this file.\n#![allow(unused_imports)]\n";

pub struct Bundle {
    pub text: String,
    /// The characters of each crate.
    pub sizes: Vec<(CrateId, usize)>,
}

/// Counts as a browser does, which is never less than any other way.
pub fn size(text: &str) -> usize {
    text.encode_utf16().count()
}

/// A macro is in sight from its definition on, so the libraries must then come before the binary.
fn libraries_first(parts: &Parts) -> bool {
    says(&parts[0].1, "macro_rules")
}

fn lints(graph: &Graph, id: CrateId) -> &'static str {
    if graph.crates[id].is_own() {
        "dead_code, private_interfaces"
    } else {
        "warnings"
    }
}

pub fn render(
    graph: &Graph,
    parts: &Parts,
    sources: &Sources,
    minify_all: bool,
) -> anyhow::Result<Bundle> {
    let items = item_names(parts.iter().map(|(_, file)| file));
    let keeps_spaces = parts.iter().any(|(_, file)| says(file, "stringify"));
    let write = |id: CrateId, mut file: syn::File| {
        let text = (graph.crates[id].is_own() && !minify_all)
            .then(|| readable(file.to_token_stream(), sources, id != BINARY));
        text.filter(|text| is_faithful(text, &file)).unwrap_or_else(|| {
            Shorten { items: &items }.visit_file_mut(&mut file);
            minify(file.into_token_stream(), keeps_spaces)
        })
    };
    let mut sizes = Vec::new();
    let mut libraries = String::new();
    for (id, file) in &parts[1..] {
        let krate = &graph.crates[*id];
        let is_foreign =
            krate.package.id != graph.crates[BINARY].package.id && krate.stand_in.is_none();
        let notice = if is_foreign { notice(krate)? } else { String::new() };
        let (lints, module, code) = (lints(graph, *id), &krate.module, write(*id, file.clone()));
        let text = format!("\n{notice}#[allow({lints})]\npub mod {module} {{\n{code}}}\n");
        sizes.push((*id, size(&text)));
        libraries += &text;
    }
    let binary = parts[0].1.clone();
    let text = if libraries_first(parts) && parts.len() > 1 {
        let attributes = write(BINARY, syn::File { items: Vec::new(), ..binary.clone() });
        let items = write(BINARY, syn::File { attrs: Vec::new(), ..binary });
        format!("{HEADER}{attributes}{libraries}\n{items}")
    } else {
        format!("{HEADER}{}{libraries}", write(BINARY, binary))
    };
    sizes.insert(0, (BINARY, size(&text) - size(&libraries)));
    Ok(Bundle { text, sizes })
}

/// Whether a text still has the words and literals of `file`, doc comments aside.
fn is_faithful(text: &str, file: &syn::File) -> bool {
    let spelling = |file: &syn::File| {
        let mut texts = Vec::<String>::new();
        for text in atoms(file).map(|atom| atom.to_string()) {
            if texts.pop_if(|last| last == "doc" && text.ends_with('"')).is_none() {
                texts.push(text);
            }
        }
        texts
    };
    syn::parse_file(text).is_ok_and(|printed| spelling(&printed) == spelling(file))
}

/// The same code for rustc alone, with the place that each line is from.
pub fn traced<'a>(
    graph: &Graph,
    parts: &Parts,
    sources: &'a Sources,
) -> (String, Vec<Option<Place<'a>>>) {
    let syn::File { attrs, items, .. } = &parts[0].1;
    let libraries = parts[1..].iter().map(|(id, file)| {
        let name = ident(&graph.crates[*id].module);
        let lints = lints(graph, *id).split(", ").map(ident);
        quote!(#[allow(#(#lints),*)] pub mod #name { #file })
    });
    let code = quote!(#![allow(unused_imports)] #(#attrs)* #(#libraries)* #(#items)*);
    let mut places: Vec<Option<Place>> = vec![None];
    let mut counted = 0;
    let text = print(code, false, &mut |span: Span, may_break, text: &mut String| {
        let current = places[places.len() - 1];
        places.extend(text[counted..].matches('\n').map(|_| current));
        let is_new = |place: &Place| {
            current.is_none_or(|old| !std::ptr::eq(old.0, place.0) || old.1 != place.1)
        };
        if let Some(place) = sources.place(span).filter(is_new).filter(|_| may_break) {
            text.push('\n');
            places.push(Some(place));
        }
        counted = text.len();
    });
    (text, places)
}
