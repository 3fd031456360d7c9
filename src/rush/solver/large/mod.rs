//! Boards of any size and shape.

mod pairs;
#[cfg(feature = "sat")]
mod sat;
mod searches;
#[cfg(all(test, feature = "sat"))]
mod tests;
mod tracks;
mod traffic;

pub(crate) use pairs::why_unsolvable;
pub(super) use searches::solve;
pub(crate) use searches::{explore, shortest_paths};
