//! `generate`.

use std::ops::ControlFlow;
use std::time::Duration;

use super::args::{Budget, Plain, Threads};
use super::ordered::map_in_order;
use super::output::{closed_for, print_under};
use super::terminal::{note, progress};
use super::watch::explain;
use crate::exit::Exit;
use crate::game::{Game, Notation, Record, Tools};
use crate::search::{break_if, Limits, Outcome};

/// Why no puzzle was made.
pub enum Failure {
    /// None was found within the limits. This says what was tried.
    GaveUp(String),
    /// The flags cannot be met.
    Refused(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

/// The work that gives one puzzle and the seed that it came from.
pub type Draw<'a, G> = Box<dyn FnOnce(Limits) -> Result<(G, u64), Failure> + Send + 'a>;

/// The flags that shape a game's puzzles.
pub trait Shape: clap::Args + Sync {
    /// The game.
    type Game: Notation;
    /// What stands between two puzzles.
    const SEPARATOR: &str;

    /// The endless puzzles of a seed. `budget` is for each one.
    fn draws(
        &self,
        seed: u64,
        budget: Budget,
    ) -> Result<impl Iterator<Item = Draw<'_, Self::Game>> + Send, Failure>;

    /// A puzzle as text. In a record it must hold all its rules, if it can.
    fn write(&self, game: &Self::Game, is_for_record: bool) -> anyhow::Result<String>;

    /// What to say once of puzzles like this one, if they are printed as text.
    fn remark(&self, _game: &Self::Game) -> Option<&'static str> {
        None
    }
}

/// The flags of `generate`.
#[derive(clap::Args)]
pub struct Generate<S: Shape> {
    /// The same seed and flags give the same puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many puzzles
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// The puzzles alone, or records that also have `length`, `moves` and `seed`
    #[arg(long, value_enum, default_value = "text")]
    format: Plain,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    shape: S,
}

impl<S: Shape> Generate<S> {
    /// Runs it.
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut made = 0;
        match self.print_all(&mut made) {
            Ok(()) => Ok(Exit::Yes),
            Err(Failure::Refused(error)) => Err(error),
            Err(Failure::GaveUp(why)) => {
                note(format_args!(
                    "gave up after {made} of {} {}s: {why}",
                    self.count,
                    S::Game::NOUN
                ));
                Ok(Exit::Limit)
            }
        }
    }

    fn print_all(&self, made: &mut u64) -> Result<(), Failure> {
        let draws = self.shape.draws(self.seed, self.budget)?.take(self.count as usize);
        let progress = progress(Some(self.count as usize), &format!("{}s", S::Game::NOUN));
        progress.enable_steady_tick(Duration::from_millis(200));
        let mut end = Ok(());
        let make = |solver: &mut _, draw: Draw<S::Game>| {
            let (game, seed) = draw(self.budget.start())?;
            Ok((self.write(&game, seed, solver)?, self.shape.remark(&game)))
        };
        map_in_order(draws, self.threads.jobs, make, |result| {
            let (text, remark) = match result {
                Ok(written) => written,
                Err(failure) => {
                    end = Err(failure);
                    return Ok(ControlFlow::Break(()));
                }
            };
            let is_text = self.format == Plain::Text;
            if let Some(remark) = remark.filter(|_| is_text && *made == 0) {
                progress.suspend(|| note(format_args!("note: {remark}")));
            }
            let separator = if is_text && *made > 0 { S::SEPARATOR } else { "" };
            print_under(&progress, &format!("{separator}{}\n", text.trim_end_matches('\n')))?;
            *made += 1;
            progress.set_position(*made);
            Ok(break_if(closed_for().is_some()))
        })?;
        end
    }

    fn write(
        &self,
        game: &S::Game,
        seed: u64,
        solver: &mut <S::Game as Game>::Solver,
    ) -> Result<String, Failure> {
        let text = self.shape.write(game, self.format == Plain::Json)?;
        if self.format == Plain::Text {
            return Ok(text);
        }
        let plan = match Tools::new(game).solver(solver).limits(self.budget.start()).solve().outcome
        {
            Outcome::Solved(plan) => plan,
            Outcome::Stopped { limit, lower_bound } => {
                return Err(Failure::GaveUp(explain(limit, lower_bound)))
            }
            Outcome::Unsolvable => unreachable!("a generator makes only what it has solved"),
        };
        let mut record = Record::default();
        record.set(S::Game::NOUN, text);
        record.set("length", plan.len());
        record.set("moves", plan.iter().map(|&played| game.spell(played)).collect::<Vec<_>>());
        record.set("seed", seed);
        Ok(record.to_string())
    }
}
