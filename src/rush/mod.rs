//! Rush Hour: slide the vehicles on a grid until the red car reaches the exit.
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
#[doc(hidden)]
pub mod census;
mod format;
mod game;
#[cfg(feature = "generate")]
mod generate;
mod model;
mod solver;

pub use crate::fault::Fault as BoardError;
#[doc(hidden)]
pub use bot::run_bot;
#[cfg(feature = "formats")]
pub use format::{draw, write_csv, write_move, BoardReader};
pub use game::plan_length;
#[cfg(feature = "generate")]
pub use generate::Generator;
pub use model::{Axis, Board, Challenge, Direction, Layout, Metric, Move, Vehicle};
pub use solver::Solver;
