//! From a board to a shortest plan.

mod six;

use std::ops::ControlFlow;

use crate::rush::model::{Board, Metric, Move};
use crate::search::{Limits, Report, Stats};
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
        self.solve_watched(board, metric, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), and calls `watch` now and then. It may cancel.
    pub fn solve_watched(
        &mut self,
        board: &Board,
        metric: Metric,
        limits: Limits,
        watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
    ) -> Report<Move> {
        match metric {
            Metric::Steps => self.steps.solve(board, limits, watch),
            Metric::Slides => self.slides.solve(board, limits, watch),
        }
    }
}
