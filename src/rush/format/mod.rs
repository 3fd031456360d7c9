//! Boards as text.

mod cells;
pub(crate) mod codingame;
#[cfg(feature = "cli")]
mod course;
#[cfg(feature = "cli")]
pub(crate) mod draw;
#[cfg(feature = "cli")]
mod kind;
#[cfg(feature = "cli")]
pub(crate) mod reader;
