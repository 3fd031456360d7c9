//! The same game as `scalar`, for the maps that have a pattern database, where all the time is spent.
//!
//! Their cells fit in 16 bits, so the moves of two robots are worked out in one vector. The rules
//! of `pruning` hold here too, and so does that of `drowning`.

mod cells;
mod drowning;
mod moves;
mod puzzle;
mod stretch;

pub(super) use cells::VECTOR_ROBOTS;
pub(super) use puzzle::VectorGame;
