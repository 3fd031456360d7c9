//! What is left to do in either game.

use crate::search::{break_if, Limit, Outcome, Stats, Watch};

/// How far a position is from a win, and which way. `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint<M> {
    /// It can be won, or has been.
    Winnable {
        /// The moves left.
        length: usize,
        /// Moves that start a shortest answer. A game's `hint` gives all, in the order of its legal moves.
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

impl<M> From<Outcome<M>> for Hint<M> {
    /// The hint that one answer gives: its `best` holds only that answer's first move.
    fn from(outcome: Outcome<M>) -> Self {
        match outcome {
            Outcome::Solved(mut best) => {
                let length = best.len();
                best.truncate(1);
                Self::Winnable { length, best }
            }
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Stopped { limit, lower_bound } => Self::Stopped { limit, lower_bound },
        }
    }
}

impl<M: Copy + PartialEq> Hint<M> {
    /// Adds the other best moves to the hint that one answer gave. `solve` searches from where a move leads.
    ///
    /// A solver's pruning keeps only some of the shortest plans, so one search cannot tell.
    pub(crate) fn complete(
        self,
        legal: Vec<M>,
        watch: Watch,
        mut solve: impl FnMut(M, Watch) -> Outcome<M>,
    ) -> Self {
        let (length, known) = match self {
            Self::Winnable { length: length @ 1.., best } => (length, best),
            hint => return hint,
        };
        let bound = length as u32;
        let mut best = Vec::new();
        for played in legal {
            // A move is no good once as many moves are proved necessary after it as before.
            let mut watch = |stats: &Stats| {
                break_if(watch(&Stats { bound, ..*stats }).is_break() || stats.bound >= bound)
            };
            let is_best = known.contains(&played)
                || match solve(played, &mut watch) {
                    Outcome::Solved(plan) => plan.len() < length,
                    Outcome::Stopped { limit, lower_bound } if lower_bound < bound => {
                        return Self::Stopped { limit, lower_bound: bound };
                    }
                    Outcome::Stopped { .. } | Outcome::Unsolvable => false,
                };
            best.extend(is_best.then_some(played));
        }
        Self::Winnable { length, best }
    }
}
