//! Small questions about token trees. Macros have no other syntax, so most rewriting happens here.

use std::collections::BTreeSet;
use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser};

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

/// Replaces each token at any depth, a group after its contents. `replace` sees those before it too.
pub fn map_tokens(
    stream: TokenStream,
    replace: &impl Fn(&[TokenTree], TokenTree) -> TokenTree,
) -> TokenStream {
    let mut out = Vec::new();
    for mut token in stream {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, map_tokens(group.stream(), replace));
        }
        out.push(replace(&out, token));
    }
    out.into_iter().collect()
}

/// Rewrites the inside of each matcher and each body of a `macro_rules!`. `rewrite` is told if it is a body.
pub fn map_rules(
    rules: TokenStream,
    mut rewrite: impl FnMut(TokenStream, bool) -> TokenStream,
) -> TokenStream {
    let mut out = Vec::new();
    for mut token in rules {
        if let TokenTree::Group(group) = &token {
            token = regroup(group, rewrite(group.stream(), is_punct(out.last(), '>')));
        }
        out.push(token);
    }
    out.into_iter().collect()
}

/// Puts new tokens in the place of an old one, so that they get its line and the comments before it.
pub fn respan(stream: TokenStream, span: Span) -> TokenStream {
    map_tokens(stream, &|_, mut token| {
        token.set_span(span);
        token
    })
}

/// A token among the others in its brackets.
#[derive(Clone)]
pub struct Spot {
    list: Rc<[TokenTree]>,
    at: usize,
    /// Whether it is inside a macro's input or definition.
    pub is_in_macro: bool,
}

impl Spot {
    pub fn token(&self) -> &TokenTree {
        &self.list[self.at]
    }

    pub fn before(&self) -> &[TokenTree] {
        &self.list[..self.at]
    }

    pub fn after(&self) -> &[TokenTree] {
        &self.list[self.at + 1..]
    }

    /// Its name, if it is an identifier.
    pub fn word(&self) -> Option<String> {
        let TokenTree::Ident(word) = self.token() else { return None };
        Some(name(word))
    }

    pub fn is(&self, word: &str) -> bool {
        is_word(Some(self.token()), word)
    }

    pub fn follows(&self, mark: char) -> bool {
        is_punct(self.before().last(), mark)
    }

    pub fn precedes(&self, mark: char) -> bool {
        is_punct(self.after().first(), mark)
    }
}

/// Every token of some code, at any depth, in the order of the text.
pub fn spots(code: &impl ToTokens) -> impl Iterator<Item = Spot> {
    let inside = |stream: TokenStream, is_in_macro| {
        let list: Rc<[TokenTree]> = stream.into_iter().collect();
        (0..list.len()).rev().map(move |at| Spot { list: list.clone(), at, is_in_macro })
    };
    let mut stack = Vec::from_iter(inside(code.to_token_stream(), false));
    std::iter::from_fn(move || {
        let spot = stack.pop()?;
        if let TokenTree::Group(group) = spot.token() {
            let opens_macro = opens_invocation(spot.before()) || opens_definition(spot.before());
            stack.extend(inside(group.stream(), spot.is_in_macro || opens_macro));
        }
        Some(spot)
    })
}

/// Every identifier and literal.
pub fn atoms(code: &impl ToTokens) -> impl Iterator<Item = TokenTree> + '_ {
    let tokens = spots(code).map(|spot| spot.token().clone());
    tokens.filter(|token| matches!(token, TokenTree::Ident(_) | TokenTree::Literal(_)))
}

pub fn has_variable(tokens: &[TokenTree]) -> bool {
    tokens.iter().flat_map(spots).any(|spot| is_punct(Some(spot.token()), '$'))
}

pub fn split_at_commas(stream: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens: Vec<_> = stream.into_iter().collect();
    let parts = tokens.split(|token| is_punct(Some(token), ','));
    parts.filter(|part| !part.is_empty()).map(<[_]>::to_vec).collect()
}

pub fn string(code: &impl ToTokens) -> Option<String> {
    syn::parse2::<syn::LitStr>(code.to_token_stream()).ok().map(|literal| literal.value())
}

/// The text in `name = "text"`.
pub fn text_of(meta: &syn::Meta) -> Option<String> {
    string(&meta.require_name_value().ok()?.value)
}

pub fn split_attributes(code: &impl ToTokens) -> (Vec<syn::Attribute>, TokenStream) {
    let split = |input: ParseStream| Ok((syn::Attribute::parse_outer(input)?, input.parse()?));
    split.parse2(code.to_token_stream()).expect("this has parsed before")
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
    spots(code).any(|spot| spot.is(word))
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

/// The identifiers, and the names that a format string may capture.
pub fn words(spots: impl Iterator<Item = Spot>) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for spot in spots {
        words.extend(spot.word());
        let TokenTree::Literal(text) = spot.token() else { continue };
        // A field may be filled with `}`, which then does not close it.
        let text = text.to_string().replace(":}", ":");
        for field in text.split('{').skip(1).filter_map(|rest| rest.split('}').next()) {
            let parts = field.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.extend(parts.map(|part| part.trim_start_matches(char::is_numeric).to_owned()));
        }
    }
    words
}
