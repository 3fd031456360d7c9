//! From text, as people paste it, to a map.

use std::fmt;
use std::str::FromStr;

use crate::ice::model::{Door, Ground, Map, Robot};

pub(super) const LONGEST_SIDE: usize = 4096;

/// Why a text is not a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapError {
    /// The line and column, counted from 1, if the fault has a place.
    pub place: Option<(usize, usize)>,
    /// The cause.
    pub message: String,
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for MapError {}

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
            return Err(MapError {
                place: None,
                message: "there is no map: the input is empty".into(),
            });
        };
        let indent = &top[..top.len() - top.trim_start().len()];
        let mut rows = Self { rows: Vec::new(), first_line, indent: indent.chars().count() };
        let mut ended = false;
        for (number, line) in first.into_iter().chain(lines) {
            let fault = |message: String| Err(MapError { place: Some((number, 1)), message });
            if is_padding(line) {
                ended = true;
            } else if ended {
                return fault(
                    "text after a blank line or fence: a map is one block of rows".into(),
                );
            } else if rows.rows.len() == LONGEST_SIDE {
                return fault(format!("the map is over the limit of {LONGEST_SIDE} rows"));
            } else if let Some(row) = line.strip_prefix(indent) {
                rows.rows.push(row.trim_end());
            } else {
                return fault("this row is not indented like the first".into());
            }
        }
        Ok(rows)
    }

    pub fn fault(&self, x: usize, y: usize, message: impl Into<String>) -> MapError {
        MapError {
            place: Some((self.first_line + y, self.indent + x + 1)),
            message: message.into(),
        }
    }
}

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

/// The parts of a map, as they are met.
#[derive(Default)]
struct Parts {
    ground: Vec<Ground>,
    goal: Option<usize>,
    doors: [Vec<usize>; 10],
    robots: [Option<usize>; 6],
    boxes: Vec<usize>,
}

impl Parts {
    fn add(&mut self, symbol: char) -> Result<(), String> {
        let cell = self.ground.len();
        let only = |slot: &mut Option<usize>, ground| match slot.replace(cell) {
            None => Ok(ground),
            Some(_) if symbol.is_lowercase() => {
                Err(format!("helper `{symbol}` appears a second time"))
            }
            Some(_) => Err(format!("a second `{symbol}`: a map has exactly one")),
        };
        let ground = match symbol {
            '#' => Ground::Obstacle,
            'W' => Ground::Water,
            _ if is_ice(symbol) => Ground::Ice,
            'G' => only(&mut self.goal, Ground::Goal)?,
            'B' => {
                self.boxes.push(cell);
                Ground::Ice
            }
            '0'..='9' => {
                let pair = &mut self.doors[symbol as usize - '0' as usize];
                if pair.len() == 2 {
                    return Err(format!("a third door `{symbol}`: doors come in pairs"));
                }
                pair.push(cell);
                Ground::Door
            }
            _ => {
                let robot = Robot::from_letter(symbol).ok_or_else(|| unknown(symbol))?;
                only(&mut self.robots[robot.0 as usize], Ground::Ice)?
            }
        };
        self.ground.push(ground);
        Ok(())
    }
}

impl FromStr for Map {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let rows = Rows::new(text)?;
        let (width, height) = (rows.rows[0].chars().count(), rows.rows.len());
        let mut parts = Parts::default();
        for (y, row) in rows.rows.iter().enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                if x == LONGEST_SIDE {
                    return Err(rows.fault(
                        x,
                        y,
                        format!("the map is over the limit of {x} columns"),
                    ));
                }
                parts.add(symbol).map_err(|message| rows.fault(x, y, message))?;
            }
            let found = parts.ground.len() - y * width;
            if found != width {
                let message = format!(
                    "this row is {found} wide, but the first is {width}; \
                     if the map was copied from a web page, its spaces may have been collapsed"
                );
                return Err(rows.fault(found.min(width), y, message));
            }
        }

        let fault_at =
            |cell: usize, message: String| rows.fault(cell % width, cell / width, message);
        let mut edge = (0..height).flat_map(|y| {
            let stride = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
            (y * width..(y + 1) * width).step_by(stride)
        });
        if let Some(cell) = edge.find(|&cell| parts.ground[cell].is_floor()) {
            return Err(fault_at(cell, "the edge is open: it must be all `#` or `W`".into()));
        }
        let mut doors = Vec::new();
        for (digit, pair) in (0..).zip(&parts.doors) {
            match pair[..] {
                [cell] => return Err(fault_at(cell, format!("door `{digit}` has no twin"))),
                [a, b] => {
                    doors.extend([(a, b), (b, a)].map(|(cell, twin)| Door { digit, cell, twin }))
                }
                _ => {}
            }
        }
        let missing = |what: &str| fault_at(0, format!("the map that starts here has no {what}"));
        parts.robots[0].ok_or_else(|| missing("robot `R`"))?;
        let goal = parts.goal.ok_or_else(|| missing("goal `G`"))?;
        Ok(Self {
            width,
            ground: parts.ground,
            goal,
            doors,
            robots: parts.robots,
            boxes: parts.boxes,
        })
    }
}
