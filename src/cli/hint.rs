//! The flags and the words of `hint`, which are the same in both games.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ValueEnum;
use serde_json::json;

use super::input::not_both_stdin;
use super::output::print;
use super::terminal::{note, printable};
use super::watch::explain;
use crate::exit::Exit;
use crate::text::plural;
use crate::Hint;

/// Where a hint starts from, and how much it gives away.
#[derive(clap::Args)]
pub struct Hinting {
    /// The moves so far, in any format of an answer; `-` for stdin
    #[arg(long, value_name = "FILE")]
    pub played: Option<PathBuf>,
    /// How much the text gives away [default: length]
    #[arg(long, value_enum)]
    reveal: Option<Reveal>,
    /// How to write the hint
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Reveal {
    /// How many moves are left
    Length,
    /// That, and which piece moves next
    Piece,
    /// That, and the move
    Move,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One line, with as much as --reveal asks for
    Text,
    /// An object with `length`, and every move that starts a shortest answer in `best`
    Json,
}

impl Hinting {
    /// Refuses flags that cannot be met. `puzzle` is the other input.
    pub fn validate(&self, puzzle: &Path) -> anyhow::Result<()> {
        ensure!(
            self.reveal.is_none() || self.format == Format::Text,
            "--reveal is for the text; the JSON always lists every best move"
        );
        let is_twice = |played| not_both_stdin("the puzzle and --played", puzzle, Some(played));
        self.played.as_deref().map_or(Ok(()), is_twice)
    }

    /// Whether every best move is wanted, which takes many searches rather than one.
    pub fn wants_all(&self) -> bool {
        self.format == Format::Json
    }

    /// Prints a hint. A move is called a `unit`, and `words` gives its piece's name and its spelling.
    pub fn print<M: Copy>(
        &self,
        hint: Hint<M>,
        unit: &str,
        words: impl Fn(M) -> [String; 2],
    ) -> anyhow::Result<Exit> {
        let (length, best) = match hint {
            Hint::Winnable { length, best } => (Some(length), best),
            Hint::Unsolvable => (None, Vec::new()),
            Hint::Stopped { limit, lower_bound } => {
                note(explain(limit, lower_bound));
                return Ok(Exit::Limit);
            }
        };
        let (pieces, moves): (Vec<_>, Vec<_>) =
            best.into_iter().map(|best| words(best).into()).unzip();
        let line = match (self.format, length) {
            (Format::Json, _) => json!({"length": length, "best": moves}).to_string(),
            (Format::Text, None) => "no solution from here".into(),
            (Format::Text, Some(0)) => format!("0 {unit}s left: the game is won"),
            (Format::Text, Some(length)) => {
                let left = plural(length, unit) + " left";
                printable(&match self.reveal.unwrap_or(Reveal::Length) {
                    Reveal::Length => left,
                    Reveal::Piece => format!("{left}; move {}", pieces[0]),
                    Reveal::Move => format!("{left}; play {}", moves[0]),
                })
            }
        };
        print(&(line + "\n")).map(|()| if length.is_some() { Exit::Yes } else { Exit::No })
    }
}
