//! Grids: one row of cells a line.

use super::drawn::Drawing;
use super::fields::could_be_board;
use super::kind::{Item, Kind};
use super::lines::Lines;
use super::settings::Settings;
use crate::rush::model::{Board, Layout, LONGEST_SIDE};
use crate::text::Fault;

/// The cells of a row. Where empty cells are drawn, blank fields are only padding.
pub(super) fn cells(item: &Item, keeps_blanks: bool) -> Vec<&str> {
    let Kind::Row(cells) = &item.kind else { return Vec::new() };
    cells.iter().map(String::as_str).filter(|cell| keeps_blanks || !cell.is_empty()).collect()
}

/// Drops the rows ahead that are comments or blank after all. Returns whether blanks are cells.
pub(super) fn settle_doubts(lines: &mut Lines) -> bool {
    let count = lines.run_of_rows(0);
    let run = || lines.ahead.range(..count);
    let sure = || run().filter(|item| !item.is_doubtful());
    let keeps_blanks = sure().count() > 1
        && !sure().any(|item| cells(item, false).iter().any(|cell| "o._-0".contains(cell)));
    let width = sure().next_back().map(|item| cells(item, keeps_blanks).len());
    let is_whole = width
        .is_some_and(|width| lines.size.is_none() && sure().count().is_multiple_of(width.max(1)));
    for index in (0..count).rev() {
        let item = &lines.ahead[index];
        let fits = Some(cells(item, keeps_blanks).len()) == width;
        if item.is_doubtful() && (is_whole || !fits) {
            if item.text.starts_with('#') && (fits || could_be_board(&item.text)) {
                lines.input.remark(item.number, "taken for a comment, although it could be a row");
            }
            lines.ahead.remove(index);
        }
    }
    keeps_blanks
}

/// How many of the rows ahead make one grid. Blank lines may lie inside a grid as well as between.
fn height(lines: &mut Lines, width: usize) -> usize {
    let wanted = lines.size.map_or(width, |(_, height)| height.into());
    let run = lines.run_of_rows(0);
    if run >= 2 * wanted && (run.is_multiple_of(wanted) || run > LONGEST_SIDE.into()) {
        return wanted;
    }
    let mut rows = run;
    while let more @ 1.. = if rows < wanted { lines.run_of_rows(rows) } else { 0 } {
        rows += more;
    }
    if rows == wanted {
        rows
    } else {
        run
    }
}

/// Reads the grid whose first row is ahead.
pub(super) fn parse(lines: &mut Lines, keeps_blanks: bool) -> Result<Board, Fault> {
    let line = lines.ahead[0].number;
    let width = cells(&lines.ahead[0], keeps_blanks).len();
    let height = height(lines, width.max(1));
    let items: Vec<Item> = lines.ahead.drain(..height).collect();
    let settings = Settings::below(lines)?;
    let rows: Vec<Vec<&str>> = items.iter().map(|item| cells(item, keeps_blanks)).collect();
    if let Some((item, row)) = items.iter().zip(&rows).find(|(_, row)| row.len() != width) {
        let fault = format!("this row is {} wide, but the grid's first is {width}", row.len());
        return Err(Fault::new(fault).on(item.number));
    }
    if width == 0 || height == 1 && lines.size.is_none() {
        return Err(format!("{width} cells on their own are no board: a line of 6x6 has 36").into());
    }
    let drawing = Drawing { line, symbols: rows.concat(), width, is_line: false, settings };
    let board = drawing.board(lines)?;
    if lines.size.is_none() && [width, height] != [usize::from(Layout::CLASSIC.width); 2] {
        lines.assume_size(line, &format!("the grid is taken to be {width} wide and {height} high"));
    }
    Ok(board)
}
