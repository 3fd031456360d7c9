//! The statement's notation: one character for each cell.

use super::rows::Rows;
use super::settings::Settings;
use super::symbols::{put, Build, Legend};
use crate::fault::{Fault, FaultKind};
use crate::ice::model::{Ground, Map, MapBuilder, LONGEST_SIDE};

const FOREIGN: &str = "this is in no notation that ice reads: those are a grid such as `#R G#`, \
    a drawn map that starts `+--+`, and facts such as `pos(red,1,2).`";

/// Reads the rows. With an `edge`, they are the inside of it.
pub(super) fn parse(
    rows: &Rows,
    legend: &Legend,
    edge: Option<Ground>,
    settings: &Settings,
    build: Build,
) -> Result<Map, Fault> {
    let rim = edge.is_some() as usize;
    let width_of = |y: usize| rows.rows.get(y).map(|row| row.chars().count());
    let width = width_of(0).unwrap_or(0);
    if width + 2 * rim > LONGEST_SIDE {
        let message = format!("the map is over the limit of {LONGEST_SIDE} columns");
        return Err(
            rows.place(Fault::of(FaultKind::Size, message).at(1, LONGEST_SIDE + 1 - 2 * rim))
        );
    }
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    let is_size = rows.rows[0].split_whitespace().count() <= 2
        && rows.rows[0].split_whitespace().all(is_number);
    if is_size && width_of(rows.rows.len() - 1) != Some(width) && !rows.rows[0].trim().is_empty() {
        return Err(rows.fault(
            0,
            0,
            "this looks like a size above the grid, which is not read: take it out",
        ));
    }
    // No legend would make a grid of rows that have neither one width nor an edge.
    let is_grid = || {
        let is_even = (1..rows.rows.len()).filter(|&y| width_of(y) == Some(width)).count() * 2
            >= rows.rows.len();
        let starts_alike =
            rows.rows.iter().all(|row| row.chars().next() == rows.rows[0].chars().next());
        is_even
            || edge.is_some()
            || rows.rows[0].starts_with(['#', 'W'])
            || rows.rows.len() > 2 && starts_alike
    };
    let mut builder =
        MapBuilder::new(width + 2 * rim, rows.rows.len() + 2 * rim, edge.unwrap_or(Ground::Ice));
    for (y, row) in rows.rows.iter().enumerate() {
        let mut found = 0;
        for (x, symbol) in row.chars().enumerate() {
            put(&mut builder, legend.ours(symbol), (x + rim, y + rim))
                .map_err(|message| rows.fault(x, y, if is_grid() { &message } else { FOREIGN }))?;
            found += 1;
        }
        let is_edge = |c| matches!(legend.ours(c), '#' | 'W');
        let is_closed = rows.rows[0].chars().take(1).chain(row.chars().take(1)).all(is_edge);
        let hint = match edge {
            _ if found == width => continue,
            Some(_) => "spaces at the end of a row are easily lost, so write ice as `.`",
            None if is_closed => {
                "if the map was copied from a web page, its spaces may have been collapsed"
            }
            None => "if the map has no edge, add one with --edge",
        };
        return Err(match y == 1 && width_of(2) == Some(found) && !is_closed {
            true => rows.fault(0, 0, format!("this row is {width} wide, but the next are {found}: is it a title? Otherwise {hint}")),
            false => rows.fault(found.min(width), y, format!("this row is {found} wide, but the first is {width}; {hint}")),
        });
    }
    settings.apply(&mut builder)?;
    build(&mut builder).map_err(|mut fault| {
        fault.message += match fault.kind {
            FaultKind::OpenEdge => "; --edge adds one, of wall or of water",
            FaultKind::Door => "; if digits mean something else, say so with --legend, as in '0=#'",
            _ => "",
        };
        rows.place(fault.moved(|row, column| ((row - rim).max(1), (column - rim).max(1))))
    })
}
