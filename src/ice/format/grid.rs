//! The statement's notation: one character for each cell.

use std::fmt;
use std::str::FromStr;

use super::rows::Rows;
use crate::ice::model::{
    Ground, Map, MapBuilder, MapError, MapErrorKind, Position, Robot, LONGEST_SIDE,
};

pub(super) fn is_ice(symbol: char) -> bool {
    matches!(symbol, ' ' | '.' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

fn unknown(symbol: char) -> String {
    let hint = match symbol {
        '\t' => return "a tab, whose width is unknown: write ice as spaces or `.`".into(),
        'r' | 'g' | 'w' => format!("did you mean `{}`?", symbol.to_ascii_uppercase()),
        'A' | 'C'..='E' => format!("did you mean the helper `{}`?", symbol.to_ascii_lowercase()),
        _ => "cells are space or `.`, `#`, `W`, `R`, `G`, `B`, `0` to `9` and `a` to `e`".into(),
    };
    format!("unknown cell {symbol:?}; {hint}")
}

/// Puts what a symbol stands for on a cell.
fn put(builder: &mut MapBuilder, symbol: char, at: (usize, usize)) -> Result<(), String> {
    match symbol {
        '#' => builder.ground(Ground::Obstacle, at),
        'W' => builder.ground(Ground::Water, at),
        'G' => builder.ground(Ground::Goal, at),
        'B' => builder.add_box(at),
        '0'..='9' => builder.door(symbol as u8 - b'0', at),
        _ if is_ice(symbol) => builder,
        _ => builder.robot(Robot::from_letter(symbol).ok_or_else(|| unknown(symbol))?, at),
    };
    Ok(())
}

impl FromStr for Map {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let rows = Rows::new(text)?;
        let width = rows.rows[0].chars().count();
        if width > LONGEST_SIDE {
            let message = format!("the map is over the limit of {LONGEST_SIDE} columns");
            return Err(
                rows.place(MapError::new(MapErrorKind::Size, message).at(1, LONGEST_SIDE + 1))
            );
        }
        let mut builder = MapBuilder::new(width, rows.rows.len(), Ground::Ice);
        for (y, row) in rows.rows.iter().enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                put(&mut builder, symbol, (x, y)).map_err(|message| rows.fault(x, y, message))?;
            }
            let found = row.chars().count();
            if found != width {
                let message = format!(
                    "this row is {found} wide, but the first is {width}; \
                     if the map was copied from a web page, its spaces may have been collapsed"
                );
                return Err(rows.fault(found.min(width), y, message));
            }
        }
        builder.build().map_err(|fault| rows.place(fault))
    }
}

/// One character for each cell.
pub(super) fn symbols(position: &Position) -> Vec<u8> {
    let map = position.map();
    let symbol = |ground: &Ground| match ground {
        Ground::Ice | Ground::Door => b' ',
        Ground::Goal => b'G',
        Ground::Obstacle => b'#',
        Ground::Water => b'W',
    };
    let mut symbols: Vec<u8> = map.ground.iter().map(symbol).collect();
    let doors = map.doors().map(|(digit, at)| (b'0' + digit, at));
    let boxes = position.boxes().map(|at| (b'B', at));
    let robots = position.robots().map(|(robot, at)| (robot.letter() as u8, at));
    for (symbol, (x, y)) in doors.chain(boxes).chain(robots) {
        symbols[y * map.width + x] = symbol;
    }
    symbols
}

pub(super) fn join_rows(symbols: &[u8], width: usize) -> String {
    symbols
        .chunks(width)
        .flat_map(|row| [str::from_utf8(row).expect("symbols are ASCII"), "\n"])
        .collect()
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join_rows(&symbols(self), self.map().width))
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Position::new(self).fmt(f)
    }
}
