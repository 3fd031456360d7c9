//! The trait for a game, and the tools that are written once on it.
//!
//! What the crate's root does not export is public only for the commands and the page.

mod analysis;
pub(crate) mod answers;
#[cfg(feature = "formats")]
pub mod claim;
#[cfg(feature = "generate")]
pub mod design;
#[cfg(feature = "formats")]
mod fault;
mod hint;
#[cfg(feature = "formats")]
mod notation;
#[cfg(feature = "formats")]
pub mod pack;
mod parts;
#[cfg(feature = "formats")]
pub mod picture;
#[cfg(feature = "formats")]
pub mod reading;
#[cfg(feature = "formats")]
mod record;
mod rules;
#[cfg(feature = "formats")]
pub mod sheet;
pub(crate) mod shorten;
mod tools;
mod verdict;
#[cfg(feature = "formats")]
pub(crate) mod words;

pub use analysis::Analysis;
pub use answers::{Answers, Distinct, Extent};
pub use hint::Hint;
pub use parts::{Piece, Point, Reach};
pub use rules::Game;
pub use tools::Tools;
pub use verdict::Verdict;
#[cfg(feature = "formats")]
pub use {
    fault::Fault,
    notation::{Entry, Found, Lines, Notation},
    record::Record,
};
