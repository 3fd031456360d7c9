//! IDA*: depth-first passes, each with a higher bound on `depth + estimate`. The estimate is a lower
//! bound on the moves left. `docs/how-it-works.md` explains this on a small puzzle.
//!
//! Each pass resumes from the nodes that the last one cut off, so no state is expanded twice. If those
//! nodes outgrow the memory limit, each pass restarts from the first state instead. That is slower,
//! and the answer is still shortest.

mod chunks;
mod explore;
mod fringe;
mod member;
mod meter;
mod novelty;
mod paths;
mod plan;
mod puzzle;
pub(crate) mod race;
mod report;
pub(crate) mod restart;
mod scout;
mod searcher;
mod shard;
mod small;
mod space;
mod table;
mod team;
mod verify;
mod width;
mod words;
mod workers;

pub(crate) use explore::{explore, AtGoal, Explored};
pub use meter::Meter;
pub(crate) use novelty::Fact;
pub(crate) use paths::Paths;
pub(crate) use puzzle::LOST;
pub use puzzle::{Puzzle, Visit};
pub(crate) use race::{race, Findings, Listener, MemoryShares, Pace, Refuter, SideSearch};
pub use report::{break_if, Limit, Limits, Outcome, Report, Stats, Watch};
pub(crate) use report::{map_moves, Found};
pub(crate) use scout::Scout;
pub use searcher::Searcher;
pub(crate) use small::{search_until, Late};
pub(crate) use space::Space;
pub use team::Team;
pub use verify::{verify, Coverage, Violation};
pub(crate) use width::{FactList, Facts};
pub(crate) use words::Words;
pub(crate) use workers::Workers;
