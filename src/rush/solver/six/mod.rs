//! The 6x6 game on bitboards.

mod bitboard;
mod slides;
mod step_table;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use bitboard::{bit, span, Position, StepId, GRID};
pub(crate) use slides::{Slide, Slides};
pub(crate) use step_table::StepTable;
pub(crate) use steps::Steps;
