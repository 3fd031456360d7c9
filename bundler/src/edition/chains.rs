//! Let chains as nested `if`s, and an `if let` so that it drops its value before its `else`.
//!
//! ```text
//! if let P = a && b { yes } else { no }
//! 'chain_1: { if let P = a { if b { break 'chain_1 ({ yes }); } } { no } }
//! ```
//!
//! As in 2024, the conditions' temporaries are gone before `no` runs. A plain `break` or `continue`
//! may not leave a labelled block, so the loop that it means gets a label.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, BinOp, Expr, Label, Lifetime};

use super::temporaries::{fails_cleanly, is_inert, is_place, tail};

#[derive(Default)]
pub struct Chains {
    labels: usize,
    /// The label of the innermost loop, once it has one.
    innermost: Option<Lifetime>,
    /// Whether one of our labelled blocks lies between here and that loop.
    is_in_block: bool,
}

/// Whether an `if` does not compile in 2021, or may do something else there.
fn differs(test: &syn::ExprIf) -> bool {
    let (Expr::Let(only), Some((_, no))) = (&*test.cond, &test.else_branch) else {
        return is_chain(&test.cond);
    };
    // A `&temporary` does not outlive a `break`, so here an `else` that only names a value counts as inert.
    let lends = matches!(tail(&test.then_branch), Some(Expr::Reference(to)) if !is_place(&to.expr));
    let only_names = matches!(&**no, Expr::Block(no) if no.block.stmts.len() == 1 && tail(&no.block).is_some_and(is_place));
    !(fails_cleanly(only) || is_inert(no) || lends && only_names)
}

/// The conditions that `&&` joins.
fn links(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            [links(&both.left), vec![&both.right]].concat()
        }
        _ => vec![condition],
    }
}

fn is_chain(condition: &Expr) -> bool {
    let links = links(condition);
    links.len() > 1 && links.iter().any(|link| matches!(link, Expr::Let(_)))
}

fn nest(links: &[&Expr], block: TokenStream) -> TokenStream {
    let (first, rest) = links.split_first().expect("a chain has links");
    let inner = rest.iter().rfold(block, |block, link| quote!({ if #link #block }));
    quote!(if #first #inner)
}

impl Chains {
    fn label(&mut self, kind: &str) -> Lifetime {
        self.labels += 1;
        Lifetime::new(&format!("'{kind}_{}", self.labels), Span::call_site())
    }

    fn in_loop(&mut self, label: &mut Option<Label>, body: &mut syn::Block) {
        let outer =
            std::mem::replace(&mut self.innermost, label.as_ref().map(|label| label.name.clone()));
        let was_in_block = std::mem::take(&mut self.is_in_block);
        self.visit_block_mut(body);
        let name = std::mem::replace(&mut self.innermost, outer);
        *label = label.take().or(name.map(|name| parse_quote!(#name:)));
        self.is_in_block = was_in_block;
    }

    fn aim(&mut self, label: &mut Option<Lifetime>) {
        if self.is_in_block && label.is_none() {
            self.innermost = self.innermost.take().or_else(|| Some(self.label("loop")));
            label.clone_from(&self.innermost);
        }
    }
}

impl VisitMut for Chains {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_rewritten = matches!(expr, Expr::If(test) if differs(test));
        let needs_block =
            is_rewritten && matches!(expr, Expr::If(test) if test.else_branch.is_some());
        let was_in_block = self.is_in_block;
        self.is_in_block |= needs_block;
        visit_mut::visit_expr_mut(self, expr);
        self.is_in_block = was_in_block;
        match expr {
            Expr::If(syn::ExprIf { attrs, if_token, cond, then_branch: yes, else_branch })
                if is_rewritten =>
            {
                let Some((_, no)) = else_branch else {
                    let mut nested: syn::ExprIf = syn::parse2(nest(&links(cond), quote!(#yes)))
                        .expect("these parts have parsed before");
                    nested.if_token = *if_token;
                    *expr = parse_quote!(#(#attrs)* #nested);
                    return;
                };
                let mut label = self.label("chain");
                let nested = nest(&links(cond), quote!({ break #label (#yes); }));
                label.apostrophe = if_token.span;
                *expr = parse_quote!(#(#attrs)* #label: { #nested #no });
            }
            Expr::While(syn::ExprWhile { attrs, label, while_token, cond, body })
                if is_chain(cond) =>
            {
                let nested = nest(&links(cond), quote!({ #body continue; }));
                let keyword = syn::Token![loop](while_token.span);
                *expr = parse_quote!(#(#attrs)* #label #keyword { #nested break; });
            }
            _ => {}
        }
    }

    fn visit_expr_if_mut(&mut self, test: &mut syn::ExprIf) {
        visit_mut::visit_expr_if_mut(self, test);
        // Only a plain block or another `if` may follow `else`.
        let Some((_, no)) = &mut test.else_branch else { return };
        if matches!(&**no, Expr::Block(block) if block.label.is_some()) {
            **no = parse_quote!({ #no });
        }
    }

    fn visit_expr_loop_mut(&mut self, repeat: &mut syn::ExprLoop) {
        self.in_loop(&mut repeat.label, &mut repeat.body);
    }

    fn visit_expr_while_mut(&mut self, repeat: &mut syn::ExprWhile) {
        self.visit_expr_mut(&mut repeat.cond);
        self.in_loop(&mut repeat.label, &mut repeat.body);
    }

    fn visit_expr_for_loop_mut(&mut self, repeat: &mut syn::ExprForLoop) {
        self.visit_expr_mut(&mut repeat.expr);
        self.in_loop(&mut repeat.label, &mut repeat.body);
    }

    fn visit_expr_break_mut(&mut self, jump: &mut syn::ExprBreak) {
        self.aim(&mut jump.label);
        visit_mut::visit_expr_break_mut(self, jump);
    }

    fn visit_expr_continue_mut(&mut self, jump: &mut syn::ExprContinue) {
        self.aim(&mut jump.label);
    }
}
