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

mod format;
#[cfg(feature = "cli")]
mod generate;
mod model;
mod solver;

pub use format::MapError;
pub use model::{Direction, Illegal, Map, Move, Position, Robot};
pub use solver::{solve, solve_watched};

/// For the commands alone: no stable API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod tools {
    pub use super::format::answer::{read_answer, write_answer, Format};
    pub use super::format::picture::picture;
    pub use super::generate::{generate, Recipe};
}
