//! From a board to a shortest plan.

use super::bitboard::{Position, StepId};
use super::board::{Board, Move};
use super::lanes::Lanes;
use super::slides::{Slide, Slides};
use super::steps::Steps;
use crate::search::{Limits, Report, Searcher};

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// One vehicle, one cell.
    Steps,
    /// One vehicle, any distance.
    Slides,
}

/// Solves boards. Keep one for a batch: it reuses its buffers.
#[derive(Default)]
pub struct Solver {
    steps: Searcher<Position, StepId>,
    slides: Searcher<Position, Slide>,
}

impl Solver {
    /// Finds a plan with the fewest moves in `metric`.
    pub fn solve(&mut self, board: &Board, metric: Metric, limits: Limits) -> Report<Move> {
        let lanes = Lanes::new(board, metric);
        match metric {
            Metric::Steps => {
                let Report { outcome, stats } = self.steps.solve(&Steps(&lanes), limits);
                Report { outcome: outcome.map(|step| lanes.describe(step, 1)), stats }
            }
            Metric::Slides => {
                let Report { outcome, stats } = self.slides.solve(&Slides(&lanes), limits);
                let describe = |slide: Slide| lanes.describe(slide.first, slide.distance);
                Report { outcome: outcome.map(describe), stats }
            }
        }
    }
}
