//! What any game reads and writes: packs, records, written answers, pictures and sheets.
//!
//! It is public only for the commands and the page, and is no stable API.

pub mod analysis;
pub mod array;
pub mod claim;
pub mod dialect;
pub mod entry;
pub mod input;
mod notation;
pub mod pack;
pub mod picture;
mod plain;
pub mod reading;
mod record;
pub(crate) mod shapes;
pub mod sheet;

pub use crate::fault::{Fault, FaultKind};
pub use crate::title::Vocabulary;
pub use crate::wording::*;
pub use {entry::Entry, input::Input, notation::Notation, record::Record};
