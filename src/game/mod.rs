//! The trait for a game, and the tools that are written once on it.
//!
//! What the crate's root does not export is public only for the commands and the page.

pub(crate) mod answers;
mod hint;
mod rules;
mod tools;
mod verdict;

pub use answers::{Answers, Distinct, Extent};
pub use hint::Hint;
pub use rules::Game;
pub use tools::Tools;
pub use verdict::Verdict;
