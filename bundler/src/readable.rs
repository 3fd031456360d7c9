//! Prints code for people to read, in few characters: with tabs, and with modules not indented.

use proc_macro2::TokenStream;
use quote::ToTokens;
use syn::{AttrStyle, Attribute, Item};

use crate::tokens::for_each_leaf;

pub fn readable(attrs: Vec<Attribute>, items: Vec<Item>) -> String {
    let mut text = print(attrs, Vec::new());
    let mut was_short = true;
    for item in items {
        let printed = match item {
            Item::Mod(mut module) => {
                let is_inner = |attr: &mut Attribute| matches!(attr.style, AttrStyle::Inner(_));
                let inner = module.attrs.extract_if(.., is_inner).collect();
                let items = std::mem::take(&mut module.content.get_or_insert_default().1);
                let name = module.ident.to_string();
                let head = print(Vec::new(), vec![module.into()]);
                let head = head.trim_end().trim_end_matches('}');
                format!("{head}\n{}}} // mod {name}\n", readable(inner, items))
            }
            item => print(Vec::new(), vec![item]),
        };
        let is_short = printed.lines().count() == 1;
        if !(text.is_empty() || was_short && is_short) {
            text.push('\n');
        }
        text += &printed;
        was_short = is_short;
    }
    text
}

/// The prettiest form that still holds the same words and literals. A tab must not get into a
/// string, and the pretty-printer fuses `1. ..x`.
fn print(attrs: Vec<Attribute>, items: Vec<Item>) -> String {
    let file = syn::File { shebang: None, attrs, items };
    let pretty = prettyplease::unparse(&file);
    let tokens = file.to_token_stream();
    let tabbed = pretty.lines().map(|line| {
        let depth = (line.len() - line.trim_start_matches(' ').len()) / 4;
        format!("{}{}\n", "\t".repeat(depth), &line[depth * 4..])
    });
    let expected = leaves(tokens.clone());
    [tabbed.collect(), pretty.clone()]
        .into_iter()
        .find(|text| text.parse().is_ok_and(|printed| leaves(printed) == expected))
        .unwrap_or_else(|| format!("{tokens}\n"))
}

fn leaves(tokens: TokenStream) -> Vec<String> {
    let mut leaves = Vec::new();
    for_each_leaf(tokens, &mut |leaf| leaves.push(leaf.to_string()));
    leaves
}
