//! The board and its rules.

mod board;
mod challenge;
mod layout;
mod vehicle;

pub use board::Board;
pub use challenge::Challenge;
pub use layout::Layout;
pub(crate) use layout::{EXIT, LONGEST_SIDE, RED_ROW, SIDE};
pub use vehicle::{Axis, Direction, Metric, Move, Vehicle};
