//! What `solve` prints for each puzzle.

use std::time::Duration;

use serde::Serialize;

use super::batch::{Batch, ErrorFields};
use super::frontend::{Frontend, Layout, MoveOf, Solution};
use super::output::closed_for;
use super::watch::explain;
use crate::exit::Exit;
use crate::game::{Answers, Extent};
use crate::text::{plural, Entry, Fault, Notation, Record};

/// What `solve` writes at some times only. It always writes `length` and `moves`.
const OWN_FIELDS: [&str; 4] = ["proved", "lower_bound", "labelled_board", "letters"];

/// What the search of a puzzle came to. One answer is a list of one.
pub(super) struct Searched<M> {
    pub answers: Answers<M>,
    /// If a limit came first, the best answer so far.
    pub unproved: Option<Vec<M>>,
    /// Why there is no solution, if that can be put in words.
    pub obstacle: Option<String>,
    pub elapsed: Duration,
}

impl<M> Searched<M> {
    pub fn is_unsolvable(&self) -> bool {
        self.answers.plans.is_empty() && self.answers.extent == Extent::Complete
    }
}

/// An answer in JSON. Both fields are `null` if there is none.
#[derive(Default, Serialize)]
pub(super) struct AnswerFields {
    pub length: Option<usize>,
    pub moves: Option<Vec<String>>,
}

/// What `--anytime` adds to a result in JSON.
#[derive(Serialize)]
pub(super) struct ProofFields {
    pub proved: bool,
    pub lower_bound: Option<usize>,
}

impl ProofFields {
    /// Those of an answer of this `length`. One that is not proved has a `lower_bound`.
    pub fn new(length: Option<usize>, lower_bound: Option<u32>) -> Self {
        let proved = lower_bound.is_none();
        Self { proved, lower_bound: lower_bound.map(|bound| bound as usize).or(length) }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Length,
    Json,
    /// One of the game's own formats.
    Own,
}

pub(super) struct Printer<F: Frontend> {
    pub layout: Layout<F::Game>,
    format: Option<F::Format>,
    form: Form,
    show: bool,
    all: bool,
    anytime: bool,
}

impl<F: Frontend> Printer<F> {
    pub fn new(format: Option<F::Format>, show: bool, all: bool, anytime: bool) -> Self {
        let form = match F::LENGTH_AND_JSON.map(|common| format == Some(common)) {
            [true, _] => Form::Length,
            [_, true] => Form::Json,
            _ => Form::Own,
        };
        Self { layout: F::layout(format, show), format, form, show, all, anytime }
    }

    /// Prints all that there is to say of a good puzzle.
    pub fn deliver(
        &self,
        batch: &Batch,
        entry: &Entry<F::Game>,
        game: &F::Game,
        searched: &Searched<MoveOf<F>>,
    ) -> anyhow::Result<Exit> {
        let Answers { plans, extent, has_other_routes, .. } = &searched.answers;
        if searched.is_unsolvable() {
            self.print(batch, &Solution { entry, game, plan: None }, 0, None)?;
            searched.obstacle.iter().for_each(|reason| batch.note_on(entry, reason));
            return Ok(Exit::No);
        }
        for (index, plan) in plans.iter().enumerate() {
            // Every answer has the same length, so that is said once.
            if closed_for().is_some() || self.form == Form::Length && index > 0 {
                break;
            }
            self.print(batch, &Solution { entry, game, plan: Some(plan) }, index, None)?;
        }
        let remark = match *extent {
            Extent::Stopped { limit, lower_bound } => {
                let cause = explain(limit, lower_bound);
                batch.note_on(entry, &cause);
                if self.all {
                    let count = plural(plans.len(), "shortest answer");
                    batch.note_on(entry, &format!("{count} so far, and there may be more"));
                }
                if plans.is_empty() {
                    let best = Solution { entry, game, plan: searched.unproved.as_deref() };
                    self.deliver_unproved(batch, &best, &cause, lower_bound)?;
                }
                return Ok(Exit::Limit);
            }
            Extent::Complete if *has_other_routes => {
                "the list is complete; in another order the same moves take other routes, which --routes lists"
            }
            Extent::Complete => "the list is complete",
            Extent::Truncated => "there are more: raise --max-answers",
        };
        if self.all {
            batch.note_on(
                entry,
                &format!("{}, and {remark}", plural(plans.len(), "shortest answer")),
            );
        }
        Ok(Exit::Yes)
    }

    /// Keeps the place of a bad puzzle.
    pub fn deliver_fault(
        &self,
        batch: &Batch,
        entry: &Entry<F::Game>,
        fault: &Fault,
    ) -> anyhow::Result<Exit> {
        self.keep_place(batch, entry, &fault.message, None).map(|()| Exit::BadInput)
    }

    /// Gives the best answer at a limit, if there is one: on stdout with `--anytime`, and else on stderr.
    fn deliver_unproved(
        &self,
        batch: &Batch,
        best: &Solution<F::Game>,
        cause: &str,
        lower_bound: u32,
    ) -> anyhow::Result<()> {
        if let Some(moves) = best.spelt() {
            let length = plural(moves.len(), best.game.unit());
            let moves =
                if self.anytime { String::new() } else { format!(": {}", moves.join(", ")) };
            let remark = format!("this answer of {length} wins, but is not proved shortest{moves}");
            batch.note_on(best.entry, &remark);
        }
        if self.anytime && (best.plan.is_some() || self.form == Form::Json) {
            return self.print(batch, best, 0, Some(lower_bound));
        }
        self.keep_place(batch, best.entry, cause, Some(lower_bound))
    }

    /// Prints the answer at `index` among those to a puzzle. One that is not proved has a `lower_bound`.
    fn print(
        &self,
        batch: &Batch,
        solution: &Solution<F::Game>,
        index: usize,
        lower_bound: Option<u32>,
    ) -> anyhow::Result<()> {
        let shows_here = self.show && self.form == Form::Own && self.layout.has_room_to_show;
        let is_heard = |_: &String| closed_for().is_none();
        match (self.form, solution.plan) {
            (Form::Length, None) => batch.print("none\n")?,
            (Form::Length, Some(plan)) => batch.print(&format!("{}\n", plan.len()))?,
            (Form::Json, _) => batch.print(&format!("{}\n", self.record(solution, lower_bound)))?,
            (Form::Own, _) => {
                self.separate(batch, index)?;
                for text in F::write(solution, self.format, shows_here).take_while(is_heard) {
                    batch.print(&text)?;
                }
            }
        }
        let is_empty_handed = solution.plan.is_none() && lower_bound.is_some();
        if self.show && !shows_here && !is_empty_handed {
            for text in F::write(solution, None, true).take_while(is_heard) {
                batch.note(text.trim_end());
            }
        }
        Ok(())
    }

    fn record(&self, solution: &Solution<F::Game>, lower_bound: Option<u32>) -> Record {
        let length = solution.plan.map(<[_]>::len);
        let mut record = solution.entry.start_record(true, &OWN_FIELDS);
        record.add(AnswerFields { length, moves: solution.spelt() });
        if self.anytime {
            record.add(ProofFields::new(length, lower_bound));
        }
        if let Some(renaming) = &solution.entry.renaming {
            record.extend(Record::clone(renaming));
        }
        record
    }

    fn separate(&self, batch: &Batch, index: usize) -> anyhow::Result<()> {
        if batch.count == 0 && index == 0 {
            return Ok(());
        }
        batch.print(self.layout.separator)
    }

    /// Stands in for a puzzle that has no answer: it is bad, or met a limit at `lower_bound`.
    fn keep_place(
        &self,
        batch: &Batch,
        entry: &Entry<F::Game>,
        cause: &str,
        lower_bound: Option<u32>,
    ) -> anyhow::Result<()> {
        let word = if lower_bound.is_some() { "limit" } else { "error" };
        match self.form {
            Form::Length => batch.print(&format!("{word}\n")),
            _ if entry.is_alone => Ok(()),
            Form::Json => {
                let mut record = entry.start_record(lower_bound.is_some(), &OWN_FIELDS);
                record.add(AnswerFields::default());
                record.add(ErrorFields { line: entry.line, error: cause });
                if self.anytime {
                    record
                        .add(ProofFields { proved: false, ..ProofFields::new(None, lower_bound) });
                } else if lower_bound.is_some() {
                    record.set("lower_bound", lower_bound);
                }
                batch.print(&format!("{record}\n"))
            }
            Form::Own => {
                self.separate(batch, 0)?;
                match self.layout.names_lines {
                    true => batch.print(&format!("line {}: {word}\n", entry.line)),
                    false => batch.print(&format!("{word}\n")),
                }
            }
        }
    }
}
