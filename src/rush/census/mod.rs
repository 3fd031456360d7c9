//! Visits every position of the 6x6 game without walls. See `docs/census.md`.
//!
//! Vehicles never leave their lane or pass each other. So positions fall into *families*, one for
//! each way to fill the twelve lanes, and no move leads from one family to another.

mod fill;
mod flood;
mod survey;
mod tally;

pub use survey::{Census, Part, Rules, Surveyor};
pub use tally::{Cluster, Tally};
