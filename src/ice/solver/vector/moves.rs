//! The moves of a state that are worth making, worked out two robots at a time.

use wide::i16x8;

use super::cells::{CellVectors, Pair, ALL_WAYS, DX, DY, NO_GAP, VECTOR_ROBOTS};
use super::drowning::Drownings;
use super::stretch::Stretch;
use crate::ice::solver::pieces::Pieces;
use crate::ice::solver::slide_table::Cell;

/// Masks have a bit for each `robot * 4 + direction`.
pub(super) struct Moves {
    pub slides: u32,
    pub pushes: u32,
    /// Those that start on a door, meet a door or a mirror, or are caught by the goal.
    pub jumps: u32,
    /// The mark on which each slide ends.
    ends: [[i16; 8]; VECTOR_ROBOTS.div_ceil(2)],
}

impl Moves {
    #[inline(always)]
    pub fn new(
        Pieces { slides: table, packing }: Pieces,
        all: &CellVectors,
        cells: &[Cell],
        last: &Stretch,
    ) -> Self {
        let vectors = &all.by_cell;
        let (robots, boxes) = cells.split_at(packing.robots);
        let none = i16x8::splat(NO_GAP);
        let one = i16x8::splat(1);
        let mut moves = Self { slides: 0, pushes: 0, jumps: 0, ends: Default::default() };
        let mut drownings = Drownings::default();
        for (index, ends) in moves.ends.iter_mut().enumerate().take(robots.len().div_ceil(2)) {
            let shift = 8 * index;
            let own =
                [robots[2 * index], robots.get(2 * index + 1).map_or(table.size(), |&cell| cell)];
            let pair = Pair(own.map(|cell| &vectors[cell as usize]));
            let origin = pair.origin();
            let runs = pair.elements(|vector, d| vector.runs[d]);
            let nearest = |cells: &[Cell]| {
                cells
                    .iter()
                    .fold(runs, |gaps, &cell| gaps.min(vectors[cell as usize].marks - origin))
            };
            let to_robot = nearest(robots);
            let to_box = nearest(boxes);
            let gaps = to_robot.min(to_box);

            let is_uncut = gaps.simd_eq(runs);
            let is_push = to_box.simd_eq(none) & !is_uncut;
            let (uncut, mut pushes) = (is_uncut.to_bitmask(), is_push.to_bitmask());
            let to_door = pair.bits(|vector| vector.to_door);
            let mut jumps = (to_door & uncut | pair.bits(|vector| vector.on_door)) & !pushes;
            if index == 0 && table.rules.goal_catches(0) {
                jumps |= (vectors[table.goal as usize].marks - origin).simd_lt(gaps).to_bitmask()
                    & ALL_WAYS;
            }
            let wet = pair.bits(|vector| vector.to_water) & uncut & !jumps;
            let bits = i16x8::from_array(std::array::from_fn(|element| 1 << element));
            let is_dry = (i16x8::splat(wet as i16) & bits).simd_eq(i16x8::splat(0));
            *ends = ((origin + gaps - one) & is_dry).to_array();

            if all.has_drownings {
                let steps = (gaps - none) & is_dry | is_push & i16x8::splat(2);
                let (x, y) =
                    (pair.elements(|vector, _| vector.x), pair.elements(|vector, _| vector.y));
                drownings.landings[index] = [x + DX * steps, y + DY * steps];
                drownings.wet |= wet << shift;
                drownings.to_robot |= to_robot.simd_lt(runs).to_bitmask() << shift;
                drownings.to_nothing |= (pair.bits(|vector| vector.to_nothing) & uncut) << shift;
                drownings.to_door |= to_door << shift;
                drownings.to_near_box |= pushes << shift;
                drownings.afloat |= (u32::from(own[0] != table.size())
                    | u32::from(own[1] != table.size()) << 4)
                    << shift;
            }

            let out_of_order =
                last.out_of_order(&pair, own, gaps - none, runs.min(gaps + one)).to_bitmask();
            if pushes != 0 {
                let skips = |steps| {
                    last.out_of_order(&pair, own, i16x8::splat(steps), i16x8::splat(NO_GAP + 2))
                };
                pushes &= !(skips(1) & skips(2)).to_bitmask();
            }
            moves.slides |=
                (gaps.simd_gt(none).to_bitmask() & !(wet | jumps | out_of_order)) << shift;
            moves.pushes |= pushes << shift;
            moves.jumps |= jumps << shift;
        }
        moves.slides &= !last.back;
        if all.has_drownings {
            moves.slides |= drownings
                .that_cannot_wait(|robot| &vectors[robots[robot] as usize], moves.jumps != 0);
        }
        moves
    }

    #[inline(always)]
    pub fn end(&self, bit: u32) -> usize {
        self.ends.as_flattened()[bit as usize] as usize
    }
}
