//! Judges a plan.

use std::ops::ControlFlow;

use super::model::{Board, BoardError, Metric, Move};
use super::solver::Solver;
use crate::search::{Limits, Stats};
use crate::verdict::Verdict;

/// Judges a plan, or with `None` the claim that there is none. `watch` may cancel the search.
///
/// Its moves are counted by [`plan_length`], so a plan that was written in one metric can be judged in either.
pub fn check(
    board: &Board,
    plan: Option<&[Move]>,
    metric: Metric,
    limits: Limits,
    watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
) -> Verdict<BoardError> {
    let moves = plan.map(|plan| plan_length(plan, metric));
    let mut position = board.clone();
    for (index, &played) in plan.unwrap_or_default().iter().enumerate() {
        if let Err(why) = position.play(played) {
            return Verdict::Illegal { index, why };
        }
    }
    if let Some(moves) = moves.filter(|_| !position.is_won()) {
        return Verdict::Unfinished { moves };
    }
    Verdict::of_claim(moves, watch, |watch| {
        Solver::default().solve_watched(board, metric, limits, watch).outcome
    })
}

/// The length of a plan. In steps, a move counts for its distance. In slides, moves that take one
/// vehicle on in the same direction count as one.
pub fn plan_length(plan: &[Move], metric: Metric) -> usize {
    match metric {
        Metric::Steps => plan.iter().map(|played| played.distance as usize).sum(),
        Metric::Slides => {
            plan.chunk_by(|a, b| (a.vehicle, a.direction) == (b.vehicle, b.direction)).count()
        }
    }
}
