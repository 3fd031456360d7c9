//! Finds the answer to each puzzle that `check` is given.
//!
//! | The puzzles | The answers | Each pair |
//! |---|---|---|
//! | Records that hold answers | None are given | A record and its own field |
//! | One | A text, or any number of records | That puzzle and each answer |
//! | Several | Records | The two in the same place |

use std::io;
use std::path::Path;

use anyhow::{bail, ensure};

use super::input::{is_stdin, Source, LONGEST_INPUT};
use crate::text::array::Unwrapped;
use crate::text::pack::{parse_record, record_lines, starts_with_record, Pack};
use crate::text::{without_fences, Entry, Fault, Found, Notation, Record};

/// An answer that has not been read yet.
pub(super) enum Answer {
    /// It is in the puzzle's own record.
    Own,
    /// It is in a record of its own, which may be damaged.
    Record(Result<Record, Fault>),
    /// It is all of the input with this name.
    Text { name: String, text: String },
}

pub(super) type Pairs<'a, G> = Box<dyn Iterator<Item = io::Result<(Found<G>, Answer)>> + Send + 'a>;
/// The lines of a file of records, each with its number.
type Records = Box<dyn Iterator<Item = io::Result<(usize, String)>> + Send>;

/// What an input of answers holds.
enum Answers {
    One(Answer),
    Several(Records),
}

/// Each thing that is found in the pack `name`, which comes from `input`, with its answer.
pub(super) fn pair<'a, G: Notation>(
    name: &str,
    mut pack: Pack<'a, G>,
    input: &Path,
    answers: Option<&Path>,
    field: Option<&str>,
) -> anyhow::Result<Pairs<'a, G>> {
    let noun = G::NOUN;
    let mut head = Vec::new();
    let Some(first) = next_entry(&mut pack, &mut head)? else {
        bail!("{name} holds no {noun}: it is empty")
    };
    let has_own_answer = |entry: &Entry<G>| {
        let Some(record) = &entry.record else { return false };
        let has_no_other = field.is_some() || is_stdin(input) || entry.puzzle.is_err();
        answers.is_none() && (has_no_other || has_answer(record, field))
    };
    // A program that sends records down a pipe may wait for each verdict before it sends the next.
    if has_own_answer(&first) {
        return Ok(with_own_answers(head, pack));
    }
    ensure!(
        !is_stdin(input) || !answers.is_none_or(is_stdin),
        "the {noun} and the answer cannot both be stdin, unless they come as records, as from `--format json`"
    );
    let second = next_entry(&mut pack, &mut head)?;
    if second.as_ref().is_some_and(has_own_answer) {
        return Ok(with_own_answers(head, pack));
    }

    let source = Source::open(answers)?;
    let answers_name = source.name.clone();
    match (second, read_answers::<G>(source, field)?) {
        (None, answers) => Ok(with_each_answer(head, first, answers)),
        (Some(_), Answers::Several(records)) => {
            Ok(in_step(Box::new(head.into_iter().map(Ok).chain(pack)), records, answers_name))
        }
        (Some(Entry { line, .. }), Answers::One(_)) => bail!(
            "{name}: line {line}: a second {noun} starts here, so {answers_name} must hold a record for each, such as {{\"answer\": \"...\"}}"
        ),
    }
}

/// A copy of the next entry. All that is read on the way is kept in `head`.
pub(super) fn next_entry<G: Clone>(
    pack: &mut Pack<G>,
    head: &mut Vec<Found<G>>,
) -> io::Result<Option<Entry<G>>> {
    for found in pack {
        head.push(found?);
        if let Some(Found::Entry(entry)) = head.last() {
            return Ok(Some(entry.clone()));
        }
    }
    Ok(None)
}

fn has_answer(record: &Record, field: Option<&str>) -> bool {
    field.is_some_and(|field| record.get(field).is_some()) || record.answer_field() != Ok(None)
}

fn with_own_answers<'a, G: Notation>(head: Vec<Found<G>>, rest: Pack<'a, G>) -> Pairs<'a, G> {
    Box::new(head.into_iter().map(Ok).chain(rest).map(|found| Ok((found?, Answer::Own))))
}

/// Pairs the only puzzle with every answer. `head` holds the remarks on it.
fn with_each_answer<'a, G: Notation>(
    mut head: Vec<Found<G>>,
    only: Entry<G>,
    answers: Answers,
) -> Pairs<'a, G> {
    head.retain(|found| matches!(found, Found::Remark(..)));
    let remarks = head.into_iter().map(|remark| Ok((remark, Answer::Own)));
    match answers {
        Answers::One(answer) => {
            let entry = Entry { is_alone: true, ..only };
            Box::new(remarks.chain([Ok((Found::Entry(entry), answer))]))
        }
        Answers::Several(records) => Box::new(remarks.chain(records.map(move |line| {
            let entry = Entry { is_alone: false, ..only.clone() };
            Ok((Found::Entry(entry), Answer::Record(parse_record::<G>(&line?.1))))
        }))),
    }
}

/// Pairs puzzles with the records in the input `name`, in order. It ends where they fall out of step.
fn in_step<'a, G: Notation>(
    mut pack: Pack<'a, G>,
    mut records: Records,
    name: String,
) -> Pairs<'a, G> {
    let noun = G::NOUN;
    let mut next_pair = move || {
        let entry = match pack.next().transpose()? {
            Some(Found::Entry(entry)) => Some(entry),
            Some(remark) => return Ok(Some((remark, Answer::Own))),
            None => None,
        };
        let fault = match (entry, records.next().transpose()?) {
            (None, None) => return Ok(None),
            (None, Some((line, _))) => {
                format!("{name}: line {line}: there are more answers than {noun}s")
            }
            (Some(entry), None) => {
                format!("{name} ends before the answer to the {noun} on line {}", entry.line)
            }
            (Some(entry), Some((line, text))) => {
                let record = parse_record::<G>(&text);
                match (id(entry.record.as_ref()), id(record.as_ref().ok())) {
                    (Some(own), Some(other)) if own != other => format!(
                        "{name}: line {line}: this answer's `id` is {other:.40}, but the {noun} in its place has {own:.40}"
                    ),
                    _ => return Ok(Some((Found::Entry(entry), Answer::Record(record)))),
                }
            }
        };
        Err(io::Error::other(fault))
    };
    Box::new(std::iter::from_fn(move || next_pair().transpose()))
}

/// A record's `id`, which is the same as a text and as a number.
fn id(record: Option<&Record>) -> Option<String> {
    Some(record?.text("id")?.into_owned())
}

fn read_answers<G: Notation>(source: Source, field: Option<&str>) -> anyhow::Result<Answers> {
    let name = source.name.clone();
    let (is_records, mut lines) =
        starts_with_record(Box::new(source.lines_within(LONGEST_INPUT)), |_| false);
    if is_records {
        let mut records = record_lines::<G>(lines);
        let head: Vec<_> = records.by_ref().take(2).collect::<Result<_, _>>()?;
        let is_whole = |line: &str| line.starts_with('{') && Record::parse(line).is_ok();
        let is_several = match &head[..] {
            [(_, only)] => return Ok(Answers::One(Answer::Record(Record::parse(only)))),
            [(_, first), (_, second)] => is_whole(first.trim_start()) || is_whole(second),
            _ => false,
        };
        let records = head.into_iter().map(Ok).chain(records);
        if is_several {
            return Ok(Answers::Several(Box::new(records)));
        }
        // It is one object that is spread over several lines.
        lines = Box::new(records.map(|line| Ok(line?.1)));
    }
    let mut text = String::new();
    for line in lines {
        text.extend([&line?, "\n"]);
        ensure!(text.len() <= LONGEST_INPUT, "{name} is over the limit of 64 MiB");
    }
    if let Ok(record) = Record::parse(without_fences(&text)) {
        return Ok(Answers::One(Answer::Record(Ok(record))));
    }
    if let Some(records) = array_of_records::<G>(&text, field) {
        return Ok(Answers::Several(records));
    }
    ensure!(field.is_none(), "--field needs records, and {name} holds none");
    Ok(Answers::One(Answer::Text { name, text }))
}

/// The answers in a JSON array of records. An array of moves has objects too, but none has an answer.
fn array_of_records<G: Notation>(text: &str, field: Option<&str>) -> Option<Records> {
    if !text.trim_start().starts_with('[') {
        return None;
    }
    let unwrapped = io::BufReader::new(Unwrapped::new(io::Cursor::new(text.to_owned())));
    let mut records = record_lines::<G>(Box::new(io::BufRead::lines(unwrapped))).peekable();
    let (_, first) = records.peek()?.as_ref().ok()?;
    if !has_answer(&Record::parse(first).ok()?, field) {
        return None;
    }
    Some(Box::new(records))
}
