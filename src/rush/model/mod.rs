//! The board and its rules.

mod board;
mod error;
mod vehicle;

pub use board::Board;
pub(crate) use board::{EXIT, RED_ROW, SIDE};
pub use error::{BoardError, BoardErrorKind};
pub use vehicle::{Axis, Direction, Metric, Move, Vehicle};
