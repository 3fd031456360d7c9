//! The validated map.

use super::moves::{Direction, Robot, MOST_ROBOTS};
use super::rules::Rules;

/// The most cells along either side of a map, its edge included.
pub(crate) const LONGEST_SIDE: usize = 4096;

/// What lies under the robots and boxes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// Bare ice.
    Ice,
    /// `G`
    Goal,
    /// One of [`Map::doors`].
    Door,
    /// `#`
    Obstacle,
    /// `W`
    Water,
}

impl Ground {
    /// Whether anything can stand here.
    pub(crate) fn is_floor(self) -> bool {
        !matches!(self, Self::Obstacle | Self::Water)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Door {
    pub digit: u8,
    pub cell: usize,
    pub twin: usize,
}

/// A rectangle with a closed edge, one `R`, one `G` and paired doors. Get one with `str::parse`,
/// or from a [`MapBuilder`](super::MapBuilder). Cells are `(x, y)`, from `(0, 0)` at the top left of the edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    pub(crate) width: usize,
    /// By rows; a cell is an index into this.
    pub(crate) ground: Vec<Ground>,
    pub(crate) goal: usize,
    pub(crate) doors: Vec<Door>,
    /// `R`, then `a` to `e`.
    pub(crate) robots: [Option<usize>; MOST_ROBOTS],
    /// In ascending order.
    pub(crate) boxes: Vec<usize>,
    pub(crate) rules: Rules,
}

impl Map {
    /// The number of columns, with the edge.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows, with the edge.
    pub fn height(&self) -> usize {
        self.ground.len() / self.width
    }

    /// What lies at a cell, if that is on the map.
    pub fn ground(&self, (x, y): (usize, usize)) -> Option<Ground> {
        (x < self.width && y < self.height()).then(|| self.ground[y * self.width + x])
    }

    /// The cell of `G`.
    pub fn goal(&self) -> (usize, usize) {
        self.point(self.goal)
    }

    /// Each door's digit and cell. Twins share a digit, and come one after the other.
    pub fn doors(&self) -> impl Iterator<Item = (u8, (usize, usize))> + '_ {
        self.doors.iter().map(|door| (door.digit, self.point(door.cell)))
    }

    /// Each robot and where it starts, `R` first.
    pub fn robots(&self) -> impl Iterator<Item = (Robot, (usize, usize))> + '_ {
        self.locate(self.robots)
    }

    /// Where the boxes start, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.boxes.iter().map(|&cell| self.point(cell))
    }

    pub(crate) fn point(&self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub(crate) fn locate(
        &self,
        cells: [Option<usize>; MOST_ROBOTS],
    ) -> impl Iterator<Item = (Robot, (usize, usize))> + '_ {
        Robot::ALL
            .into_iter()
            .zip(cells)
            .filter_map(|(robot, cell)| Some((robot, self.point(cell?))))
    }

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
