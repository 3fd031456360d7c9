//! A move as the search stores it, in 32 bits.
//!
//! ```text
//! bit   31 ........... 8   7 6 5 4   3 2    1 0
//!       origin             index     kind   direction
//!       0 ... 0 0 1 0 1    0 0 1 0   1 0    1 1
//! ```
//!
//! That example is a push to the right by the robot on cell 5, which is third in the key. No kind
//! is 0, which leaves zero free for `None`.

use std::num::NonZeroU32;

use super::slide_table::{Cell, MOST_HELD_BITS};
use crate::ice::model::Direction;

const DIRECTION_SHIFT: u32 = 0;
const KIND_SHIFT: u32 = 2;
const INDEX_SHIFT: u32 = 4;
const ORIGIN_SHIFT: u32 = u32::BITS - MOST_HELD_BITS;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Slide = 1,
    Push,
    /// A slide that starts on a door, meets a door or a mirror, or is caught by the goal, or whose
    /// robot has yet to turn. It is never reordered.
    Jump,
}

/// The robot's cell before the move, its index after it, the kind and the direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Action(NonZeroU32);

impl Action {
    #[inline]
    pub fn new(origin: Cell, index: usize, kind: Kind, direction: Direction) -> Self {
        let bits = origin << ORIGIN_SHIFT
            | (index as u32) << INDEX_SHIFT
            | (kind as u32) << KIND_SHIFT
            | (direction as u32) << DIRECTION_SHIFT;
        Self(NonZeroU32::new(bits).expect("no kind is 0"))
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
        [Kind::Slide, Kind::Slide, Kind::Push, Kind::Jump][self.field(KIND_SHIFT, INDEX_SHIFT)]
    }

    pub fn direction(self) -> Direction {
        Direction::ALL[self.field(DIRECTION_SHIFT, KIND_SHIFT)]
    }
}
