//! Tells from its syntax alone that an expression leaves nothing to drop.
//!
//! A *temporary* holds a value that is borrowed or looked into, and not moved: the `m.borrow()` of
//! `m.borrow().len()`. There are no types to go by, so any such value may have a destructor.

use syn::{BinOp, Block, Expr, Pat, Stmt};

/// What the name of a macro's `$variable` starts with, while its definition is rewritten.
pub const VARIABLE: &str = "CgBundleVariable";

/// The macros of std that drop their own temporaries, and declare nothing.
const SELF_CONTAINED: [&str; 14] = [
    "print",
    "println",
    "eprint",
    "eprintln",
    "panic",
    "unreachable",
    "todo",
    "unimplemented",
    "assert",
    "assert_eq",
    "assert_ne",
    "debug_assert",
    "debug_assert_eq",
    "debug_assert_ne",
];

pub fn is_self_contained(call: &syn::Macro) -> bool {
    SELF_CONTAINED.contains(&&*last_name(&call.path))
}

fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default()
}

/// Whether it names memory that is there already, or is a literal. A constant is made anew at each use.
pub fn is_place(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(_) => true,
        Expr::Path(path) => !last_name(&path.path).starts_with(char::is_uppercase),
        Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::Paren(syn::ExprParen { expr: inner, .. })
        | Expr::Reference(syn::ExprReference { expr: inner, .. })
        | Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr: inner, .. }) => {
            is_place(inner)
        }
        Expr::Index(index) => is_place(&index.expr) && has_none(&index.index),
        _ => false,
    }
}

/// Whether a block may have variables of its own.
pub fn has_locals(block: &Block) -> bool {
    block.stmts.iter().any(|statement| match statement {
        Stmt::Local(_) => true,
        Stmt::Macro(call) => !is_self_contained(&call.mac),
        _ => false,
    })
}

/// The expression that gives a block its value.
pub fn tail(block: &Block) -> Option<&Expr> {
    let Stmt::Expr(tail, None) = block.stmts.last()? else { return None };
    Some(tail)
}

/// Whether it surely leaves no temporary to whatever holds it.
pub fn has_none(expr: &Expr) -> bool {
    use BinOp::{Add, And, BitAnd, BitOr, BitXor, Div, Mul, Or, Rem, Shl, Shr, Sub};
    match expr {
        Expr::Path(path) => !last_name(&path.path).starts_with(VARIABLE),
        // Conditions, bodies and arms drop their own.
        Expr::Closure(_)
        | Expr::Loop(_)
        | Expr::While(_)
        | Expr::ForLoop(_)
        | Expr::Continue(_) => true,
        Expr::Const(_) | Expr::Async(_) => true,
        Expr::If(test) => !matches!(&*test.cond, Expr::Let(test) if !is_place(&test.expr)),
        Expr::Match(syn::ExprMatch { expr, .. }) | Expr::Try(syn::ExprTry { expr, .. }) => {
            is_place(expr)
        }
        // A block with variables is rewritten for their sake.
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            has_locals(block) || tail(block).is_none_or(has_none)
        }
        Expr::Macro(call) => is_self_contained(&call.mac),
        Expr::Call(call) => matches!(*call.func, Expr::Path(_)) && are_moved(&call.args),
        Expr::MethodCall(call) => is_place(&call.receiver) && are_moved(&call.args),
        Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }) => {
            are_moved(elems)
        }
        Expr::Struct(value) => {
            value.rest.is_none() && are_moved(value.fields.iter().map(|field| &field.expr))
        }
        Expr::Binary(both) => match both.op {
            And(_) | Or(_) => true,
            Add(_) | Sub(_) | Mul(_) | Div(_) | Rem(_) | BitAnd(_) | BitOr(_) | BitXor(_)
            | Shl(_) | Shr(_) => are_moved([&*both.left, &both.right]),
            _ => is_place(&both.left) && is_place(&both.right),
        },
        Expr::Unary(syn::ExprUnary { op: syn::UnOp::Not(_) | syn::UnOp::Neg(_), expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Cast(syn::ExprCast { expr, .. }) => has_none(expr),
        Expr::Return(syn::ExprReturn { expr, .. }) | Expr::Break(syn::ExprBreak { expr, .. }) => {
            expr.as_deref().is_none_or(has_none)
        }
        _ => is_place(expr),
    }
}

/// Whether these operands leave none. One that waits for the next is a temporary if that jumps away.
fn are_moved<'a>(operands: impl IntoIterator<Item = &'a Expr>) -> bool {
    let may_jump = |operand: &Expr| {
        let text = quote::quote!(#operand).to_string();
        ["?", "!", "return", "break", "continue", VARIABLE].iter().any(|word| text.contains(word))
    };
    let mut operands = operands.into_iter().enumerate();
    operands.all(|(index, operand)| has_none(operand) && (index == 0 || !may_jump(operand)))
}

/// Whether an `if let` that fails has nothing to drop: it looks at a place, or has found `None`.
pub fn fails_cleanly(test: &syn::ExprLet) -> bool {
    fn matches_all(pattern: &Pat) -> bool {
        match pattern {
            Pat::Wild(_) => true,
            Pat::Ident(name) => {
                name.subpat.is_none() && !name.ident.to_string().starts_with(char::is_uppercase)
            }
            Pat::Reference(inner) => matches_all(&inner.pat),
            Pat::Tuple(tuple) => tuple.elems.iter().all(matches_all),
            _ => false,
        }
    }
    let is_some = matches!(&*test.pat, Pat::TupleStruct(some) if some.path.is_ident("Some") && some.elems.iter().all(matches_all));
    is_place(&test.expr)
        || is_some && has_none(&test.expr) && !matches!(*test.expr, Expr::Reference(_))
}

/// Whether it runs no code and uses no variable, so that it cannot tell what has been dropped.
pub fn is_inert(expr: &Expr) -> bool {
    match expr {
        Expr::Lit(_) | Expr::Continue(_) => true,
        Expr::Path(path) => !is_place(expr) && has_none(expr) && path.qself.is_none(),
        Expr::Call(call) => {
            let wraps = matches!(&*call.func, Expr::Path(path) if ["Some", "Ok", "Err"].contains(&&*last_name(&path.path)));
            wraps && call.args.iter().all(is_inert)
        }
        Expr::Return(syn::ExprReturn { expr, .. }) | Expr::Break(syn::ExprBreak { expr, .. }) => {
            expr.as_deref().is_none_or(is_inert)
        }
        Expr::Block(inner) => match &inner.block.stmts[..] {
            [] => true,
            [Stmt::Expr(only, _)] => is_inert(only),
            _ => false,
        },
        _ => false,
    }
}
