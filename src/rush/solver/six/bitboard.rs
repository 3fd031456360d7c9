//! A whole position in one `u64`, and all its legal steps in a few shifts.
//!
//! Cell `y * 6 + x` is one bit. A position stores *links*: a cell's link is set when its vehicle
//! goes on to the right, or below. Vehicles cannot pass each other, so the links identify them.
//!
//! ```text
//! A A . B      1 0 0 0      0 0 0 1
//! . . . B      0 0 0 0      0 0 0 1
//! . . . B      0 0 0 0      0 0 0 0
//!               across        down
//! ```
//!
//! Links across take bits 0 to 34, and links down are shifted up by 34. That makes one bit too
//! many, so cell 0's link down goes to bit 5, which is free: no link leaves the last column.

use std::ops::Range;

use crate::rush::model::{Axis, Direction, Vehicle, SIDE};

pub const GRID: u64 = (1 << 36) - 1;
const FIRST_ROW: u64 = 0b11_1111;
const FIRST_COLUMN: u64 = 0x4104_1041;
const LAST_COLUMN: u64 = FIRST_COLUMN << 5;
const ACROSS: u64 = GRID & !LAST_COLUMN;
/// How far up the links down are shifted.
const DOWN_SHIFT: u8 = 34;
/// Where cell 0's link down is kept.
const SPARE_BIT: u8 = 5;

/// The bit of the cell at `(x, y)`.
pub fn bit((x, y): (u8, u8)) -> u8 {
    y * SIDE + x
}

/// The cells at these offsets along a vehicle's lane.
pub fn span(vehicle: &Vehicle, offsets: Range<u8>) -> u64 {
    let lane = if vehicle.axis == Axis::Horizontal { FIRST_ROW } else { FIRST_COLUMN };
    let from = |offset| lane << bit(vehicle.cell_at(offset));
    let whole = from(0);
    whole & from(offsets.start) & !from(offsets.end)
}

/// The links of every vehicle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position(u64);

impl Position {
    /// The links of one vehicle, were it at `offset` along its lane.
    pub fn of(vehicle: &Vehicle, offset: u8) -> Self {
        let link = |offset| match (vehicle.axis, bit(vehicle.cell_at(offset))) {
            (Axis::Horizontal, cell) => cell,
            (Axis::Vertical, 0) => SPARE_BIT,
            (Axis::Vertical, cell) => cell + DOWN_SHIFT,
        };
        Self(1 << link(offset) | 1 << link(offset + vehicle.length - 2))
    }

    #[inline(always)]
    pub fn to_bits(self) -> u64 {
        self.0
    }

    /// Adds or removes `links`.
    #[inline(always)]
    pub fn toggle(self, links: Self) -> Self {
        Self(self.0 ^ links.0)
    }

    #[inline(always)]
    pub fn meets(self, links: Self) -> bool {
        self.0 & links.0 != 0
    }

    /// The empty cells and the legal steps, if vehicles keep to the cells of `floor`.
    #[inline(always)]
    pub fn openings(self, floor: u64) -> Openings {
        let across = self.0 & ACROSS;
        let down = (self.0 >> DOWN_SHIFT & !1) | (self.0 >> SPARE_BIT & 1);
        let vertical = down | down << 6;
        let empty = floor & !(across | across << 1 | vertical);
        let left = across & (empty & !LAST_COLUMN) << 1;
        let right = across << 1 & (empty & !FIRST_COLUMN) >> 1;
        let up = down & empty << 6;
        let down = down << 6 & empty >> 6;
        Openings { empty, vertical, backward: left | up, forward: right | down }
    }
}

/// The legal steps of a position, each as the cell that leads the vehicle.
pub struct Openings {
    pub empty: u64,
    pub vertical: u64,
    /// Left or up.
    pub backward: u64,
    /// Right or down.
    pub forward: u64,
}

impl Openings {
    /// The leading cells of the legal steps that are in the mask for their direction.
    #[inline(always)]
    pub fn among(&self, [up, down, left, right]: [u64; 4]) -> u64 {
        let across = self.backward & left | self.forward & right;
        across & !self.vertical | (self.backward & up | self.forward & down) & self.vertical
    }

    /// The leading cells of the legal steps that enter one of `cells`.
    #[inline(always)]
    pub fn entering(&self, cells: u64) -> u64 {
        let across = self.backward & cells << 1 | self.forward & cells >> 1;
        let down = self.backward & cells << 6 | self.forward & cells >> 6;
        across & !self.vertical | down & self.vertical
    }

    /// The leading cells of the vehicles that can go at least two cells.
    #[inline(always)]
    pub fn long(&self) -> u64 {
        let pairs_across = self.empty & self.empty >> 1 & ACROSS;
        let pairs_down = self.empty & self.empty >> 6;
        let across = self.backward & pairs_across << 2 | self.forward & pairs_across >> 1;
        let down = self.backward & pairs_down << 12 | self.forward & pairs_down >> 6;
        across & !self.vertical | down & self.vertical
    }

    /// The step that `cell` leads.
    #[inline(always)]
    pub fn step(&self, cell: u32) -> StepId {
        StepId(
            (cell as u64 * 4 + (self.vertical >> cell & 1) * 2 + (self.forward >> cell & 1)) as u8,
        )
    }
}

/// A step, as `leading cell * 4 + direction`. The red car's last step is led by cell 16:
///
/// ```text
/// 0 1 0 0 0 0   0          1
/// cell          vertical   forward
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct StepId(pub u8);

impl StepId {
    pub fn new(cell: u8, axis: Axis, forward: bool) -> Self {
        Self(cell * 4 + axis as u8 * 2 + forward as u8)
    }

    #[inline(always)]
    pub fn cell(self) -> u8 {
        self.0 / 4
    }

    pub fn direction(self) -> Direction {
        [Direction::Left, Direction::Right, Direction::Up, Direction::Down][self.0 as usize % 4]
    }
}
