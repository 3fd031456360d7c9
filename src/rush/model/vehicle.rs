//! Vehicles as the input gives them, and their moves.

use std::hint::select_unpredictable;

pub use crate::direction::Direction;

/// The line along which a vehicle moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left and right.
    Horizontal,
    /// Up and down.
    Vertical,
}

impl Direction {
    /// The axis of the vehicles that can go this way.
    pub fn to_axis(self) -> Axis {
        match self {
            Self::Left | Self::Right => Axis::Horizontal,
            Self::Up | Self::Down => Axis::Vertical,
        }
    }

    /// The direction along `axis` in which offsets grow, or the opposite one.
    pub(crate) fn along(axis: Axis, forward: bool) -> Self {
        [[Self::Left, Self::Right], [Self::Up, Self::Down]][axis as usize][forward as usize]
    }

    /// Whether a vehicle's offset along its lane grows this way.
    pub(crate) fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down)
    }
}

/// A car or truck, not yet checked.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vehicle {
    /// Its letter or id in the input.
    pub label: String,
    /// The column of its top-left cell, from 0.
    pub x: u8,
    /// The row of its top-left cell, from 0.
    pub y: u8,
    /// 2 or more.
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

    /// The cell at `offset` along its lane, as `(x, y)`.
    pub(crate) fn cell_at(&self, offset: u8) -> (u8, u8) {
        match self.axis {
            Axis::Horizontal => (offset, self.y),
            Axis::Vertical => (self.x, offset),
        }
    }

    /// The cells that it covers, as `(x, y)`.
    pub fn cells(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        let (_, offset) = self.lane_and_offset();
        (0..self.length).map(move |k| offset.saturating_add(k)).map(|offset| self.cell_at(offset))
    }

    /// Whether the cell at `(x, y)` is one of its own.
    #[inline]
    pub(crate) fn covers(&self, (x, y): (u8, u8)) -> bool {
        // Without a branch, since the axis cannot be predicted.
        let (dx, dy) = (x.wrapping_sub(self.x), y.wrapping_sub(self.y));
        let across = select_unpredictable(self.axis == Axis::Horizontal, dy, dx);
        (across == 0) & (dx | dy < self.length)
    }
}

/// One vehicle's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// An index into [`Board::vehicles`](super::Board::vehicles).
    pub vehicle: usize,
    /// Which way.
    pub direction: Direction,
    /// How many cells: 1 for a step.
    pub distance: u8,
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Metric {
    /// One vehicle, one cell.
    Steps,
    /// One vehicle, any distance.
    Slides,
}

impl Metric {
    /// What one move is called: `step` or `slide`.
    pub fn unit(self) -> &'static str {
        ["step", "slide"][self as usize]
    }
}
