//! Solves, checks and generates Robots on ice, and gives hints.

mod flags;
mod recipe;

use std::process::ExitCode;

use black_ice::cli;
use clap::{Parser, Subcommand};

use flags::Variant;
use recipe::MapFlags;

/// Finds a shortest answer to each Robots on ice map
#[derive(Parser)]
#[command(
    name = "ice",
    version,
    args_conflicts_with_subcommands = true,
    after_help = "Examples:
  ice < map.txt
  ice map.txt --show --svg route.svg
  ice generate --part 3 --min-moves 12 | ice --format json
  ice maze.txt --legend 'S=R,F=G,0=#' --edge wall
  ice game.asp --must-turn --target 3 --after game.asp
  ice map.txt --all --format moves
  ice map.txt | ice check map.txt"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: cli::Solve<Variant>,
}

#[derive(Subcommand)]
enum Command {
    /// Another name for plain `ice`
    #[command(after_help = "Examples:
  ice solve map.txt
  ice generate --count 30 | ice solve --format length --jobs 2")]
    Solve(cli::Solve<Variant>),
    /// Judges answers: whether each is legal, wins, and is shortest
    #[command(after_help = "Examples:
  ice check map.txt answer.txt
  echo 'a:R R:UL' | ice check map.txt
  ice check records.jsonl --format json")]
    Check(cli::Check<Variant>),
    /// Writes a record for each map, with a `prompt` that asks a language model to solve it
    #[command(after_help = "Examples:
  ice generate --count 300 --format json | ice prompt > asks.jsonl
  ice check replies.jsonl --field response --by shortest")]
    Prompt(cli::Prompt<Variant>),
    /// Gives a hint: how many moves are left, which robot to move, or the move
    #[command(after_help = "Examples:
  ice hint map.txt --reveal piece
  echo 'a:R' | ice hint map.txt --played - --format json")]
    Hint(cli::Hinting<Variant>),
    /// Reports on levels: the length, whether the answer is unique, idle pieces and dead ends
    #[command(
        visible_alias = "analyze",
        after_help = "Examples:
  ice analyse map.txt --show
  ice analyse pack.txt --format json --svg marks.svg"
    )]
    Analyse(cli::Analyse<Variant>),
    /// Makes solvable maps
    #[command(after_help = "Examples:
  ice generate --seed 7 --part 2 --size 18x12 --min-moves 15
  ice generate --count 30 --min-moves 5 --max-moves 14 --ramp --unique --minimal --max-repeat 2
  ice generate --size 10x8 --min-moves 4 --max-moves 7 --minimal --needs drown
  ice generate --template cave.txt --count 30 --min-moves 6 --max-moves 14 --unique
  ice generate --ricochet --mirrors 4 --min-moves 8")]
    Generate(MapFlags),
}

fn main() -> ExitCode {
    let Cli { command, solve } = Cli::parse();
    cli::finish(match command {
        None => solve.run(),
        Some(Command::Solve(solve)) => solve.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Prompt(prompt)) => prompt.run(),
        Some(Command::Hint(hint)) => hint.run(),
        Some(Command::Analyse(analyse)) => analyse.run(),
        Some(Command::Generate(generate)) => generate.run(),
    })
}
