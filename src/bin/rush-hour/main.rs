//! Solves, checks and generates Rush Hour boards.

mod census;
mod flags;
mod recipe;

use std::process::ExitCode;

use black_ice::cli;
use black_ice::rush::Challenge;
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
    #[command(flatten)]
    Common(cli::Command<Reading>),
    /// Makes distinct, solvable boards, one a line
    #[command(mut_arg("no_dead_ends", |flag| flag.hide(true)))]
    Generate(BoardFlags),
    /// Visits every 6x6 position without walls, and counts them by the length of a shortest answer
    Census(census::TakeCensus),
}

const EXAMPLES: &[(&str, &str)] = &[
    ("solve", "rush-hour solve --show ooooooooooooAAoBoooooBoooooooooooooo"),
    ("solve", "rush-hour solve --metric slides --format json --jobs 4 boards.txt"),
    ("solve", "rush-hour solve --size 9x9 --format csv --svg card.svg board.csv"),
    ("check", "rush-hour check board.csv output.csv --metric slides"),
    ("check", "rush-hour generate --count 9 --format json | rush-hour check --format json"),
    ("check", "echo 'B DOWN, A RIGHT 4' | rush-hour check ooooooooooooAAoBoooooBoooooooooooooo"),
    ("prompt", "rush-hour generate --count 300 --format json | rush-hour prompt > asks.jsonl"),
    ("prompt", "rush-hour check replies.jsonl --field response --by shortest"),
    ("hint", "rush-hour hint board.txt --metric slides --reveal piece"),
    ("hint", "echo 'B DOWN' | rush-hour hint board.txt --played - --format json"),
    ("analyse", "rush-hour analyse ooooooooooooAAoBoooooBoooooooooooooo --show"),
    ("analyse", "rush-hour analyse pack.txt --metric slides --format json"),
    ("generate", "rush-hour generate --seed 7 --count 100 --min-steps 40"),
    ("generate", "rush-hour generate --size 8x8 --min-slides 12 --max-slides 15 --walls 2"),
    ("generate", "rush-hour generate --count 30 --min-slides 6 --max-slides 30 --ramp --minimal"),
    ("census", "rush-hour census --max-vehicles 6"),
    ("census", "rush-hour census --rules open --metric slides --format json"),
];

fn main() -> ExitCode {
    cli::finish(match cli::parse::<Challenge, _>(EXAMPLES) {
        Command::Common(command) => command.run::<Challenge>(),
        Command::Generate(flags) => flags.run(),
        Command::Census(census) => census.run(),
    })
}
