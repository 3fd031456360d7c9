//! Finds the answer to each puzzle that `check` is given.
//!
//! | The puzzles | The answers | Each pair |
//! |---|---|---|
//! | Records that hold answers | None are given | A record and its own field |
//! | One | A text, or any number of records | That puzzle and each answer |
//! | Several | Records | The two in the same place |

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{bail, ensure};

use super::input::{is_stdin, Source, LONGEST_INPUT};
use crate::text::array::Unwrapped;
use crate::text::input::Line;
use crate::text::pack::{parse_record, skip_title, Pack};
use crate::text::{without_fences, Entry, Fault, Input, Notation, Record};

/// An answer that has not been read yet.
pub(super) enum Answer {
    /// It is in the puzzle's own record.
    Own,
    /// It is in a record of its own, which may be damaged.
    Record(Result<Record, Fault>),
    /// It is all of the input with this name.
    Text { name: String, text: String },
}

pub(super) type Pairs<'a, G> = Box<dyn Iterator<Item = io::Result<(Entry<G>, Answer)>> + Send + 'a>;
/// The lines of a file of records, each with its number.
type Records = Box<dyn Iterator<Item = io::Result<Line>> + Send>;

/// What an input of answers holds.
enum Answers {
    One(Answer),
    Several(Records),
}

/// Each puzzle of the pack `name`, which comes from `input`, with its answer.
pub(super) fn pair<'a, G: Notation>(
    name: &str,
    mut pack: Pack<'a, G>,
    input: &Path,
    answers: Option<&Path>,
    field: Option<&str>,
) -> anyhow::Result<Pairs<'a, G>> {
    let noun = G::NOUN;
    let Some(first) = pack.next().transpose()? else {
        bail!("{name} holds no {noun}: it is empty")
    };
    let has_own_answer = |entry: &Entry<G>| {
        let Some(record) = &entry.record else { return false };
        let has_no_other = field.is_some() || is_stdin(input) || entry.puzzle.is_err();
        answers.is_none() && (has_no_other || has_answer(record, field))
    };
    // A program that sends records down a pipe may wait for each verdict before it sends the next.
    if has_own_answer(&first) {
        return Ok(with_own_answers(vec![first], pack));
    }
    ensure!(
        !is_stdin(input) || !answers.is_none_or(is_stdin),
        "the {noun} and the answer cannot both be stdin, unless they come as records, as from `--format json`"
    );
    let Some(second) = pack.next().transpose()? else {
        return Ok(with_each_answer(first, read_answers::<G>(Source::open(answers)?, field)?));
    };
    if has_own_answer(&second) {
        return Ok(with_own_answers(vec![first, second], pack));
    }
    let source = Source::open(answers)?;
    let answers_name = source.name.clone();
    let Answers::Several(records) = read_answers::<G>(source, field)? else {
        bail!(
            "{name}: line {}: a second {noun} starts here, so {answers_name} must hold a record for each, such as {{\"answer\": \"...\"}}",
            second.line
        )
    };
    Ok(in_step([Ok(first), Ok(second)].into_iter().chain(pack), records, answers_name))
}

fn has_answer(record: &Record, field: Option<&str>) -> bool {
    field.is_some_and(|field| record.get(field).is_some()) || record.answer_field() != Ok(None)
}

fn with_own_answers<G: Notation>(head: Vec<Entry<G>>, rest: Pack<'_, G>) -> Pairs<'_, G> {
    Box::new(head.into_iter().map(Ok).chain(rest).map(|entry| Ok((entry?, Answer::Own))))
}

/// Pairs the only puzzle with every answer.
fn with_each_answer<'a, G: Notation>(only: Entry<G>, answers: Answers) -> Pairs<'a, G> {
    match answers {
        Answers::One(answer) => {
            Box::new([Ok((Entry { is_alone: true, ..only }, answer))].into_iter())
        }
        Answers::Several(records) => Box::new(records.map(move |line| {
            let entry = Entry { is_alone: false, ..only.clone() };
            Ok((entry, Answer::Record(parse_record::<G>(&line?.1))))
        })),
    }
}

/// Pairs puzzles with the records in the input `name`, in order. It ends where they fall out of step.
fn in_step<'a, G: Notation>(
    mut pack: impl Iterator<Item = io::Result<Entry<G>>> + Send + 'a,
    mut records: Records,
    name: String,
) -> Pairs<'a, G> {
    let noun = G::NOUN;
    let mut next_pair = move || {
        let fault = match (pack.next().transpose()?, records.next().transpose()?) {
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
                    _ => return Ok(Some((entry, Answer::Record(record)))),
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

/// The lines of a file of records, without its title and its blank lines.
fn record_lines<G: Notation>(input: Input<'static>) -> Records {
    skip_title::<G>(&input);
    Box::new(std::iter::from_fn(move || {
        input.next_text().map(Ok).or_else(|| input.take_failure().map(Err))
    }))
}

fn read_answers<G: Notation>(source: Source, field: Option<&str>) -> anyhow::Result<Answers> {
    let name = source.name.clone();
    let input = source.answers();
    let mut text = String::new();
    if input.starts_with_record(|_| false) {
        let mut records = record_lines::<G>(input.clone());
        let head: Vec<Line> = records.by_ref().take(2).collect::<Result<_, _>>()?;
        if let [(_, only)] = &head[..] {
            return Ok(Answers::One(Answer::Record(Record::parse(only))));
        }
        let is_whole = |line: &str| line.starts_with('{') && Record::parse(line).is_ok();
        if is_whole(head[0].1.trim_start()) || is_whole(&head[1].1) {
            return Ok(Answers::Several(Box::new(head.into_iter().map(Ok).chain(records))));
        }
        // It is one object that is spread over several lines.
        text = format!("{}\n{}\n", head[0].1, head[1].1);
    }
    let is_object = !text.is_empty();
    while let Some((_, line)) = if is_object { input.next_text() } else { input.next_if(|_| true) }
    {
        text.extend([&line, "\n"]);
        ensure!(text.len() <= LONGEST_INPUT, "{name} is over the limit of 64 MiB");
    }
    if let Some(failure) = input.take_failure() {
        return Err(failure.into());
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
    let mut records =
        record_lines::<G>(Input::new(io::BufRead::lines(unwrapped), Arc::new(|_, _| {})))
            .peekable();
    let (_, first) = records.peek()?.as_ref().ok()?;
    if !has_answer(&Record::parse(first).ok()?, field) {
        return None;
    }
    Some(Box::new(records))
}
