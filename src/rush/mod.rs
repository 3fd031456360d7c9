//! Rush Hour: slide the vehicles on a 6x6 grid until the red car reaches the exit.
//!
//! ```
//! use black_ice::rush::{Board, Metric, Solver};
//! use black_ice::search::{Limits, Outcome};
//!
//! let board = Board::from_line("ooooooooooooAAoBoooooBoooooooooooooo")?;
//! let report = Solver::default().solve(&board, Metric::Slides, Limits::default());
//! let Outcome::Solved(plan) = report.outcome else { panic!() };
//! assert_eq!(plan.len(), 2);
//! let end = plan.iter().try_fold(board, |board, &slide| board.after(slide));
//! assert!(end.is_some_and(|board| board.is_won()));
//! # Ok::<(), black_ice::rush::BoardError>(())
//! ```

mod bitboard;
mod board;
mod bot;
mod cells;
#[cfg(feature = "cli")]
mod draft;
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
    pub use super::draft::Draft;
    pub use super::draw::draw;
    pub use super::generate::Generator;
    pub use super::notation::{read_boards, Entry};
}
