//! The rules of a puzzle as a trait, and the tools that are written once on it. It holds no text.

mod analysis;
mod answers;
mod defaults;
#[cfg(feature = "generate")]
pub mod design;
mod hint;
mod interface;
mod numbered;
mod parts;
mod positions;
mod rules;
pub(crate) mod shorten;
mod tools;
mod verdict;
mod verify;

pub use analysis::Analysis;
pub use answers::{Answers, Distinct, Edge, Extent, Graph};
#[cfg(feature = "cli")]
pub(crate) use hint::best_moves;
pub use hint::Hint;
pub use interface::Game;
pub use parts::{Ideas, Piece, Point, Reach};
pub use rules::{PlainRules, Shared};
pub use tools::Tools;
pub use verdict::Verdict;
