//! Maps and answers as text.

#[cfg(feature = "cli")]
pub(crate) mod answer;
mod grid;
#[cfg(feature = "cli")]
pub(crate) mod picture;

pub use grid::MapError;
