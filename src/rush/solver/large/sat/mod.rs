//! Shortest plans by MaxSAT, which never looks at the vehicles that do not matter.

mod cores;
mod encoding;
mod formula;
mod order;
mod prover;
mod slides;
mod steps;
mod totalizer;

pub(super) use prover::Prover;
