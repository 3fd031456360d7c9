//! Rewrites what other editions allow into what the judge's edition, 2021, does.
//!
//! Code that compiles in both but means something else is not rewritten: the check finds it.

mod captures;
mod chains;
mod old;

use syn::visit_mut::VisitMut;

pub use old::from_2015;

pub fn from_2024(file: &mut syn::File) {
    chains::Chains::default().visit_file_mut(file);
    captures::Captures.visit_file_mut(file);
}
