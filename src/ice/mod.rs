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
mod game;
#[cfg(feature = "generate")]
mod generate;
mod model;
mod solver;

pub use crate::fault::{Fault as GenerateError, Fault as MapError};
#[cfg(feature = "formats")]
pub use format::{draw_quarters, quarters_sheet, write_runs};
pub use format::{Legend, MapReader};
#[cfg(feature = "generate")]
pub use generate::{Recipe, Template};
pub use model::{
    paint, Direction, Goal, Ground, Map, MapBuilder, Mirror, Move, Overrides, Pick, Quarter, Robot,
    Rules, Slant, Symbol, Target, Trace,
};
pub use solver::{solve, Solver};
