//! Rewrites what other editions allow, or mean, into what the judge's edition, 2021, does.
//!
//! `docs/bundler.md` goes through the changes of 2024. What is not rewritten here is left to the check.

mod captures;
mod chains;
mod macros;
mod old;
mod tails;
mod temporaries;

use crate::graph::Graph;
use crate::sources::Sources;

pub use old::{before_2021, from_2015};

pub fn from_2024(file: &mut syn::File, graph: &Graph, sources: &mut Sources) {
    macros::Macros { graph, sources }.rewrite(|pass| pass.visit_file_mut(file));
}
