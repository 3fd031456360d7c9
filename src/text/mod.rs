//! What both games read and write: packs, records, titles, written answers, pictures and sheets.
//!
//! It is public only for the commands and the page, and is no stable API.

#[cfg(feature = "formats")]
pub mod analysis;
#[cfg(feature = "formats")]
pub mod array;
#[cfg(feature = "formats")]
pub mod claim;
#[cfg(feature = "formats")]
pub mod dialect;
mod fault;
#[cfg(feature = "generate")]
mod flaw;
#[cfg(feature = "formats")]
mod ink;
#[cfg(feature = "formats")]
pub(crate) mod input;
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
pub mod rules;
#[cfg(feature = "formats")]
pub mod sheet;
mod title;
mod verdict;
mod wording;

pub use fault::{Fault, FaultKind};
pub use title::Vocabulary;
#[cfg(feature = "formats")]
pub(crate) use wording::excerpt;
pub use wording::plural;
#[cfg(feature = "cli")]
pub(crate) use wording::without_fences;
pub(crate) use wording::{is_fence, is_padding};
#[cfg(feature = "formats")]
pub use {
    ink::Ink,
    input::Input,
    notation::{Entry, Notation},
    record::Record,
};
