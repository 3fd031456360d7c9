//! Vehicles as the input gives them, and the validated board.

use std::fmt;
use std::ops::Range;

pub(crate) const SIDE: u8 = 6;
pub(crate) const RED_ROW: u8 = 2;
/// The red car's x when it has won.
pub(crate) const EXIT: u8 = 4;

/// The line along which a vehicle moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    /// Left and right.
    Horizontal,
    /// Up and down.
    Vertical,
}

/// A direction, displayed as CodinGame spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Towards x = 0.
    Left,
    /// Towards the exit.
    Right,
    /// Towards y = 0.
    Up,
    /// Towards y = 5.
    Down,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["LEFT", "RIGHT", "UP", "DOWN"][*self as usize])
    }
}

/// A car or truck, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vehicle {
    /// Its letter or id in the input.
    pub label: String,
    /// The column of its top-left cell, from 0.
    pub x: u8,
    /// The row of its top-left cell, from 0.
    pub y: u8,
    /// 2 or 3.
    pub length: u8,
    /// The way it lies.
    pub axis: Axis,
}

impl Vehicle {
    /// Its row and x if it is horizontal, its column and y if not.
    pub(crate) fn lane_and_offset(&self) -> (u8, u8) {
        match self.axis {
            Axis::Horizontal => (self.y, self.x),
            Axis::Vertical => (self.x, self.y),
        }
    }

    /// The cell `y * 6 + x` at `offset` along its lane.
    pub(crate) fn cell_at(&self, offset: u8) -> u8 {
        match self.axis {
            Axis::Horizontal => self.y * SIDE + offset,
            Axis::Vertical => offset * SIDE + self.x,
        }
    }

    /// The cells at these offsets along its lane, as a bitboard.
    pub(crate) fn span(&self, offsets: Range<u8>) -> u64 {
        offsets.fold(0, |cells, offset| cells | 1 << self.cell_at(offset))
    }

    pub(crate) fn body(&self) -> u64 {
        let (_, offset) = self.lane_and_offset();
        self.span(offset..offset + self.length)
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = u8> + '_ {
        let (_, offset) = self.lane_and_offset();
        (offset..offset + self.length).map(|offset| self.cell_at(offset))
    }
}

/// One vehicle's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// An index into [`Board::vehicles`].
    pub vehicle: usize,
    /// Which way.
    pub direction: Direction,
    /// How many cells: 1 for a step.
    pub distance: u8,
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// One vehicle, one cell.
    Steps,
    /// One vehicle, any distance.
    Slides,
}

/// Why some input is not a board, or a move is not legal on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError(pub(crate) String);

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BoardError {}

/// A valid position: all on the grid, nothing overlaps, and the red car is on its row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    vehicles: Vec<Vehicle>,
    pub(crate) walls: u64,
}

impl Board {
    /// Checks the vehicles, in any order, and the walls, given as `(x, y)`.
    pub fn new(red: Vehicle, others: Vec<Vehicle>, walls: &[(u8, u8)]) -> Result<Self, BoardError> {
        if (red.axis, red.y, red.length) != (Axis::Horizontal, RED_ROW, 2) {
            return Err(BoardError(format!(
                "the red car {} must be horizontal, 2 long and on the third row (y = 2)",
                red.label.escape_debug()
            )));
        }
        let mut board = Self { vehicles: Vec::new(), walls: 0 };
        for &(x, y) in walls {
            if x >= SIDE || y >= SIDE {
                return Err(BoardError(format!("the wall at ({x},{y}) is off the 6x6 grid")));
            }
            board.walls |= 1 << (y * SIDE + x);
        }
        let mut taken = board.walls;
        for vehicle in [red].into_iter().chain(others) {
            taken |= board.fit(&vehicle, taken).map_err(|fault| {
                BoardError(format!("vehicle {} {fault}", vehicle.label.escape_debug()))
            })?;
            board.vehicles.push(vehicle);
        }
        // Shorter labels first puts ids in numeric order.
        board.vehicles[1..]
            .sort_unstable_by(|a, b| (a.label.len(), &a.label).cmp(&(b.label.len(), &b.label)));
        Ok(board)
    }

    /// The cells that a new vehicle takes, or what is wrong with it.
    fn fit(&self, vehicle: &Vehicle, taken: u64) -> Result<u64, String> {
        let (lane, offset) = vehicle.lane_and_offset();
        if !matches!(vehicle.length, 2 | 3) {
            return Err(format!("has length {}, but vehicles are 2 or 3 long", vehicle.length));
        }
        if lane >= SIDE || offset > SIDE - vehicle.length {
            return Err("does not fit on the 6x6 grid".into());
        }
        if self.vehicles.iter().any(|other| other.label == vehicle.label) {
            return Err("is listed twice".into());
        }
        if let Some(cell) = vehicle.cells().find(|cell| taken >> cell & 1 == 1) {
            let other = self.vehicles.iter().find(|other| other.cells().any(|c| c == cell));
            let other = other.map_or("a wall", |other| &other.label).escape_debug();
            return Err(format!("overlaps {other} at ({},{})", cell % SIDE, cell / SIDE));
        }
        Ok(vehicle.body())
    }

    /// The red car, then the others by label.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// The walls, as `(x, y)`.
    pub fn walls(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        (0..SIDE * SIDE).filter(|cell| self.walls >> cell & 1 == 1).map(|c| (c % SIDE, c / SIDE))
    }

    /// Whether the red car is at the exit.
    pub fn is_won(&self) -> bool {
        self.vehicles[0].x == EXIT
    }

    /// The board after a move, if the move is legal.
    pub fn after(&self, played: Move) -> Option<Self> {
        let mut board = self.clone();
        let mut moved = self.vehicles.get(played.vehicle)?.clone();
        board.vehicles.remove(played.vehicle);
        let taken = board.vehicles.iter().fold(self.walls, |cells, other| cells | other.body());
        for _ in 0..played.distance {
            match (moved.axis, played.direction) {
                (Axis::Horizontal, Direction::Left) => moved.x = moved.x.checked_sub(1)?,
                (Axis::Horizontal, Direction::Right) => moved.x += 1,
                (Axis::Vertical, Direction::Up) => moved.y = moved.y.checked_sub(1)?,
                (Axis::Vertical, Direction::Down) => moved.y += 1,
                _ => return None,
            }
            board.fit(&moved, taken).ok()?;
        }
        board.vehicles.insert(played.vehicle, moved);
        Some(board)
    }
}
