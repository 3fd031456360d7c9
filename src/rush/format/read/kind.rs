//! What a single line looks like. It is the first of these that fits:
//!
//! | The line | Example | Why it comes here |
//! |---|---|---|
//! | A comment after `//`, or a code fence | | It could hold anything |
//! | A row of a grid | `#AA..#` | `#` is a wall as well as the mark of a comment |
//! | Whole boards, among any other fields | `60 IBBxoo… 2332` | The other fields could look like anything below |
//! | Settings | `exit=left` | |
//! | Numbers: a count, a size or a vehicle | `0 1 2 2 H` | |
//! | The header of a CSV | `car,orientation,col,row,length` | |
//! | Text | | |
//!
//! Unless the line is a row, a comment after `#` is cut off first.

use super::fields::{could_be_board, fields, is_axis, is_number, is_separator, is_setting};
use super::header::Header;
use super::symbols::{boards, is_square, row, CLASSIC_CELLS};
use crate::text::is_fence;

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    /// It has these fields that are, or try to be, whole boards.
    Boards(Vec<String>),
    /// The cells of one row of a grid. A spreadsheet may leave some blank.
    Row(Vec<String>),
    /// Only settings, such as `exit=left`.
    Settings,
    Count,
    /// Two numbers: rows and columns.
    Size(usize, usize),
    /// `id x y length axis`
    Vehicle,
    /// `x y axis length`
    Jam,
    Header(Header),
    Text,
}

/// A line that is neither blank nor surely a comment.
pub(super) struct Item {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
    pub after_gap: bool,
    pub indent: usize,
}

impl Item {
    /// The line's item, if it has one, and the comment that was cut from it.
    pub fn new(number: usize, line: &str, after_gap: bool) -> (Option<Self>, &str) {
        let line = line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let whole = line.trim();
        let indent = line.len() - line.trim_start().len();
        let item =
            |text: &str, kind| Some(Self { number, text: text.into(), kind, after_gap, indent });
        // Nearly every line of a large pack is one of these, and needs none of the tests below.
        if whole.len() == CLASSIC_CELLS && whole.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return (item(whole, Kind::Boards(vec![whole.into()])), "");
        }
        if whole.starts_with("//") || is_fence(whole) {
            return (None, whole);
        }
        if let Some(cells) = row(line) {
            return (item(whole, Kind::Row(cells)), "");
        }
        let boards = boards(whole);
        let (text, comment) = split_comment(whole, &boards);
        if text.chars().all(is_separator) {
            return (None, comment);
        }
        match classify(text.trim_end()) {
            // As in `Puzzle #1`, and then its board.
            Kind::Text | Kind::Row(_) | Kind::Count
                if !comment.is_empty() && !boards.is_empty() =>
            {
                (item(whole, Kind::Boards(boards)), "")
            }
            kind => (item(text.trim_end(), kind), comment),
        }
    }

    /// Whether it is a row that could as well be a comment, or a spreadsheet's empty row.
    pub fn is_doubtful(&self) -> bool {
        matches!(self.kind, Kind::Row(_))
            && (self.text.starts_with('#') || self.text.chars().all(is_separator))
    }

    /// Whether what looks like a top row is a word, as in "Boards": its letters join no others.
    pub fn is_word(&self, below: &Kind) -> bool {
        let Kind::Row(row) = &self.kind else { return false };
        let rest = row[1..].concat();
        let is_one_case = rest == rest.to_lowercase() || rest == rest.to_uppercase();
        let below = if let Kind::Row(cells) = below { &cells[..] } else { &[] };
        let is_alone = |&i: &usize| {
            let beside = [row.get(i.wrapping_sub(1)), row.get(i + 1), below.get(i)];
            !"ox._-#0".contains(&row[i]) && !beside.contains(&Some(&row[i]))
        };
        let is_letters =
            self.text.trim_end_matches('.').chars().all(|c| c.is_alphabetic() || "-0".contains(c));
        is_letters && is_one_case && (0..row.len()).filter(is_alone).count() >= 3
    }
}

/// A line that is no row, and the comment at its end. `boards` are those of the whole line.
fn split_comment<'a>(line: &'a str, boards: &[String]) -> (&'a str, &'a str) {
    if !line.starts_with('#') {
        return line.split_at(line.find(" #").unwrap_or(line.len()));
    }
    let starts_with_wall = boards.first().is_some_and(|cells| {
        let is_whole = cells.contains('/') || is_square(cells.len());
        cells.starts_with('#') && is_whole && could_be_board(cells)
    });
    line.split_at(if starts_with_wall { line.len() } else { 0 })
}

fn classify(text: &str) -> Kind {
    if let Some(cells) = row(text) {
        return Kind::Row(cells);
    }
    let boards = boards(text);
    if !boards.is_empty() {
        return Kind::Boards(boards);
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    match words[..] {
        _ if fields(text).all(is_setting) => Kind::Settings,
        [count] if is_number(count) => Kind::Count,
        [rows, columns] if is_number(rows) && is_number(columns) => {
            let size = rows.parse().ok().zip(columns.parse().ok());
            size.map_or(Kind::Text, |(rows, columns)| Kind::Size(rows, columns))
        }
        // A line of Fogleman's database, however little is left of its board.
        [moves, cells, size] if is_number(moves) && !is_number(cells) && is_number(size) => {
            Kind::Boards(vec![cells.into()])
        }
        [moves, cells] if is_number(moves) && could_be_board(cells) => {
            Kind::Boards(vec![cells.into()])
        }
        [x, y, axis, _] if is_number(x) && is_number(y) && is_axis(axis) => Kind::Jam,
        [id, x, ..] if is_number(id) && is_number(x) => Kind::Vehicle,
        _ => Header::new(text).map_or(Kind::Text, Kind::Header),
    }
}
