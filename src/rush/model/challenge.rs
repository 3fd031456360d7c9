//! A board together with its metric, which makes a puzzle for the tools.

use super::board::Board;
use super::vehicle::{Metric, Move};

/// A board, and how its moves are counted.
///
/// ```
/// use black_ice::rush::{Board, Challenge, Metric};
///
/// let board = Board::from_line("ooooooooooooAAoBoooooBoooooooooooooo").unwrap();
/// let report = black_ice::Tools::new(&Challenge::new(board, Metric::Steps)).solve();
/// assert_eq!(report.outcome.length(), Some(5));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Challenge {
    /// Where it starts.
    pub board: Board,
    /// What counts as one move.
    pub metric: Metric,
    /// In the middle of a game in slides, the last move. To go on with it counts for nothing.
    pub(crate) last_slide: Option<Move>,
}

impl Challenge {
    /// To win from `board` in the fewest moves of `metric`.
    pub fn new(board: Board, metric: Metric) -> Self {
        Self { board, metric, last_slide: None }
    }

    /// Whether a move only goes on with the last slide.
    pub(crate) fn is_free(&self, next: &Move) -> bool {
        let way = |played: &Move| (played.vehicle, played.direction);
        self.last_slide.is_some_and(|last| way(&last) == way(next))
    }
}
