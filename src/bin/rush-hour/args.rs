//! What the subcommands take alike.

use std::path::Path;

use anyhow::{bail, Context};
use black_ice::cli::{self, note, remark, Source};
use black_ice::rush::{read_boards, Board, Finding, Metric};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Counting {
    /// Count steps of one cell, or slides of any distance
    #[arg(long, default_value = "steps")]
    #[arg(value_parser = PossibleValuesParser::new(["steps", "slides"])
        .map(|name| if name == "steps" { Metric::Steps } else { Metric::Slides }))]
    pub metric: Metric,
}

#[derive(clap::Args)]
pub struct Reading {
    /// The width and height of boards that do not state theirs [default: a guess]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<(u8, u8)>,
}

pub fn size(text: &str) -> Result<(u8, u8), String> {
    cli::size(text, 1..=16).map(|(width, height)| (width as u8, height as u8))
}

/// Opens a file or stdin, unless the argument is itself a board.
pub fn open(argument: Option<&Path>) -> anyhow::Result<Source> {
    match argument.and_then(as_board) {
        Some(board) => Ok(Source::of("the argument", board)),
        None => Source::open(argument),
    }
}

/// The argument, if it is meant as a board rather than as a path.
fn as_board(argument: &Path) -> Option<&str> {
    /// Most of a 6x6 line, so that a damaged board is not taken for a missing file.
    const LEAST_CELLS: usize = 24;
    let text = argument.to_str().filter(|_| !argument.exists())?;
    let is_cells = |field: &str| {
        let is_file_name =
            field.contains(['/', '\\']) || field.ends_with(".txt") || field.ends_with(".csv");
        field.len() >= LEAST_CELLS && !is_file_name
    };
    (text.contains('\n') || text.split_whitespace().any(is_cells) || text.parse::<Board>().is_ok())
        .then_some(text)
}

impl Reading {
    /// Reads an input that must hold exactly one board.
    pub fn one_board(&self, argument: &Path) -> anyhow::Result<Board> {
        let source = open(Some(argument))?;
        let name = source.name.clone();
        let mut board = None;
        for found in read_boards(source.lines()?, self.size) {
            match found? {
                Finding::Remark(line, text) => note(remark(&name, line, &text)),
                Finding::Entry(entry) => {
                    let place = format!("{name}: line {}", entry.line);
                    if board.replace(entry.board.context(place.clone())?).is_some() {
                        bail!("{place}: a second board starts here, and this command takes one");
                    }
                }
            }
        }
        board.with_context(|| format!("{name} holds no board"))
    }
}
