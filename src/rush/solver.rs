//! From a board to a shortest plan.

use super::board::{Board, Metric, Move};
use super::slides::SlideSolver;
use super::steps::StepSolver;
use crate::search::{Limits, Report};

/// Solves boards. Keep one for a batch: it reuses its buffers.
#[derive(Default)]
pub struct Solver {
    steps: StepSolver,
    slides: SlideSolver,
}

impl Solver {
    /// Finds a plan with the fewest moves in `metric`.
    pub fn solve(&mut self, board: &Board, metric: Metric, limits: Limits) -> Report<Move> {
        match metric {
            Metric::Steps => self.steps.solve(board, limits),
            Metric::Slides => self.slides.solve(board, limits),
        }
    }
}
