//! Finds every best move.

use std::ops::ControlFlow;

use super::model::{Move, Position};
use super::solver::Solver;
use crate::hint::Hint;
use crate::search::{Limits, Stats};

/// The moves left, and every move that starts a shortest answer. `watch` may cancel.
///
/// It searches once for each legal move. Where one best move will do, solve [`Position::to_map`].
pub fn hint(
    solver: &Solver,
    position: &Position,
    limits: Limits,
    watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
) -> Hint<Move> {
    Hint::find(position.legal_moves(), watch, |played, watch| {
        let mut position = position.clone();
        played.into_iter().for_each(|played| position.play(played).expect("the move is legal"));
        solver.solve_watched(&position.to_map(), limits, watch).outcome
    })
}
