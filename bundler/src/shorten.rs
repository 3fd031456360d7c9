//! Gives local variables names of one letter.
//!
//! A name is changed only where it can mean nothing but a local, and only in the syntax tree. So
//! a name is left alone if any item has it, or if its function also uses it where no local
//! of that name is in scope, uses it as a field's shorthand, or spells it inside a macro.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, FnArg, Ident, Item, Signature};

use crate::tokens::{ident, spots, words};

type Names = BTreeSet<String>;

/// The names that could stand for a value which is no local.
pub fn item_names<'a>(files: impl Iterator<Item = &'a syn::File>) -> Names {
    #[derive(Default)]
    struct Items(Names);
    impl Visit<'_> for Items {
        fn visit_item(&mut self, item: &Item) {
            match item {
                Item::Fn(function) => _ = self.0.insert(function.sig.ident.to_string()),
                Item::Const(constant) => _ = self.0.insert(constant.ident.to_string()),
                Item::Static(variable) => _ = self.0.insert(variable.ident.to_string()),
                Item::Struct(unit) => _ = self.0.insert(unit.ident.to_string()),
                Item::Use(_) | Item::Enum(_) | Item::Macro(_) | Item::ForeignMod(_) => {
                    self.0.extend(words(spots(item)))
                }
                _ => {}
            }
            visit::visit_item(self, item);
        }
    }
    let mut items = Items::default();
    files.for_each(|file| items.visit_file(file));
    items.0
}

/// Shortens the locals of each function. `items` are the names that [`item_names`] gives for the whole bundle.
pub struct Shorten<'a> {
    pub items: &'a Names,
}

impl Shorten<'_> {
    fn shorten(&self, signature: &mut Signature, body: &mut Block) {
        let mut locals = Locals::default();
        locals.visit_signature(signature);
        locals.visit_block(body);
        if locals.has_items {
            return;
        }
        let taken = words(spots(&quote::quote!(#signature #body)));
        let is_free = |name: &String| !taken.contains(name) && !self.items.contains(name);
        let free = ('a'..='z').map(String::from).filter(is_free);
        let is_plain = |name: &String| {
            name.len() > 1 && name.starts_with(char::is_lowercase) && !name.contains('#')
        };
        let long = locals.bound.difference(&locals.pinned);
        let long = long.filter(|name| is_plain(name) && !self.items.contains(*name));
        let mut renamer = Renamer(long.cloned().zip(free).collect());
        signature.inputs.iter_mut().for_each(|input: &mut FnArg| renamer.visit_fn_arg_mut(input));
        renamer.visit_block_mut(body);
    }
}

impl VisitMut for Shorten<'_> {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        self.shorten(&mut function.sig, &mut function.block);
    }

    fn visit_impl_item_fn_mut(&mut self, function: &mut syn::ImplItemFn) {
        self.shorten(&mut function.sig, &mut function.block);
    }
}

#[derive(Default)]
struct Locals {
    bound: Names,
    pinned: Names,
    in_scope: Vec<String>,
    /// An item inside a function, a glob import for one, brings names of its own.
    has_items: bool,
}

impl Locals {
    fn scope(&mut self, visit: impl FnOnce(&mut Self)) {
        let outer = self.in_scope.len();
        visit(self);
        self.in_scope.truncate(outer);
    }
}

impl Visit<'_> for Locals {
    fn visit_pat_ident(&mut self, pattern: &syn::PatIdent) {
        self.bound.insert(pattern.ident.to_string());
        self.in_scope.push(pattern.ident.to_string());
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_field_pat(&mut self, field: &syn::FieldPat) {
        if field.colon_token.is_none() {
            self.pinned.extend(words(spots(&field.member)));
        }
        visit::visit_field_pat(self, field);
    }

    fn visit_field_value(&mut self, field: &syn::FieldValue) {
        if field.colon_token.is_none() {
            self.pinned.extend(words(spots(&field.member)));
        }
        visit::visit_field_value(self, field);
    }

    fn visit_block(&mut self, block: &Block) {
        self.scope(|locals| visit::visit_block(locals, block));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.scope(|locals| visit::visit_arm(locals, arm));
    }

    // A pattern's names are not yet in scope in the value that it takes apart.
    fn visit_local(&mut self, local: &syn::Local) {
        local.init.iter().for_each(|init| self.visit_local_init(init));
        self.visit_pat(&local.pat);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Path(path) => {
                let name = path.path.get_ident().map(Ident::to_string);
                self.pinned.extend(name.filter(|name| !self.in_scope.contains(name)));
            }
            Expr::Let(test) => {
                self.visit_expr(&test.expr);
                self.visit_pat(&test.pat);
            }
            Expr::ForLoop(repeat) => self.scope(|locals| {
                locals.visit_expr(&repeat.expr);
                locals.visit_pat(&repeat.pat);
                locals.visit_block(&repeat.body);
            }),
            Expr::If(test) => {
                self.scope(|locals| {
                    locals.visit_expr(&test.cond);
                    locals.visit_block(&test.then_branch);
                });
                test.else_branch.iter().for_each(|(_, no)| self.visit_expr(no));
            }
            _ => self.scope(|locals| visit::visit_expr(locals, expr)),
        }
    }

    fn visit_macro(&mut self, invocation: &syn::Macro) {
        self.pinned.extend(words(spots(&invocation.tokens)));
    }

    fn visit_item(&mut self, _: &Item) {
        self.has_items = true;
    }
}

struct Renamer(BTreeMap<String, String>);

impl Renamer {
    fn rename(&self, name: &mut Ident) {
        if let Some(short) = self.0.get(&name.to_string()) {
            *name = ident(short);
        }
    }
}

impl VisitMut for Renamer {
    fn visit_pat_ident_mut(&mut self, pattern: &mut syn::PatIdent) {
        self.rename(&mut pattern.ident);
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_expr_path_mut(&mut self, path: &mut syn::ExprPath) {
        if path.qself.is_none() && path.path.get_ident().is_some() {
            self.rename(&mut path.path.segments[0].ident);
        }
    }
}
