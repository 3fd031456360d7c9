//! Solves, checks and generates Robots on ice, and gives hints.

mod flags;
mod recipe;

use std::path::PathBuf;
use std::process::ExitCode;

use black_ice::cli::{self, Exit};
use black_ice::ice::{draw_quarters, quarters_sheet, Map};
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
  ice table.txt --target 'blue triangle' --after table.txt
  ice map.txt --all --format moves
  ice map.txt | ice check map.txt"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: cli::With<cli::Solve, Variant>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Common(cli::Command<Variant>),
    /// Makes solvable maps
    Generate(MapFlags),
    /// Draws the 16 printed quarters of Ricochet Robots, with their names
    Quarters {
        /// Write them as a page of HTML to print
        #[arg(long, value_name = "FILE")]
        sheet: Option<PathBuf>,
    },
}

const EXAMPLES: &[(&str, &str)] = &[
    ("solve", "ice solve map.txt"),
    ("solve", "ice generate --count 30 | ice solve --format length --jobs 2"),
    ("check", "ice check map.txt answer.txt"),
    ("check", "echo 'a:R R:UL' | ice check map.txt"),
    ("check", "ice check records.jsonl --format json"),
    ("prompt", "ice generate --count 300 --format json | ice prompt > asks.jsonl"),
    ("prompt", "ice check replies.jsonl --field response --by shortest"),
    ("hint", "ice hint map.txt --reveal piece"),
    ("hint", "echo 'a:R' | ice hint map.txt --played - --format json"),
    ("analyse", "ice analyse map.txt --show"),
    ("analyse", "ice analyse pack.txt --format json --svg marks.svg"),
    ("generate", "ice generate --seed 7 --part 2 --size 18x12 --min-moves 15"),
    ("generate", "ice generate --count 30 --min-moves 5 --max-moves 14 --ramp --unique --minimal"),
    ("generate", "ice generate --size 10x8 --min-moves 4 --max-moves 7 --minimal --needs drown"),
    ("generate", "ice generate --template cave.txt --count 30 --max-moves 14 --unique"),
    ("generate", "ice generate --ricochet --mirrors 4 --min-moves 8"),
    ("quarters", "ice quarters --sheet quarters.html"),
];

fn main() -> ExitCode {
    let Cli { command, solve } = cli::parse::<Map, _>(EXAMPLES);
    cli::finish(match command.unwrap_or(Command::Common(cli::Command::Solve(solve))) {
        Command::Common(command) => command.run::<Map>(),
        Command::Generate(flags) => flags.run(),
        Command::Quarters { sheet: None } => cli::print(&draw_quarters()).map(|()| Exit::Yes),
        Command::Quarters { sheet: Some(path) } => cli::check_output(&path)
            .and_then(|()| cli::write_file(&path, &quarters_sheet()))
            .map(|()| Exit::Yes),
    })
}
