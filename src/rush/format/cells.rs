//! The notations that draw the cells: one line of 36, or a grid.

use std::collections::BTreeMap;
use std::fmt;

use crate::rush::format::codingame::assemble;
use crate::rush::model::{Axis, Board, BoardError, Vehicle, SIDE};

type Cell = (u8, u8);

#[cfg(feature = "formats")]
pub(crate) fn parse_grid(rows: &[&str]) -> Result<Board, BoardError> {
    let width = rows.iter().map(|row| row.len()).find(|&width| width != 6).unwrap_or(6);
    if (width, rows.len()) != (6, 6) {
        let height = rows.len();
        return Err(BoardError::syntax(format!(
            "the grid must be 6x6, but is {width} wide and {height} high"
        )));
    }
    let (vehicles, walls) = pieces(&rows.concat())?;
    let on_row = vehicles
        .iter()
        .filter(|v| v.axis == Axis::Horizontal && v.y == crate::rush::model::RED_ROW);
    let mut labels: Vec<&str> = on_row.map(|vehicle| vehicle.label.as_str()).collect();
    if labels.is_empty() {
        return Err(BoardError::syntax(
            "the red car is missing: no car lies along the third row".into(),
        ));
    }
    if labels.len() > 1 {
        labels.retain(|label| ["A", "X", "R", "r"].contains(label));
    }
    let [red] = labels[..] else {
        return Err(BoardError::syntax(
            "it is unclear which car along the third row is the red car".into(),
        ));
    };
    let red = red.to_owned();
    assemble(vehicles, &red, &walls)
}

/// The vehicles and the walls.
fn pieces(cells: &str) -> Result<(Vec<Vehicle>, Vec<Cell>), BoardError> {
    let (mut letters, mut walls) = (BTreeMap::<char, Vec<Cell>>::new(), Vec::new());
    for (index, symbol) in (0..).zip(cells.chars()) {
        let x = index % SIDE;
        let y = index / SIDE;
        match symbol {
            'o' | '.' | '_' => {}
            'x' => walls.push((x, y)),
            'A'..='Z' | 'a'..='z' => letters.entry(symbol).or_default().push((x, y)),
            _ => return Err(BoardError::syntax(format!("unknown cell {symbol:?} at ({x},{y})"))),
        }
    }
    let vehicles = letters.iter().map(|(&letter, cells)| vehicle(letter, cells));
    Ok((vehicles.collect::<Result<_, _>>()?, walls))
}

fn vehicle(letter: char, cells: &[Cell]) -> Result<Vehicle, BoardError> {
    let ((x, y), length) = (cells[0], cells.len() as u8);
    let runs =
        |dx: u8, dy: u8| (0u8..).zip(cells).all(|(k, &cell)| cell == (x + k * dx, y + k * dy));
    let fault = |what| Err(BoardError::syntax(format!("vehicle {letter} at ({x},{y}) {what}")));
    let axis = match (runs(1, 0), runs(0, 1)) {
        (true, true) => return fault("has only one cell"),
        (false, false) => return fault("is bent or in several pieces"),
        (true, false) => Axis::Horizontal,
        (false, true) => Axis::Vertical,
    };
    Ok(Vehicle { label: letter.into(), x, y, length, axis })
}

impl Board {
    /// Reads line notation: 36 cells by rows, `o` or `.` empty, `x` a wall, `A` the red car.
    ///
    /// # Errors
    ///
    /// If the cells are not such a board.
    pub fn from_line(cells: &str) -> Result<Self, BoardError> {
        match cells.chars().count() {
            36 => pieces(cells).and_then(|(vehicles, walls)| assemble(vehicles, "A", &walls)),
            count => {
                Err(BoardError::syntax(format!("the board has {count} cells, but 6x6 makes 36")))
            }
        }
    }

    /// The board in line notation. Labels that it cannot hold are replaced by free letters.
    pub fn to_line(&self) -> String {
        let own = |vehicle: &Vehicle| match *vehicle.label.as_bytes() {
            [letter] if letter.is_ascii_alphabetic() && !b"Aox".contains(&letter) => Some(letter),
            _ => None,
        };
        let others = &self.vehicles()[1..];
        let mut free =
            (b'B'..=b'Z').chain(b'a'..b'o').filter(|&l| others.iter().all(|v| own(v) != Some(l)));
        let mut cells = [b'o'; 36];
        for (x, y) in self.walls() {
            cells[(y * SIDE + x) as usize] = b'x';
        }
        for (index, vehicle) in self.vehicles().iter().enumerate() {
            let letter = if index == 0 { None } else { own(vehicle).or_else(|| free.next()) };
            vehicle
                .cells()
                .for_each(|(x, y)| cells[(y * SIDE + x) as usize] = letter.unwrap_or(b'A'));
        }
        cells.map(char::from).iter().collect()
    }
}

impl fmt::Display for Board {
    /// Writes line notation.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_line())
    }
}
