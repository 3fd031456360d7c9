//! Boards and plans as text.

#[cfg(feature = "formats")]
mod cards;
mod cells;
pub(crate) mod codingame;
#[cfg(feature = "formats")]
mod columns;
mod line;
#[cfg(feature = "formats")]
mod plan;
#[cfg(feature = "formats")]
mod read;
#[cfg(feature = "formats")]
mod table;

#[cfg(feature = "formats")]
pub use cards::cards;
#[cfg(feature = "generate")]
pub(crate) use line::letters;
#[cfg(feature = "formats")]
pub use plan::{read_answer, read_played, write_csv, write_move, Answer};
#[cfg(feature = "formats")]
pub use read::{read_boards, Entry, Finding};
