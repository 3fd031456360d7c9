//! A plan that is saved as CSV.

use super::rows::{rows, split, whole, DELIMITERS};
use crate::rush::model::{Challenge, Move};
use crate::text::claim::Script;
use crate::text::reading::{could_change_plan, is_header, List};
use crate::text::{is_fence, Fault};

/// A title above the header has no more lines than this.
const LONGEST_TITLE: usize = 8;

/// The header of a CSV.
pub(super) struct Columns {
    /// How many lines are above it.
    above: usize,
    delimiter: u8,
    names: Vec<String>,
}

impl Columns {
    /// The columns, if the text has a header.
    pub fn find(text: &str) -> Option<Self> {
        let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        for (above, line) in lines.take(LONGEST_TITLE + 1) {
            let line = line.to_lowercase();
            // A CSV reader takes long to set up, and most answers need none.
            let words = line.split(|symbol: char| !symbol.is_alphabetic());
            if !is_header(&Vec::from_iter(words)) {
                continue;
            }
            for &delimiter in DELIMITERS {
                let names = split(&line, delimiter);
                if is_header(&Vec::from_iter(names.iter().map(String::as_str))) {
                    return Some(Self { above, delimiter, names });
                }
            }
        }
        None
    }

    /// The moves in the rows of that text.
    pub fn read(&self, game: &Challenge, text: &str) -> Result<Script<Move>, Fault> {
        let mut start = 0;
        for (number, line) in (1..).zip(text.split_inclusive('\n').take(self.above)) {
            if could_change_plan(game, line) {
                return Err(
                    Fault::new("this may be a move, but stands above the header").on(number)
                );
            }
            start += line.len();
        }
        let mut list = List::new(game);
        for (line, values) in rows(&text[start..], self.delimiter).skip(1) {
            let fault = |why: String| Fault::new(why).on(self.above + line);
            if values.iter().all(|value| is_padding(value)) {
                continue;
            }
            if values.iter().zip(&self.names).all(|(value, name)| value.eq_ignore_ascii_case(name))
            {
                return Err(fault(
                    "a second answer starts here, and one is checked at a time".into(),
                ));
            }
            let names = self.names.iter().cloned().chain(std::iter::repeat(String::new()));
            let fields = Vec::from_iter(names.zip(values.iter().map(|value| whole(value).into())));
            list.add_fields(&fields).map_err(fault)?;
        }
        Ok(list.script)
    }
}

/// An empty cell, the rule below the header of a Markdown table, or a fence.
fn is_padding(value: &str) -> bool {
    value.trim_matches(['-', ':']).is_empty() || is_fence(value)
}
