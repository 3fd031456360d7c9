//! The driver of every subcommand. It takes one through a pack: on several threads, in order, and
//! in constant memory. It prints each result as text or as a record, and keeps the place of a bad puzzle.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use indicatif::ProgressBar;

use super::args::Budget;
use super::input::Source;
use super::ordered::map_in_order;
use super::output::{closed_for, print_under};
use super::terminal::{diagnose, note, progress, remark};
use super::watch::is_interrupted;
use crate::exit::Exit;
use crate::search::break_if;
use crate::text::pack::Pack;
use crate::text::{printable, Entry, Fault, Notation, Record};

/// How long puzzles are still worked on, for the exit code's sake, once nobody reads the results.
const GRACE: Duration = Duration::from_millis(500);

/// How a subcommand's results look.
pub(super) struct Style {
    pub is_json: bool,
    /// The fields of an earlier run that would be stale in a record.
    pub stale: fn(&Record) -> &'static [&'static str],
    /// The fields of a puzzle that has no result, beside its `line` and `error`.
    pub blank: Record,
    /// Whether the record for a pack's puzzle starts with that puzzle, if it came as none.
    pub repeats_puzzle: bool,
    /// What stands between two texts.
    pub gap: &'static str,
    /// What stands before the word for a missing result, given the puzzle's number and its line.
    pub label: fn(u64, usize) -> String,
    /// Whether even a puzzle that is alone gets something on stdout when it has no result.
    pub always_prints: bool,
}

impl Style {
    /// One line or one record for each puzzle.
    pub fn new(is_json: bool, stale: fn(&Record) -> &'static [&'static str]) -> Self {
        let (blank, label) = (Record::default(), |_, _| String::new());
        Self { is_json, stale, blank, repeats_puzzle: true, gap: "", label, always_prints: false }
    }
}

/// One run over an input.
pub(super) struct Batch {
    /// What the input is called.
    pub name: String,
    /// The puzzles so far, good or bad.
    pub count: u64,
    /// Whether there is work to do even if stdout is closed.
    pub has_other_output: bool,
    style: Style,
    has_printed: bool,
    progress: ProgressBar,
}

impl Batch {
    pub fn open<G: Notation>(
        source: Source,
        reader: &G::Reader,
        style: Style,
    ) -> (Self, Pack<'_, G>) {
        let (name, progress) = (source.name.clone(), progress(None, &format!("{}s", G::NOUN)));
        let batch = Self {
            name: name.clone(),
            count: 0,
            has_other_output: false,
            style,
            has_printed: false,
            progress: progress.clone(),
        };
        let remarks = move |line, text: &str| progress.suspend(|| note(remark(&name, line, text)));
        (batch, source.pack(reader, Arc::new(remarks)))
    }

    /// Calls `work` on each good puzzle and what is beside it, and then `deliver`, in the input's order.
    ///
    /// A puzzle that is bad, or that `work` refuses, is reported here, and `deliver` gets no result for it.
    pub fn run<G: Notation, T: Send, R: Send>(
        &mut self,
        entries: impl Iterator<Item = io::Result<(Entry<G>, T)>> + Send,
        budget: Budget,
        work: impl Fn(&Entry<G>, &G, T, &mut G::Solver) -> Result<R, Fault> + Sync,
        mut deliver: impl FnMut(&mut Self, &Entry<G>, Option<(&G, R)>) -> anyhow::Result<Exit> + Send,
    ) -> anyhow::Result<Exit> {
        let work = |solver: &mut G::Solver, next: io::Result<(Entry<G>, T)>| {
            let (entry, beside) = next?;
            let result = match &entry.puzzle {
                // A puzzle that is alone gets all the threads.
                Ok(game) if entry.is_alone => {
                    work(&entry, game, beside, &mut G::solver(budget.threads_for_one(), None))
                }
                Ok(game) => work(&entry, game, beside, solver),
                Err(fault) => Err(fault.clone()),
            };
            io::Result::Ok((entry, result))
        };
        let mut exit = Exit::Yes;
        let end = map_in_order(entries, budget.threads_for_pack(), work, |done| {
            let (entry, result) = done?;
            if let Err(fault) = &result {
                self.note(&diagnose(&self.name, &entry.text, fault));
                self.keep_place(&entry, Exit::BadInput, &fault.message, self.style.blank.clone())?;
                exit = Exit::BadInput;
            }
            exit = exit.max(deliver(self, &entry, entry.puzzle.as_ref().ok().zip(result.ok()))?);
            self.count += 1;
            if !entry.is_alone && !self.progress.is_hidden() {
                self.progress.set_position(self.count);
            }
            let is_unheard =
                !self.has_other_output && closed_for().is_some_and(|time| time > GRACE);
            Ok(break_if(is_unheard || is_interrupted()))
        });
        self.progress.finish_and_clear();
        end?;
        anyhow::ensure!(self.count > 0, "{} holds no {}: it is empty", self.name, G::NOUN);
        Ok(if is_interrupted() { exit.max(Exit::Limit) } else { exit })
    }

    /// Prints a puzzle's result: its `text`, or its record with these `fields`.
    pub fn reply<G: Notation>(
        &mut self,
        entry: &Entry<G>,
        text: &str,
        fields: Record,
    ) -> anyhow::Result<()> {
        if self.style.is_json {
            return self.print(&format!("{}\n", self.record(entry, Some(&entry.text), fields)));
        }
        let gap = if self.has_printed { self.style.gap } else { "" };
        self.has_printed = true;
        self.print(&[gap, text].concat())
    }

    /// Stands in for the result of a puzzle that is bad, or has met a limit.
    pub fn keep_place<G: Notation>(
        &mut self,
        entry: &Entry<G>,
        exit: Exit,
        cause: &str,
        fields: Record,
    ) -> anyhow::Result<()> {
        if entry.is_alone && !self.style.always_prints {
            return Ok(());
        }
        let (word, puzzle) =
            if exit == Exit::Limit { ("limit", Some(&entry.text)) } else { ("error", None) };
        if self.style.is_json {
            let fields = fields.with("line", entry.line).with("error", cause);
            return self.print(&format!("{}\n", self.record(entry, puzzle, fields)));
        }
        let label = (self.style.label)(self.count + 1, entry.line);
        self.reply(entry, &format!("{label}{word}\n"), fields)
    }

    /// The record that an entry came as, or else in a pack its `puzzle`, and then these `fields`.
    pub fn record<G: Notation>(
        &self,
        entry: &Entry<G>,
        puzzle: Option<&String>,
        fields: Record,
    ) -> Record {
        let mut record = entry.record.clone().unwrap_or_default();
        record.remove_all((self.style.stale)(&record));
        // An earlier error of ours has both.
        if record.get("line").is_some() && record.get("error").is_some() {
            record.remove_all(&["line", "error"]);
        }
        let lacks_puzzle = G::FIELDS.iter().all(|name| record.get(name).is_none());
        if self.style.repeats_puzzle && !entry.is_alone && lacks_puzzle {
            record.set(G::NOUN, puzzle);
        }
        if let Ok(game) = &entry.puzzle {
            game.stamp(&mut record);
        }
        record.extend(fields);
        record
    }

    pub fn print(&self, text: &str) -> anyhow::Result<()> {
        print_under(&self.progress, text)
    }

    pub fn note(&self, text: &str) {
        self.progress.suspend(|| note(text));
    }

    /// Says something of an entry, with its place if there are others.
    pub fn note_on<G>(&self, entry: &Entry<G>, text: &str) {
        if entry.is_alone {
            return self.note(&printable(text));
        }
        self.note(&printable(&format!("{}: line {}: {text}", self.name, entry.line)));
    }
}
