//! Syntax of 2015 that no later parser takes: unnamed parameters, and today's keywords as names.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};
use quote::quote;

use crate::tokens::{is_punct, is_word, regroup};

pub fn from_2015(stream: TokenStream) -> TokenStream {
    let mut out = Vec::<TokenTree>::new();
    // How many angle brackets are open, between a function's name and its parameters.
    let mut generics = None;
    for token in stream {
        generics = generics.map(|depth| depth + angle(out.last(), &token));
        out.push(match token {
            TokenTree::Ident(word)
                if ["try", "async", "await"].iter().any(|keyword| word == keyword) =>
            {
                Ident::new_raw(&word.to_string(), word.span()).into()
            }
            TokenTree::Ident(_) if is_word(out.last(), "fn") => {
                generics = Some(0);
                token
            }
            TokenTree::Group(group)
                if group.delimiter() == Delimiter::Parenthesis && generics == Some(0) =>
            {
                generics = None;
                regroup(&group, name_parameters(from_2015(group.stream())))
            }
            TokenTree::Group(group) => regroup(&group, from_2015(group.stream())),
            _ => token,
        });
    }
    out.into_iter().collect()
}

/// How a token changes the number of open angle brackets.
fn angle(before: Option<&TokenTree>, token: &TokenTree) -> i32 {
    is_punct(Some(token), '<') as i32
        - (is_punct(Some(token), '>') && !is_punct(before, '-')) as i32
}

fn name_parameters(stream: TokenStream) -> TokenStream {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    let mut depth = 0;
    let mut before = None;
    let parameters = tokens.split_inclusive(|token| {
        depth += angle(before.replace(token.clone()).as_ref(), token);
        depth == 0 && is_punct(Some(token), ',')
    });
    let name = |parameter: &[TokenTree]| {
        let is_joint = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint);
        let colons = parameter.iter().filter(|token| is_punct(Some(token), ':')).count();
        let paths = parameter
            .windows(2)
            .filter(|pair| {
                is_joint(&pair[0]) && pair.iter().all(|token| is_punct(Some(token), ':'))
            })
            .count();
        let is_named = colons > 2 * paths
            || parameter.iter().any(|token| {
                is_word(Some(token), "self")
                    || is_punct(Some(token), '$')
                    || is_punct(Some(token), '.')
            });
        let blank = (!is_named).then(|| quote!(_:));
        quote!(#blank #(#parameter)*)
    };
    parameters.map(name).collect()
}
