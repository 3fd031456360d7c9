//! Plays a bot at Rush Hour as CodinGame would.

mod args;
mod boards;
mod game;
mod grid;
mod process;
mod replay;
mod report;

use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use black_ice::cli::{self, note, Exit};
use black_ice::rush::Solver;
use black_ice::search::break_if;
use clap::Parser;

use args::Cli;
use replay::Replay;
use report::Summary;

fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.be_the_bot {
        return black_ice::rush::run_bot();
    }
    cli::finish(cli.run())
}

impl Cli {
    fn run(&self) -> anyhow::Result<Exit> {
        let bot_files = self.bot.iter().map(Path::new).filter(|path| path.is_file());
        let inputs = Vec::from_iter(self.boards.as_deref().into_iter().chain(bot_files));
        cli::protect(&inputs, self.replay.as_deref())?;
        let (source, entries) = boards::read(self.boards.as_deref(), self.game)?;
        let mut command = self.bot.clone();
        if command.is_empty() {
            let ours = std::env::current_exe().context("cannot find our bot")?;
            command = vec![ours.into(), "--be-the-bot".into()];
        }
        process::supervise()?;

        let progress = cli::progress(Some(entries.len()), "games");
        let mut summary = Summary::default();
        let mut replay = Replay::default();
        let mut exit = Exit::Yes;
        let play = |solver: &mut Solver, (number, entry)| {
            boards::prepare(number, entry, solver).map(|setup| {
                let on_turn = |count, turn: &_| {
                    if self.live {
                        progress.suspend(|| note(report::live(number, count, turn)));
                    }
                };
                let game = game::play(setup, &command, &self.rules, on_turn)?;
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
                    summary.unplayed += 1;
                    replay.faults.push(fault.clone());
                    progress.suspend(|| note(cli::printable(&format!("error: {source}: {fault}"))));
                    return Ok(ControlFlow::Continue(()));
                }
            };
            let loss = report::loss(&game, self).filter(|_| summary.is_news(&game));
            let is_lost = game.reason.is_some();
            if self.json {
                cli::print_under(&progress, &report::json(&game))?;
                loss.iter().for_each(|loss| progress.suspend(|| note(loss)));
            } else {
                let heading = if summary.is_empty() { report::heading() } else { String::new() };
                let text = heading + &report::row(&game) + &loss.unwrap_or_default();
                cli::print_under(&progress, &text)?;
            }
            exit = exit.max(if is_lost { Exit::No } else { Exit::Yes });
            summary.add(&game);
            page.into_iter().for_each(|page| replay.add(page));
            Ok(break_if(is_lost && self.fail_fast))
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
