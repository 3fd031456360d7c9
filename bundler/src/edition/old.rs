//! Syntax of the old editions that 2021 refuses or reads otherwise: unnamed parameters, today's keywords as names, and `:pat`.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;

use crate::tokens::{back, is_punct, is_word, map_tokens, regroup, starts_with_colons};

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
        let colons = parameter.iter().filter(|token| is_punct(Some(token), ':')).count();
        let paths = parameter.windows(2).filter(|pair| starts_with_colons(pair)).count();
        let needs_no_name =
            |token| is_word(token, "self") || is_punct(token, '$') || is_punct(token, '.');
        let is_named = colons > 2 * paths || parameter.iter().map(Some).any(needs_no_name);
        let blank = (!is_named).then(|| quote!(_:));
        quote!(#blank #(#parameter)*)
    };
    parameters.map(name).collect()
}

/// Before 2021, `$p:pat` stops at a `|`, as `pat_param` does now.
pub fn before_2021(stream: TokenStream) -> TokenStream {
    map_tokens(stream, &|before, token| {
        let is_fragment = is_punct(back(before, 1), ':') && is_punct(back(before, 3), '$');
        if is_fragment && is_word(Some(&token), "pat") {
            return Ident::new("pat_param", token.span()).into();
        }
        token
    })
}
