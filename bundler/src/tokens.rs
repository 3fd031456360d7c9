//! Small questions about token trees. Macros have no other syntax, so most rewriting happens here.

use proc_macro2::{Group, Ident, Spacing, Span, TokenStream, TokenTree};

pub fn ident(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// An identifier's name, without any `r#`.
pub fn name(ident: &Ident) -> String {
    syn::ext::IdentExt::unraw(ident).to_string()
}

pub fn is_punct(token: Option<&TokenTree>, c: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if punct.as_char() == c)
}

pub fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(ident)) if ident == word)
}

pub fn is_keyword(ident: &Ident) -> bool {
    syn::parse2::<Ident>(TokenTree::from(ident.clone()).into()).is_err()
}

/// The token that is `count` from the end.
pub fn back(tokens: &[TokenTree], count: usize) -> Option<&TokenTree> {
    tokens.get(tokens.len().checked_sub(count)?)
}

pub fn starts_with_colons(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [TokenTree::Punct(a), TokenTree::Punct(b), ..]
        if a.as_char() == ':' && a.spacing() == Spacing::Joint && b.as_char() == ':')
}

pub fn ends_with_colons(tokens: &[TokenTree]) -> bool {
    starts_with_colons(&tokens[tokens.len().saturating_sub(2)..])
}

/// Whether a group that follows these tokens is the input of a macro.
pub fn opens_invocation(before: &[TokenTree]) -> bool {
    is_punct(back(before, 1), '!')
        && matches!(back(before, 2), Some(TokenTree::Ident(name)) if !is_keyword(name))
}

/// Whether a group that follows these tokens is the body of a `macro_rules!`.
pub fn opens_definition(before: &[TokenTree]) -> bool {
    is_word(back(before, 3), "macro_rules") && is_punct(back(before, 2), '!')
}

pub fn regroup(group: &Group, stream: TokenStream) -> TokenTree {
    let mut new = Group::new(group.delimiter(), stream);
    new.set_span(group.span());
    new.into()
}

pub fn split_at_commas(stream: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let parts = tokens.split(|token| is_punct(Some(token), ','));
    parts.filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

pub fn string(token: &TokenTree) -> Option<String> {
    syn::parse2::<syn::LitStr>(token.clone().into()).ok().map(|literal| literal.value())
}

/// Visits every identifier and literal.
pub fn for_each_leaf(stream: TokenStream, visit: &mut impl FnMut(&TokenTree)) {
    for token in stream {
        match token {
            TokenTree::Group(group) => for_each_leaf(group.stream(), visit),
            TokenTree::Punct(_) => {}
            leaf => visit(&leaf),
        }
    }
}
