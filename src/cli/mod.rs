//! The subcommands, each written once for any game, and what else the commands share.
//!
//! It is public only so that they can reach it, and is no stable API.

mod analyse;
mod args;
mod batch;
mod case;
mod check;
mod files;
mod frontend;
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
pub use crate::text::plural;
pub use analyse::Analyse;
pub use args::{jobs, size, Budget, Plain};
pub use check::Check;
pub use files::{check_output, write_file};
pub use frontend::{Art, Frontend, Layout, Solution, Solved};
pub use generate::{Generate, Written};
pub use hint::Hinting;
pub use input::Source;
pub use ordered::map_in_order;
pub use output::{closed_for, print, print_under, protect};
pub use program::{finish, run};
pub use prompt::Prompt;
pub use signals::{on_pause, on_signal};
pub use solve::Solve;
pub use terminal::{note, paint, printable, progress, remark};
