//! A returned `impl Trait` captures every lifetime in 2024, and must be told to in 2021.
//!
//! `use<..>` has to list all parameters by name, so elided lifetimes and `impl Trait` arguments get names.
//! Only rustc knows that the `Grid` of `fn cells(grid: Grid)` hides a lifetime, so it is asked.

use proc_macro2::Span;
use quote::{format_ident, quote, ToTokens};
use syn::visit_mut::{self, VisitMut};
use syn::PathArguments::AngleBracketed;
use syn::{parse_quote, FnArg, Generics, Lifetime, Signature, Type, TypeParamBound};

use crate::cargo::HIDDEN_LIFETIMES;
use crate::graph::Graph;
use crate::sources::Sources;
use crate::tokens::says;

#[derive(Clone, Copy)]
pub struct Captures<'a> {
    pub graph: &'a Graph,
    pub sources: &'a Sources,
}

/// Types that are known to hide no lifetime, so that most crates need no `cargo check`.
const PLAIN: [&str; 23] = [
    "bool", "char", "str", "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64",
    "i128", "isize", "f32", "f64", "Self", "String", "Vec", "Option", "Box", "Result",
];

impl Captures<'_> {
    /// How many lifetimes the last segment of a path hides.
    fn hidden(self, segment: &syn::PathSegment) -> usize {
        let span = match &segment.arguments {
            AngleBracketed(arguments) => arguments.lt_token.span,
            _ => segment.ident.span(),
        };
        let is_plain = PLAIN.iter().any(|name| segment.ident == name);
        let Some(place) = self.sources.place(span).filter(|_| !is_plain) else { return 0 };
        let warnings =
            self.graph.build().into_iter().flat_map(|build| build.warnings(&[HIDDEN_LIFETIMES]));
        let mut fixes = warnings.flat_map(|warning| &warning.children).flat_map(|help| &help.spans);
        let fix = fixes.find(|fix| {
            (fix.line_start, fix.column_start) == (span.end().line, span.end().column + 1)
                && self.graph.cargo.workspace.join(&fix.file_name) == place.0.path
        });
        fix.and_then(|fix| fix.suggested_replacement.as_ref())
            .map_or(0, |text| text.matches("'_").count())
    }
}

fn returns_impl(signature: &Signature) -> bool {
    says(&signature.output, "impl")
}

impl VisitMut for Captures<'_> {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        capture(*self, &mut function.sig, &Generics::default());
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        // The methods of traits capture everything in 2021 as well.
        let is_needy = |item: &syn::ImplItem| matches!(item, syn::ImplItem::Fn(method) if returns_impl(&method.sig));
        if block.trait_.is_none() && block.items.iter().any(is_needy) {
            Namer { generics: &mut block.generics, prefix: "outer", captures: *self }
                .visit_type_mut(&mut block.self_ty);
            for item in &mut block.items {
                if let syn::ImplItem::Fn(method) = item {
                    capture(*self, &mut method.sig, &block.generics);
                }
            }
        }
        visit_mut::visit_item_impl_mut(self, block);
    }
}

fn capture(captures: Captures, signature: &mut Signature, outer: &Generics) {
    if !returns_impl(signature) {
        return;
    }
    let mut named = signature.clone();
    let mut namer = Namer { generics: &mut named.generics, prefix: "arg", captures };
    let mut names = Vec::new();
    for input in &mut named.inputs {
        match input {
            FnArg::Typed(argument) => namer.visit_type_mut(&mut argument.ty),
            FnArg::Receiver(receiver) => {
                let is_elided = matches!(&*receiver.ty, Type::Reference(to) if to.lifetime.as_ref().is_none_or(|name| name.ident == "_"));
                names.extend(is_elided.then(|| quote!('_)));
            }
        }
    }
    let both = || [outer, &named.generics].into_iter();
    names.extend(both().flat_map(Generics::lifetimes).map(|it| it.lifetime.to_token_stream()));
    if names.is_empty() {
        return;
    }
    names.extend(both().flat_map(Generics::type_params).map(|it| it.ident.to_token_stream()));
    names.extend(both().flat_map(Generics::const_params).map(|it| it.ident.to_token_stream()));
    Bounder(parse_quote!(use<#(#names),*>)).visit_return_type_mut(&mut named.output);
    *signature = named;
}

/// Names the elided lifetimes and the `impl Trait`s of a type, and adds them to `generics`.
struct Namer<'a> {
    generics: &'a mut Generics,
    prefix: &'static str,
    captures: Captures<'a>,
}

impl VisitMut for Namer<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            let name = format!("'{}{}", self.prefix, self.generics.params.len());
            *lifetime = Lifetime::new(&name, Span::call_site());
            self.generics.params.insert(0, parse_quote!(#lifetime));
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        if let Type::Reference(reference) = ty {
            reference.lifetime.get_or_insert_with(|| parse_quote!('_));
        }
        if let Some(last) = if let Type::Path(ty) = ty { ty.path.segments.last_mut() } else { None }
        {
            for _ in 0..self.captures.hidden(last) {
                match &mut last.arguments {
                    AngleBracketed(given) => given.args.insert(0, parse_quote!('_)),
                    none => *none = syn::PathArguments::AngleBracketed(parse_quote!(<'_>)),
                }
            }
        }
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(syn::TypeImplTrait { bounds, .. }) = ty {
            let name = format_ident!("Arg{}", self.generics.params.len());
            self.generics.params.push(parse_quote!(#name: #bounds));
            *ty = parse_quote!(#name);
        }
    }

    // The lifetimes in `Fn(&T)` and `fn(&T)` are those types' own.
    fn visit_parenthesized_generic_arguments_mut(
        &mut self,
        _: &mut syn::ParenthesizedGenericArguments,
    ) {
    }
    fn visit_type_bare_fn_mut(&mut self, _: &mut syn::TypeBareFn) {}
}

/// Adds a bound to each `impl Trait` that has no `use<..>`.
struct Bounder(TypeParamBound);

impl VisitMut for Bounder {
    fn visit_type_reference_mut(&mut self, reference: &mut syn::TypeReference) {
        if let inner @ Type::ImplTrait(_) = &*reference.elem {
            *reference.elem = parse_quote!((#inner));
        }
        visit_mut::visit_type_reference_mut(self, reference);
    }

    fn visit_type_impl_trait_mut(&mut self, ty: &mut syn::TypeImplTrait) {
        visit_mut::visit_type_impl_trait_mut(self, ty);
        if !ty.bounds.iter().any(|bound| matches!(bound, TypeParamBound::PreciseCapture(_))) {
            ty.bounds.push(self.0.clone());
        }
    }
}
