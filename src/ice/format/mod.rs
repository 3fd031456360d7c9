//! Maps and answers as text.

#[cfg(feature = "formats")]
mod answer;
#[cfg(feature = "formats")]
mod blocks;
#[cfg(feature = "formats")]
mod diagram;
#[cfg(feature = "formats")]
mod dialect;
mod drawn;
mod facts;
mod grid;
mod map;
#[cfg(feature = "formats")]
mod notation;
#[cfg(feature = "formats")]
mod picture;
#[cfg(feature = "formats")]
mod quarters;
#[cfg(feature = "formats")]
mod rewrite;
#[cfg(feature = "formats")]
mod route;
mod rows;
#[cfg(feature = "formats")]
mod rules;
mod settings;
mod symbols;
mod table;

#[cfg(feature = "formats")]
pub use answer::write_runs;
pub use map::MapReader;
#[cfg(feature = "formats")]
pub use quarters::{draw_quarters, quarters_sheet};
pub use symbols::Legend;
