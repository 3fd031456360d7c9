//! Plays a bot at Rush Hour as CodinGame would.

mod boards;
mod game;
mod grid;
mod process;
mod replay;
mod report;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{ensure, Context};
use black_ice::cli::{self, note, Exit};
use black_ice::rush::Solver;
use clap::Parser;

use game::Rules;
use replay::Replay;
use report::Summary;

/// Plays a bot at Rush Hour as CodinGame would
#[derive(Parser)]
#[command(
    version,
    after_help = "Examples:
  local-referee
  local-referee --replay games.html -- python3 mybot.py
  local-referee --boards boards.txt --shuffle --jobs 4 --json -- ./mybot"
)]
struct Cli {
    /// Boards in any notation, or - for stdin [default: the built-in suite]
    #[arg(long, value_name = "FILE")]
    boards: Option<PathBuf>,
    /// Play only this game, counted from 1
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Write a page that animates the games
    #[arg(long, value_name = "FILE.html")]
    replay: Option<PathBuf>,
    /// Play this many games at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = cli::jobs)]
    jobs: NonZeroUsize,
    #[command(flatten)]
    rules: Rules,
    /// The bot's command [default: our own bot]
    #[arg(last = true, value_name = "BOT")]
    bot: Vec<OsString>,
    /// The referee starts itself with this to play our bot, so that nothing need be built first.
    #[arg(long, hide = true, exclusive = true)]
    be_the_bot: bool,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.be_the_bot {
        return black_ice::rush::run_bot();
    }
    cli::finish(cli.run())
}

impl Cli {
    fn run(&self) -> anyhow::Result<Exit> {
        let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
        let clash = real(&self.replay).is_some_and(|page| real(&self.boards) == Some(page));
        ensure!(!clash, "--replay would overwrite the boards");
        let (source, entries) = boards::read(self.boards.as_deref(), self.game)?;
        let command = match self.bot.is_empty() {
            true => vec![
                std::env::current_exe().context("cannot find our bot")?.into(),
                "--be-the-bot".into(),
            ],
            false => self.bot.clone(),
        };
        process::supervise()?;

        let progress = cli::progress(Some(entries.len()), "games");
        let (mut summary, mut replay, mut exit) =
            (Summary::default(), Replay::default(), Exit::Yes);
        let play = |solver: &mut Solver, (number, entry)| {
            boards::prepare(number, entry, solver).map(|setup| {
                let game = game::play(setup, &command, &self.rules)?;
                let page = self.replay.is_some().then(|| replay::describe(&game, solver));
                anyhow::Ok((game, page))
            })
        };
        cli::map_in_order(entries.into_iter(), self.jobs, play, |result| {
            progress.inc(1);
            let (game, page) = match result {
                Ok(played) => played?,
                Err(fault) => {
                    exit = Exit::BadInput;
                    progress.suspend(|| note(cli::printable(&format!("error: {source}: {fault}"))));
                    return Ok(());
                }
            };
            let loss = report::loss(&game, self);
            if self.json {
                cli::print_under(&progress, &report::json(&game))?;
                loss.iter().for_each(|loss| progress.suspend(|| note(loss)));
            } else {
                let heading = if summary.is_empty() { report::heading() } else { String::new() };
                cli::print_under(
                    &progress,
                    &(heading + &report::row(&game) + loss.as_deref().unwrap_or("")),
                )?;
            }
            exit = exit.max(if loss.is_some() { Exit::No } else { Exit::Yes });
            summary.add(&game);
            page.into_iter().for_each(|page| replay.add(page));
            Ok(())
        })?;
        progress.finish_and_clear();

        if self.json {
            note(summary.text(&self.rules).trim());
        } else {
            cli::print(&summary.text(&self.rules))?;
        }
        if let Some(path) = self.replay.as_ref().filter(|_| !summary.is_empty()) {
            cli::write_file(path, &replay.page(&self.rules))?;
        }
        Ok(exit)
    }
}
