//! What `rush-hour solve` prints for one board.

use std::fmt::Write;

use black_ice::cli::{draw, plural, printable};
use black_ice::rush::{write_csv, write_move, Board, Entry, Metric, Move};
use serde_json::json;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// The length, then the moves
    Text,
    /// One line: the length, `none`, `limit` or `error`
    Length,
    /// One line: an object with `board`, `length` and `moves`
    Json,
    /// `car,move`, where right and down are positive
    Csv,
}

impl Format {
    /// What keeps the place of a board that has no answer: it is bad, or met a limit at `lower_bound`.
    pub fn failure(self, entry: &Entry, cause: &str, lower_bound: Option<u32>) -> String {
        let line = entry.line;
        let word = if lower_bound.is_some() { "limit" } else { "error" };
        match self {
            Self::Text => format!("line {line}: {word}\n"),
            Self::Length | Self::Csv => format!("{word}\n"),
            Self::Json => {
                let mut object = json!({"board": null, "length": null, "moves": null, "line": line, "error": cause});
                if let Some(lower_bound) = lower_bound {
                    object["board"] = json!(entry.name);
                    object["lower_bound"] = json!(lower_bound);
                }
                format!("{object}\n")
            }
        }
    }
}

/// A board and its plan, or `None` if it has no solution.
pub struct Solution<'a> {
    pub entry: &'a Entry,
    pub board: &'a Board,
    pub plan: Option<&'a [Move]>,
    pub metric: Metric,
}

impl Solution<'_> {
    pub fn write(&self, format: Format, show: bool) -> String {
        let length = self.plan.map(<[Move]>::len);
        match format {
            Format::Text => self.text(show),
            Format::Length => length.map_or("none\n".into(), |length| format!("{length}\n")),
            Format::Csv => {
                self.plan.map_or("no solution\n".into(), |plan| write_csv(self.board, plan))
            }
            Format::Json => {
                let mut object = json!({"board": self.entry.name, "length": length, "moves": self.plan.map(|_| self.moves())});
                if let Some(letters) = self.other_letters() {
                    let labels = self.board.vehicles().iter().map(|vehicle| &vehicle.label);
                    object["labelled_board"] = json!(self.board.to_labelled_line());
                    object["letters"] = labels
                        .zip(letters)
                        .map(|(label, letter)| (label, letter.to_string()))
                        .collect();
                }
                format!("{object}\n")
            }
        }
    }

    pub fn moves(&self) -> Vec<String> {
        self.plan
            .unwrap_or_default()
            .iter()
            .map(|&played| write_move(self.board, played, self.metric))
            .collect()
    }

    /// Each vehicle's letter in the entry's name, if those are not the labels of the moves.
    fn other_letters(&self) -> Option<Vec<char>> {
        let letters = (!self.entry.is_verbatim).then(|| self.board.line_letters()).flatten()?;
        let differs = self
            .board
            .vehicles()
            .iter()
            .zip(&letters)
            .any(|(vehicle, letter)| vehicle.label != letter.to_string());
        differs.then_some(letters)
    }

    /// The board for the heading. Programs read a classic one there as 36 letters with `A` red, so
    /// it stays that way unless a move's label would then be another vehicle's.
    fn heading(&self) -> String {
        let Some(letters) = self.other_letters() else { return printable(&self.entry.name) };
        let misleads = self.board.vehicles().iter().enumerate().any(|(index, vehicle)| {
            letters
                .iter()
                .position(|letter| letter.to_string() == vehicle.label)
                .is_some_and(|other| other != index)
        });
        if misleads || !self.board.is_classic() {
            self.board.to_labelled_line()
        } else {
            self.entry.name.clone()
        }
    }

    /// The board in the labels of the moves, where the heading is not.
    pub fn labelled(&self) -> Option<String> {
        self.other_letters()
            .map(|_| self.board.to_labelled_line())
            .filter(|line| *line != self.heading())
    }

    fn text(&self, show: bool) -> String {
        let length =
            self.plan.map_or("no solution".into(), |plan| plural(plan.len(), self.metric.unit()));
        let mut text = format!("{}: {length}\n", self.heading());
        if !show {
            return self.moves().iter().fold(text, |text, spelt| text + spelt + "\n");
        }
        let mut position = self.board.clone();
        text += &draw(&position);
        for ((number, &played), spelt) in (1..).zip(self.plan.unwrap_or_default()).zip(self.moves())
        {
            position.play(played).expect("a plan holds legal moves");
            let _ = write!(text, "\n{number}. {spelt}\n{}", draw(&position));
        }
        text
    }
}
