//! `rush-hour solve`.

use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use black_ice::cli::{self, note, plural, printable, remark, Budget, Exit};
use black_ice::rush::{cards, read_boards, Board, Entry, Finding, Move, Solver};
use black_ice::search::Outcome;

use crate::args::{open, Counting, Reading};
use crate::report::{Format, Solution};

/// How long boards are still solved, for the exit code's sake, once nobody reads the answers.
const GRACE: Duration = Duration::from_millis(500);
const MOST_CARDS: usize = 1000;

#[derive(clap::Args)]
pub struct Solve {
    /// A file of boards, or one board in line notation [default: stdin]
    #[arg(value_name = "FILE|BOARD")]
    input: Option<PathBuf>,
    #[command(flatten)]
    counting: Counting,
    /// What to print for each board
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    budget: Budget,
    /// Solve this many boards at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = cli::jobs)]
    jobs: NonZeroUsize,
    /// Draw each position (on stderr, unless the format is text)
    #[arg(long)]
    show: bool,
    /// Draw a printable card for each board, with its answer behind a fold
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Print the states expanded on stderr
    #[arg(long)]
    stats: bool,
}

/// Everything to say about one finding.
#[derive(Default)]
struct Reply {
    /// `None` if it was no board, only a remark.
    exit: Option<Exit>,
    stdout: String,
    stderr: String,
    expanded: u64,
    card: Option<(Board, Option<Vec<Move>>)>,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Exit> {
        cli::protect(self.input.as_deref(), self.svg.as_deref())?;
        let source = open(self.input.as_deref())?;
        let name = source.name.clone();
        let progress = cli::progress(None, "boards");
        let mut exit = Exit::Yes;
        let mut boards = 0;
        let mut expanded = 0;
        let mut puzzles = Vec::new();
        let work = |solver: &mut Solver, found: std::io::Result<Finding>| {
            found.map(|found| match found {
                Finding::Entry(entry) => self.reply(solver, &entry, &name),
                Finding::Remark(line, text) => {
                    Reply { stderr: remark(&name, line, &text), ..Reply::default() }
                }
            })
        };
        let result = cli::map_in_order(
            read_boards(source.lines()?, self.reading.size),
            self.jobs,
            work,
            |reply| {
                let reply = reply?;
                exit = exit.max(reply.exit.unwrap_or(exit));
                boards += reply.exit.is_some() as u64;
                expanded += reply.expanded;
                progress.set_position(boards);
                if !reply.stderr.is_empty() {
                    progress.suspend(|| note(reply.stderr.trim_end()));
                }
                cli::print_under(&progress, &reply.stdout)?;
                ensure!(
                    reply.card.is_none() || puzzles.len() < MOST_CARDS,
                    "--svg is over its limit of {MOST_CARDS} cards"
                );
                puzzles.extend(reply.card);
                let is_unheard =
                    self.svg.is_none() && cli::closed_for().is_some_and(|time| time > GRACE);
                Ok(if is_unheard || cli::is_interrupted() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        );
        progress.finish_and_clear();
        if let Some(path) = self.svg.as_ref().filter(|_| !puzzles.is_empty()) {
            cli::write_file(path, &cards(&puzzles, self.counting.metric))?;
        }
        result?;
        ensure!(boards > 0, "{name} holds no board");
        if self.stats {
            note(format_args!("boards {boards}, nodes {expanded}"));
        }
        Ok(if cli::is_interrupted() { exit.max(Exit::Limit) } else { exit })
    }

    fn reply(&self, solver: &mut Solver, entry: &Entry, source: &str) -> Reply {
        let metric = self.counting.metric;
        let failure = |exit, cause: &str, lower_bound| Reply {
            exit: Some(exit),
            stdout: self.format.failure(entry, cause, lower_bound),
            stderr: printable(&format!("error: {source}: line {}: {cause}", entry.line)),
            ..Reply::default()
        };
        let board = match &entry.board {
            Ok(board) => board,
            Err(error) => return failure(Exit::BadInput, &error.to_string(), None),
        };
        let limits = self.budget.start();
        // A classic board takes a few milliseconds, and needs neither progress nor Ctrl-C.
        let report = match board.is_classic() {
            true => solver.solve(board, metric, limits),
            false => cli::watched(|watch| solver.solve_watched(board, metric, limits, watch)),
        };
        let plan = match report.outcome {
            Outcome::Solved(plan) => Some(plan),
            Outcome::Unsolvable => None,
            Outcome::Stopped { limit, lower_bound } => {
                let mut reply =
                    failure(Exit::Limit, &cli::explain(limit, lower_bound), Some(lower_bound));
                if let Some(plan) = solver.unproved_plan() {
                    let moves =
                        Solution { entry, board, plan: Some(plan), metric }.moves().join(", ");
                    let length = plural(plan.len(), metric.unit());
                    reply.stderr += &format!(
                        "\nthis plan of {length} wins, but is not proved shortest: {moves}"
                    );
                }
                return reply;
            }
        };
        let solution = Solution { entry, board, plan: plan.as_deref(), metric };
        let stderr = match self.format {
            Format::Text if self.show || plan.is_none() || !std::io::stderr().is_terminal() => None,
            Format::Text => solution.labelled().map(|line| {
                remark(
                    source,
                    entry.line,
                    &format!("in the labels of the moves, the board is {line}"),
                )
            }),
            _ => self.show.then(|| solution.write(Format::Text, true)),
        };
        Reply {
            exit: Some(if plan.is_some() { Exit::Yes } else { Exit::No }),
            stdout: solution.write(self.format, self.show),
            stderr: stderr.unwrap_or_default(),
            expanded: report.stats.expanded,
            card: self.svg.as_ref().map(|_| (board.clone(), plan)),
        }
    }
}
