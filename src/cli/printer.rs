//! What `solve` prints for each puzzle.

use std::io::IsTerminal;
use std::time::Duration;

use super::batch::{Batch, Style};
use super::output::closed_for;
use super::terminal::paint;
use super::watch::explain;
use crate::exit::Exit;
use crate::game::{Answers, Extent};
use crate::text::entry::{Format, Layout, Solution};
use crate::text::{plural, Entry, Notation, Record};

/// What `solve` writes at some times only. It always writes `length` and `moves`.
const OWN_FIELDS: [&str; 4] = ["proved", "lower_bound", "labelled_board", "letters"];

/// What the search of a puzzle came to. One answer is a list of one.
pub(super) struct Searched<M> {
    pub answers: Answers<M>,
    /// If a limit came first, the best answer so far.
    pub unproved: Option<Vec<M>>,
    /// Why there is no solution, if that can be put in words.
    pub reason: Option<String>,
    pub elapsed: Duration,
}

impl<M> Searched<M> {
    pub fn is_unsolvable(&self) -> bool {
        self.answers.plans.is_empty() && self.answers.extent == Extent::Complete
    }
}

/// An answer in JSON. Both fields are `null` if there is none.
pub(super) fn answer_fields(moves: Option<Vec<String>>) -> Record {
    Record::default().with("length", moves.as_ref().map(Vec::len)).with("moves", moves)
}

/// What `--anytime` adds to an answer of this `length`. One that is not proved has a `lower_bound`.
pub(super) fn proof_fields(length: Option<usize>, lower_bound: Option<u32>) -> Record {
    let record = Record::default().with("proved", lower_bound.is_none());
    record.with("lower_bound", lower_bound.map(|bound| bound as usize).or(length))
}

pub(super) struct Printer<G: Notation> {
    /// `None` for `length` and `json`.
    pub format: Option<&'static Format<G>>,
    pub is_json: bool,
    pub show: bool,
    pub all: bool,
    pub anytime: bool,
}

impl<G: Notation> Printer<G> {
    /// Whether the drawings of `--show` go to stdout, with the answer.
    fn shows_here(&self) -> bool {
        self.show && self.format.is_some_and(|format| format.layout != Layout::Rows)
    }

    pub fn style(&self) -> Style {
        let mut style = Style::new(self.is_json, |_| &OWN_FIELDS);
        style.blank = answer_fields(None);
        if self.anytime {
            style.blank.extend(proof_fields(None, None).with("proved", false));
        }
        match self.format.map(|format| format.layout) {
            None => style.always_prints = !self.is_json,
            Some(Layout::Headings) => style.label = |_, line| format!("line {line}: "),
            Some(Layout::Paragraphs) => style.gap = "\n",
            Some(Layout::Lines) if self.show => style.gap = "\n",
            Some(Layout::Lines | Layout::Rows) => {}
        }
        style
    }

    /// Prints all that there is to say of a good puzzle.
    pub fn deliver(
        &self,
        batch: &mut Batch,
        entry: &Entry<G>,
        game: &G,
        searched: &Searched<G::Move>,
    ) -> anyhow::Result<Exit> {
        let Answers { plans, extent, has_other_routes, .. } = &searched.answers;
        let solution = |plan| Solution { entry, game, plan, shown: None };
        if searched.is_unsolvable() {
            self.print(batch, solution(None), None)?;
            searched.reason.iter().for_each(|reason| batch.note_on(entry, reason));
            return Ok(Exit::No);
        }
        // Every answer has the same length, so that is said once.
        let most = if self.format.is_none() && !self.is_json { 1 } else { usize::MAX };
        for plan in plans.iter().take(most).take_while(|_| closed_for().is_none()) {
            self.print(batch, solution(Some(plan)), None)?;
        }
        let remark = match *extent {
            Extent::Stopped { limit, lower_bound } => {
                let cause = explain(limit, lower_bound);
                batch.note_on(entry, &cause);
                if plans.is_empty() {
                    self.deliver_unproved(batch, solution(searched.unproved.as_deref()), &cause, lower_bound)?;
                }
                " so far, and there may be more"
            }
            Extent::Complete if *has_other_routes => {
                ", and the list is complete; in another order the same moves take other routes, which --routes lists"
            }
            Extent::Complete => ", and the list is complete",
            Extent::Truncated => ", and there are more: raise --max-answers",
        };
        if self.all {
            batch.note_on(entry, &(plural(plans.len(), "shortest answer") + remark));
        }
        Ok(if matches!(extent, Extent::Stopped { .. }) { Exit::Limit } else { Exit::Yes })
    }

    /// Gives the best answer at a limit, if there is one: on stdout with `--anytime`, and else on stderr.
    fn deliver_unproved(
        &self,
        batch: &mut Batch,
        best: Solution<G>,
        cause: &str,
        lower_bound: u32,
    ) -> anyhow::Result<()> {
        if let Some(plan) = best.plan {
            let length = plural(plan.len(), best.game.unit());
            let mut remark = format!("this answer of {length} wins, but is not proved shortest");
            if !self.anytime {
                remark += &format!(": {}", best.game.spell_all(plan).join(", "));
            }
            batch.note_on(best.entry, &remark);
        }
        if self.anytime && (best.plan.is_some() || self.is_json) {
            return self.print(batch, best, Some(lower_bound));
        }
        batch.keep_place(
            best.entry,
            Exit::Limit,
            cause,
            answer_fields(None).with("lower_bound", lower_bound),
        )
    }

    /// Prints one answer. One that is not proved has a `lower_bound`.
    fn print(
        &self,
        batch: &mut Batch,
        solution: Solution<G>,
        lower_bound: Option<u32>,
    ) -> anyhow::Result<()> {
        let Solution { entry, game, plan, .. } = solution;
        let shown = Solution { shown: Some(paint), ..solution };
        let mut fields = Record::default();
        let text = match self.format {
            Some(format) => (format.write)(if self.shows_here() { &shown } else { &solution }),
            None => plan.map_or("none\n".into(), |plan| format!("{}\n", plan.len())),
        };
        if self.is_json {
            fields = answer_fields(plan.map(|plan| game.spell_all(plan)));
            if self.anytime {
                fields.extend(proof_fields(plan.map(<[_]>::len), lower_bound));
            }
            fields.extend(entry.renaming.as_deref().cloned().unwrap_or_default());
        }
        batch.reply(entry, &text, fields)?;
        if self.show && (plan.is_some() || lower_bound.is_none()) {
            return self.show_positions(batch, &shown);
        }
        let has_heading = self.format.is_some_and(|format| format.layout == Layout::Headings);
        let is_renamed = has_heading && entry.renaming.is_some() && !text.contains(&game.write());
        if is_renamed && plan.is_some() && std::io::stderr().is_terminal() {
            batch.note(&format!(
                "note: in the labels of the moves, the {} is {}",
                G::NOUN,
                game.write()
            ));
        }
        Ok(())
    }

    /// Draws the position after each move: below the answer, or else on stderr.
    fn show_positions(&self, batch: &Batch, solution: &Solution<G>) -> anyhow::Result<()> {
        let Solution { game, plan, .. } = *solution;
        if !self.shows_here() {
            batch.note((G::FORMATS[0].write)(solution).trim_end());
        }
        let mut position = game.clone();
        for (number, &played) in
            (1..).zip(plan.unwrap_or_default()).take_while(|_| closed_for().is_none())
        {
            position.make_move(played).expect("a plan holds legal moves");
            let frame =
                format!("\n{number}. {}\n{}", game.spell(played), game.draw(&position, paint));
            if self.shows_here() {
                batch.print(&frame)?;
            } else {
                batch.note(frame.trim_end());
            }
        }
        Ok(())
    }
}
