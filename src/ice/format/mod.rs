//! Maps and answers as text.

#[cfg(feature = "formats")]
mod answer;
mod grid;
#[cfg(feature = "formats")]
mod picture;
mod rows;

#[cfg(feature = "formats")]
pub use answer::{read_answer, write_answer, Format};
#[cfg(feature = "formats")]
pub use picture::picture;
