//! Finds every best move.

use std::ops::ControlFlow;

use super::model::{Board, Metric, Move};
use super::solver::Solver;
use crate::hint::Hint;
use crate::search::{Limits, Stats};

/// The moves left in `metric`, and every move that starts a shortest plan. `watch` may cancel.
///
/// It searches once for each legal move. Where one best move will do, [`Solver::solve`] is enough.
pub fn hint(
    board: &Board,
    metric: Metric,
    limits: Limits,
    watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
) -> Hint<Move> {
    let mut solver = Solver::default();
    Hint::find(board.legal_moves(metric), watch, |played, watch| {
        let after = played.map(|played| board.after(played).expect("the move is legal"));
        solver.solve_watched(after.as_ref().unwrap_or(board), metric, limits, watch).outcome
    })
}
