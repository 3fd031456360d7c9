//! The subcommand `hint`, which says what to play next.

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueEnum;

use super::args::{Budget, Threads};
use super::batch::{Batch, ErrorFields};
use super::frontend::{open_pack, Frontend, MoveOf, SolverOf};
use super::input::is_stdin;
use super::played::{after_own_moves, after_played};
use super::printer::ProofFields;
use super::terminal::printable;
use super::watch::{explain, watched};
use crate::exit::Exit;
use crate::game::{Game, Hint, Tools};
use crate::search::{Outcome, Report};
use crate::text::pack::Pack;
use crate::text::{plural, Entry, Fault, Notation, Record};

const OWN_FIELDS: [&str; 4] = ["length", "best", "proved", "lower_bound"];

/// The flags of `hint`.
#[derive(clap::Args)]
pub struct Hinting<F: Frontend> {
    /// A file of one puzzle or many, or the puzzle's text itself. A record's `played` holds its moves so far
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// The moves so far, in any format of an answer; `-` for stdin
    #[arg(long, value_name = "FILE")]
    played: Option<PathBuf>,
    /// How much the text gives away [default: length]
    #[arg(long, value_enum)]
    reveal: Option<Reveal>,
    /// How to write the hint
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// At a limit or on Ctrl-C, print the hint of the best answer so far. The exit code is still 3
    #[arg(long)]
    anytime: bool,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    flags: F,
}

#[derive(Clone, Copy, ValueEnum)]
enum Reveal {
    /// How many moves are left
    Length,
    /// That, and which piece moves next
    Piece,
    /// That, and the move
    Move,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// One line, with as much as --reveal asks for
    Text,
    /// An object with `length`, and every move that starts a shortest answer in `best`
    Json,
}

/// A hint, for people and for programs.
struct Advice {
    exit: Exit,
    /// `None` if a limit came before any answer.
    text: Option<String>,
    fields: Record,
    /// The limit that came before the proof.
    cause: Option<String>,
}

impl<F: Frontend> Hinting<F> {
    /// Runs it.
    pub fn run(self) -> anyhow::Result<Exit> {
        ensure!(
            self.reveal.is_none() || self.format == Format::Text,
            "--reveal is for the text; the JSON always lists every best move"
        );
        ensure!(
            !is_stdin(&self.input) || !self.played.as_deref().is_some_and(is_stdin),
            "the puzzle and --played cannot both be stdin"
        );
        let reader = self.flags.reader();
        let (name, pack) = open_pack::<F>(&reader, &self.input)?;
        let pack = self.with_played_file(&name, pack)?;
        let pack = pack.map(|found| found.map(|found| (after_own_moves(found, Game::resume), ())));
        let work = |entry: &Entry<F::Game>, (), solver: &mut SolverOf<F>| {
            entry.puzzle.as_ref().map(|game| self.advise(game, solver)).map_err(Fault::clone)
        };
        let deliver = |batch: &Batch, entry, advice| self.deliver(batch, &entry, advice);
        Batch::new::<F::Game>(name).run::<F, _, _>(pack, self.threads.jobs, work, deliver)
    }

    /// The pack, where a puzzle that is alone is marked so, and has the moves of `--played` made.
    fn with_played_file<'a>(
        &self,
        name: &str,
        mut pack: Pack<'a, F::Game>,
    ) -> anyhow::Result<impl Iterator<Item = io::Result<Entry<F::Game>>> + Send + 'a> {
        let mut first = pack.next().transpose()?;
        // A program that sends records down a pipe waits for each hint before it sends the next.
        let is_waiting =
            first.as_ref().is_some_and(|entry| entry.record.is_some()) && self.played.is_none();
        let second = if is_waiting { None } else { pack.next().transpose()? };
        match (&mut first, &second, &self.played) {
            (_, Some(Entry { line, .. }), Some(_)) => anyhow::bail!(
                "{name}: line {line}: a second {} starts here, and --played is for one; give each record a `played`",
                F::Game::NOUN
            ),
            (Some(Entry { puzzle: Ok(game), record, .. }), None, Some(path)) => {
                let has_own = record.as_ref().is_some_and(|record| record.get("played").is_some());
                ensure!(!has_own, "the record has a `played`, so --played cannot be given too");
                *game = after_played(game, path)?;
            }
            _ => {}
        }
        if let Some(first) = &mut first {
            first.is_alone = !is_waiting && second.is_none();
        }
        Ok(first.into_iter().chain(second).map(Ok).chain(pack))
    }

    fn advise(&self, game: &F::Game, solver: &mut SolverOf<F>) -> Advice {
        let (hint, report) = watched(|watch| {
            let tools = Tools::new(game).solver(solver).limits(self.budget.start()).watch(watch);
            // Every best move takes many searches, and the text needs only one.
            match self.format {
                Format::Json => tools.hint_and_report(),
                Format::Text => {
                    let report = tools.solve();
                    let mut hint = Hint::from(report.outcome.clone());
                    if let (Hint::Winnable { length, .. }, Outcome::Solved(plan)) =
                        (&mut hint, &report.outcome)
                    {
                        *length = game.length(plan);
                    }
                    (hint, report)
                }
            }
        });
        let (exit, text, fields) = match hint {
            Hint::Winnable { length, best } => {
                let left = plural(length, game.unit()) + " left";
                let text = match best.first() {
                    Some(&best) if !game.is_won() => self.text(game, left, best),
                    _ => left + ": the game is won",
                };
                (Exit::Yes, text, self.fields(game, Some(length), &best, None))
            }
            Hint::Unsolvable => {
                (Exit::No, "no solution from here".into(), self.fields(game, None, &[], None))
            }
            Hint::Stopped { limit, lower_bound } => {
                let cause = Some(explain(limit, lower_bound));
                return Advice { cause, ..self.unproved(game, report, lower_bound) };
            }
        };
        Advice { exit, text: Some(text), fields, cause: None }
    }

    /// The hint of the best answer at a limit, if there is one.
    fn unproved(&self, game: &F::Game, report: Report<MoveOf<F>>, lower_bound: u32) -> Advice {
        let plan = match report.outcome {
            Outcome::Solved(plan) => Some(plan),
            _ => report.best,
        };
        let text = plan.as_ref().map(|plan| {
            let left = plural(game.length(plan), game.unit());
            self.text(game, format!("at most {left} left, which is not proved shortest"), plan[0])
        });
        let plan = plan.filter(|_| self.anytime);
        let best = plan.as_ref().map_or(&[][..], |plan| &plan[..1]);
        let length = plan.as_ref().map(|plan| game.length(plan));
        let fields = self.fields(game, length, best, Some(lower_bound));
        Advice { exit: Exit::Limit, text, fields, cause: None }
    }

    /// Prints a line for the puzzle. One that is alone gets none if there is no hint for stdout.
    fn deliver(
        &self,
        batch: &Batch,
        entry: &Entry<F::Game>,
        advice: Result<Advice, Fault>,
    ) -> anyhow::Result<Exit> {
        let Advice { exit, mut text, mut fields, cause } = advice.unwrap_or_else(|fault| {
            batch.report(entry, &fault);
            let fields = Record::of(ErrorFields { line: entry.line, error: &fault.message });
            Advice { exit: Exit::BadInput, text: None, fields, cause: None }
        });
        if let Some(cause) = &cause {
            batch.note_on(entry, cause);
            if !self.anytime {
                text.take().iter().for_each(|text| batch.note_on(entry, text));
                fields.add(ErrorFields { line: entry.line, error: cause });
            }
        }
        let is_hint = fields.get("error").is_none();
        let line = match self.format {
            Format::Json if is_hint || !entry.is_alone => {
                let mut record = Record::default();
                if entry.record.is_some() {
                    record = entry.start_record(entry.puzzle.is_ok(), &OWN_FIELDS);
                }
                record.extend(fields);
                Some(record.to_string())
            }
            Format::Text if !entry.is_alone => {
                text.or(Some(if cause.is_some() { "limit" } else { "error" }.into()))
            }
            Format::Text => text,
            Format::Json => None,
        };
        line.map_or(Ok(()), |line| batch.print(&(line + "\n"))).map(|()| exit)
    }

    fn text(&self, game: &F::Game, left: String, best: MoveOf<F>) -> String {
        printable(&match self.reveal.unwrap_or(Reveal::Length) {
            Reveal::Length => left,
            Reveal::Piece => format!("{left}; move {}", game.mover(best)),
            Reveal::Move => format!("{left}; play {}", game.spell(best)),
        })
    }

    /// A hint that is not proved has a `lower_bound`.
    fn fields(
        &self,
        game: &F::Game,
        length: Option<usize>,
        best: &[MoveOf<F>],
        lower_bound: Option<u32>,
    ) -> Record {
        #[derive(serde::Serialize)]
        struct Fields {
            length: Option<usize>,
            best: Vec<String>,
        }
        let mut record = Record::of(Fields { length, best: game.spell_all(best) });
        if self.anytime {
            record.add(ProofFields::new(length, lower_bound));
        }
        record
    }
}
