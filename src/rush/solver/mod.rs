//! From a board to a shortest plan.

mod six;

use crate::rush::model::{Board, Metric, Move};
use crate::search::{Limits, Report};
use six::SlideSolver;
pub(crate) use six::StepSolver;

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
