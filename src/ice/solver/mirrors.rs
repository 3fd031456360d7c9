//! Mirrors, as the search sees them.
//!
//! The slide table holds straight slides only, so it ends one at a mirror, as it does at a door. A slide
//! that gets there is then followed one straight part at a time. The lower bounds and the proofs do not
//! know which helper is moving, so they allow every way that some helper could take.

use std::ops::Range;

use super::slide_table::{Cell, SlideTable};
use crate::ice::model::{Direction, Ground};

/// The robots that a slide might be of, by their indices in a key.
pub(super) type Movers = Range<usize>;

impl SlideTable {
    #[inline]
    pub fn is_mirror(&self, cell: Cell) -> bool {
        self.info(cell).ground == Ground::Mirror
    }

    /// The way that a robot leaves a cell. Asked of that way, it tells how the robot came.
    #[inline]
    pub fn onward(&self, cell: Cell, direction: Direction, robot: usize) -> Direction {
        if !self.is_mirror(cell) {
            return direction;
        }
        let mirror = self.mirrors[self.mirrors.partition_point(|mirror| mirror.cell < cell)];
        if mirror.owner == Some(robot) {
            direction
        } else {
            mirror.slant.reflect(direction)
        }
    }

    /// Those that may take the part of `R` in a bound, and those that may take a helper's.
    pub fn movers(&self) -> [Movers; 2] {
        let robots = 1 + self.helpers().count();
        [0..robots.min(self.rules.contenders()), !self.rules.any_robot as usize..robots]
    }
}
