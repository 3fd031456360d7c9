//! The map and its rules.

mod map;
mod moves;
mod position;

pub use map::Map;
pub(crate) use map::{Door, Ground};
pub use moves::{Direction, Move, Robot};
#[cfg(feature = "cli")]
pub(crate) use position::{join_rows, Trace};
pub use position::{Illegal, Position};
