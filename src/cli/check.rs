//! The subcommand `check`, which judges answers.

use std::path::PathBuf;

use super::args::{Budget, Plain};
use super::batch::{Batch, Style};
use super::case::{Case, Clerk};
use super::input::Source;
use super::pairing::pair;
use super::played::after_own_moves;
use super::score::Score;
use super::terminal::{note, report};
use super::totals::Totals;
use super::watch::ask;
use crate::exit::Exit;
use crate::game::Verdict;
use crate::search::Outcome;
use crate::text::claim::{Claim, Script};
use crate::text::reading::{read_answer, read_field};
use crate::text::{printable, Entry, Notation, Record};

/// What an earlier `check` may have written beside its `verdict`.
const OWN_FIELDS: [&str; 7] = ["read", "shortest", "move", "why", "line", "error", "lower_bound"];

/// The flags of `check`.
#[derive(clap::Args)]
pub struct Check {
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
}

/// A plan as a JSON list, whose moves are spelt one at a time.
struct Spelt<'a, G: Notation> {
    game: &'a G,
    plan: &'a [G::Move],
}

impl<G: Notation> serde::Serialize for Spelt<'_, G> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.plan.iter().map(|&played| self.game.spell(played)))
    }
}

impl Check {
    pub(super) fn run<G: Notation>(&self, reader: &G::Reader) -> anyhow::Result<Exit> {
        let (mut batch, pack) =
            Batch::open::<G>(Source::of_argument::<G>(&self.input)?, reader, self.style());
        let field = self.field.as_deref();
        let pairs = pair(&batch.name, pack, &self.input, self.answers.as_deref(), field)?;
        let mut clerk = Clerk::new(reader, field);
        let cases = pairs.map(move |pair| {
            let (mut entry, answer) = pair?;
            let case = clerk.prepare(&mut entry, answer)?;
            Ok((after_own_moves(entry, G::after), case))
        });
        let mut totals = Totals::new(self.by.as_deref());
        let judge =
            |entry: &_, game: &G, case, solver: &mut _| Ok(self.judge(entry, game, &case, solver));
        let exit = batch.run(cases, self.budget, judge, |batch, entry, result| {
            let record = |score: &Score| batch.record(entry, None, score.fields.clone());
            let Some((_, score)) = result else {
                totals.add(&Score::new("error", None, String::new()), entry.is_alone, record);
                return Ok(Exit::BadInput);
            };
            let score = score?;
            if let Some(remark) = &score.remark {
                batch.note_on(entry, remark);
            }
            totals.add(&score, entry.is_alone, record);
            batch.reply(entry, &(printable(&score.text) + "\n"), score.fields)?;
            Ok(score.exit)
        });
        if let Some(summary) = totals.summary() {
            note(summary);
        }
        exit
    }

    fn style(&self) -> Style {
        let is_json = self.format == Plain::Json;
        let style =
            Style::new(is_json, |record| record.get("verdict").map_or(&[], |_| &OWN_FIELDS));
        let blank = Record::default().with("verdict", ()).with("length", ());
        Style { blank, repeats_puzzle: false, always_prints: is_json, ..style }
    }

    /// One answer that a person checks gets its faults pointed at. Anywhere else they are a verdict.
    fn judge<G: Notation>(
        &self,
        entry: &Entry<G>,
        game: &G,
        case: &Case,
        solver: &mut G::Solver,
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
                    let verdict = ask(game, solver, self.budget.start(), |tools| tools.check(None));
                    return Ok(Score::of_length(game, *length, verdict));
                }
                Err(fault) | Ok(Claim::Plan(Script { unknown_piece: Some((_, fault)), .. })) => {
                    return Err(report(name, text, fault))
                }
                Ok(_) => {}
            }
        }
        let mut score = match (claim.and_then(Claim::into_script), case) {
            (Ok(script), _) => self.score(game, script, solver),
            (Err(fault), Case::Damaged(_)) => {
                Score::unreadable(&fault).with("error", fault.message)
            }
            (Err(fault), _) => Score::unreadable(&fault),
        };
        if entry.is_alone && score.name == "unreadable" {
            score.exit = Exit::BadInput;
        }
        Ok(self.with_shortest(score, game, solver))
    }

    /// Judges some moves, or with `None` the claim that there is no solution.
    fn score<G: Notation>(
        &self,
        game: &G,
        script: Option<Script<G::Move>>,
        solver: &mut G::Solver,
    ) -> Score {
        if let Some(Script { moves, unknown_piece: Some((index, fault)) }) = script {
            let score = match game.play_out(&moves[..index]) {
                Ok(_) => Score::illegal(game.length(&moves), index, None, fault.message),
                Err((index, why)) => Score::of(game, Some(&moves), Verdict::Illegal { index, why }),
            };
            return score.with("read", game.spell_all(&moves[..index]));
        }
        let plan = script.as_ref().map(|script| &script.moves[..]);
        let verdict = ask(game, solver, self.budget.start(), |tools| tools.check(plan));
        let score = Score::of(game, plan, verdict);
        // Spelling a long plan takes far more memory than judging it, and the text has no use for that.
        if self.format == Plain::Text {
            return score;
        }
        score.with("read", plan.map(|plan| Spelt { game, plan }))
    }

    /// A losing answer needs no search. But in a table by `shortest`, it belongs in its puzzle's row.
    fn with_shortest<G: Notation>(&self, score: Score, game: &G, solver: &mut G::Solver) -> Score {
        let is_wanted =
            self.by.as_ref().is_some_and(|field| field.eq_ignore_ascii_case("shortest"));
        if !is_wanted || !matches!(score.name, "illegal" | "unfinished" | "unreadable") {
            return score;
        }
        match ask(game, solver, self.budget.start(), |tools| tools.solve()).outcome {
            Outcome::Stopped { .. } => score,
            outcome => score.with("shortest", outcome.length()),
        }
    }
}
