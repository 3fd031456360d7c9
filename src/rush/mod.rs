//! Rush Hour: slide the vehicles on a 6x6 grid until the red car reaches the exit.

mod bitboard;
mod board;
mod bot;
mod cells;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "cli")]
mod generate;
mod lanes;
#[cfg(feature = "cli")]
mod notation;
mod protocol;
mod reach;
mod slides;
mod solver;
mod steps;
#[cfg(test)]
mod tests;

pub use board::{Axis, Board, BoardError, Direction, Metric, Move, Vehicle};
#[doc(hidden)]
pub use bot::run_bot;
pub use solver::Solver;

/// For the commands alone: no stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tools {
    pub use super::draw::draw;
    pub use super::generate::Generator;
    pub use super::notation::{read_boards, Entry};
}
