//! Robots on ice: bring robot `R` to goal `G`, on a floor where robots slide until they are stopped.
//!
//! ```
//! use black_ice::ice::{solve, Map};
//! use black_ice::search::{Limits, Outcome};
//!
//! let map: Map = "WWWWWWW\nWG a RW\nWWWWWWW".parse()?;
//! let Outcome::Solved(plan) = solve(&map, Limits::default()).outcome else { panic!() };
//! // The helper is in the way, so it drowns itself.
//! assert_eq!(plan.len(), 2);
//! assert_eq!(plan[1].to_string(), "RL");
//! # Ok::<(), black_ice::ice::MapError>(())
//! ```

mod action;
#[cfg(feature = "cli")]
mod answer;
mod bound;
mod floor;
mod game;
#[cfg(feature = "cli")]
mod generate;
mod key;
mod map;
mod moves;
mod order;
mod parse;
#[cfg(feature = "cli")]
mod picture;
mod rules;
mod solve;
mod survey;
#[cfg(test)]
mod tests;

pub use map::Map;
pub use moves::{Direction, Move, Robot};
pub use parse::MapError;
pub use rules::{Illegal, Position};
pub use solve::{solve, solve_watched};

/// For the commands alone: no stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tools {
    pub use super::answer::{read_answer, write_answer, Format};
    pub use super::generate::{generate, Recipe};
    pub use super::picture::picture;
}
