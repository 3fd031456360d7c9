//! What the commands share. It is public only so that they can reach it, and is no stable API.

mod args;
mod draw;
mod hint;
mod input;
mod ordered;
mod output;
mod signals;
mod terminal;
mod watch;

use std::process::ExitCode;

pub use crate::exit::Exit;
pub use crate::text::plural;
pub use args::{jobs, size, Budget};
pub use draw::draw;
pub use hint::Hinting;
pub use input::{not_both_stdin, Source};
pub use ordered::map_in_order;
pub use output::{closed_for, print, print_under, protect, write_file};
pub use signals::on_signal;
pub use terminal::{note, printable, progress, remark, show_fault};
pub use watch::{conclude, describe, explain, is_interrupted, watched};

/// Turns a command's result into its exit code, and its error into a message.
pub fn finish(result: anyhow::Result<Exit>) -> ExitCode {
    let report = |error: anyhow::Error| {
        note(format_args!("error: {}", printable(&format!("{error:#}"))));
        Exit::BadInput
    };
    result.unwrap_or_else(report).into()
}
