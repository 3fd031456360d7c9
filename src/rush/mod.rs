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

mod bot;
mod format;
#[cfg(feature = "cli")]
mod generate;
mod model;
mod solver;

#[doc(hidden)]
pub use bot::run_bot;
pub use model::{Axis, Board, BoardError, Direction, Metric, Move, Vehicle};
pub use solver::Solver;

/// For the commands alone: no stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tools {
    pub use super::format::draw::draw;
    pub use super::format::reader::{read_boards, Entry};
    pub use super::generate::Candidate;
    pub use super::generate::Generator;
}
