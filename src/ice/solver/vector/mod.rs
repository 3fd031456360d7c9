//! The same game as `scalar`, for the maps that have a pattern database, where all the time is spent.
//!
//! Their cells fit in 16 bits, so the moves of two robots are worked out in one vector. The rules
//! of `pruning` hold here too, and there is one more.
//!
//! **Drowning comes late.** A helper drowns only to get out of the way, so that can wait until it
//! matters. Of the shortest plans, take one whose drownings are latest, compared from the end. The
//! move after a run of them commutes with none, so after a drowning only other drownings and moves
//! that do not commute with it are tried. And each of the run is in the way of that move or of a
//! later one of the run, or loses its only way to the water by that move. So a helper drowns only
//! if it is in line with a robot or a door, or has just one such way. Where it has two, either will do.

mod cells;
mod key;
mod puzzle;
mod stretch;

pub(super) use key::words_needed;
pub(super) use puzzle::VectorGame;
