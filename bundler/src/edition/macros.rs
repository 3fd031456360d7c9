//! Runs the rewrites of 2024, in the input and the definitions of macros too.
//!
//! Those have no syntax of their own, so whatever in them parses as Rust is taken for Rust. In a
//! definition, a name stands in for each `$variable` meanwhile, and a macro call for each repetition.

use std::iter::successors;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{format_ident, quote, ToTokens};
use syn::buffer::Cursor;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, Stmt, Token};

use super::captures::Captures;
use super::chains::Chains;
use super::tails::Tails;
use super::temporaries::VARIABLE;
use crate::graph::Graph;
use crate::sources::Sources;
use crate::tokens::{is_punct, is_word, map_rules, regroup};

pub struct Macros<'a> {
    pub graph: &'a Graph,
    pub sources: &'a mut Sources,
}

impl VisitMut for Macros<'_> {
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if call.path.is_ident("macro_rules") {
            let rewrite = |side, is_body| if is_body { self.output(side) } else { side };
            call.tokens = map_rules(call.tokens.clone(), rewrite);
        } else if call.path.segments.last().is_some_and(|last| last.ident != "stringify") {
            call.tokens = self.code(call.tokens.clone());
        }
    }
}

impl Macros<'_> {
    /// Lets `visit` take each pass over some code.
    pub fn rewrite(&mut self, mut visit: impl FnMut(&mut dyn VisitMut)) {
        visit(self);
        visit(&mut Chains::default());
        visit(&mut Tails::default());
        visit(&mut Captures { graph: self.graph, sources: self.sources });
    }

    /// The rewritten `node`, or its `original` tokens if nothing in it changes.
    fn changed<T: ToTokens>(
        &mut self,
        mut node: T,
        original: TokenStream,
        visit: fn(&mut dyn VisitMut, &mut T),
    ) -> TokenStream {
        let before = node.to_token_stream().to_string();
        self.rewrite(|pass| visit(pass, &mut node));
        Some(node.into_token_stream()).filter(|it| it.to_string() != before).unwrap_or(original)
    }

    /// What a rule, or a repetition in it, expands to.
    fn output(&mut self, tokens: TokenStream) -> TokenStream {
        let mut hidden = Vec::new();
        let plain = self.hide(tokens, &mut hidden);
        reveal(self.code(plain), &hidden)
    }

    fn hide(&mut self, tokens: TokenStream, hidden: &mut Vec<TokenStream>) -> TokenStream {
        let mut input = tokens.into_iter().peekable();
        let mut out = TokenStream::new();
        while let Some(token) = input.next() {
            let follower = input.next_if(|_| is_punct(Some(&token), '$'));
            let name = format_ident!("{VARIABLE}{}", hidden.len(), span = token.span());
            match (follower, &token) {
                (Some(TokenTree::Group(group)), _) => {
                    let repeated = regroup(&group, self.output(group.stream()));
                    let mut whole = quote!(#token #repeated);
                    for next in input.by_ref() {
                        let is_end = "*+?".chars().any(|operator| is_punct(Some(&next), operator));
                        whole.extend([next]);
                        if is_end {
                            break;
                        }
                    }
                    // In `$(..)+*`, the `+` was the separator.
                    whole.extend(input.next_if(|next| is_punct(Some(next), '*')));
                    hidden.push(whole);
                    out.extend(quote!(#name! {}));
                }
                (Some(variable), _) => {
                    hidden.push(quote!(#token #variable));
                    name.to_tokens(&mut out);
                }
                (None, TokenTree::Group(group)) => {
                    out.extend([regroup(group, self.hide(group.stream(), hidden))])
                }
                (None, _) => out.extend([token]),
            }
        }
        out
    }

    /// Statements or items, or else any tokens with expressions among them.
    fn code(&mut self, tokens: TokenStream) -> TokenStream {
        let is_expression = syn::parse2::<Expr>(tokens.clone()).is_ok();
        match Block::parse_within.parse2(tokens.clone()) {
            Ok(statements) if !is_expression => {
                self.changed(Statements(statements), tokens, |pass, Statements(statements)| {
                    let Some((last, others)) = statements.split_last_mut() else { return };
                    others.iter_mut().for_each(|statement| pass.visit_stmt_mut(statement));
                    match last {
                        Stmt::Expr(value, None) => pass.visit_expr_mut(value),
                        _ => pass.visit_stmt_mut(last),
                    }
                })
            }
            _ => (|input: ParseStream| self.pieces(input))
                .parse2(tokens)
                .expect("any tokens will do"),
        }
    }

    fn pieces(&mut self, input: ParseStream) -> syn::Result<TokenStream> {
        let mut out = Vec::<TokenTree>::new();
        while !input.is_empty() {
            let is_start = out.is_empty()
                || ",;=>".chars().any(|mark| is_punct(out.last(), mark))
                || is_word(out.last(), "if");
            let ahead = input.fork();
            let is_if = input.peek(Token![if]) || input.peek(Token![while]);
            let expr = (is_start || is_if).then(|| ahead.parse::<Expr>().ok()).flatten();
            let is_parted =
                ahead.peek(Token![,]) || ahead.peek(Token![;]) || ahead.peek(Token![=>]);
            if expr.is_some() && (is_if || is_parted || ahead.is_empty()) {
                // A parser notices tokens that are left over in a group only when it is run on its own.
                let original = between(input.cursor(), ahead.cursor());
                if let Ok(expr) = syn::parse2::<Expr>(original.clone()) {
                    input.advance_to(&ahead);
                    out.extend(self.changed(expr, original, |pass, it| pass.visit_expr_mut(it)));
                    continue;
                }
            }
            let is_if_let =
                |two: &[TokenTree]| is_word(two.first(), "if") && is_word(two.get(1), "let");
            let token = match input.parse()? {
                TokenTree::Group(group) => self.group(&group),
                TokenTree::Ident(word) if word == "else" && out.windows(2).any(is_if_let) => {
                    let fault = "this `if let` drops its value sooner than the judge's edition would, and cannot be rewritten in this macro; write it as a `match`, after a `let`";
                    out.extend(self.sources.defer(word.span(), fault).into_token_stream());
                    word.into()
                }
                token => token,
            };
            out.push(token);
        }
        Ok(out.into_iter().collect())
    }

    /// A group that is no part of an expression. With a `let` in its braces, it can only be a block.
    fn group(&mut self, group: &Group) -> TokenTree {
        let inner: Vec<TokenTree> = group.stream().into_iter().collect();
        let is_test = |at: usize| ["if", "while"].iter().any(|it| is_word(inner[..at].last(), it));
        let declares = |at: usize| is_word(inner.get(at), "let") && !is_test(at);
        let is_block = group.delimiter() == Delimiter::Brace && (0..inner.len()).any(declares);
        let original = TokenStream::from(TokenTree::from(group.clone()));
        match syn::parse2::<Block>(original.clone()) {
            Ok(block) if is_block => {
                let block =
                    self.changed(block, original, |pass, block| pass.visit_block_mut(block));
                block.into_iter().next().expect("a block is one group")
            }
            Err(_) if is_block && !is_punct(inner.last(), ';') => {
                let last_end = inner.iter().rposition(|token| is_punct(Some(token), ';'));
                let start = last_end.map_or(0, |at| at + 1);
                let [statements, tail] = [&inner[..start], &inner[start..]]
                    .map(|part| self.code(part.iter().cloned().collect()));
                if (start..inner.len()).any(declares) {
                    return regroup(group, quote!(#statements #tail));
                }
                regroup(group, quote!(#statements match () { _ => { #tail } }))
            }
            _ => regroup(group, self.code(group.stream())),
        }
    }
}

fn between(start: Cursor, end: Cursor) -> TokenStream {
    let tokens = successors(start.token_tree(), |it| it.1.token_tree().filter(|_| it.1 < end));
    tokens.map(|(token, _)| token).collect()
}

struct Statements(Vec<Stmt>);

impl ToTokens for Statements {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.iter().for_each(|statement| statement.to_tokens(tokens));
    }
}

/// Puts back what `hide` took out.
fn reveal(tokens: TokenStream, hidden: &[TokenStream]) -> TokenStream {
    let mut input = tokens.into_iter();
    let mut out = TokenStream::new();
    while let Some(token) = input.next() {
        let name =
            if let TokenTree::Ident(word) = &token { word.to_string() } else { String::new() };
        let index = name.strip_prefix(VARIABLE).and_then(|index| index.parse::<usize>().ok());
        match (index.and_then(|index| hidden.get(index)), token) {
            (Some(original), _) => {
                if matches!(original.clone().into_iter().nth(1), Some(TokenTree::Group(_))) {
                    input.nth(1);
                }
                out.extend(original.clone());
            }
            (None, TokenTree::Group(group)) => {
                out.extend([regroup(&group, reveal(group.stream(), hidden))])
            }
            (None, token) => out.extend([token]),
        }
    }
    out
}
