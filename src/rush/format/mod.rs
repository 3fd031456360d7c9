//! Boards as text.

mod cells;
pub(crate) mod codingame;
#[cfg(feature = "formats")]
mod course;
#[cfg(feature = "formats")]
mod header;
#[cfg(feature = "formats")]
mod kind;
#[cfg(feature = "formats")]
mod reader;

#[cfg(feature = "formats")]
pub use reader::{read_boards, Entry};
