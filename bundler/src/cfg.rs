//! Conditional compilation: features and `test` are decided here, the target is left to the judge.

use proc_macro2::{TokenStream, TokenTree};
use quote::{quote, ToTokens};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::Attribute;

use crate::tokens::{is_punct, split_at_commas, split_attributes, string};

pub enum Truth {
    Known(bool),
    Open(TokenStream),
}

impl ToTokens for Truth {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Known(true) => quote!(all()),
            Self::Known(false) => quote!(any()),
            Self::Open(predicate) => predicate.clone(),
        });
    }
}

/// Decides as much of a predicate as it can. `is_set` takes a name and a value, as in `a = "b"`.
pub fn decide(
    predicate: &[TokenTree],
    is_set: &mut dyn FnMut(&str, Option<String>) -> bool,
) -> Truth {
    let open = || Truth::Open(predicate.iter().cloned().collect());
    let Some(TokenTree::Ident(head)) = predicate.first() else { return open() };
    let name = head.to_string();
    let is_for_judge = name.starts_with("target_")
        || ["unix", "windows", "debug_assertions", "overflow_checks", "panic"].contains(&&*name);
    match (&*name, &predicate[1..]) {
        ("not", [TokenTree::Group(group)]) => {
            match decide(&split_at_commas(group.stream()).concat(), is_set) {
                Truth::Known(value) => Truth::Known(!value),
                inner => Truth::Open(quote!(not(#inner))),
            }
        }
        ("all" | "any", [TokenTree::Group(group)]) => {
            let decisive = name == "any";
            let mut rest = Vec::new();
            for part in split_at_commas(group.stream()) {
                match decide(&part, is_set) {
                    Truth::Known(value) if value == decisive => return Truth::Known(value),
                    Truth::Known(_) => {}
                    part => rest.push(part),
                }
            }
            if rest.is_empty() {
                Truth::Known(!decisive)
            } else {
                Truth::Open(quote!(#head(#(#rest),*)))
            }
        }
        _ if is_for_judge => open(),
        (_, []) => Truth::Known(name == "true" || is_set(&name, None)),
        (_, [equals, value]) if is_punct(Some(equals), '=') => {
            string(value).map_or_else(open, |value| Truth::Known(is_set(&name, Some(value))))
        }
        _ => open(),
    }
}

/// Whether the attributes of a node turn it off, once `decide` has been through them.
pub fn is_off(attrs: &[Attribute]) -> bool {
    attrs.iter().any(|attr| match &attr.meta {
        syn::Meta::List(list) => {
            list.path.is_ident("cfg") && list.tokens.to_string().replace(' ', "") == "any()"
        }
        meta => meta.path().is_ident("test") || meta.path().is_ident("bench"),
    })
}

fn is_on(node: &impl ToTokens) -> bool {
    !is_off(&split_attributes(node).0)
}

fn retain<T: ToTokens, P: Default>(list: &mut Punctuated<T, P>) {
    if !list.iter().all(is_on) {
        *list = std::mem::take(list).into_iter().filter(is_on).collect();
    }
}

/// Removes what is off. Anywhere else the attribute stays, and rustc does the same.
pub struct Prune;

impl VisitMut for Prune {
    fn visit_file_mut(&mut self, node: &mut syn::File) {
        node.items.retain(is_on);
        visit_mut::visit_file_mut(self, node);
    }

    fn visit_item_mod_mut(&mut self, node: &mut syn::ItemMod) {
        node.content.iter_mut().for_each(|(_, items)| items.retain(is_on));
        visit_mut::visit_item_mod_mut(self, node);
    }

    fn visit_item_impl_mut(&mut self, node: &mut syn::ItemImpl) {
        node.items.retain(is_on);
        visit_mut::visit_item_impl_mut(self, node);
    }

    fn visit_item_trait_mut(&mut self, node: &mut syn::ItemTrait) {
        node.items.retain(is_on);
        visit_mut::visit_item_trait_mut(self, node);
    }

    fn visit_item_enum_mut(&mut self, node: &mut syn::ItemEnum) {
        retain(&mut node.variants);
        visit_mut::visit_item_enum_mut(self, node);
    }

    fn visit_fields_named_mut(&mut self, node: &mut syn::FieldsNamed) {
        retain(&mut node.named);
        visit_mut::visit_fields_named_mut(self, node);
    }

    fn visit_block_mut(&mut self, node: &mut syn::Block) {
        node.stmts.retain(is_on);
        visit_mut::visit_block_mut(self, node);
    }

    fn visit_expr_match_mut(&mut self, node: &mut syn::ExprMatch) {
        node.arms.retain(is_on);
        visit_mut::visit_expr_match_mut(self, node);
    }
}
