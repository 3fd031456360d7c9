//! Solves and generates Rush Hour boards.

use std::fmt::Write;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::ensure;
use black_ice::cli::{self, draw, note, plural, printable, Exit, Source};
use black_ice::rush::{read_boards, Board, Entry, Generator, Metric, Move, Solver};
use black_ice::search::{Limits, Outcome};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum};
use serde_json::json;

/// Solves and generates Rush Hour boards
#[derive(Parser)]
#[command(
    name = "rush-hour",
    version,
    after_help = "Examples:
  rush-hour solve ooooooooooooAAoBoooooBoooooooooooooo
  rush-hour generate --count 5 --min-steps 40 | rush-hour solve --format length"
)]
enum Command {
    /// Finds a shortest plan for each board, in line, grid, CodinGame or CSV notation
    #[command(after_help = "Examples:
  rush-hour solve --show ooooooooooooAAoBoooooBoooooooooooooo
  rush-hour solve --metric slides --format json --jobs 4 boards.txt")]
    Solve(Solve),
    /// Makes distinct, solvable boards, one a line
    #[command(after_help = "Examples:
  rush-hour generate --seed 7 --count 100 --min-steps 40
  rush-hour generate --walls 2")]
    Generate(Generate),
}

#[derive(Args)]
struct Solve {
    /// A file of boards, or one board in line notation [default: stdin]
    #[arg(value_name = "FILE|BOARD")]
    input: Option<PathBuf>,
    /// Count steps of one cell, or slides of any distance
    #[arg(long, default_value = "steps")]
    #[arg(value_parser = PossibleValuesParser::new(["steps", "slides"])
        .map(|name| if name == "steps" { Metric::Steps } else { Metric::Slides }))]
    metric: Metric,
    /// What to print for each board
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Solve this many boards at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = cli::jobs)]
    jobs: NonZeroUsize,
    /// Draw each position (on stderr, unless the format is text)
    #[arg(long)]
    show: bool,
    /// Print the states expanded on stderr
    #[arg(long)]
    stats: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The length, then the moves
    Text,
    /// One line: the length, `none` or `error`
    Length,
    /// One line: an object with `board`, `length` and `moves`
    Json,
}

#[derive(Args)]
struct Generate {
    /// The same seed gives the same boards
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many boards
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// The least length of a shortest plan
    #[arg(long, value_name = "N", default_value_t = 20)]
    min_steps: usize,
    /// Put walls on each board: one, or this many
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    #[arg(value_parser = clap::value_parser!(u8).range(..=8))]
    walls: Option<u8>,
}

fn main() -> ExitCode {
    cli::finish(match Command::parse() {
        Command::Solve(solve) => solve.run(),
        Command::Generate(generate) => generate.run(),
    })
}

/// How long boards are still solved, for the exit code's sake, once nobody reads the answers.
const GRACE: Duration = Duration::from_millis(500);

/// Everything to say about one board.
struct Answer {
    exit: Exit,
    stdout: String,
    stderr: String,
    expanded: u64,
}

impl Solve {
    fn run(self) -> anyhow::Result<Exit> {
        let source = match self.input.as_deref().and_then(as_board) {
            Some(board) => Source::of("the argument", board),
            None => Source::open(self.input.as_deref())?,
        };
        let name = printable(&source.name);
        let progress = cli::progress(None, "boards");
        let mut exit = Exit::Yes;
        let mut boards = 0;
        let mut expanded = 0;
        cli::map_in_order(
            read_boards(source.lines()?),
            self.jobs,
            |solver, entry| entry.map(|entry| self.answer(solver, entry, &name)),
            |answer| {
                let answer = answer?;
                exit = exit.max(answer.exit);
                boards += 1;
                expanded += answer.expanded;
                progress.inc(1);
                if !answer.stderr.is_empty() {
                    progress.suspend(|| note(answer.stderr.trim_end()));
                }
                cli::print_under(&progress, &answer.stdout)?;
                let is_over = cli::closed_for().is_some_and(|time| time > GRACE);
                Ok(if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            },
        )?;
        progress.finish_and_clear();
        ensure!(boards > 0, "{name} holds no board");
        if self.stats {
            note(format_args!("boards {boards}, nodes {expanded}"));
        }
        Ok(exit)
    }

    fn answer(&self, solver: &mut Solver, entry: Entry, source: &str) -> Answer {
        let Entry { line, name, board, .. } = entry;
        let failure = |exit, cause: String| Answer {
            exit,
            stdout: match self.format {
                Format::Text => format!("line {line}: error\n"),
                Format::Length => "error\n".into(),
                Format::Json => {
                    let object = json!({"board": null, "length": null, "moves": null, "line": line, "error": cause});
                    format!("{object}\n")
                }
            },
            stderr: format!("error: {source}: line {line}: {}", printable(&cause)),
            expanded: 0,
        };
        let board = match board {
            Ok(board) => board,
            Err(error) => return failure(Exit::BadInput, error.to_string()),
        };
        let report = solver.solve(&board, self.metric, Limits::default());
        let plan = match report.outcome {
            Outcome::Solved(plan) => Some(plan),
            Outcome::Unsolvable => None,
            Outcome::Stopped { lower_bound, .. } => {
                return failure(
                    Exit::Limit,
                    format!("out of memory; it needs at least {lower_bound} moves"),
                );
            }
        };
        let (plan, length) = (plan.as_deref(), plan.as_ref().map(Vec::len));
        let stdout = match self.format {
            Format::Text => self.text(&name, &board, plan),
            Format::Length => length.map_or("none\n".into(), |length| format!("{length}\n")),
            Format::Json => {
                let moves =
                    plan.map(|plan| plan.iter().map(|m| self.spell(&board, m)).collect::<Vec<_>>());
                format!("{}\n", json!({"board": name, "length": length, "moves": moves}))
            }
        };
        let aside = self.show && self.format != Format::Text;
        Answer {
            exit: if plan.is_some() { Exit::Yes } else { Exit::No },
            stdout,
            stderr: if aside { self.text(&name, &board, plan) } else { String::new() },
            expanded: report.stats.expanded,
        }
    }

    fn spell(&self, board: &Board, played: &Move) -> String {
        let label = &board.vehicles()[played.vehicle].label;
        let direction = played.direction;
        match self.metric {
            Metric::Steps => format!("{label} {direction}"),
            Metric::Slides => format!("{label} {direction} {}", played.distance),
        }
    }

    fn text(&self, name: &str, board: &Board, plan: Option<&[Move]>) -> String {
        let unit = if self.metric == Metric::Steps { "step" } else { "slide" };
        let length = plan.map_or("no solution".into(), |plan| plural(plan.len(), unit));
        let mut text = format!("{name}: {length}\n");
        let mut position = board.clone();
        if self.show {
            text += &draw(board);
        }
        for (number, played) in (1..).zip(plan.unwrap_or_default()) {
            let spelt = self.spell(board, played);
            if self.show {
                position = position.after(*played).expect("a plan holds legal moves");
                let _ = write!(text, "\n{number}. {spelt}\n{}", draw(&position));
            } else {
                let _ = writeln!(text, "{spelt}");
            }
        }
        text
    }
}

/// The argument, if it is meant as a board rather than as a path.
fn as_board(argument: &Path) -> Option<&str> {
    let text = argument.to_str().filter(|_| !argument.exists())?;
    let is_cells = |field: &str| {
        let is_file_name =
            field.contains(['/', '\\']) || field.ends_with(".txt") || field.ends_with(".csv");
        field.len() >= 24 && !is_file_name
    };
    (text.contains('\n') || text.split_whitespace().any(is_cells)).then_some(text)
}

impl Generate {
    fn run(self) -> anyhow::Result<Exit> {
        const RECORD: usize = 93;
        let count = self.count as usize;
        let walls = self.walls.unwrap_or(0) as usize;
        if walls == 0 && self.min_steps > RECORD {
            note(format_args!("gave up: no known board without walls takes over {RECORD} steps"));
            return Ok(Exit::Limit);
        }
        let progress = cli::progress(Some(count), "boards");
        let mut boards = Generator::new(self.seed, self.min_steps, walls);
        for made in (0..count).take_while(|_| cli::closed_for().is_none()) {
            progress.set_position(made as u64);
            let Some(board) = boards.next() else {
                progress.finish_and_clear();
                let least = self.min_steps;
                note(format_args!("gave up after {made} of {count} boards: found no more of {least} steps; try a lower --min-steps"));
                return Ok(Exit::Limit);
            };
            cli::print_under(&progress, &(board.to_line() + "\n"))?;
        }
        Ok(Exit::Yes)
    }
}
