//! Drowning comes late. A helper drowns only to get out of the way, so that can wait until it matters.
//!
//! Here `R` must slide down, and then right, where `a` is in its way:
//!
//! ```text
//! W W W W W W
//! W R . . . W      `aU RD RR` and `RD aU RR` both win. Only the second is tried, since there `a`
//! W . . a G W      drowns directly before the move that needs it gone.
//! W # W W W W
//! ```
//!
//! In general, put each drowning of a shortest plan as late as it can go. Drownings then come in
//! groups, and each group stands directly before a move that none of it can change places with. So
//! after a drowning, only other drownings and moves that do not commute with it are tried. And while
//! any of a group is left, one of these holds of a helper in it, who can be the next to go:
//!
//! 1. **It frees a helper** that has no way to the water. It is then in line with a robot or a door.
//! 2. **It is in the way of the move.** It is then in line with a door; or with a robot that would
//!    push a box onto its cell, or come to something other than the water by passing it.
//! 3. **The move takes its last way to the water.** If neither of the others holds of any helper,
//!    that move is legal now. So this one has just one way, and a legal move ends on it.
//!
//! No other drowning is tried. Every way to the water leads to the same state, so only the first is.
//! Drownings through doors are rare, and always tried. A mirror counts as a door here.

use wide::*;

use super::cells::{CellVector, ALL_WAYS, VECTOR_ROBOTS};
use crate::bitboard::Bits;
use crate::ice::model::Direction;

/// The lowest of the four bits of each helper.
const HELPERS: u32 = 0x1111_1110;

/// What each robot has before it. Masks have a bit for each `robot * 4 + direction`.
pub(super) struct Drownings {
    /// The slides that end in water.
    pub wet: u32,
    /// Those of them that pass no goal, from a cell that stops no slide.
    pub to_nothing: u32,
    pub to_robot: u32,
    pub to_door: u32,
    pub to_near_box: u32,
    /// The lowest bit of each robot that has not drowned.
    pub afloat: u32,
    /// The columns and the rows on which the moves put a piece. Any other is where its robot is.
    pub landings: [[i16x8; 2]; VECTOR_ROBOTS.div_ceil(2)],
}

/// The lowest bit of each helper that has any in `mask`.
#[inline]
fn helpers_with(mask: u32) -> u32 {
    (mask | mask >> 1 | mask >> 2 | mask >> 3) & HELPERS
}

impl Drownings {
    pub const NONE: Self = Self {
        wet: 0,
        to_nothing: 0,
        to_robot: 0,
        to_door: 0,
        to_near_box: 0,
        afloat: 0,
        landings: [[i16x8::ZERO; 2]; _],
    };

    /// The slides into water that are to be tried. Where a jump ends is not known here.
    #[inline(always)]
    pub fn that_cannot_wait<'a>(
        &self,
        cell_of: impl Fn(usize) -> &'a CellVector,
        has_jumps: bool,
    ) -> u32 {
        let wet = self.wet & !ALL_WAYS;
        let can_drown = helpers_with(wet);
        // Taking 1 from a helper's four bits clears the lowest that is set.
        let others = wet & (wet - can_drown);
        let first_ways = wet ^ others;

        let is_any_stranded = self.afloat & HELPERS != can_drown;
        let opposite = (self.to_nothing & 0x5555_5555) << 1 | self.to_nothing >> 1 & 0x5555_5555;
        let in_vain = if is_any_stranded { 0 } else { opposite & !self.to_near_box };
        let mut pressed = helpers_with(self.to_robot & !in_vain | self.to_door);

        let has_one_way = can_drown & !helpers_with(others) & !pressed;
        for way in Bits((first_ways & (has_one_way * ALL_WAYS)).into()) {
            let is_taken = has_jumps
                || self.lands_on(cell_of(way as usize / 4), Direction::ALL[way as usize % 4]);
            pressed |= u32::from(is_taken) << (way / 4 * 4);
        }
        first_ways & (pressed * ALL_WAYS)
    }

    /// Whether a move puts a piece on the run from a cell.
    #[inline]
    fn lands_on(&self, from: &CellVector, direction: Direction) -> bool {
        let (dx, dy) = direction.offset();
        let length = from.run(direction);
        // Whether a coordinate lies on the cells from the first of the run to its last.
        let within = |value: i16x8, start: i16, step: i16| {
            let [low, high] = [
                start + (step * length).min(0) - 1 + step.max(0),
                start + (step * length).max(0) + 1 + step.min(0),
            ];
            value.simd_gt(i16x8::splat(low)) & value.simd_lt(i16x8::splat(high))
        };
        let mut hits = i16x8::splat(0);
        for &[x, y] in &self.landings {
            hits |= within(x, from.x, dx as i16) & within(y, from.y, dy as i16);
        }
        hits.to_bitmask() != 0
    }
}
