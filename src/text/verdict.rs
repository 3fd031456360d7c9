//! A verdict in words.

use std::fmt;

use super::wording::plural;
use crate::game::Verdict;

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
