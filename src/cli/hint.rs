//! The subcommand `hint`, which says what to play next.

use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::args::{Budget, Plain};
use super::batch::{Batch, Style};
use super::input::Source;
use super::played::{after_played, check_stdin, each_after_own_moves};
use super::printer::proof_fields;
use super::watch::{ask, explain};
use crate::exit::Exit;
use crate::game::best_moves;
use crate::search::{Limit, Meter, Outcome};
use crate::text::pack::Pack;
use crate::text::{plural, printable, Entry, Notation, Record};

const OWN_FIELDS: [&str; 4] = ["length", "best", "proved", "lower_bound"];

/// The flags of `hint`.
#[derive(clap::Args)]
pub struct Hinting {
    /// A file of one puzzle or many, or the puzzle's text itself. A record's `played` holds its moves so far
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// The moves so far, in any format of an answer; `-` for stdin
    #[arg(long, value_name = "FILE")]
    played: Option<PathBuf>,
    /// How much the text gives away [default: length]
    #[arg(long, value_enum)]
    reveal: Option<Reveal>,
    /// One line, or an object with `length`, and in `best` every move that starts a shortest answer
    #[arg(long, value_enum, default_value = "text")]
    format: Plain,
    /// At a limit or on Ctrl-C, print the hint of the best answer so far. The exit code is still 3
    #[arg(long)]
    anytime: bool,
    #[command(flatten)]
    budget: Budget,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Reveal {
    /// How many moves are left
    Length,
    /// That, and which piece moves next
    Piece,
    /// That, and the move
    Move,
}

/// The way on from a position, as far as it is known.
struct Advice<M> {
    /// The moves left by the best answer, if there is one.
    length: Option<usize>,
    /// The first move of that, or every move that is as good.
    best: Vec<M>,
    /// The limit that came before the proof, and the lower bound by then.
    stop: Option<(Limit, u32)>,
}

impl Hinting {
    pub(super) fn run<G: Notation>(&self, reader: &G::Reader) -> anyhow::Result<Exit> {
        ensure!(
            self.reveal.is_none() || self.format == Plain::Text,
            "--reveal is for the text; the JSON always lists every best move"
        );
        check_stdin(&self.input, self.played.as_deref())?;
        let style = Style::new(self.format == Plain::Json, |_| &OWN_FIELDS);
        let (mut batch, mut pack) =
            Batch::open::<G>(Source::of_argument::<G>(&self.input)?, reader, style);
        let head = self.head(&batch.name, &mut pack)?;
        let entries = each_after_own_moves(head.into_iter().map(Ok).chain(pack), G::resume);
        let work = |_: &_, game: &G, (), solver: &mut _| {
            let advise =
                |game: &G, solver: &mut _, meter: &mut Meter| self.advise(game, solver, meter);
            Ok(ask(game, solver, self.budget.start(), |tools| tools.run(advise)))
        };
        batch.run(entries, self.budget, work, |batch, entry, result| match result {
            Some((game, advice)) => self.deliver(batch, entry, game, advice),
            None => Ok(Exit::BadInput),
        })
    }

    /// The first puzzles. One that is alone is marked so, and has the moves of `--played` made.
    fn head<G: Notation>(&self, name: &str, pack: &mut Pack<G>) -> anyhow::Result<Vec<Entry<G>>> {
        let Some(mut first) = pack.next().transpose()? else { return Ok(Vec::new()) };
        // A program that sends records down a pipe waits for each hint before it sends the next.
        if first.record.is_some() && self.played.is_none() {
            return Ok(vec![first]);
        }
        match (pack.next().transpose()?, &self.played, &mut first.puzzle) {
            (Some(second), None, _) => return Ok(vec![first, second]),
            (Some(Entry { line, .. }), Some(_), _) => bail!(
                "{name}: line {line}: a second {} starts here, and --played is for one; give each record a `played`",
                G::NOUN
            ),
            (None, Some(path), Ok(game)) => {
                let has_own = first.record.as_ref().is_some_and(|record| record.get("played").is_some());
                ensure!(!has_own, "the record has a `played`, so --played cannot be given too");
                *game = after_played(game, path)?;
            }
            (None, ..) => {}
        }
        Ok(vec![Entry { is_alone: true, ..first }])
    }

    fn advise<G: Notation>(
        &self,
        game: &G,
        solver: &mut G::Solver,
        meter: &mut Meter,
    ) -> Advice<G::Move> {
        let report = game.search(solver, meter);
        let (plan, mut stop) = match report.outcome {
            Outcome::Solved(plan) => (Some(plan), None),
            Outcome::Unsolvable => (None, None),
            Outcome::Stopped { limit, lower_bound } => (report.best, Some((limit, lower_bound))),
        };
        let mut best = Vec::from_iter(plan.iter().flatten().copied().take(1));
        // Every best move takes many searches, and the text needs only one.
        if let (Some(plan), None, Plain::Json) = (&plan, stop, self.format) {
            match best_moves(game, plan, solver, meter) {
                Ok(all) => best = all,
                Err(limit) => stop = Some((limit, game.length(plan) as u32)),
            }
        }
        Advice { length: plan.map(|plan| game.length(&plan)), best, stop }
    }

    fn deliver<G: Notation>(
        &self,
        batch: &mut Batch,
        entry: &Entry<G>,
        game: &G,
        advice: Advice<G::Move>,
    ) -> anyhow::Result<Exit> {
        let fields = |length, best| {
            Record::default().with("length", length).with("best", game.spell_all(best))
        };
        let text = self.text(game, &advice);
        let Advice { length, best, stop } = advice;
        let mut exit = if length.is_some() { Exit::Yes } else { Exit::No };
        if let Some((limit, lower_bound)) = stop {
            exit = Exit::Limit;
            let cause = explain(limit, lower_bound);
            batch.note_on(entry, &cause);
            if !self.anytime && length.is_some() {
                batch.note_on(entry, &text);
            }
            if !self.anytime || length.is_none() && self.format == Plain::Text {
                return batch.keep_place(entry, exit, &cause, fields(None, &[])).map(|()| exit);
            }
        }
        let mut fields = fields(length, &best);
        if self.anytime {
            fields.extend(proof_fields(length, stop.map(|(_, lower_bound)| lower_bound)));
        }
        batch.reply(entry, &(printable(&text) + "\n"), fields).map(|()| exit)
    }

    fn text<G: Notation>(&self, game: &G, advice: &Advice<G::Move>) -> String {
        let Some(length) = advice.length else { return "no solution from here".into() };
        let mut left = plural(length, game.unit()) + " left";
        left.extend(game.goal_name().map(|aim| format!(" to {aim}")));
        if advice.stop.is_some() {
            left = format!("at most {left}, which is not proved shortest");
        }
        match (advice.best.first(), self.reveal.unwrap_or(Reveal::Length)) {
            (None, _) => left + ": the game is won",
            (Some(_), Reveal::Length) => left,
            (Some(&best), Reveal::Piece) => format!("{left}; move {}", game.mover(best)),
            (Some(&best), Reveal::Move) => format!("{left}; play {}", game.spell(best)),
        }
    }
}
