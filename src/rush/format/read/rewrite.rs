//! Moves the vehicles in the text of a board, and leaves the rest of that text as it is.

use std::ops::Range;

use super::fields::is_separator;
use super::header::Header;
use crate::rush::model::Board;
use crate::sort::sort_by_key;

/// Some bytes of a text, and what takes their place.
type Edit = (Range<usize>, String);

/// The text of the `old` board as that of the `new` one, if it lists the vehicles or draws every cell.
pub(in crate::rush::format) fn rewrite(text: &str, old: &Board, new: &Board) -> String {
    let mut edits = in_cells(text, old, new).unwrap_or_else(|| in_list(text, old, new));
    sort_by_key(&mut edits, |(bytes, _)| std::cmp::Reverse(bytes.start));
    let mut text = text.to_owned();
    for (bytes, replacement) in edits {
        text.replace_range(bytes, &replacement);
    }
    text
}

/// Finds the first stretch of the text that is the board's cells by rows, with any separators between them.
fn in_cells(text: &str, old: &Board, new: &Board) -> Option<Vec<Edit>> {
    let (before, after) = (labels(old), labels(new));
    let places = text.char_indices().find_map(|(start, _)| cells_from(text, start, &before))?;
    let empty =
        before.iter().position(|&label| label == Some("")).map(|cell| &text[places[cell].clone()]);
    let mut edits = Vec::new();
    for (place, (before, after)) in places.iter().zip(before.iter().zip(after)) {
        if *before != after {
            let symbol = if after == Some("") { empty } else { after };
            edits.push((place.clone(), symbol?.to_owned()));
        }
    }
    Some(edits)
}

/// The label on each cell, by rows. It is empty for an empty cell, and a wall has none.
fn labels(board: &Board) -> Vec<Option<&str>> {
    let labels = Vec::from_iter(board.vehicles().iter().map(|it| Some(it.label.as_str())));
    board.by_rows(&labels, Some(""), None)
}

/// Where each of these cells is, if they start at this byte.
fn cells_from(text: &str, start: usize, labels: &[Option<&str>]) -> Option<Vec<Range<usize>>> {
    let mut places = Vec::new();
    let mut rest = &text[start..];
    for &label in labels {
        rest = rest.trim_start_matches(|symbol| is_separator(symbol) || symbol == '/');
        let after = match label {
            None => rest.strip_prefix(['x', '#'])?,
            Some("") => rest.strip_prefix(['o', '.', '_', '-', '0'])?,
            Some(label) => rest.strip_prefix(label)?,
        };
        places.push(text.len() - rest.len()..text.len() - after.len());
        rest = after;
    }
    Some(places)
}

/// Changes the column or the row in the line of each vehicle that has moved.
fn in_list(text: &str, old: &Board, new: &Board) -> Vec<Edit> {
    // CodinGame's lines have no header.
    let (delimiter, [label, _, x, y, _]) = match text.lines().find_map(Header::new) {
        Some(header) => (header.delimiter.into(), header.places),
        None => (' ', [Some(0), None, Some(1), Some(2), None]),
    };
    let mut edits = Vec::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let field = |column: Option<usize>| {
            let start: usize = line.split_inclusive(delimiter).take(column?).map(str::len).sum();
            let field = line[start..].split(delimiter).next()?;
            let value = field.trim_matches(is_separator);
            let start = line_start + start + field.find(value)?;
            Some((start..start + value.len(), value))
        };
        let vehicles = old.vehicles().iter().zip(new.vehicles());
        for (old, new) in
            vehicles.filter(|(old, _)| field(label).is_some_and(|it| it.1 == old.label))
        {
            let (column, from, to) =
                if old.x == new.x { (y, old.y, new.y) } else { (x, old.x, new.x) };
            let Some((bytes, value)) = field(column) else { continue };
            // The list may count from 0 or from 1.
            if let (Ok(value), true) = (value.parse::<i32>(), from != to) {
                edits.push((bytes, (value + i32::from(to) - i32::from(from)).to_string()));
            }
        }
        line_start += line.len();
    }
    edits
}
