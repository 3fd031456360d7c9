//! A returned `impl Trait` captures every lifetime in 2024, and must be told to in 2021.
//!
//! `use<..>` has to list all parameters by name, so elided lifetimes and `impl Trait` arguments get names.

use proc_macro2::Span;
use quote::{format_ident, quote, ToTokens};
use syn::visit_mut::{self, VisitMut};
use syn::{parse_quote, FnArg, GenericParam, Generics, Lifetime, Signature, Type, TypeParamBound};

use crate::tokens::says;

pub struct Captures;

fn returns_impl(signature: &Signature) -> bool {
    says(&signature.output, "impl")
}

impl VisitMut for Captures {
    fn visit_item_fn_mut(&mut self, function: &mut syn::ItemFn) {
        capture(&mut function.sig, &[]);
        visit_mut::visit_item_fn_mut(self, function);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        // The methods of traits capture everything in 2021 as well.
        let is_needy = |item: &syn::ImplItem| matches!(item, syn::ImplItem::Fn(method) if returns_impl(&method.sig));
        if block.trait_.is_none() && block.items.iter().any(is_needy) {
            Namer { generics: &mut block.generics, prefix: "outer" }
                .visit_type_mut(&mut block.self_ty);
            let outer: Vec<GenericParam> = block.generics.params.iter().cloned().collect();
            for item in &mut block.items {
                if let syn::ImplItem::Fn(method) = item {
                    capture(&mut method.sig, &outer);
                }
            }
        }
        visit_mut::visit_item_impl_mut(self, block);
    }
}

fn capture(signature: &mut Signature, outer: &[GenericParam]) {
    if !returns_impl(signature) {
        return;
    }
    let mut named = signature.clone();
    let mut namer = Namer { generics: &mut named.generics, prefix: "arg" };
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
    let parameters = || outer.iter().chain(&named.generics.params);
    names.extend(parameters().filter_map(|parameter| match parameter {
        GenericParam::Lifetime(parameter) => Some(parameter.lifetime.to_token_stream()),
        _ => None,
    }));
    if names.is_empty() {
        return;
    }
    names.extend(parameters().filter_map(|parameter| match parameter {
        GenericParam::Type(syn::TypeParam { ident, .. })
        | GenericParam::Const(syn::ConstParam { ident, .. }) => Some(quote!(#ident)),
        GenericParam::Lifetime(_) => None,
    }));
    Bounder(parse_quote!(use<#(#names),*>)).visit_return_type_mut(&mut named.output);
    *signature = named;
}

/// Names the elided lifetimes and the `impl Trait`s of a type, and adds them to `generics`.
struct Namer<'a> {
    generics: &'a mut Generics,
    prefix: &'static str,
}

impl VisitMut for Namer<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        if lifetime.ident == "_" {
            *lifetime = Lifetime::new(
                &format!("'{}{}", self.prefix, self.generics.params.len()),
                Span::call_site(),
            );
            self.generics.params.insert(0, parse_quote!(#lifetime));
        }
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        if let Type::Reference(reference) = ty {
            reference.lifetime.get_or_insert_with(|| parse_quote!('_));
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
