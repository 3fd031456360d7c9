//! A move as the search stores it, in 32 bits.
//!
//! ```text
//! bit   31 ........... 8   7 6 5   4 3    2 1         0
//!       origin             index   kind   direction   always 1
//!       0 ... 0 0 1 0 1    0 1 0   0 1    1 1         1
//! ```
//!
//! That example is a push to the right by the robot on cell 5, which is third in the key. The last
//! bit leaves zero free for `None`.

use std::num::NonZeroU32;

use super::slide_table::Cell;
use crate::ice::model::Direction;

const DIRECTION_SHIFT: u32 = 1;
const KIND_SHIFT: u32 = 3;
const INDEX_SHIFT: u32 = 5;
const ORIGIN_SHIFT: u32 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Slide,
    Push,
    /// A slide that starts on a door, meets one, or is caught by the goal. It is never reordered.
    Jump,
}

/// The robot's cell before the move, its index after it, the kind and the direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Action(NonZeroU32);

impl Action {
    #[inline(always)]
    pub fn new(origin: Cell, index: usize, kind: Kind, direction: Direction) -> Self {
        let bits = origin << ORIGIN_SHIFT
            | (index as u32) << INDEX_SHIFT
            | (kind as u32) << KIND_SHIFT
            | (direction as u32) << DIRECTION_SHIFT;
        Self(NonZeroU32::MIN | bits)
    }

    /// The bits from `shift` up to the next field's.
    fn field(self, shift: u32, next: u32) -> usize {
        ((self.0.get() % (1 << next)) >> shift) as usize
    }

    pub fn origin(self) -> Cell {
        self.0.get() >> ORIGIN_SHIFT
    }

    pub fn index(self) -> usize {
        self.field(INDEX_SHIFT, ORIGIN_SHIFT)
    }

    pub fn kind(self) -> Kind {
        [Kind::Slide, Kind::Push, Kind::Jump, Kind::Jump][self.field(KIND_SHIFT, INDEX_SHIFT)]
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[self.field(DIRECTION_SHIFT, KIND_SHIFT)]
    }
}
