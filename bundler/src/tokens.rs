//! Small questions about token trees. Macros have no other syntax, so most rewriting happens here.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;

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

/// Puts new tokens in the place of an old one, so that they get its line and the comments before it.
pub fn respan(stream: TokenStream, span: Span) -> TokenStream {
    let place = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, respan(group.stream(), span));
        }
        token.set_span(span);
        token
    };
    stream.into_iter().map(place).collect()
}

/// Visits every list of tokens, with whether it is inside a macro's input or definition.
pub fn for_each_list(
    stream: TokenStream,
    in_macro: bool,
    visit: &mut impl FnMut(&[TokenTree], bool),
) {
    let tokens: Vec<TokenTree> = stream.into_iter().collect();
    visit(&tokens, in_macro);
    for (index, token) in tokens.iter().enumerate() {
        if let TokenTree::Group(group) = token {
            let before = &tokens[..index];
            for_each_list(
                group.stream(),
                in_macro || opens_invocation(before) || opens_definition(before),
                visit,
            );
        }
    }
}

pub fn has_variable(tokens: &[TokenTree]) -> bool {
    let mut found = false;
    for_each_list(tokens.iter().cloned().collect(), false, &mut |list, _| {
        found |= list.iter().any(|token| is_punct(Some(token), '$'))
    });
    found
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

pub fn brackets(delimiter: Delimiter) -> (&'static str, &'static str) {
    match delimiter {
        Delimiter::Parenthesis | Delimiter::None => ("(", ")"),
        Delimiter::Brace => ("{", "}"),
        Delimiter::Bracket => ("[", "]"),
    }
}

/// Whether some code has this identifier.
pub fn says(code: &impl ToTokens, word: &str) -> bool {
    let mut found = false;
    for_each_leaf(code.to_token_stream(), &mut |leaf| found |= is_word(Some(leaf), word));
    found
}

/// The places of the names of the exported macros that these tokens define, as a macro's input may.
pub fn exported_names(tokens: &[TokenTree]) -> impl Iterator<Item = usize> + '_ {
    (1..=tokens.len())
        .filter(|&end| opens_definition(&tokens[..end]) && is_exported(&tokens[..end]))
        .map(|end| end - 1)
}

/// Whether the `macro_rules! name` that ends these tokens has `#[macro_export]` among its attributes.
pub fn is_exported(out: &[TokenTree]) -> bool {
    attributes_before(&out[..out.len() - 3])
        .any(|brackets| brackets.to_string().starts_with("[macro_export"))
}

/// The brackets of the attributes that end these tokens, the last first.
pub fn attributes_before(tokens: &[TokenTree]) -> impl Iterator<Item = &TokenTree> {
    tokens.rchunks_exact(2).take_while(|pair| is_punct(pair.first(), '#')).map(|pair| &pair[1])
}
