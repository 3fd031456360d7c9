//! The verdict on an answer: whether it is legal, wins, and is shortest.

use std::fmt;

use crate::fault::Fault;
use crate::search::{Limit, Outcome, Report};
use crate::wording::plural;

/// The judgement of an answer. [`Tools::check`](crate::Tools::check) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// It wins, and no answer is shorter.
    Shortest {
        /// Its length.
        moves: usize,
    },
    /// It wins, but fewer moves would do.
    Longer {
        /// Its length.
        moves: usize,
        /// The least length.
        shortest: usize,
    },
    /// Its moves are legal, but do not win.
    Unfinished {
        /// Its length.
        moves: usize,
    },
    /// One of its moves is illegal.
    Illegal {
        /// The first such move, as an index into the answer.
        index: usize,
        /// The reason.
        why: Fault,
    },
    /// It says that there is no solution, and is right.
    Unsolvable,
    /// It says that there is no solution, but there is one.
    Solvable {
        /// The least length.
        shortest: usize,
    },
    /// The search met a limit, but had found a better answer by then.
    Beaten {
        /// The answer wins in so many moves, or says that there is no solution.
        moves: Option<usize>,
        /// The length of the better one, which is not proved shortest.
        by: usize,
    },
    /// The search met a limit before it could tell.
    Unproved {
        /// The answer wins in so many moves, or says that there is no solution.
        moves: Option<usize>,
        /// Which limit.
        limit: Limit,
        /// No answer is shorter than this.
        lower_bound: u32,
    },
}

impl Verdict {
    /// Whether the answer is proved right.
    pub fn is_right(&self) -> bool {
        matches!(self, Self::Shortest { .. } | Self::Unsolvable)
    }

    /// Judges the claim that the puzzle takes `moves`, by an answer that wins, or has no solution.
    pub(super) fn of_claim<M>(
        moves: Option<usize>,
        Report { outcome, best, .. }: Report<M>,
    ) -> Self {
        let is_proved = |bound: u32| moves.is_some_and(|moves| bound as usize >= moves);
        if let Some(by) =
            best.map(|plan| plan.len()).filter(|&by| moves.is_none_or(|moves| by < moves))
        {
            return Self::Beaten { moves, by };
        }
        match (outcome, moves) {
            (Outcome::Solved(best), None) => Self::Solvable { shortest: best.len() },
            (Outcome::Solved(best), Some(moves)) if best.len() < moves => {
                Self::Longer { moves, shortest: best.len() }
            }
            (Outcome::Stopped { limit, lower_bound }, _) if !is_proved(lower_bound) => {
                Self::Unproved { moves, limit, lower_bound }
            }
            (Outcome::Unsolvable, Some(_)) => unreachable!("the answer wins"),
            (_, Some(moves)) => Self::Shortest { moves },
            (_, None) => Self::Unsolvable,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |moves: &usize| plural(*moves, "move");
        match self {
            Self::Shortest { moves } => write!(f, "wins in {}, and is shortest", count(moves)),
            Self::Longer { moves, shortest } => {
                write!(f, "wins in {}, but the shortest takes {shortest}", count(moves))
            }
            Self::Unfinished { moves } => write!(f, "does not win: it ends after {}", count(moves)),
            Self::Illegal { index, why } => write!(f, "move {} is illegal: {why}", index + 1),
            Self::Unsolvable => write!(f, "right: there is no solution"),
            Self::Solvable { shortest } => {
                write!(f, "wrong: there is a solution of {}", count(shortest))
            }
            Self::Beaten { moves: Some(moves), by } => {
                write!(f, "wins in {}, but {by} are enough, and maybe fewer", count(moves))
            }
            Self::Beaten { moves: None, by } => {
                write!(f, "wrong: there is a solution of {}, or maybe fewer", count(by))
            }
            Self::Unproved { moves: Some(moves), .. } => {
                write!(f, "wins in {}; whether fewer would do is not known", count(moves))
            }
            Self::Unproved { moves: None, .. } => {
                write!(f, "whether there is a solution is not known")
            }
        }
    }
}
