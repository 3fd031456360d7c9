//! From a board to a shortest plan.

mod dispatch;
mod large;
#[cfg(test)]
mod plain_bridge;
mod reach;
mod six;

pub use dispatch::Solver;
pub(crate) use large::{explore, why_unsolvable};
pub(crate) use six::{bit, span, Position, StepId, StepTable, Steps, GRID};
