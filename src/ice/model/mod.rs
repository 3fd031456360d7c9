//! The map and its rules.

mod builder;
mod error;
mod map;
mod moves;
mod position;
mod rules;

pub use builder::MapBuilder;
pub(crate) use builder::DOOR_PAIRS;
pub use error::{Illegal, IllegalKind, MapError, MapErrorKind};
pub(crate) use map::LONGEST_SIDE;
pub use map::{Ground, Map};
pub(crate) use moves::MOST_ROBOTS;
pub use moves::{Direction, Move, Robot};
pub use position::{Position, Trace};
pub use rules::{Goal, Overrides, Rules};
