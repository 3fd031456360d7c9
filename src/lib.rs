//! Shortest answers to two sliding puzzles, from one IDA* search core.
//!
//! [`rush`] and [`ice`] are the games. [`search`] knows neither, and takes other puzzles too:
//!
#![doc = concat!("```\n", include_str!("../examples/eight_puzzle.rs"), "```")]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod exit;
pub mod ice;
pub mod rush;
pub mod search;
