//! The board and its rules.

mod board;

pub use board::{Axis, Board, BoardError, Direction, Metric, Move, Vehicle};
pub(crate) use board::{EXIT, RED_ROW, SIDE};
