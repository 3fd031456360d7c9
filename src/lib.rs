// In a file of its own, which keeps it out of the bundle.
#![doc = include_str!("front_page.md")]

mod bitboard;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod direction;
mod exit;
mod fault;
pub mod game;
pub mod ice;
pub mod rush;
pub mod search;
mod sort;
#[cfg(feature = "formats")]
#[doc(hidden)]
pub mod text;
mod title;
mod wording;

#[cfg(feature = "cli")]
#[doc(inline)]
pub use cli::run;
pub use direction::Direction;
pub use fault::{Fault, FaultKind};
#[doc(inline)]
pub use game::{
    Analysis, Answers, Distinct, Extent, Game, Hint, Piece, PlainRules, Reach, Shared, Tools,
    Verdict,
};
#[cfg(feature = "formats")]
#[doc(inline)]
pub use text::Notation;
