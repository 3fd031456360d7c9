//! Solves, checks and generates Rush Hour boards.

mod census;
mod flags;
mod recipe;
mod report;

use std::process::ExitCode;

use black_ice::cli;
use clap::Parser;

use flags::Reading;
use recipe::BoardFlags;

/// Solves, checks and generates Rush Hour boards
#[derive(Parser)]
#[command(
    name = "rush-hour",
    version,
    after_help = "Examples:
  rush-hour solve ooooooooooooAAoBoooooBoooooooooooooo
  rush-hour generate --count 5 --min-steps 40 | rush-hour solve --format length"
)]
enum Command {
    /// Finds a shortest answer to each board, of up to 16x16 and in any notation
    #[command(after_help = "Examples:
  rush-hour solve --show ooooooooooooAAoBoooooBoooooooooooooo
  rush-hour solve --metric slides --format json --jobs 4 boards.txt
  rush-hour solve --size 9x9 --format csv --svg card.svg board.csv")]
    Solve(cli::Solve<Reading>),
    /// Judges answers: whether each is legal, wins, and is shortest
    #[command(after_help = "Examples:
  rush-hour check board.csv output.csv --metric slides
  rush-hour generate --count 9 --format json | rush-hour check --format json
  echo 'B DOWN, A RIGHT 4' | rush-hour check ooooooooooooAAoBoooooBoooooooooooooo")]
    Check(cli::Check<Reading>),
    /// Writes a record for each board, with a `prompt` that asks a language model to solve it
    #[command(after_help = "Examples:
  rush-hour generate --count 300 --format json | rush-hour prompt > asks.jsonl
  rush-hour check replies.jsonl --field response --by shortest")]
    Prompt(cli::Prompt<Reading>),
    /// Gives a hint: how many moves are left, which vehicle to move, or the move
    #[command(after_help = "Examples:
  rush-hour hint board.txt --metric slides --reveal piece
  echo 'B DOWN' | rush-hour hint ooooooooooooAAoBoooooBoooooooooooooo --played - --format json")]
    Hint(cli::Hinting<Reading>),
    /// Reports on boards: the length, whether the answer is unique, idle vehicles, and how many positions there are
    #[command(
        visible_alias = "analyze",
        after_help = "Examples:
  rush-hour analyse ooooooooooooAAoBoooooBoooooooooooooo --show
  rush-hour analyse pack.txt --metric slides --format json"
    )]
    Analyse(cli::Analyse<Reading>),
    /// Makes distinct, solvable boards, one a line
    #[command(after_help = "Examples:
  rush-hour generate --seed 7 --count 100 --min-steps 40
  rush-hour generate --size 8x8 --min-slides 12 --max-slides 15 --walls 2
  rush-hour generate --count 30 --min-slides 6 --max-slides 30 --ramp --minimal")]
    #[command(mut_arg("no_dead_ends", |flag| flag.hide(true)))]
    Generate(BoardFlags),
    /// Visits every 6x6 position without walls, and counts them by the length of a shortest answer
    #[command(after_help = "Examples:
  rush-hour census --max-vehicles 6
  rush-hour census --rules open --metric slides --format json")]
    Census(census::TakeCensus),
}

fn main() -> ExitCode {
    cli::finish(match Command::parse() {
        Command::Solve(solve) => solve.run(),
        Command::Check(check) => check.run(),
        Command::Prompt(prompt) => prompt.run(),
        Command::Hint(hint) => hint.run(),
        Command::Analyse(analyse) => analyse.run(),
        Command::Generate(generate) => generate.run(),
        Command::Census(census) => census.run(),
    })
}
