//! Finds the rows of a map in text as people paste it.

use super::settings::{is_setting, KNOWN, VOCABULARY};
use super::symbols::{is_cell, is_ice, Legend};
use crate::fault::{Fault, FaultKind};
use crate::ice::model::LONGEST_SIDE;
use crate::wording::{self};

/// The rows of a map within a text, without their common indent or trailing spaces.
pub(super) struct Rows<'a> {
    pub rows: Vec<&'a str>,
    pub first_line: usize,
    indent: usize,
}

fn is_padding(line: &str) -> bool {
    wording::is_padding(line) || is_setting(line)
}

/// Whether a row is the first of a drawn map, which may be open at the top.
pub(super) fn is_top_line(row: &str, legend: &Legend) -> bool {
    let is_open =
        || legend.ours('+') == '+' && row.ends_with(" +") && row.chars().all(|c| "+ ".contains(c));
    row.starts_with('+')
        && (row.contains(['-', '~']) && !row.contains(char::is_alphanumeric) || is_open())
}

/// Whether a line is prose, and not a top row with a slip in it.
fn is_title(line: &str, next: &str, legend: &Legend, has_edge: bool) -> bool {
    let symbols = |line: &'_ str| {
        line.trim().chars().take(LONGEST_SIDE).map(|c| legend.ours(c)).collect::<Vec<_>>()
    };
    let [line, next] = [line, next].map(symbols);
    let is_edge = |c: &&char| matches!(c, '#' | 'W' | '+' | '-' | '~');
    let is_prose = line.iter().filter(is_edge).count() * 2 < line.len();
    let is_top = next.iter().all(|c| is_edge(&c));
    if has_edge {
        is_prose && (is_top || !line.iter().all(|&c| is_cell(c)) && line.len() != next.len())
    } else {
        line.len() != next.len() && line.iter().filter(|&&c| !is_cell(c)).count() >= 2
    }
}

impl<'a> Rows<'a> {
    /// Without an edge, spaces at either end of a row are ice, unless ice is drawn otherwise.
    pub fn new(text: &'a str, legend: &Legend, has_edge: bool) -> Result<Self, Fault> {
        let text = text.trim_start_matches('\u{feff}');
        let spaces_count = !has_edge && !text.chars().any(|c| c != ' ' && is_ice(legend.ours(c)));
        let is_padding = |line: &str| {
            is_padding(line) && !(spaces_count && line.starts_with(' ') && !is_setting(line))
        };
        let mut lines = (1..).zip(text.lines());
        let mut first = lines.find(|(_, line)| !is_padding(line));
        let next = lines.clone().find(|(_, line)| !is_padding(line));
        if let Some(((number, line), (_, next))) = first.zip(next) {
            if !is_top_line(line.trim(), legend) && is_title(line, next, legend, has_edge) {
                if let Some(fault) = VOCABULARY.refusal(line) {
                    return Err(Fault::new(format!("{fault}; {KNOWN}")).at(number, 1));
                }
                first = lines.find(|(_, line)| !is_padding(line));
            }
        }
        let Some((first_line, top)) = first else {
            return Err("there is no map: the input is empty".into());
        };
        let indent = if spaces_count { "" } else { &top[..top.len() - top.trim_start().len()] };
        let mut rows = Self { rows: Vec::new(), first_line, indent: indent.chars().count() };
        let mut ended = false;
        let is_drawn = is_top_line(top.trim(), legend);
        let mut lines = first.into_iter().chain(lines).peekable();
        while let Some((number, line)) = lines.next() {
            let fault = |message: &str| Err(Fault::new(message).at(number, 1));
            // With open sides, a drawn row may have nothing in it.
            let is_between_corners = is_drawn
                && rows.rows.len() % 2 == 1
                && lines.peek().is_some_and(|(_, below)| below.trim_start().starts_with('+'));
            if is_between_corners && !ended && line.trim().is_empty() {
                rows.rows.push("");
            } else if is_padding(line) {
                ended = true;
            } else if let Some(refusal) = ended.then(|| VOCABULARY.refusal(line)).flatten() {
                return fault(&format!("{refusal}; {KNOWN}"));
            } else if ended {
                return fault(
                    "text after a blank line, a fence or a setting: a map is one block of rows",
                );
            } else if rows.rows.len() >= LONGEST_SIDE {
                let message = format!("the map is over the limit of {LONGEST_SIDE} rows");
                return Err(Fault::of(FaultKind::Size, message).at(number, 1));
            } else if let Some(row) = line.strip_prefix(indent) {
                rows.rows.push(if spaces_count { row } else { row.trim_end() });
            } else {
                return fault("this row is not indented like the first; if the map has no edge, add one with --edge");
            }
        }
        Ok(rows)
    }

    pub fn fault(&self, x: usize, y: usize, message: impl ToString) -> Fault {
        self.place(Fault::new(message).at(y + 1, x + 1))
    }

    /// Turns the row and column of a fault into its place in the text.
    pub fn place(&self, fault: Fault) -> Fault {
        fault.moved(|row, column| (self.first_line + row - 1, self.indent + column))
    }
}
