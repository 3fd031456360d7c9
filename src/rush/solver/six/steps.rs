//! The puzzle in single steps, as CodinGame counts.
//!
//! Most steps commute, and trying each such pair in one order only (see `step_table::follow`) leaves
//! little more than one child for each new state.

use std::time::Instant;

use super::bitboard::{Position, StepId};
use super::step_table::StepTable;
use crate::bitboard::Bits;
use crate::rush::model::{Arrangement, Metric, Move};
use crate::search::{search_until, Late, Limits, Puzzle, Report, Searcher, Visit, Watch};

/// The bot's search: a shortest plan, last step first, or `None` if there is none.
pub fn plan(board: &Arrangement, deadline: Instant) -> Result<Option<Vec<Move>>, Late> {
    let puzzle = Steps(StepTable::new(board, Metric::Steps));
    let plan = search_until(&puzzle, deadline)?;
    Ok(plan.map(|plan| plan.iter().rev().map(|&step| puzzle.0.describe(step, 1)).collect()))
}

#[derive(Default)]
pub struct StepSolver(Searcher<Position, StepId>);

impl StepSolver {
    pub fn solve(&mut self, board: &Arrangement, limits: Limits, watch: Watch) -> Report<Move> {
        let puzzle = Steps(StepTable::new(board, Metric::Steps));
        self.0.solve_watched(&puzzle, limits, watch).map(|step| puzzle.0.describe(step, 1))
    }
}

struct Steps(StepTable);

impl Puzzle for Steps {
    type State = Position;
    type Move = StepId;

    fn start(&self) -> Option<(Position, u32)> {
        Some((self.0.start, self.0.estimate?))
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.meets(self.0.goal)
    }

    #[inline(always)]
    fn expand(&self, from: Visit<Position, StepId>, mut child: impl FnMut(StepId, Position, u32)) {
        let openings = from.state.openings(self.0.walls);
        let [backward, forward] = match from.last {
            Some(last) => self.0.step(last).follow,
            None => [u64::MAX; 2],
        };
        let mut leads = openings.backward & backward | openings.forward & forward;
        leads &= openings.among(self.0.useful);
        for cell in Bits(leads) {
            let id = openings.step(cell);
            let (position, estimate) = self.0.step(id).apply(*from.state, from.estimate);
            child(id, position, estimate);
        }
    }

    fn undo(&self, position: &Position, last: StepId) -> Position {
        position.toggle(self.0.step(last).toggles)
    }
}
