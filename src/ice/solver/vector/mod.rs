//! The same game as `scalar`, for the maps that have a pattern database, where all the time is spent.
//!
//! Their cells fit in 16 bits, so the moves of two robots are worked out in one vector. The rules
//! of `pruning` hold here too, and so does that of `drowning`.

mod cells;
mod drowning;
mod moves;
mod puzzle;
mod stretch;

pub(super) use puzzle::VectorGame;

/// The most robots that it has room for.
pub(super) const VECTOR_ROBOTS: usize = 6;
/// The four moves of the first robot, in a mask of moves.
const ALL_WAYS: u32 = 0b1111;
