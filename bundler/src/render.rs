//! Prints the bundle: the user's code readably, and the rest minified.

use quote::ToTokens;

use crate::bundle::Parts;
use crate::graph::{Graph, BINARY};
use crate::licence::notice;
use crate::minify::minify;
use crate::readable::readable;
use crate::shorten::{item_names, shorten};

pub struct Bundle {
    pub text: String,
    /// The characters of each crate.
    pub sizes: Vec<(String, usize)>,
}

/// Counts as a browser does, which is never less than any other way.
pub fn size(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn render(graph: &Graph, parts: Parts, minify_all: bool) -> anyhow::Result<Bundle> {
    let mut bundle = Bundle { text: String::new(), sizes: Vec::new() };
    let items = item_names(parts.iter().map(|(_, file)| file));
    for (id, mut file) in parts {
        let krate = &graph.crates[id];
        let name = &graph.crates[id].target.name;
        let code = match krate.is_own() && !minify_all {
            true => readable(file.attrs, file.items),
            false => {
                shorten(&mut file, &items);
                minify(file.into_token_stream())
            }
        };
        // What was public in a library may be unused here, and imports may have lost their users.
        let (label, text) = if id == BINARY {
            let header = "// Made by cg-bundle. Edit the project, not this file.";
            (format!("{name} (binary)"), format!("{header}\n#![allow(unused_imports)]\n{code}"))
        } else {
            let is_foreign = krate.package.id != graph.crates[BINARY].package.id;
            let notice = if is_foreign { notice(krate)? } else { String::new() };
            let lints = if krate.is_own() { "dead_code, private_interfaces" } else { "warnings" };
            let text = format!("\n{notice}#[allow({lints})]\nmod {} {{\n{code}}}\n", krate.module);
            (format!("{name} {}", krate.package.version), text)
        };
        bundle.sizes.push((label, size(&text)));
        bundle.text += &text;
    }
    Ok(bundle)
}
