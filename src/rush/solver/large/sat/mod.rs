//! Shortest plans by MaxSAT, which never looks at the vehicles that do not matter.

mod cores;
mod formula;
mod order;
mod proof;
mod prover;
mod side;
mod slides;
mod steps;
mod totalizer;

#[cfg(test)]
pub(super) use prover::Prover;
pub(super) use side::beside;
