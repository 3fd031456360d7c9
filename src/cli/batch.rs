//! Takes a subcommand through a pack: on several threads, in order, and in constant memory.

use std::io;
use std::num::NonZeroUsize;
use std::time::Duration;

use indicatif::ProgressBar;

use super::frontend::{Frontend, SolverOf};
use super::ordered::map_in_order;
use super::output::{closed_for, print_under};
use super::played::after_own_moves;
use super::terminal::{diagnose, note, printable, progress};
use super::watch::is_interrupted;
use crate::exit::Exit;
use crate::game::Game;
use crate::search::break_if;
use crate::text::pack::Pack;
use crate::text::{Entry, Fault, Notation};

/// How long puzzles are still worked on, for the exit code's sake, once nobody reads the results.
const GRACE: Duration = Duration::from_millis(500);

/// One run over an input.
pub(super) struct Batch {
    /// What the input is called.
    pub name: String,
    /// The puzzles so far, good or bad.
    pub count: u64,
    /// Whether there is work to do even if stdout is closed.
    pub has_other_output: bool,
    progress: ProgressBar,
}

impl Batch {
    pub fn new<G: Notation>(name: String) -> Self {
        Self {
            name,
            count: 0,
            has_other_output: false,
            progress: progress(None, &format!("{}s", G::NOUN)),
        }
    }

    /// Calls `work` on each entry and what is beside it, and then `deliver`, in the input's order.
    pub fn run<F: Frontend, T: Send, R: Send>(
        &mut self,
        found: impl Iterator<Item = io::Result<(Entry<F::Game>, T)>> + Send,
        jobs: NonZeroUsize,
        work: impl Fn(&Entry<F::Game>, T, &mut SolverOf<F>) -> R + Sync,
        mut deliver: impl FnMut(&Self, Entry<F::Game>, R) -> anyhow::Result<Exit> + Send,
    ) -> anyhow::Result<Exit> {
        let mut exit = Exit::Yes;
        let work = |solver: &mut SolverOf<F>, found: io::Result<(Entry<F::Game>, T)>| {
            found.map(|(entry, beside)| match entry.is_alone {
                // A puzzle that is alone gets all the threads.
                true => (work(&entry, beside, &mut F::solver(jobs)), entry),
                false => (work(&entry, beside, solver), entry),
            })
        };
        let result = map_in_order(found, jobs, work, |done| {
            let (result, entry) = done?;
            let is_alone = entry.is_alone;
            exit = exit.max(deliver(self, entry, result)?);
            self.count += 1;
            if !is_alone {
                self.progress.set_position(self.count);
            }
            let is_unheard =
                !self.has_other_output && closed_for().is_some_and(|time| time > GRACE);
            Ok(break_if(is_unheard || is_interrupted()))
        });
        self.progress.finish_and_clear();
        result?;
        anyhow::ensure!(self.count > 0, "{} holds no {}: it is empty", self.name, F::Game::NOUN);
        Ok(if is_interrupted() { exit.max(Exit::Limit) } else { exit })
    }

    /// As `run`, for a pack with nothing beside it. `work` gets only the good puzzles, and may still refuse one.
    pub fn run_pack<F: Frontend, R: Send>(
        &mut self,
        pack: Pack<F::Game>,
        jobs: NonZeroUsize,
        work: impl Fn(&F::Game, &mut SolverOf<F>) -> Result<R, Fault> + Sync,
        mut deliver: impl FnMut(&Self, &Entry<F::Game>, Result<(&F::Game, R), &Fault>) -> anyhow::Result<Exit>
            + Send,
    ) -> anyhow::Result<Exit> {
        let pack = pack.map(|found| found.map(|found| (after_own_moves(found, Game::after), ())));
        let work = |entry: &Entry<F::Game>, (), solver: &mut SolverOf<F>| match &entry.puzzle {
            Ok(game) => work(game, solver).map_err(|fault| fault.on(entry.line)),
            Err(fault) => Err(fault.clone()),
        };
        self.run::<F, _, _>(pack, jobs, work, |batch, entry, result| {
            match (&entry.puzzle, result) {
                (Ok(game), Ok(result)) => deliver(batch, &entry, Ok((game, result))),
                (&Err(ref fault), _) | (_, Err(ref fault)) => {
                    batch.report(&entry, fault);
                    deliver(batch, &entry, Err(fault)).map(|_| Exit::BadInput)
                }
            }
        })
    }

    pub fn print(&self, text: &str) -> anyhow::Result<()> {
        print_under(&self.progress, text)
    }

    pub fn note(&self, text: &str) {
        self.progress.suspend(|| note(text));
    }

    /// Says something of an entry, with its place if there are others.
    pub fn note_on<G>(&self, entry: &Entry<G>, text: &str) {
        let place = if entry.is_alone {
            String::new()
        } else {
            format!("{}: line {}: ", self.name, entry.line)
        };
        self.note(&printable(&(place + text)));
    }

    pub fn report<G>(&self, entry: &Entry<G>, fault: &Fault) {
        self.note(&diagnose(&self.name, &entry.text, fault));
    }
}

/// The fields of a puzzle that has no result.
#[derive(serde::Serialize)]
pub(super) struct ErrorFields<'a> {
    pub line: usize,
    pub error: &'a str,
}
