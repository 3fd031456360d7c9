//! Boards of any size and shape.

#[cfg(feature = "sat")]
mod race;
#[cfg(feature = "sat")]
mod sat;
#[cfg(all(test, feature = "sat"))]
mod tests;
mod tracks;
mod traffic;

use crate::rush::model::{Board, Metric, Move};
use crate::search::{Limits, Outcome, Report, Stats, Watch};
use tracks::Tracks;
pub(super) use traffic::shortest_paths;

pub(super) fn solve(board: &Board, metric: Metric, limits: Limits, watch: Watch) -> Report<Move> {
    let Some(tracks) = Tracks::new(board) else {
        return Report::new(Outcome::Unsolvable, Stats::default());
    };
    #[cfg(feature = "sat")]
    return race::race(board, &tracks, metric, limits, watch);
    #[cfg(not(feature = "sat"))]
    traffic::search(board, &tracks, metric, limits, watch)
}
