//! The validated map.

use std::fmt;

use super::moves::Direction;
use super::position::Position;

/// What lies under the robots and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Ground {
    Ice,
    Goal,
    Door,
    Obstacle,
    Water,
}

impl Ground {
    /// Whether anything can stand here.
    pub fn is_floor(self) -> bool {
        !matches!(self, Self::Obstacle | Self::Water)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Door {
    pub digit: u8,
    pub cell: usize,
    pub twin: usize,
}

/// A rectangle with a closed edge, one `R`, one `G` and paired doors. Get one with `str::parse`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) width: usize,
    /// By rows; a cell is an index into this.
    pub(crate) ground: Vec<Ground>,
    pub(crate) goal: usize,
    pub(crate) doors: Vec<Door>,
    /// `R`, then `a` to `e`.
    pub(crate) robots: [Option<usize>; 6],
    /// In ascending order.
    pub(crate) boxes: Vec<usize>,
}

impl Map {
    /// Whether it has any of the helpers `a` to `e`.
    pub fn has_helpers(&self) -> bool {
        self.robots[1..].iter().any(Option::is_some)
    }

    /// The cell next to one that is not on the edge.
    pub(crate) fn ahead(&self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => cell - self.width,
            Direction::Down => cell + self.width,
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
        }
    }

    pub(crate) fn door(&self, cell: usize) -> Option<&Door> {
        self.doors.iter().find(|door| door.cell == cell)
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Position::new(self).fmt(f)
    }
}
