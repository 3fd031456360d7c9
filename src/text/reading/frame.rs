//! Step 1: finds the answer in a text that may reason before it answers.
//!
//! Tags settle where it is. Without them there must be one candidate: one lead-in, one box or one
//! fenced block, or else the whole text.

use std::borrow::Cow;
use std::ops::Range;

use super::readings::at;
use super::remark::{before_comment, could_change_plan, without_closing_remarks};
use super::tokens::tokens;
use crate::fault::Fault;
use crate::text::dialect::Dialect;
use crate::wording::is_block_edge;

const NOUNS: [&str; 2] = ["answer", "solution"];
const SECOND: &str = "a second answer starts here; put the one that counts in <answer> tags";
/// The words that may stand before `answer:`. After any other, such as `wrong`, we cannot tell whose it is.
const QUALIFIERS: [&str; 9] =
    ["the", "a", "my", "final", "optimal", "shortest", "correct", "complete", "full"];

/// The text with spaces in place of its reasoning, so that all else keeps its line.
pub(super) fn without_reasoning(text: &str) -> Cow<'_, str> {
    let mut kept = Cow::from(text);
    let mut blank = |range: Range<usize>| {
        let spaces = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' });
        kept.to_mut().replace_range(range, &String::from_iter(spaces));
    };
    let mut opened = None;
    let mut unopened_end = 0;
    for (tag, is_closing) in tags(text, "think") {
        if !is_closing {
            opened.get_or_insert(tag.start);
        } else if let Some(start) = opened.take() {
            blank(start..tag.end);
        } else {
            unopened_end = tag.end;
        }
    }
    if unopened_end > 0 {
        blank(0..unopened_end);
    }
    if let Some(start) = opened {
        blank(start..text.len());
    }
    kept
}

/// Each `<name>` and `</name>`, and whether it is the closing one.
fn tags<'a>(text: &'a str, name: &'a str) -> impl Iterator<Item = (Range<usize>, bool)> + 'a {
    text.match_indices('<').filter_map(move |(start, _)| {
        let is_closing = text[start + 1..].starts_with('/');
        let word = start + 1 + usize::from(is_closing);
        let end = word + name.len();
        let is_tag =
            text.get(word..end)?.eq_ignore_ascii_case(name) && text[end..].starts_with('>');
        is_tag.then_some((start..end + 1, is_closing))
    })
}

/// Where the answer is.
pub(super) fn find<G: Dialect>(game: &G, text: &str) -> Result<Range<usize>, Fault> {
    if let Some(inside) = between_tags(text)? {
        return Ok(inside);
    }
    let lower = text.to_ascii_lowercase();
    let mut lead_ins = lead_ins(&lower);
    let last_final = lead_ins.iter().rposition(|lead_in| lead_in.is_final);
    lead_ins.drain(..last_final.unwrap_or(0));
    let outranked = if last_final.is_some() { lead_ins[0].words.start } else { 0 };
    let mut frames = [boxes(&lower)?, fenced_blocks(text)].concat();
    frames.retain(|frame| frame.end > outranked);

    let second = |start| at(text, start, SECOND);
    match (&lead_ins[..], &frames[..]) {
        ([_, other, ..], _) => Err(second(other.words.start)),
        ([only], _) if !only.is_plain => {
            Err(at(text, only.words.start, "it is unclear whether this is the answer"))
        }
        (_, [one, other, ..]) => Err(second(one.start.max(other.start))),
        ([], []) => Ok(0..text.len()),
        ([lead_in], []) => {
            let start = lead_in.words.end;
            Ok(start..start + without_closing_remarks(game, &text[start..]).len())
        }
        ([lead_in], [frame]) if frame.end < lead_in.words.end => Err(second(lead_in.words.start)),
        (_, [frame]) => {
            let led_from = lead_ins.first().map_or(frame.start, |lead_in| lead_in.words.end);
            for outside in [led_from.min(frame.start)..frame.start, frame.end..text.len()] {
                if could_change_plan(game, &text[outside.clone()]) {
                    let why = "the text beside the answer's box or block may hold moves too";
                    return Err(at(text, outside.start, why));
                }
            }
            Ok(led_from.max(frame.start)..frame.end)
        }
    }
}

/// The inside of the last pair of tags that is not empty.
fn between_tags(text: &str) -> Result<Option<Range<usize>>, Fault> {
    let mut opened: Option<Range<usize>> = None;
    let mut inside = None;
    for (tag, is_closing) in tags(text, "answer") {
        if !is_closing {
            opened = Some(tag);
        } else if let Some(opening) = opened.take() {
            if !text[opening.end..tag.start].trim().is_empty() {
                inside = Some(opening.end..tag.start);
            }
        }
    }
    match opened {
        Some(tag) => Err(at(text, tag.start, "this <answer> is never closed")),
        None => Ok(inside),
    }
}

/// The insides of the last boxes. Two are as bad as any number.
fn boxes(lower: &str) -> Result<Vec<Range<usize>>, Fault> {
    let mut insides = Vec::new();
    for (opening, command) in lower.rmatch_indices("\\boxed{").take(2) {
        let start = opening + command.len();
        let mut depth = 1;
        let length = lower[start..].bytes().position(|byte| {
            depth += i32::from(byte == b'{') - i32::from(byte == b'}');
            depth == 0
        });
        let length = length.ok_or_else(|| at(lower, opening, "this box is never closed"))?;
        insides.push(start..start + length);
    }
    Ok(insides)
}

/// The insides of the fenced blocks. The last one may lack its end.
fn fenced_blocks(text: &str) -> Vec<Range<usize>> {
    let mut edges = lines(text).filter(|(_, line)| is_block_edge(line));
    let mut insides = Vec::new();
    while let Some((start, opening)) = edges.next() {
        let end = edges.next().map_or(text.len(), |(end, _)| end);
        insides.push(start + opening.len()..end);
    }
    insides
}

/// `Answer:`, `The solution is` or the like.
struct LeadIn {
    /// From its noun to its end.
    words: Range<usize>,
    /// Whether it has one of the `QUALIFIERS`.
    is_plain: bool,
    /// `Final answer:` outranks all that came before it.
    is_final: bool,
}

fn lead_ins(lower: &str) -> Vec<LeadIn> {
    let mut all = Vec::new();
    let has_noun = |(_, line): &(usize, &str)| NOUNS.iter().any(|noun| line.contains(noun));
    for (start, line) in lines(lower).filter(has_noun) {
        // A `#` that starts a line makes a heading.
        let heading = line.len() - line.trim_start().trim_start_matches('#').len();
        let words =
            Vec::from_iter(tokens(&line[..heading + before_comment(&line[heading..]).len()]));
        let word = |index: usize| words.get(index).map_or("", |token| token.text);
        for index in (0..words.len()).filter(|&index| NOUNS.contains(&word(index))) {
            let [before, qualifier] = [2, 1].map(|back| word(index.wrapping_sub(back)));
            let has_is = word(index + 1) == "is" && [before, qualifier].contains(&"the");
            let mut last = index + usize::from(has_is);
            for optional in ["as", "follows", ":"] {
                last += usize::from(word(last + 1) == optional);
            }
            let is_json_key = line[words[index].end()..].starts_with('"');
            if (has_is || word(last) == ":") && !is_json_key {
                let is_plain =
                    !qualifier.ends_with(char::is_alphabetic) || QUALIFIERS.contains(&qualifier);
                let rest = line[words[last].end()..].trim_start_matches(['*', '_']);
                let words = start + words[index].at..start + line.len() - rest.len();
                all.push(LeadIn { words, is_plain, is_final: qualifier == "final" });
            }
        }
    }
    all
}

/// Each line with its end, and where it starts.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |next, line| {
        let at = *next;
        *next += line.len();
        Some((at, line))
    })
}
