//! The trait for a game, and the tools that are written once on it.
//!
//! What the crate's root does not export is public only for the commands and the page.

pub(crate) mod answers;
#[cfg(feature = "formats")]
pub mod claim;
#[cfg(feature = "formats")]
mod fault;
mod hint;
#[cfg(feature = "formats")]
mod notation;
#[cfg(feature = "formats")]
pub mod pack;
#[cfg(feature = "formats")]
pub mod reading;
#[cfg(feature = "formats")]
mod record;
mod rules;
pub(crate) mod shorten;
mod tools;
mod verdict;
#[cfg(feature = "formats")]
pub(crate) mod words;

pub use answers::{Answers, Distinct, Extent};
pub use hint::Hint;
pub use rules::Game;
pub use tools::Tools;
pub use verdict::Verdict;
#[cfg(feature = "formats")]
pub use {
    fault::Fault,
    notation::{Entry, Found, Lines, Notation},
    record::Record,
};
