//! Reads an answer that is drawn on its map.

use super::rows::Rows;
use super::symbols::{is_ice, symbols, Legend};
use crate::ice::model::{Direction, Map, Move, Robot, Trace};
use crate::text::Fault;

/// The rows of a text, if it is such a drawing.
pub(super) fn rows(text: &str) -> Option<Rows<'_>> {
    let is_row =
        |row: &&str| row.starts_with(['#', 'W']) && row.ends_with(['#', 'W']) && row.len() > 2;
    let rows = Rows::new(text, &Legend::default(), true).ok()?;
    (rows.rows.len() >= 3 && rows.rows.iter().all(is_row)).then_some(rows)
}

/// Follows the letters on a map from where `R` starts.
pub(super) fn read(map: &Map, rows: &Rows, may_stop_short: bool) -> Result<Vec<Move>, Fault> {
    let mut position = map.clone();
    let symbols = symbols(map);
    if rows.rows.len() * map.width != symbols.len() {
        return Err(rows.fault(0, 0, "the answer's map has not as many rows as the map"));
    }
    let mut letters = vec![None; symbols.len()];
    for (y, (row, expected)) in rows.rows.iter().zip(symbols.chunks(map.width)).enumerate() {
        if row.chars().count() != map.width {
            return Err(rows.fault(
                0,
                y,
                format!("this row is not {} wide, as the map is", map.width),
            ));
        }
        for (x, (symbol, &expected)) in row.chars().zip(expected).enumerate() {
            let (cell, expected) = (y * map.width + x, char::from(expected));
            match Direction::from_letter(symbol) {
                Some(direction) if map.ground[cell].is_floor() => letters[cell] = Some(direction),
                _ if symbol == expected || is_ice(symbol) && " R".contains(expected) => {}
                _ => return Err(rows.fault(x, y, format!("the map has {expected:?} here"))),
            }
        }
    }
    let mut plan = Vec::new();
    let mut here = map.robots[0];
    while let Some(direction) = here.and_then(|cell| letters[cell].take()) {
        let played = Move { robot: Robot::R, direction };
        plan.push(played);
        here = match position.play(played) {
            Ok(Trace::Slide { legs, .. }) => legs.last().map(|&(_, end)| end),
            _ => None,
        };
    }
    // A route that breaks off too soon, or at an illegal move, is for the caller to judge.
    let is_whole = position.winner().is_some() || may_stop_short && here.is_some();
    match letters.iter().position(Option::is_some).filter(|_| is_whole) {
        Some(cell) => {
            Err(rows.fault(cell % map.width, cell / map.width, "no move starts on this letter"))
        }
        None => Ok(plan),
    }
}
