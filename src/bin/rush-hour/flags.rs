//! Rush Hour for the subcommands: its flags, and its ways to print.

use std::num::NonZeroUsize;

use black_ice::cli::{self, Art, Frontend, Layout, Solution, Solved};
use black_ice::rush::{cards, write_csv, BoardReader, Challenge, Metric, Solver};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::report;

#[derive(clap::Args)]
pub struct Counting {
    /// Count steps of one cell, or slides of any distance [default: a record's own, or steps]
    #[arg(long)]
    #[arg(value_parser = PossibleValuesParser::new(["steps", "slides"])
        .map(|name| if name == "steps" { Metric::Steps } else { Metric::Slides }))]
    metric: Option<Metric>,
}

impl Counting {
    pub fn metric(&self) -> Metric {
        self.metric.unwrap_or(Metric::Steps)
    }
}

#[derive(clap::Args)]
pub struct Reading {
    #[command(flatten)]
    counting: Counting,
    /// The width and height of boards that do not state theirs [default: a guess]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u8, u8)>,
}

pub fn size(text: &str) -> Result<(u8, u8), String> {
    cli::size(text, 1..=16).map(|(width, height)| (width as u8, height as u8))
}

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

impl Frontend for Reading {
    type Game = Challenge;
    type Format = Format;
    const LENGTH_AND_JSON: [Format; 2] = [Format::Length, Format::Json];
    const ART: Option<Art<Challenge>> = Some(Art::new(svg, 1000));

    fn reader(&self) -> BoardReader {
        BoardReader { metric: self.counting.metric, size: self.size }
    }

    fn solver(threads: NonZeroUsize) -> Solver {
        Solver::with_threads(threads)
    }

    fn layout(format: Option<Format>, _: bool) -> Layout<Challenge> {
        let is_text = format != Some(Format::Csv);
        Layout {
            accept: |_| Ok(()),
            has_room_to_show: is_text,
            separator: "",
            names_lines: is_text,
        }
    }

    fn write<'a>(
        solution: &'a Solution<Challenge>,
        format: Option<Format>,
        show: bool,
    ) -> impl Iterator<Item = String> + 'a {
        std::iter::once(match (format, solution.plan) {
            (Some(Format::Csv), Some(plan)) => write_csv(&solution.game.board, plan),
            (Some(Format::Csv), None) => "no solution\n".into(),
            _ => report::text(solution, show),
        })
    }
}

fn svg(puzzles: &[Solved<Challenge>]) -> String {
    let boards: Vec<_> =
        puzzles.iter().map(|(game, plan)| (game.board.clone(), plan.clone())).collect();
    cards(&boards, puzzles[0].0.metric)
}
