//! Maps and answers as text.

#[cfg(feature = "formats")]
mod answer;
mod drawn;
mod facts;
mod grid;
mod legend;
mod map;
#[cfg(feature = "formats")]
mod picture;
mod rows;
mod symbols;

#[cfg(feature = "formats")]
pub use answer::{read_answer, read_played, write_answer, Format};
pub use legend::Legend;
pub use map::MapReader;
#[cfg(feature = "formats")]
pub use picture::picture;
