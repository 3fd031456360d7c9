//! Solves, checks and generates Robots on ice, and gives hints.

mod check;
mod generate;
mod hint;
mod input;
mod solve;

use std::process::ExitCode;

use black_ice::cli;
use clap::{Parser, Subcommand};

/// Finds a shortest answer to a Robots on ice map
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
  ice map.txt --all --format moves
  ice map.txt | ice check map.txt"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    /// Judges an answer: it wins and is shortest, it wins but is longer, or a move is illegal
    #[command(after_help = "Examples:
  ice check map.txt answer.txt
  echo 'a:R R:UL' | ice check map.txt")]
    Check(check::Check),
    /// Gives a nudge: the moves left, then which robot, then the move
    #[command(after_help = "Examples:
  ice hint map.txt --reveal piece
  echo 'a:R' | ice hint map.txt --played - --format json")]
    Hint(hint::Hint),
    /// Makes a solvable map
    #[command(after_help = "Examples:
  ice generate --seed 7 --part 2 --size 18x12 --min-moves 15
  ice generate --helpers 3 --bare --obstacles 0 --thin-walls 40 --size 18 --edge wall --goal stop")]
    Generate(generate::Generate),
}

fn main() -> ExitCode {
    let Cli { command, solve } = Cli::parse();
    cli::finish(match command {
        None => solve.run(),
        Some(Command::Check(check)) => check.run(),
        Some(Command::Hint(hint)) => hint.run(),
        Some(Command::Generate(generate)) => generate.run(),
    })
}
