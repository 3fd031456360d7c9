//! The fields of a line, and what each of them could be.

use std::borrow::Cow;

use crate::text::Vocabulary;

const KEYS: [&str; 3] = ["red", "exit", "symbols"];
pub(in crate::rush::format) const VOCABULARY: Vocabulary =
    Vocabulary { keys: &KEYS, values: &["left", "right", "up", "down"], flags: &[] };

#[inline]
pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '|' | '`')
}

pub(super) fn is_cell(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, '.' | '_' | '-' | '#')
}

/// `0` may be the empty cell too, but it is no sign of a board.
pub(super) fn is_cell_or_zero(c: char) -> bool {
    is_cell(c) || c == '0'
}

pub(super) fn is_axis(field: &str) -> bool {
    matches!(field, "H" | "V" | "h" | "v")
}

pub(super) fn is_number(field: &str) -> bool {
    field.parse::<f32>().is_ok() && field.ends_with(|c: char| c.is_ascii_digit())
}

pub(super) fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|field| !field.is_empty())
}

pub(super) fn is_key(word: &str) -> bool {
    KEYS.iter().any(|key| key.eq_ignore_ascii_case(word))
}

pub(super) fn is_setting(field: &str) -> bool {
    field.split_once('=').is_some_and(|(key, _)| is_key(key))
}

/// A line with each setting as one word after a space, however it was typed: `,exit = left`, `exit:left`.
pub(super) fn tidy(line: &str) -> Cow<'_, str> {
    let mut tidied = String::new();
    let mut done = 0;
    for (at, _) in line.match_indices(['=', ':']) {
        let Some(before) = line.get(done..at).map(str::trim_end) else { continue };
        let key = before.rsplit(is_separator).next().unwrap_or("");
        if is_key(key) {
            let rest = before[..before.len() - key.len()].trim_end_matches(is_separator);
            tidied.extend([rest, " ", key, "="]);
            done = line.len() - line[at + 1..].trim_start().len();
        }
    }
    if done == 0 {
        line.into()
    } else {
        (tidied + &line[done..]).into()
    }
}

/// Whether a line could be a vehicle of a list: it has an axis and three numbers.
pub(super) fn could_be_vehicle(text: &str) -> bool {
    let has_axis = fields(text).any(is_axis);
    has_axis && fields(text).filter(|field| is_number(field)).count() >= 3
}

/// Whether some text could hold a vehicle or cells. Words have few doubled letters, and cells many.
pub(super) fn could_be_board(text: &str) -> bool {
    let is_cells = |field: &str| {
        let doubled = field
            .as_bytes()
            .windows(2)
            .filter(|pair| pair[0] == pair[1] && is_cell(pair[0].into()));
        doubled.count() >= 3 && field.contains(char::is_alphabetic)
    };
    let singles: String = fields(text).filter(|field| field.len() == 1).collect();
    could_be_vehicle(text) || fields(text).any(is_cells) || is_cells(&singles)
}
