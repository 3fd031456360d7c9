//! Boards and plans as text.

#[cfg(feature = "formats")]
mod cards;
mod cells;
pub(crate) mod codingame;
#[cfg(feature = "formats")]
mod columns;
#[cfg(feature = "formats")]
mod dialect;
#[cfg(feature = "formats")]
mod draw;
mod line;
#[cfg(feature = "formats")]
mod notation;
#[cfg(feature = "formats")]
mod plan;
#[cfg(feature = "formats")]
mod read;
#[cfg(feature = "formats")]
mod rows;
#[cfg(feature = "formats")]
mod rules;

#[cfg(feature = "formats")]
pub use draw::draw;
#[cfg(feature = "generate")]
pub(crate) use line::letters;
#[cfg(feature = "formats")]
pub use notation::BoardReader;
#[cfg(feature = "formats")]
pub use plan::{write_csv, write_move};
