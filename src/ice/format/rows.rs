//! Finds the rows of a map in text as people paste it.

use crate::ice::model::{MapError, MapErrorKind, LONGEST_SIDE};

/// The rows of a map within a text, without their common indent or trailing spaces.
pub(super) struct Rows<'a> {
    pub rows: Vec<&'a str>,
    first_line: usize,
    indent: usize,
}

fn is_padding(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with("```") || line.starts_with("~~~")
}

/// Whether a line is prose, and not a top row with a slip in it.
fn is_title(line: &str) -> bool {
    let is_cell = |c: char| "#W .RGBabcde".contains(c) || c.is_whitespace();
    let edge = line.chars().filter(|c| matches!(c, '#' | 'W')).count();
    !line.chars().all(is_cell) && edge * 2 < line.trim().chars().count()
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str) -> Result<Self, MapError> {
        let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
        let mut first = lines.find(|(_, line)| !is_padding(line));
        if first.is_some_and(|(_, line)| is_title(line)) {
            first = lines.find(|(_, line)| !is_padding(line)).or(first);
        }
        let Some((first_line, top)) = first else {
            return Err(MapError::syntax("there is no map: the input is empty"));
        };
        let indent = &top[..top.len() - top.trim_start().len()];
        let mut rows = Self { rows: Vec::new(), first_line, indent: indent.chars().count() };
        let mut ended = false;
        for (number, line) in first.into_iter().chain(lines) {
            let fault = |message: String| Err(MapError::syntax(message).at(number, 1));
            if is_padding(line) {
                ended = true;
            } else if ended {
                return fault(
                    "text after a blank line or fence: a map is one block of rows".into(),
                );
            } else if rows.rows.len() == LONGEST_SIDE {
                let message = format!("the map is over the limit of {LONGEST_SIDE} rows");
                return Err(MapError::new(MapErrorKind::Size, message).at(number, 1));
            } else if let Some(row) = line.strip_prefix(indent) {
                rows.rows.push(row.trim_end());
            } else {
                return fault("this row is not indented like the first".into());
            }
        }
        Ok(rows)
    }

    pub fn fault(&self, x: usize, y: usize, message: impl Into<String>) -> MapError {
        self.place(MapError::syntax(message).at(y + 1, x + 1))
    }

    /// Turns the row and column of a fault into its place in the text.
    pub fn place(&self, fault: MapError) -> MapError {
        let place =
            fault.place.map(|(row, column)| (self.first_line + row - 1, self.indent + column));
        MapError { place, ..fault }
    }
}
