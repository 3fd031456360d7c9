//! Ends temporaries where 2024 does: those of a block's last expression before its variables, and those
//! of an `if let` with it. In 2021 both last to the end of the statement around them.
//!
//! ```text
//! { let a = ..; m.borrow().len() }
//! { let a = ..; match () { _ => m.borrow().len() } }
//! ```
//!
//! An arm drops its temporaries in every edition. Unlike a `let`, it also passes on the type that is
//! expected, and lets `&temporary` live on. Where nothing could differ, the code is left as it is.

use proc_macro2::TokenTree;
use quote::{quote, ToTokens};
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, Block, Expr, Pat, Stmt};

use super::temporaries::{has_locals, has_none, is_self_contained};
use crate::tokens::split_attributes;

/// `is_last` says that the temporaries of what is visited next are dropped directly after it anyway.
#[derive(Default)]
pub struct Tails {
    is_last: bool,
}

/// Puts code in an arm. A macro keeps a block round it, since it may stand for statements.
pub fn in_arm(code: &impl ToTokens, is_macro: bool) -> Expr {
    let (attributes, code) = split_attributes(code);
    let mut keyword = syn::Token![match](proc_macro2::Span::call_site());
    code.clone().into_iter().take(1).for_each(|first: TokenTree| keyword.span = first.span());
    let code = if is_macro { quote!({ #code }) } else { code };
    parse_quote!(#(#attributes)* #keyword () { _ => #code })
}

impl Tails {
    fn last(&mut self, expr: &mut Expr) {
        self.is_last = true;
        self.visit_expr_mut(expr);
    }

    fn block(&mut self, block: &mut Block, is_last: bool) {
        block.stmts.iter_mut().for_each(|statement| self.visit_stmt_mut(statement));
        if is_last && !has_locals(block) {
            return;
        }
        for statement in block.stmts.iter_mut().rev() {
            let has_attributes = !split_attributes(statement).0.is_empty();
            match statement {
                Stmt::Expr(tail, None) if !has_none(tail) => {
                    *tail = in_arm(tail, matches!(tail, Expr::Macro(_)))
                }
                Stmt::Macro(call) if call.semi_token.is_none() && !is_self_contained(&call.mac) => {
                    *statement = Stmt::Expr(in_arm(call, true), None);
                }
                _ => {}
            }
            // A `cfg` may take this one away, and leave the one before it as the last.
            if !has_attributes {
                break;
            }
        }
    }
}

impl VisitMut for Tails {
    /// The body of a function, a loop or an `if`.
    fn visit_block_mut(&mut self, block: &mut Block) {
        self.block(block, true);
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        match statement {
            // A tail is last once its block has been seen to.
            Stmt::Expr(expr, None) => self.last(expr),
            Stmt::Expr(Expr::Break(syn::ExprBreak { expr: Some(value), .. }), _) => {
                self.last(value)
            }
            Stmt::Local(syn::Local { pat, init: Some(init), .. }) if init.diverge.is_none() => {
                let pattern = if let Pat::Type(typed) = pat { &*typed.pat } else { &*pat };
                self.is_last = matches!(pattern, Pat::Ident(_));
                self.visit_expr_mut(&mut init.expr);
            }
            _ => visit_mut::visit_stmt_mut(self, statement),
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        arm.guard.iter_mut().for_each(|(_, guard)| self.last(guard));
        self.last(&mut arm.body);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_last = std::mem::take(&mut self.is_last);
        match expr {
            Expr::Block(syn::ExprBlock { block, .. })
            | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => self.block(block, is_last),
            Expr::Paren(inner) if is_last => self.last(&mut inner.expr),
            Expr::Closure(closure) => self.last(&mut closure.body),
            Expr::If(test) => {
                self.visit_expr_mut(&mut test.cond);
                self.visit_block_mut(&mut test.then_branch);
                test.else_branch.iter_mut().for_each(|(_, no)| self.last(no));
                if !is_last && !has_none(expr) {
                    *expr = in_arm(expr, false);
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
