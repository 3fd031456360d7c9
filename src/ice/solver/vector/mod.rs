//! The same game as `scalar`, for the maps that have a pattern database, where all the time is spent.
//!
//! Their cells fit in 16 bits, so the moves of two robots are worked out in one vector. The rules
//! of `pruning` hold here too, and there is one more.
//!
//! **Drowning comes late.** A helper drowns only to get out of the way, so that can wait until it
//! matters. Here `R` must slide down, and then right, where `a` is in its way:
//!
//! ```text
//! W W W W W W
//! W R . . . W      `aU RD RR` and `RD aU RR` both win. Only the second is tried, since there `a`
//! W . . a G W      drowns directly before the move that needs it gone.
//! W # W W W W
//! ```
//!
//! In general, put each drowning of a shortest plan as late as it can go. Drownings then come in
//! groups, and each group stands directly before a move that it cannot change places with. So:
//!
//! 1. After a drowning, only other drownings and moves that do not commute with it are tried.
//! 2. There are two reasons why a drowning cannot wait. The helper may be in the way of that next
//!    move, or of a later drowning in its group: it is then in line with a robot or a door. Or the
//!    next move takes away its only way to the water. So a helper that is in line with nothing, and
//!    has two ways to the water, does not drown yet.
//! 3. Every way to the water leads to the same state, so only the first is tried.

mod cells;
mod puzzle;
mod stretch;

pub(super) use puzzle::VectorGame;
