//! The 6x6 game on bitboards: all that the bot needs.

mod bitboard;
mod reach;
mod slides;
mod step_table;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::{bit, span, Position, StepId};
pub(crate) use slides::SlideSolver;
pub(crate) use steps::{plan, StepSolver};
