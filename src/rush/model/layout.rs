//! The grid under the vehicles.

use super::vehicle::{Axis, Direction};

/// The most cells along either side of a grid.
pub const LONGEST_SIDE: u8 = 16;
/// The side of the classic grid.
pub const SIDE: u8 = 6;
pub const RED_ROW: u8 = 2;
/// The red car's x when it has won on the classic grid.
pub const EXIT: u8 = 4;

/// A grid's size, and the edge that the red car must touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    /// Up to 16.
    pub width: u8,
    /// Up to 16.
    pub height: u8,
    /// The way in which the red car leaves.
    pub exit: Direction,
}

impl Layout {
    /// The game as it is sold, and as CodinGame plays it: 6x6, with the exit on the right.
    pub const CLASSIC: Self = Self { width: SIDE, height: SIDE, exit: Direction::Right };

    /// The number of cells in a lane along `axis`.
    pub(crate) fn side(self, axis: Axis) -> u8 {
        [self.width, self.height][axis as usize]
    }

    pub(crate) fn holds(self, (x, y): (u8, u8)) -> bool {
        x < self.width && y < self.height
    }
}
