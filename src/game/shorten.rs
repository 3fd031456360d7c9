//! Shortens a plan that wins, by leaving out moves that it can do without.
//!
//! A move seldom goes alone: a step aside comes with the step back, and a helper's whole journey may
//! be needless. So a move is also tried without some later moves of its piece. Whatever has become
//! illegal is then skipped, and the plan ends as soon as it wins.

use super::interface::Game;
use crate::search::{Outcome, Report};

/// The moves that may be replayed in all, since the work grows with the square of a plan's length.
const MOST_REPLAYS: usize = 200_000;
/// How many later moves of a piece are each tried as the partner of one.
const PARTNERS: usize = 2;

/// A plan that wins by the plain rules, and is no longer than this one. `piece` tells who makes a move.
///
/// # Panics
///
/// If this one does not win.
pub(crate) fn shorten<G: Game>(
    game: &G,
    mut plan: Vec<G::Move>,
    piece: fn(&G::Move) -> usize,
) -> Vec<G::Move> {
    assert!(wins(game, &plan), "the scout made a plan that does not win");
    let mut replays = 0;
    let mut index = 0;
    while index < plan.len() && replays < MOST_REPLAYS {
        let mover = piece(&plan[index]);
        let later: Vec<usize> =
            (index + 1..plan.len()).filter(|&at| piece(&plan[at]) == mover).collect();
        let partners = later.chunks(1).take(PARTNERS);
        let shorter = [&[][..], &later].into_iter().chain(partners).find_map(|dropped| {
            replays += plan.len();
            let kept =
                (0..plan.len()).filter(|at| *at != index && dropped.binary_search(at).is_err());
            play_to_win(game, kept.map(|at| plan[at]))
        });
        match shorter {
            Some(shorter) => plan = shorter,
            None => index += 1,
        }
    }
    plan
}

/// Plays those of `moves` that are legal in their turn, and gives them as soon as they win.
fn play_to_win<G: Game>(
    game: &G,
    mut moves: impl Iterator<Item = G::Move>,
) -> Option<Vec<G::Move>> {
    let mut position = game.clone();
    let mut plan = Vec::new();
    while !position.is_won() {
        plan.push(moves.find(|&played| position.make_move(played).is_ok())?);
    }
    Some(plan)
}

pub(super) fn wins<G: Game>(game: &G, plan: &[G::Move]) -> bool {
    game.after(plan).is_ok_and(|end| end.is_won())
}

/// No plan leaves a solver unless the plain rules agree that it wins.
pub(crate) fn assert_wins<G: Game>(game: &G, report: Report<G::Move>) -> Report<G::Move> {
    if let (Outcome::Solved(plan), _) | (_, Some(plan)) = (&report.outcome, &report.best) {
        assert!(wins(game, plan), "the solver made a plan that does not win");
    }
    report
}
