//! The subcommand `check`, which judges answers.

use std::io;
use std::path::PathBuf;

use super::args::{Budget, Plain, Threads};
use super::batch::Batch;
use super::case::{Case, Clerk};
use super::frontend::{open_pack, report, row_of, Frontend, MoveOf, SolverOf};
use super::pairing::pair;
use super::played::after_own_moves;
use super::score::Score;
use super::terminal::{note, printable};
use super::totals::Totals;
use super::watch::watched;
use crate::exit::Exit;
use crate::game::{Game, Tools, Verdict};
use crate::search::Outcome;
use crate::text::claim::{Claim, Script};
use crate::text::reading::{read_answer, read_field};
use crate::text::{Entry, Fault, Notation};

/// What an earlier `check` may have written beside its `verdict`.
const OWN_FIELDS: [&str; 7] = ["read", "shortest", "move", "why", "line", "error", "lower_bound"];

/// The flags of `check`.
#[derive(clap::Args)]
pub struct Check<F: Frontend> {
    /// A file of one puzzle or many. JSON records may hold their own `answer` or `moves`
    #[arg(value_name = "PUZZLES", default_value = "-")]
    input: PathBuf,
    /// The answer, in any format, or a record for each puzzle [default: the records' own, or stdin]
    answers: Option<PathBuf>,
    /// The field of each record that holds its answer [default: the first record's `answer`, or else its `moves`]
    #[arg(long, value_name = "NAME")]
    field: Option<String>,
    /// Print a row of totals for each value of this JSON field, such as `shortest` or `model`
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// How to write each verdict
    #[arg(long, value_enum, default_value = "text")]
    format: Plain,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    flags: F,
}

/// A plan as a JSON list, whose moves are spelt one at a time.
struct Spelt<'a, G: Game> {
    game: &'a G,
    plan: &'a [G::Move],
}

impl<G: Notation> serde::Serialize for Spelt<'_, G> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.plan.iter().map(|&played| self.game.spell(played)))
    }
}

impl<F: Frontend> Check<F> {
    /// Runs it.
    pub fn run(self) -> anyhow::Result<Exit> {
        let reader = self.flags.reader();
        let (name, pack) = open_pack::<F>(&reader, &self.input)?;
        let pairs = pair(&name, pack, &self.input, self.answers.as_deref(), self.field.as_deref())?;
        let mut clerk = Clerk::new(&reader, self.field.as_deref());
        let cases = pairs.map(move |pair| -> io::Result<_> {
            let (mut entry, answer) = pair?;
            let case = clerk.prepare(&mut entry, answer)?;
            Ok((after_own_moves(entry, Game::after), case))
        });
        let mut batch = Batch::new::<F::Game>(name);
        let mut totals = Totals::default();
        let judge = |entry: &Entry<F::Game>, case: Case, solver: &mut SolverOf<F>| match (
            &entry.puzzle,
            case,
        ) {
            (Ok(game), case) => self.judge(entry, game, &case, solver),
            (Err(fault), _) => Ok(Score::error(entry.line, fault)),
        };
        let exit = batch.run::<F, _, _>(cases, self.threads.jobs, judge, |batch, entry, score| {
            self.deliver(batch, entry, score?, &mut totals)
        });
        if let Some(summary) = totals.summary(self.by.as_deref()) {
            note(summary);
        }
        exit
    }

    fn deliver(
        &self,
        batch: &Batch,
        entry: Entry<F::Game>,
        score: Score,
        totals: &mut Totals,
    ) -> anyhow::Result<Exit> {
        if let Err(fault) = &entry.puzzle {
            batch.report(&entry, fault);
        }
        if let Some(remark) = &score.remark {
            batch.note_on(&entry, remark);
        }
        let mut record = entry.record.unwrap_or_default();
        if record.get("verdict").is_some() {
            record.remove_all(&OWN_FIELDS);
        }
        if let Ok(game) = &entry.puzzle {
            game.stamp(&mut record);
        }
        record.extend(score.fields);
        if self.by.is_some() || !entry.is_alone {
            let value = self.by.as_ref().map(|field| record.text(field).unwrap_or("(none)".into()));
            totals.add(score.name, score.is_win, value.as_deref());
        }
        if self.format == Plain::Json {
            batch.print(&format!("{record}\n"))?;
        } else if !entry.is_alone || entry.puzzle.is_ok() {
            batch.print(&(printable(&score.text) + "\n"))?;
        }
        Ok(score.exit)
    }

    /// One answer that a person checks gets its faults pointed at. Anywhere else they are a verdict.
    fn judge(
        &self,
        entry: &Entry<F::Game>,
        game: &F::Game,
        case: &Case,
        solver: &mut SolverOf<F>,
    ) -> anyhow::Result<Score> {
        let (name, text, claim) = match (case, &entry.record) {
            (Case::Text { name, text }, _) => (&**name, &**text, read_answer(game, text)),
            (Case::Field(field), Some(record)) => {
                ("the answer", "", read_field(game, record, field))
            }
            (Case::Field(_), None) => unreachable!("a field is picked from a record"),
            (Case::Damaged(fault), _) => ("the answer", "", Err(fault.clone())),
        };
        if entry.is_alone && self.format == Plain::Text {
            match &claim {
                Ok(Claim::Length(length)) => {
                    return Ok(Score::of_length(game, *length, self.verdict(game, None, solver)))
                }
                Err(fault) | Ok(Claim::Plan(Script { unknown_piece: Some((_, fault)), .. })) => {
                    return Err(report(name, row_of(text, fault), fault))
                }
                Ok(_) => {}
            }
        }
        let score = match claim.and_then(Claim::into_script) {
            Ok(script) => self.score(game, script, solver),
            Err(fault) => unreadable(&fault, case, entry.is_alone),
        };
        Ok(self.with_shortest(score, game, solver))
    }

    /// Judges some moves, or with `None` the claim that there is no solution.
    fn score(
        &self,
        game: &F::Game,
        script: Option<Script<MoveOf<F>>>,
        solver: &mut SolverOf<F>,
    ) -> Score {
        if let Some(Script { moves, unknown_piece: Some((index, fault)) }) = script {
            let score = match game.play_out(&moves[..index]) {
                Ok(_) => Score::illegal(game.length(&moves), index, None, fault.message),
                Err((index, why)) => Score::of(game, Some(&moves), Verdict::Illegal { index, why }),
            };
            return score.with("read", game.spell_all(&moves[..index]));
        }
        let plan = script.as_ref().map(|script| &script.moves[..]);
        let score = Score::of(game, plan, self.verdict(game, plan, solver));
        // Spelling a long plan takes far more memory than judging it, and the text has no use for that.
        if self.format == Plain::Text {
            return score;
        }
        score.with("read", plan.map(|plan| Spelt { game, plan }))
    }

    fn verdict(
        &self,
        game: &F::Game,
        plan: Option<&[MoveOf<F>]>,
        solver: &mut SolverOf<F>,
    ) -> Verdict<<F::Game as Game>::Illegal> {
        watched(|watch| {
            Tools::new(game).solver(solver).limits(self.budget.start()).watch(watch).check(plan)
        })
    }

    /// A losing answer needs no search. But in a table by `shortest`, it belongs in its puzzle's row.
    fn with_shortest(&self, score: Score, game: &F::Game, solver: &mut SolverOf<F>) -> Score {
        let is_wanted =
            self.by.as_ref().is_some_and(|field| field.eq_ignore_ascii_case("shortest"));
        if !is_wanted || !matches!(score.name, "illegal" | "unfinished" | "unreadable") {
            return score;
        }
        let limits = self.budget.start();
        match watched(|watch| Tools::new(game).solver(solver).limits(limits).watch(watch).solve())
            .outcome
        {
            Outcome::Solved(plan) => score.with("shortest", game.length(&plan)),
            Outcome::Unsolvable => score.with("shortest", ()),
            Outcome::Stopped { .. } => score,
        }
    }
}

fn unreadable(fault: &Fault, case: &Case, is_alone: bool) -> Score {
    let mut score = Score::unreadable(fault).with("read", ());
    if is_alone {
        score.exit = Exit::BadInput;
    }
    match case {
        Case::Damaged(_) => score.with("error", &fault.message),
        _ => score,
    }
}
