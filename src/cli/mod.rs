//! The subcommands, each written once for any game, and what else the commands share.
//!
//! It is public only so that they can reach it, and is no stable API.

mod analyse;
mod args;
mod batch;
mod case;
mod check;
mod files;
mod generate;
mod hint;
mod input;
mod ordered;
mod output;
mod pairing;
mod played;
mod printer;
mod program;
mod prompt;
mod round;
mod score;
mod signals;
mod solve;
mod terminal;
mod totals;
mod watch;

pub use crate::exit::Exit;
pub use crate::text::{plural, printable};
pub use args::{jobs, size, Plain};
pub use files::{check_output, write_file};
pub use generate::{Generate, Written};
pub use input::Source;
pub use ordered::map_in_order;
pub use output::{closed_for, print, print_under, protect};
pub use program::{finish, parse, run, Command, With};
pub use signals::{on_pause, on_signal};
pub use solve::Solve;
pub use terminal::{note, paint, progress, remark};
