//! The command line.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use black_ice::cli;
use clap::Parser;

use crate::game::Rules;

/// Plays a bot at Rush Hour as CodinGame would
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  local-referee
  local-referee --replay games.html -- python3 mybot.py
  local-referee --boards boards.txt --shuffle --jobs 4 --json -- ./mybot"
)]
pub struct Cli {
    /// Boards in any notation, or - for stdin [default: the built-in suite]
    #[arg(long, value_name = "FILE")]
    pub boards: Option<PathBuf>,
    /// Play only this game, counted from 1
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// Print one JSON object for each game
    #[arg(long)]
    pub json: bool,
    /// Print each move and the bot's stderr on stderr, turn by turn
    #[arg(long)]
    pub live: bool,
    /// Stop after the first lost game
    #[arg(long)]
    pub fail_fast: bool,
    /// Write a page that animates the games
    #[arg(long, value_name = "FILE.html")]
    pub replay: Option<PathBuf>,
    /// Play this many games at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = cli::jobs)]
    pub jobs: NonZeroUsize,
    #[command(flatten)]
    pub rules: Rules,
    /// The bot's command [default: our own bot]
    #[arg(last = true, value_name = "BOT")]
    pub bot: Vec<OsString>,
    /// The referee starts itself with this to play our bot, so that nothing need be built first.
    #[arg(long, hide = true, exclusive = true)]
    pub be_the_bot: bool,
}
