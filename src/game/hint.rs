//! A hint: how many moves are left, and which moves start a shortest answer.

use super::interface::Game;
use crate::search::{break_if, Limit, Limits, Outcome, Stats, Watch};

/// How far a position is from a win, and which way. [`Tools::hint`](crate::Tools::hint) has an example.
/// `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint<M> {
    /// It can be won, or has been.
    Winnable {
        /// The moves left.
        length: usize,
        /// Every move that starts a shortest answer, in the order of the legal moves.
        best: Vec<M>,
    },
    /// It is proved that it cannot be won.
    Unsolvable,
    /// A limit came first.
    Stopped {
        /// Which one.
        limit: Limit,
        /// No answer is shorter than this.
        lower_bound: u32,
    },
}

impl<M: Copy + PartialEq> Hint<M> {
    /// The hint for a game, of which `plan` is one shortest answer.
    ///
    /// A solver's pruning keeps only some of the shortest plans, so it takes a search after each other move.
    pub(crate) fn with_every_best_move<G: Game<Move = M>>(
        game: &G,
        plan: &[M],
        solver: &mut G::Solver,
        limits: Limits,
        watch: Watch,
    ) -> Self {
        let length = game.length(plan);
        let Some(&first) = plan.first() else { return Self::Winnable { length, best: Vec::new() } };
        let bound = plan.len() as u32;
        let mut best = Vec::new();
        for played in game.legal_moves() {
            if played == first {
                best.push(played);
                continue;
            }
            if game.length(&[played]) != game.length(&[first]) {
                continue;
            }
            // A move is no good once as many moves are proved necessary after it as before.
            let mut watch = |stats: &Stats| {
                break_if(watch(&Stats { bound, ..*stats }).is_break() || stats.bound >= bound)
            };
            let next = game.after(&[played]).expect("the move is legal");
            match next.search(solver, limits, &mut watch).outcome {
                Outcome::Solved(rest) if rest.len() < plan.len() => best.push(played),
                Outcome::Stopped { limit, lower_bound } if lower_bound < bound => {
                    return Self::Stopped { limit, lower_bound: length as u32 };
                }
                _ => {}
            }
        }
        Self::Winnable { length, best }
    }
}
