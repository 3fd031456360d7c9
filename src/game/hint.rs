//! A hint: how many moves are left, and which moves start a shortest answer.

use super::analysis::takes;
use super::interface::Game;
use crate::search::{Limit, Meter};

/// How far a position is from a win, and which way. [`Tools::hint`](crate::Tools::hint) has an example.
/// `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Hint<M> {
    /// It is `length` moves from a win, which may be 0. Each move in `best` starts a shortest answer.
    /// They are in the order of the legal moves.
    Winnable { length: usize, best: Vec<M> },
    /// It is proved that it cannot be won.
    Unsolvable,
    /// A `limit` came first. No answer is shorter than the `lower_bound`.
    Stopped { limit: Limit, lower_bound: u32 },
}

/// Every move that starts a shortest answer to a game, of which `plan` is one.
///
/// A solver's pruning keeps only some of the shortest plans, so it takes a search after each other move.
pub(crate) fn best_moves<G: Game>(
    game: &G,
    plan: &[G::Move],
    solver: &mut G::Solver,
    meter: &mut Meter,
) -> Result<Vec<G::Move>, Limit> {
    let mut best = Vec::new();
    let Some((&first, rest)) = plan.split_first() else { return Ok(best) };
    for played in game.legal_moves() {
        let costs_alike = game.length(&[played]) == game.length(&[first]);
        let next = game.after(&[played]).expect("the move is legal");
        if played == first || costs_alike && takes(&next, Some(rest.len()), solver, meter)? {
            best.push(played);
        }
    }
    Ok(best)
}
