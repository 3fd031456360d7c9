//! The subcommand `generate`, which makes puzzles from a seed.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::time::Duration;

use anyhow::ensure;

use super::args::{Budget, Plain};
use super::ordered::map_in_order;
use super::output::{closed_for, print_under};
use super::printer::answer_fields;
use super::terminal::{note, progress};
use crate::exit::Exit;
use crate::game::design::{design, Drafter, Flaw, Seen, Wishes};
use crate::game::Tools;
use crate::search::{break_if, Limits, Outcome};
use crate::text::{Notation, Record};

/// A new puzzle, as it is to be printed.
pub struct Written<G> {
    /// The puzzle, with its moves counted as its record should count them.
    pub game: G,
    /// Its text.
    pub text: String,
    /// What to say of it, unless that has been said of an earlier one.
    pub notes: Vec<String>,
}

impl<G> Hash for Written<G> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.text.hash(hasher);
    }
}

/// How a game writes its new puzzles.
type Write<'a, G> = &'a (dyn Fn(G) -> anyhow::Result<Written<G>> + Sync);

/// The flags of `generate` that every game has.
#[derive(clap::Args)]
pub struct Generate {
    /// The same seed and flags give the same puzzles, within one release
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many puzzles
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// Spread the lengths evenly from the least to the most, in rising order
    #[arg(long)]
    ramp: bool,
    /// Only puzzles with one shortest answer
    #[arg(long)]
    unique: bool,
    /// Only puzzles in which every piece matters to the length
    #[arg(long)]
    pub minimal: bool,
    /// Only puzzles that can still be won after any moves
    #[arg(long)]
    pub no_dead_ends: bool,
    /// The puzzles alone, or records that also have `length`, `moves` and `seed`
    #[arg(long, value_enum, default_value = "text")]
    pub format: Plain,
    #[command(flatten)]
    budget: Budget,
}

impl Generate {
    /// Prints a pack of the drafter's puzzles. If a wish cannot be met, the pack ends there.
    pub fn run<D: Drafter<Game: Notation>>(
        &self,
        drafter: &D,
        write: Write<D::Game>,
    ) -> anyhow::Result<Exit> {
        let has_greatest = *drafter.wishes().lengths.end() < usize::MAX;
        ensure!(has_greatest || !self.ramp, "--ramp needs the greatest length too");
        let mut made = 0;
        let Err(error) = self.print_pack(drafter, write, &mut made) else { return Ok(Exit::Yes) };
        let mut why = error.downcast::<Flaw>()?.to_string();
        if self.ramp {
            why = format!("for a length of {}, {why}", self.wishes(drafter, made).lengths.start());
        }
        note(format_args!("gave up after {made} of {} {}s: {why}", self.count, D::Game::NOUN));
        Ok(Exit::Limit)
    }

    fn print_pack<D: Drafter<Game: Notation>>(
        &self,
        drafter: &D,
        write: Write<D::Game>,
        made: &mut u64,
    ) -> anyhow::Result<()> {
        let progress = progress(Some(self.count as usize), &format!("{}s", D::Game::NOUN));
        progress.enable_steady_tick(Duration::from_millis(200));
        // Each puzzle has a seed of its own, so any number of threads makes the same pack.
        let draw = |index: u64, attempt: u64, limits: Limits| {
            let seed = [self.seed, index, attempt];
            let mut written = write(design(drafter, &self.wishes(drafter, index), seed, limits)?)?;
            if self.format == Plain::Json {
                written.text = self.record(&written)?.to_string();
            }
            anyhow::Ok(written)
        };
        let has_gaps = self.format == Plain::Text && D::Game::SPANS_LINES;
        let mut seen = Seen::default();
        let mut said = HashSet::new();
        let first_draw = |(): &mut (), index| draw(index, 0, self.budget.start());
        map_in_order(0..self.count.into(), self.budget.threads_for_pack(), first_draw, |first| {
            let limits = self.budget.start();
            let written = seen.first_new(first?, |attempt| draw(*made, attempt, limits))?;
            for text in written.notes {
                if said.insert(text.clone()) {
                    progress.suspend(|| note(format_args!("note: {text}")));
                }
            }
            let gap = if has_gaps && *made > 0 { "\n" } else { "" };
            print_under(&progress, &format!("{gap}{}\n", written.text.trim_end_matches('\n')))?;
            *made += 1;
            progress.set_position(*made);
            Ok(break_if(closed_for().is_some()))
        })
    }

    /// What the puzzle at `index` should be like.
    fn wishes(&self, drafter: &impl Drafter, index: u64) -> Wishes {
        let Self { unique, minimal, no_dead_ends, .. } = *self;
        let mut wishes = Wishes { unique, minimal, no_dead_ends, ..drafter.wishes() };
        if self.ramp {
            let (least, most) = ((*wishes.lengths.start()).max(1), *wishes.lengths.end());
            let part = index as f64 / f64::from(self.count.max(2) - 1);
            let length = least.saturating_add((part * (most - least) as f64).round() as usize);
            wishes.lengths = length..=length;
        }
        wishes
    }

    fn record<G: Notation>(&self, Written { game, text, .. }: &Written<G>) -> Result<Record, Flaw> {
        let report = Tools::new(game).limits(self.budget.start()).solve();
        let Outcome::Solved(plan) = report.outcome else { return Err(Flaw::Unchecked) };
        let mut record = Record::default().with(G::NOUN, text);
        record.extend(answer_fields(Some(game.spell_all(&plan))));
        record.set("seed", self.seed);
        game.stamp(&mut record);
        Ok(record)
    }
}
