//! What a single line looks like.

use super::header::Header;
use crate::rush::model::{Board, BoardError};

/// A board, or a fault and its line.
pub(super) type Parsed = Result<Board, (usize, BoardError)>;

#[derive(Clone, PartialEq)]
pub(crate) enum Kind {
    /// It has a field that is, or tries to be, 36 cells.
    Board(String),
    /// One row of a grid, without its spaces.
    Row(String),
    Count,
    Vehicle,
    Header(Header),
    Text,
}

/// A line that is neither blank nor a comment.
pub(crate) struct Item {
    pub number: usize,
    pub text: String,
    pub kind: Kind,
    pub after_gap: bool,
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '|' | '`')
}

impl Item {
    pub fn new(number: usize, line: &str, after_gap: bool) -> Option<Self> {
        let text = line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}').trim();
        let is_comment = ["#", "//", "```", "~~~"].iter().any(|mark| text.starts_with(mark));
        if is_comment || text.chars().all(is_separator) {
            return None;
        }
        let text = text.split_once(" #").map_or(text, |(before, _)| before.trim_end());
        Some(Self { number, kind: classify(text), text: text.into(), after_gap })
    }

    pub fn excerpt(&self) -> String {
        self.text.chars().take(60).collect()
    }
}

fn classify(text: &str) -> Kind {
    let is_cell = |c: char| c.is_ascii_alphabetic() || matches!(c, '.' | '_');
    let fields: Vec<&str> = text.split(is_separator).filter(|field| !field.is_empty()).collect();
    let exact = fields.iter().find(|field| field.len() == 36 && field.chars().all(is_cell));
    // A field of about the right kind is a broken board, which must not pass for a title.
    let near = |field: &&&str| {
        let capitals = field.chars().filter(|c| matches!(c, 'A'..='Z' | 'o' | '.' | 'x')).count();
        field.len() >= 16 && capitals * 4 >= field.len() * 3 || field.chars().count() == 36
    };
    if let Some(cells) = exact.or_else(|| fields.iter().find(near)) {
        return Kind::Board(cells.to_string());
    }
    let is_number = |field: &str| field.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit());
    let spaced = fields.iter().all(|field| field.len() == 1);
    if (fields.len() == 1 || spaced) && fields.iter().all(|field| field.chars().all(is_cell)) {
        let cells = fields.concat();
        return if cells.len() >= 16 { Kind::Board(cells) } else { Kind::Row(cells) };
    }
    match text.split_whitespace().collect::<Vec<_>>()[..] {
        [count] if is_number(count) => Kind::Count,
        // A line of Fogleman's database, however little is left of its board.
        [moves, cells, size] if is_number(moves) && !is_number(cells) && is_number(size) => {
            Kind::Board(cells.into())
        }
        [id, x, ..] if is_number(id) && is_number(x) => Kind::Vehicle,
        _ => Header::new(text).map_or(Kind::Text, Kind::Header),
    }
}

/// Whether what looks like a top row is a word, as in "Boards": its letters join no others.
pub(crate) fn is_word(row: &str, below: &Kind) -> bool {
    let rest = &row[1..];
    let is_one_case = rest == rest.to_lowercase() || rest == rest.to_uppercase();
    let row = row.as_bytes();
    let below = if let Kind::Row(cells) = below { cells.as_bytes() } else { &[] };
    let is_alone = |&i: &usize| {
        let beside = [row.get(i.wrapping_sub(1)), row.get(i + 1), below.get(i)];
        !b"ox._".contains(&row[i]) && !beside.contains(&Some(&row[i]))
    };
    is_one_case && (0..row.len()).filter(is_alone).count() >= 3
}
