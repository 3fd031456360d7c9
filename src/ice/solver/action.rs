//! A move as the search stores it, in 32 bits.

use std::num::NonZeroU32;

use super::slide_table::Cell;
use crate::ice::model::Direction;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Slide,
    Push,
    /// A slide that starts on a door, meets one, or wins. It is never reordered.
    Jump,
}

/// The robot's cell before the move, its index after it, the kind and the direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Action(NonZeroU32);

impl Action {
    #[inline(always)]
    pub fn new(origin: Cell, index: usize, kind: Kind, direction: Direction) -> Self {
        let bits = origin << 7 | (index as u32) << 4 | (kind as u32) << 2 | direction as u32;
        Self(NonZeroU32::MIN | bits << 1)
    }

    pub fn origin(self) -> Cell {
        self.0.get() >> 8
    }

    pub fn index(self) -> usize {
        self.0.get() as usize >> 5 & 7
    }

    pub fn kind(self) -> Kind {
        [Kind::Slide, Kind::Push, Kind::Jump, Kind::Jump][self.0.get() as usize >> 3 & 3]
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[self.0.get() as usize >> 1 & 3]
    }
}
