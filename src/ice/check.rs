//! Judges an answer.

use std::ops::ControlFlow;

use super::model::{Illegal, Map, Move, Position};
use super::solver::Solver;
use crate::search::{Limits, Stats};
use crate::verdict::Verdict;

/// Judges an answer, or with `None` the claim that there is none. `watch` may cancel the search.
pub fn check(
    solver: &Solver,
    map: &Map,
    plan: Option<&[Move]>,
    limits: Limits,
    watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
) -> Verdict<Illegal> {
    let moves = plan.map(<[Move]>::len);
    let mut position = Position::new(map);
    for (index, &played) in plan.unwrap_or_default().iter().enumerate() {
        if let Err(why) = position.play(played) {
            return Verdict::Illegal { index, why };
        }
    }
    if let Some(moves) = moves.filter(|_| !position.is_won()) {
        return Verdict::Unfinished { moves };
    }
    Verdict::of_claim(moves, watch, |watch| solver.solve_watched(map, limits, watch).outcome)
}
