//! From cells that are drawn, one label each, to vehicles and walls.

use smallvec::{smallvec, SmallVec};

use crate::fault::Fault;
use crate::rush::model::{Axis, Board, Vehicle, SIDE};

type Cell = (u8, u8);
/// The vehicles and the walls.
pub(super) type Pieces = (Vec<Vehicle>, Vec<Cell>);

/// What a cell holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content<'a> {
    Empty,
    Wall,
    Vehicle(&'a str),
}

impl<'a> Content<'a> {
    /// What a symbol usually means, if anything.
    pub fn of(symbol: &'a str) -> Option<Self> {
        match symbol {
            "o" | "." | "_" | "-" | "" => Some(Self::Empty),
            "x" | "#" => Some(Self::Wall),
            _ => symbol
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric())
                .then_some(Self::Vehicle(symbol)),
        }
    }
}

/// Each character of a text, as a text.
pub(super) fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, c)| &text[at..at + c.len_utf8()])
}

/// The vehicles and the walls among up to 256 symbols, by rows of `width`.
pub(super) fn pieces<'a>(
    symbols: &[&'a str],
    width: usize,
    meaning: impl Fn(&'a str) -> Option<Content<'a>>,
) -> Result<Pieces, Fault> {
    let mut labels = Vec::<(&str, SmallVec<[Cell; 4]>)>::with_capacity(symbols.len() / 2);
    let mut walls = Vec::new();
    for (index, &symbol) in symbols.iter().enumerate() {
        let x = (index % width) as u8;
        let y = (index / width) as u8;
        match meaning(symbol) {
            Some(Content::Empty) => {}
            Some(Content::Wall) => walls.push((x, y)),
            Some(Content::Vehicle(label)) => {
                // Labels are too short to repay the call that `==` makes.
                let is_same = |other: &str| other.bytes().eq(label.bytes());
                match labels.iter_mut().rfind(|(other, _)| is_same(other)) {
                    Some((_, cells)) => cells.push((x, y)),
                    None => labels.push((label, smallvec![(x, y)])),
                }
            }
            None => {
                return Err(format!("unknown cell '{}' at ({x},{y})", symbol.escape_debug()).into())
            }
        }
    }
    labels.sort_unstable_by(|a, b| a.0.bytes().cmp(b.0.bytes()));
    let mut vehicles = Vec::with_capacity(labels.len());
    for (label, cells) in &labels {
        vehicles.push(vehicle(label, cells)?);
    }
    Ok((vehicles, walls))
}

fn vehicle(label: &str, cells: &[Cell]) -> Result<Vehicle, Fault> {
    let (x, y) = cells[0];
    let runs =
        |dx: u8, dy: u8| (0u8..).zip(cells).all(|(k, &cell)| cell == (x + k * dx, y + k * dy));
    let fault = |what| Err(format!("vehicle {label} at ({x},{y}) {what}").into());
    let axis = match (runs(1, 0), runs(0, 1)) {
        (true, true) => return fault("has only one cell"),
        (false, false) => return fault("is bent or in several pieces"),
        (true, false) => Axis::Horizontal,
        (false, true) => Axis::Vertical,
    };
    Ok(Vehicle { label: label.into(), x, y, length: cells.len() as u8, axis })
}

pub(super) fn take_red(vehicles: &mut Vec<Vehicle>, red: &str) -> Result<Vehicle, Fault> {
    let missing = || format!("the red car is missing: no vehicle is called {red}");
    let index = vehicles.iter().position(|vehicle| vehicle.label == red).ok_or_else(missing)?;
    Ok(vehicles.remove(index))
}

impl Board {
    /// Reads a classic board in line notation: 36 cells by rows, `o` or `.` empty, `x` a wall, `A`
    /// the red car. `str::parse` reads every other board and notation.
    ///
    /// # Errors
    ///
    /// If the cells are not such a board.
    pub fn from_line(cells: &str) -> Result<Self, Fault> {
        let count = cells.chars().count();
        if count != usize::from(SIDE * SIDE) {
            return Err(format!("the board has {count} cells, but 6x6 makes 36").into());
        }
        let meaning = |symbol| {
            Content::of(symbol).filter(|_| {
                symbol.starts_with(|c: char| c.is_ascii_alphabetic() || "._".contains(c))
            })
        };
        let (mut vehicles, walls) =
            pieces(&characters(cells).collect::<Vec<_>>(), SIDE.into(), meaning)?;
        Self::new(take_red(&mut vehicles, "A")?, vehicles, &walls)
    }
}
