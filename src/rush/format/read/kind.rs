//! What a single line looks like.

use std::borrow::Cow;

use super::header::Header;
use crate::rush::format::cells::characters;
use crate::text::is_fence;

const KEYS: [&str; 3] = ["red", "exit", "symbols"];
/// The least number of cells in a field that is taken for a whole board, and not for a row.
const SHORTEST_LINE: usize = 17;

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

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\'' | '|' | '`')
}

fn is_cell(c: char) -> bool {
    c.is_ascii_alphabetic() || matches!(c, '.' | '_' | '-' | '#')
}

/// `0` may be the empty cell too, but it is no sign of a board.
fn is_cell_or_zero(c: char) -> bool {
    is_cell(c) || c == '0'
}

fn is_axis(field: &str) -> bool {
    matches!(field, "H" | "V" | "h" | "v")
}

fn is_number(field: &str) -> bool {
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

impl Item {
    /// The line's item, if it has one, and the comment that was cut from it.
    pub fn new(number: usize, line: &str, after_gap: bool) -> (Option<Self>, &str) {
        let line = line.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let whole = line.trim();
        let indent = line.len() - line.trim_start().len();
        let item =
            |text: &str, kind| Some(Self { number, text: text.into(), kind, after_gap, indent });
        // Nearly every line of a large pack is one of these, and needs none of the tests below.
        if whole.len() == 36 && whole.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return (item(whole, Kind::Boards(vec![whole.into()])), "");
        }
        if whole.starts_with("//") || is_fence(whole) {
            return (None, whole);
        }
        // `#` is a wall as well as the mark of a comment.
        if let Some(cells) = row(line) {
            return (item(whole, Kind::Row(cells)), "");
        }
        let boards = boards(whole);
        let is_whole =
            |cells: &str| cells.contains('/') || cells.len().isqrt().pow(2) == cells.len();
        let start = match whole.starts_with('#') {
            true => Some(0).filter(|_| {
                !boards.first().is_some_and(|cells| {
                    cells.starts_with('#') && is_whole(cells) && could_be_board(cells)
                })
            }),
            false => whole.find(" #"),
        };
        let (text, comment) = whole.split_at(start.unwrap_or(whole.len()));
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

/// The cells of a line, if it is one short word of them, or has them one to a field.
fn row(line: &str) -> Option<Vec<String>> {
    let is_single = |field: &str| field.len() <= 1 && field.chars().all(is_cell_or_zero);
    let mut all = fields(line);
    let cells: Vec<&str> = match (all.next(), all.next()) {
        (Some("0" | "00"), None) => return None,
        (Some(word), None) if word.len() > 1 => {
            word.chars().all(is_cell_or_zero).then(|| characters(word).collect())?
        }
        _ if !fields(line).all(is_single) => return None,
        _ => {
            let delimiter =
                [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter));
            let by_delimiter = delimiter.map(|d| {
                line.split(d).map(|cell| cell.trim_matches(is_separator)).collect::<Vec<_>>()
            });
            by_delimiter
                .filter(|cells| cells.iter().all(|cell| is_single(cell)))
                .unwrap_or_else(|| fields(line).collect())
        }
    };
    let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
    (!cells.is_empty() && filled < SHORTEST_LINE)
        .then(|| cells.into_iter().map(String::from).collect())
}

/// The fields of a line that are whole boards, or near enough that they must not pass for prose.
fn boards(text: &str) -> Vec<String> {
    let is_rows = |word: &&str| {
        let is_known = word.chars().all(|c| is_cell(c) || c.is_ascii_digit() || ",/".contains(c));
        let widths = || {
            word.trim_end_matches('/').split('/').map(|row| {
                if word.contains(',') {
                    row.split(',').count()
                } else {
                    row.len()
                }
            })
        };
        let is_even = widths().min() == widths().max()
            && word.contains(|c: char| c.is_ascii_alphabetic() || c == '.');
        word.contains('/') && is_known && (is_even || could_be_board(word))
    };
    let slashed: Vec<String> = text.split_whitespace().filter(is_rows).map(String::from).collect();
    if !slashed.is_empty() {
        return slashed;
    }
    let is_line = |field: &&str| {
        let capitals = field.chars().filter(|c| matches!(c, 'A'..='Z' | 'o' | '.' | 'x')).count();
        let is_square = field.len() >= 36 && field.len().isqrt().pow(2) == field.len();
        field.len() >= SHORTEST_LINE && capitals * 2 >= field.len()
            || is_square && field.chars().all(is_cell_or_zero)
    };
    let lines: Vec<&str> = fields(text).filter(is_line).collect();
    let has_exact = lines.iter().any(|field| field.chars().all(is_cell));
    if !lines.is_empty() {
        // Beside a board, a long id is just another field.
        return lines
            .into_iter()
            .filter(|field| {
                !has_exact
                    || could_be_board(field) && !field.contains(char::is_numeric)
                    || field.chars().all(is_cell) && field.len() == 36
            })
            .map(String::from)
            .collect();
    }
    let words: Vec<&str> = fields(text).filter(|field| field.chars().all(is_cell)).collect();
    let is_square = words.len() >= 4
        && words.iter().all(|word| word.len() == words.len())
        && could_be_board(&words.concat());
    let is_spelt_out = words.len() >= SHORTEST_LINE && words.iter().all(|word| word.len() == 1);
    Vec::from_iter((is_square || is_spelt_out).then(|| words.concat()))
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
        [rows, columns] if is_number(rows) && is_number(columns) => rows
            .parse()
            .ok()
            .zip(columns.parse().ok())
            .map_or(Kind::Text, |(rows, columns)| Kind::Size(rows, columns)),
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
