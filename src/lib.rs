//! Shortest answers to two sliding puzzles, from one IDA* search core.

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod exit;
pub mod ice;
pub mod rush;
pub mod search;
