//! The map and its rules.

mod builder;
mod looks;
mod map;
mod moves;
mod play;
pub(crate) mod quarter;
mod round;
mod rules;
mod target;

#[cfg(feature = "generate")]
pub(crate) use builder::edge_cells;
pub use builder::MapBuilder;
pub use looks::paint;
pub(crate) use looks::{is_same_name, COLOURS};
pub use map::{Ground, Map, Mirror, Slant};
pub(crate) use map::{LONGEST_SIDE, MOST_CELLS_FOR_TURNING};
pub(crate) use moves::{Axes, MOST_ROBOTS};
pub use moves::{Direction, Move, Robot};
pub use play::Trace;
pub(crate) use play::IDEAS;
pub use quarter::Quarter;
pub use rules::{Goal, Overrides, Rules};
pub use target::{Pick, Symbol, Target};
