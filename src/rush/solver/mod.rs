//! From a board to a shortest plan.

mod dispatch;
mod large;
mod reach;
mod six;
#[cfg(test)]
mod tests;

pub use dispatch::Solver;
pub(crate) use large::{explore, shortest_paths, why_unsolvable};
pub(crate) use six::{bit, span, Position, StepId, StepTable, Steps, GRID};
