//! Reads a pack: many puzzles in one input, in the game's own notations or as records.

use std::io;

use serde_json::Value;

use super::entry::Entry;
use super::input::{is_record, Input, Line};
use super::notation::Notation;
use super::record::Record;
use crate::fault::Fault;

/// An endless input of nonsense must end too.
pub(crate) const MOST_FAULTS: usize = 10_000;

/// The puzzles of an input, good or bad, in order and in constant memory. An error is the last item.
pub struct Pack<'a, G: Notation> {
    reader: &'a G::Reader,
    input: Input<'a>,
    /// Whether the input starts with a record, so that every line is taken for one.
    is_all_records: bool,
    /// What the game's reader makes of the lines up to the next record.
    stretch: Option<Box<dyn Iterator<Item = Entry<G>> + Send + 'a>>,
    is_started: bool,
    /// How many puzzles in a row were bad.
    faults: usize,
    /// That a flag overrules the records is said once.
    has_remarked: bool,
}

impl<'a, G: Notation> Pack<'a, G> {
    /// It waits for the first line.
    pub fn new(reader: &'a G::Reader, input: Input<'a>) -> Self {
        let is_all_records = input.starts_with_record(|line| read_one::<G>(reader, line).is_ok());
        if is_all_records {
            skip_title::<G>(&input);
        }
        Self {
            reader,
            input,
            is_all_records,
            stretch: None,
            is_started: false,
            faults: 0,
            has_remarked: false,
        }
    }

    fn next_entry(&mut self) -> Option<Entry<G>> {
        if self.is_all_records {
            return self.input.next_text().map(|line| self.read_record(line));
        }
        loop {
            if let Some(entry) = self.stretch.as_mut().and_then(Iterator::next) {
                return Some(entry).filter(|entry| !self.input.may_cut_off(entry.line));
            }
            self.stretch = None;
            if let Some(line) = self.input.next_if(is_record) {
                return Some(self.read_record(line));
            }
            if self.input.is_over() {
                return None;
            }
            self.stretch = Some(Box::new(G::read_puzzles(self.reader, self.input.clone())));
        }
    }

    fn read_record(&mut self, (line, text): Line) -> Entry<G> {
        let (record, entry) = match parse_record::<G>(&text) {
            Ok(record) => {
                let entry = self.puzzle_in(&record, line, &text);
                (record, entry)
            }
            Err(fault) => (Record::default(), Err(fault)),
        };
        let entry =
            entry.unwrap_or_else(|fault| Entry::new(line, String::new(), Err(fault.on(line))));
        Entry { line, is_alone: false, record: Some(record), ..entry }
    }

    fn puzzle_in(&mut self, record: &Record, line: usize, text: &str) -> Result<Entry<G>, Fault> {
        // A notation may find its puzzle on the line all the same, as it does among any fields.
        let among_fields = || text.replacen('{', " ", 1);
        let own = puzzle_of::<G>(record).transpose()?;
        let mut entry = only::<G>(
            self.reader,
            self.input.within(line, &own.clone().unwrap_or_else(among_fields)),
        )
        .map_err(|fault| match own {
            Some(_) => Fault::of(fault.kind, format!("in `{}`, {fault}", G::NOUN)),
            None => Fault::new(format!("the record has no `{}`", G::NOUN)),
        })?;
        // The record keeps its puzzle as it came, so no piece is renamed.
        entry.renaming = None;
        if let Ok(puzzle) = &mut entry.puzzle {
            if let (Some(remark), false) = (puzzle.obey(self.reader, record)?, self.has_remarked) {
                self.input.remark(line, &remark);
                self.has_remarked = true;
            }
        }
        Ok(entry)
    }
}

impl<G: Notation> Iterator for Pack<'_, G> {
    type Item = io::Result<Entry<G>>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.faults == MOST_FAULTS {
            self.input
                .give_up(format_args!("gave up after {MOST_FAULTS} bad {}s in a row", G::NOUN));
            (self.stretch, self.faults) = (None, 0);
        }
        let Some(mut entry) = self.next_entry() else {
            self.stretch = None;
            return self.input.take_failure().map(Err);
        };
        entry.is_alone = entry.is_alone && !self.is_started && self.input.is_over();
        self.is_started = true;
        self.faults = if entry.puzzle.is_ok() { 0 } else { self.faults + 1 };
        Some(Ok(entry))
    }
}

/// Passes over whatever stands above the first record, unless that was meant to be obeyed.
pub(crate) fn skip_title<G: Notation>(input: &Input) {
    while let Some((number, line)) = input.next_if(|line| !Record::is_meant(line)) {
        if let Some(fault) = G::VOCABULARY.refusal(&line) {
            input.give_up(Fault::new(fault).on(number));
        }
    }
}

/// The most bytes in a record. It holds a puzzle and an answer, so it may be as long as either.
pub fn longest_record<G: Notation>() -> usize {
    G::LONGEST_LINE.max(G::LONGEST_ANSWER)
}

/// Reads a line of a file of records.
///
/// # Errors
///
/// If it is too long, or no JSON object.
pub fn parse_record<G: Notation>(line: &str) -> Result<Record, Fault> {
    if line.len() > longest_record::<G>() {
        let limit = longest_record::<G>() >> 20;
        return Err(format!("the record is over the limit of {limit} MiB").into());
    }
    Record::parse(line)
}

/// The text of a record's puzzle, with the settings that its other fields give.
pub fn puzzle_of<G: Notation>(record: &Record) -> Option<Result<String, Fault>> {
    let json = G::FIELDS.iter().find_map(|name| record.get(name))?;
    let Some(mut text) = serde_json::from_str(json).ok().and_then(rows::<G>) else {
        return Some(Err(Fault::new(format!(
            "`{}` is no text, list of rows or list of lists of cells",
            G::NOUN
        ))));
    };
    for name in record.names() {
        // Most fields are no setting, and may be long, so the name alone is tried first.
        if G::with_setting("", &name.to_lowercase(), "").is_none() {
            continue;
        }
        let value = record
            .get(name)
            .and_then(|json| serde_json::from_str(json).ok())
            .map(words)
            .unwrap_or_default();
        if !value.is_empty() {
            text = G::with_setting(&text, &name.to_lowercase(), &value)?;
        }
    }
    Some(Ok(text))
}

/// A setting's value as a text has it.
fn words(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.split_whitespace().collect::<Vec<_>>().join(" "),
        Value::Array(items) => items.into_iter().map(words).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}

/// A puzzle that is a text, a list of rows, or a list of lists of cells, where `null` is empty.
pub fn rows<G: Notation>(puzzle: Value) -> Option<String> {
    let cell = |cell: Value| match words(cell) {
        text if text.is_empty() => Some(".".into()),
        // Without a gap, a longer text would pass for several cells.
        text if text.chars().count() > 1 && (G::CELL_GAP.is_empty() || text.contains(' ')) => None,
        text => Some(text),
    };
    let row = |row: Value| match row {
        Value::String(text) => Some(text),
        Value::Array(cells) => {
            Some(cells.into_iter().map(cell).collect::<Option<Vec<_>>>()?.join(G::CELL_GAP))
        }
        _ => None,
    };
    match puzzle {
        Value::String(text) => Some(text),
        Value::Array(rows) => {
            Some(rows.into_iter().map(row).collect::<Option<Vec<_>>>()?.join("\n"))
        }
        _ => None,
    }
}

/// The puzzle in a text that must hold just one.
///
/// # Errors
///
/// If it holds none, a bad one, or more.
pub fn read_one<G: Notation>(reader: &G::Reader, text: &str) -> Result<G, Fault> {
    only(reader, Input::of(text))?.puzzle
}

/// The entry of that puzzle.
fn only<'a, G: Notation>(reader: &'a G::Reader, input: Input<'a>) -> Result<Entry<G>, Fault> {
    let mut entries = G::read_puzzles(reader, input.clone());
    let first = entries.next();
    if let Some(failure) = input.take_failure() {
        return Err(Fault::new(failure));
    }
    let first = first.ok_or_else(|| format!("there is no {}: the input is empty", G::NOUN))?;
    first.puzzle.as_ref().map_err(Fault::clone)?;
    let second = entries.next().map(|entry| entry.line).or_else(|| Some(input.next_text()?.0));
    if let Some(line) = second {
        return Err(Fault::new(format!(
            "a second {} starts here, where only one is taken",
            G::NOUN
        ))
        .on(line));
    }
    input.take_failure().map_or(Ok(first), |failure| Err(Fault::new(failure)))
}
