//! Reads a pack: many puzzles in one input, in the game's own notations or as records.

use std::io;
use std::iter::Peekable;
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;

use super::fault::Fault;
use super::notation::{Entry, Found, Lines, Notation};
use super::record::Record;
use super::wording::is_fence;

/// An endless input of nonsense must end too.
const MOST_FAULTS: usize = 10_000;
/// And so must one of blank lines.
const LONGEST_GAP: usize = 100_000;

/// What is found in a pack, in order. An error is the last item.
pub type Pack<'a, G> = Box<dyn Iterator<Item = io::Result<Found<G>>> + Send + 'a>;

/// The puzzles in a stream of lines, in constant memory.
pub fn read_pack<'a, G: Notation>(reader: &'a G::Reader, lines: Lines<'a>) -> Pack<'a, G> {
    let is_puzzle = |line: &str| read_one::<G>(reader, line, &mut Vec::new()).is_ok();
    let (is_records, lines) = starts_with_record(lines, is_puzzle);
    let mut pack: Pack<G> = match is_records {
        false => read_mixed(reader, lines),
        true => Box::new(read_records(reader, lines)),
    };
    let mut faults = 0;
    Box::new(std::iter::from_fn(move || {
        if faults == MOST_FAULTS {
            pack = Box::new(std::iter::empty());
            faults = 0;
            return Some(Err(io::Error::other(format!(
                "gave up after {MOST_FAULTS} bad {}s in a row",
                G::NOUN
            ))));
        }
        pack.next().inspect(|found| {
            if let Ok(Found::Entry(entry)) = found {
                faults = if entry.puzzle.is_ok() { 0 } else { faults + 1 };
            }
        })
    }))
}

fn is_padding(line: &str) -> bool {
    line.trim().is_empty() || is_fence(line)
}

/// Whether the first line is a record, or a title above one. No line is lost by asking.
///
/// A first line that `stands_alone` is answered before the next is asked for, which someone may
/// still be typing.
pub fn starts_with_record<'a>(
    mut lines: Lines<'a>,
    stands_alone: impl Fn(&str) -> bool,
) -> (bool, Lines<'a>) {
    let mut head = Vec::new();
    let mut is_records = false;
    let mut has_title = false;
    for line in lines.by_ref().take(LONGEST_GAP) {
        let text = line.as_deref().unwrap_or("");
        is_records = Record::is_meant(text);
        let is_known = !is_padding(text)
            && (is_records
                || std::mem::replace(&mut has_title, true)
                || text.trim_start().starts_with('[')
                || stands_alone(text));
        head.push(line);
        if is_known {
            break;
        }
    }
    (is_records, Box::new(head.into_iter().chain(lines)))
}

/// The numbered lines of a file of records, without its title and its blank lines.
pub fn record_lines<G: Notation>(
    mut lines: Lines<'_>,
) -> impl Iterator<Item = io::Result<(usize, String)>> + Send + '_ {
    let mut number = 0;
    let mut is_started = false;
    std::iter::from_fn(move || {
        for _ in 0..LONGEST_GAP {
            let line = match lines.next()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            number += 1;
            is_started |= Record::is_meant(&line);
            if is_started && !is_padding(&line) {
                return Some(Ok((number, line)));
            }
            if let Some(fault) = G::VOCABULARY.refusal(&line) {
                lines = Box::new(std::iter::empty());
                return Some(Err(io::Error::other(format!("line {number}: {fault}"))));
            }
        }
        lines = Box::new(std::iter::empty());
        Some(Err(io::Error::other(format!(
            "line {number}: over {LONGEST_GAP} lines without a record"
        ))))
    })
}

fn read_records<'a, G: Notation>(
    reader: &'a G::Reader,
    lines: Lines<'a>,
) -> impl Iterator<Item = io::Result<Found<G>>> + Send + 'a {
    let mut records = Records { reader, has_remarked: false };
    record_lines::<G>(lines).flat_map(move |line| match line {
        Ok((number, line)) => records.read(number, &line),
        Err(error) => vec![Err(error)],
    })
}

/// The lines that are left of an input, and how many have been taken.
type Rest<'a> = Mutex<(Peekable<Lines<'a>>, usize)>;

/// The next line and its number, if it is a record or is none, as wanted.
fn next_line(rest: &Rest, wants_record: bool) -> Option<(usize, io::Result<String>)> {
    let mut rest: MutexGuard<_> = rest.lock().expect("no reader panics");
    let is_record = |line: &String| line.trim_start().starts_with("{\"");
    let line = rest.0.next_if(|line| line.as_ref().is_ok_and(is_record) == wants_record)?;
    rest.1 += 1;
    Some((rest.1, line))
}

/// Reads the game's own notations, among which there may be records.
fn read_mixed<'a, G: Notation>(reader: &'a G::Reader, lines: Lines<'a>) -> Pack<'a, G> {
    let rest = Arc::new(Mutex::new((lines.peekable(), 0)));
    let mut records = Records { reader, has_remarked: false };
    let stretches = std::iter::from_fn(move || -> Option<Pack<G>> {
        if let Some((number, Ok(line))) = next_line(&rest, true) {
            return Some(Box::new(records.read(number, &line).into_iter()));
        }
        let (first, line) = next_line(&rest, false)?;
        let (source, rest) = (rest.clone(), rest.clone());
        let more = std::iter::from_fn(move || Some(next_line(&source, false)?.1));
        let stretch = G::read_puzzles(reader, Box::new([line].into_iter().chain(more)));
        Some(Box::new(stretch.map(move |found| {
            let mut found = found?.below(first - 1);
            if let Found::Entry(Entry { is_alone: is_alone @ true, .. }) = &mut found {
                *is_alone = first == 1 && rest.lock().expect("no reader panics").0.peek().is_none();
            }
            Ok(found)
        })))
    });
    // A reader that has given up must not be started again on the next line.
    let mut is_over = false;
    Box::new(
        stretches
            .flatten()
            .take_while(move |found| !std::mem::replace(&mut is_over, found.is_err())),
    )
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
        return Err(Fault::new(format!("the record is over the limit of {limit} MiB")));
    }
    Record::parse(line)
}

struct Records<'a, G: Notation> {
    reader: &'a G::Reader,
    /// That a flag overrules the records is said once.
    has_remarked: bool,
}

impl<G: Notation> Records<'_, G> {
    /// The entry on a line, after any remarks on it.
    fn read(&mut self, number: usize, line: &str) -> Vec<io::Result<Found<G>>> {
        let mut remarks = Vec::new();
        let (record, entry) = match parse_record::<G>(line) {
            Ok(record) => {
                let entry = self.entry(&record, line, &mut remarks);
                (record, entry)
            }
            Err(fault) => (Record::default(), Err(fault)),
        };
        let entry =
            entry.unwrap_or_else(|fault| Entry::new(number, String::new(), Err(fault.on(number))));
        let entry = Entry { line: number, is_alone: false, record: Some(record), ..entry };
        let remarks = remarks.into_iter().map(|(_, text)| Found::Remark(number, text));
        remarks.chain([Found::Entry(entry)]).map(Ok).collect()
    }

    fn entry(
        &mut self,
        record: &Record,
        line: &str,
        remarks: &mut Vec<(usize, String)>,
    ) -> Result<Entry<G>, Fault> {
        let mut entry = match puzzle_of::<G>(record) {
            Some(text) => {
                let inside = |fault: Fault| Fault {
                    kind: fault.kind,
                    ..Fault::new(format!("in `{}`, {fault}", G::NOUN))
                };
                // The record keeps its puzzle as it came, so no piece is renamed.
                Entry {
                    renaming: None,
                    ..read_one::<G>(self.reader, &text?, remarks).map_err(inside)?
                }
            }
            // A notation may find its puzzle on the line all the same, as it does among any fields.
            None => read_one(self.reader, line, remarks)
                .map_err(|_| Fault::new(format!("the record has no `{}`", G::NOUN)))?,
        };
        if let Ok(puzzle) = &mut entry.puzzle {
            if let (Some(remark), false) = (puzzle.obey(self.reader, record)?, self.has_remarked) {
                remarks.push((0, remark));
                self.has_remarked = true;
            }
        }
        Ok(entry)
    }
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

/// The good puzzle in a text that must hold just one. Remarks are added by line.
///
/// # Errors
///
/// If it holds none, a bad one, or more.
pub fn read_one<G: Notation>(
    reader: &G::Reader,
    text: &str,
    remarks: &mut Vec<(usize, String)>,
) -> Result<Entry<G>, Fault> {
    let lines = Box::new(text.lines().map(|line| Ok(line.into())));
    let entry = only(G::read_puzzles(reader, lines), remarks)?;
    entry.puzzle.as_ref().map_err(Fault::clone)?;
    Ok(entry)
}

/// The one entry of a pack, good or bad. Remarks are added by line.
///
/// # Errors
///
/// If it cannot be read, is empty, or goes on after a good puzzle.
pub fn only<G: Notation>(
    pack: impl Iterator<Item = io::Result<Found<G>>>,
    remarks: &mut Vec<(usize, String)>,
) -> Result<Entry<G>, Fault> {
    let mut first = None;
    for found in pack {
        match found.map_err(Fault::new)? {
            Found::Remark(line, text) => remarks.push((line, text)),
            Found::Entry(entry) if first.is_some() => {
                let fault = format!("a second {} starts here, where only one is taken", G::NOUN);
                return Err(Fault::new(fault).on(entry.line));
            }
            Found::Entry(entry) if entry.puzzle.is_err() => return Ok(entry),
            Found::Entry(entry) => first = Some(entry),
        }
    }
    first.ok_or_else(|| Fault::new(format!("there is no {}: the input is empty", G::NOUN)))
}
