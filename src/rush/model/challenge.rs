//! A whole puzzle of Rush Hour.

use super::board::Board;
use super::vehicle::Metric;

/// A board, and how its moves are counted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Challenge {
    /// Where it starts.
    pub board: Board,
    /// What counts as one move.
    pub metric: Metric,
}

impl Challenge {
    /// To win from `board` in the fewest moves of `metric`.
    pub fn new(board: Board, metric: Metric) -> Self {
        Self { board, metric }
    }
}
