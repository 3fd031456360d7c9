//! The verdict on an answer: whether it is legal, wins, and is shortest.

use std::fmt;

use crate::fault::Fault;
use crate::search::{Limit, Outcome, Report};
use crate::wording::plural;

/// The judgement of an answer. [`Tools::check`](crate::Tools::check) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Verdict {
    /// It wins in so many `moves`, and no answer is shorter.
    Shortest { moves: usize },
    /// It wins in so many `moves`, but the `shortest` has fewer.
    Longer { moves: usize, shortest: usize },
    /// Its `moves` are legal, but do not win.
    Unfinished { moves: usize },
    /// Its move at this `index` is the first that is illegal, and this is `why`.
    Illegal { index: usize, why: Fault },
    /// It says that there is no solution, and is right.
    Unsolvable,
    /// It says that there is no solution, but the `shortest` has so many moves.
    Solvable { shortest: usize },
    /// It wins in so many `moves`, or without those says that there is no solution. The search met a
    /// limit, but it had been beaten `by` an answer of this length, which is not proved shortest.
    Beaten { moves: Option<usize>, by: usize },
    /// It claims the same, and the search met a `limit` first. No answer is shorter than the `lower_bound`.
    Unproved { moves: Option<usize>, limit: Limit, lower_bound: u32 },
}

impl Verdict {
    /// Whether the answer is proved right.
    pub fn is_right(&self) -> bool {
        matches!(self, Self::Shortest { .. } | Self::Unsolvable)
    }

    /// Judges the claim that the puzzle takes `moves`, by an answer that wins, or has no solution.
    pub(super) fn of_claim<M>(moves: Option<usize>, report: Report<M>) -> Self {
        let is_proved = |bound: u32| moves.is_some_and(|moves| bound as usize >= moves);
        let best = report.best.map(|plan| plan.len());
        if let Some(by) = best.filter(|&by| moves.is_none_or(|moves| by < moves)) {
            return Self::Beaten { moves, by };
        }
        match (report.outcome, moves) {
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
