//! What any game reads and writes: packs, records, titles, written answers, pictures and sheets.
//!
//! It is public only for the commands and the page, and is no stable API.

#[cfg(feature = "generate")]
mod flaw;
mod title;
mod verdict;
mod wording;

pub use crate::fault::{Fault, FaultKind};
pub use title::Vocabulary;
pub use wording::*;

#[cfg(feature = "formats")]
pub mod analysis;
#[cfg(feature = "formats")]
pub mod array;
#[cfg(feature = "formats")]
pub mod claim;
#[cfg(feature = "formats")]
pub mod dialect;
#[cfg(feature = "formats")]
pub mod entry;
#[cfg(feature = "formats")]
pub mod input;
#[cfg(feature = "formats")]
mod notation;
#[cfg(feature = "formats")]
pub mod pack;
#[cfg(feature = "formats")]
pub mod picture;
#[cfg(feature = "formats")]
mod plain;
#[cfg(feature = "formats")]
pub mod reading;
#[cfg(feature = "formats")]
mod record;
#[cfg(feature = "formats")]
pub(crate) mod shapes;
#[cfg(feature = "formats")]
pub mod sheet;

#[cfg(feature = "formats")]
pub use {entry::Entry, input::Input, notation::Notation, record::Record};
