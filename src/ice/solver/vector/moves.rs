//! The moves of a state that are worth making, worked out two robots at a time.
//!
//! A robot can slide in four directions, so the slides of two robots fill the eight elements of one SIMD
//! vector. We find where all eight end at once:
//!
//! 1. Each starts as its *run*, which is how far it would go on the empty map.
//! 2. Each other piece cuts it to the *gap* before that piece, if that is less.
//! 3. A slide with no gap before a box is a push. One that nothing cuts meets whatever ends its run.

use wide::*;

use super::cells::{CellVector, CellVectors, Pair, ALL_WAYS, DX, DY, NO_GAP, VECTOR_ROBOTS};
use super::drowning::Drownings;
use super::stretch::Stretch;
use crate::ice::solver::pieces::Pieces;
use crate::ice::solver::slide_table::Cell;

const NONE: i16x8 = i16x8::splat(NO_GAP);
const ONE: i16x8 = i16x8::splat(1);

/// Masks have a bit for each `robot * 4 + direction`.
pub(super) struct Moves {
    pub slides: u32,
    pub pushes: u32,
    /// Those that start on a door, meet a door or a mirror, or are caught by the goal.
    pub jumps: u32,
    /// The mark on which each slide ends.
    ends: [[i16; 8]; VECTOR_ROBOTS.div_ceil(2)],
}

/// What lies before two robots. Distances count from `NO_GAP`, and masks have a bit for each element.
struct Ahead<'a> {
    pair: Pair<'a>,
    cells: [Cell; 2],
    runs: i16x8,
    /// The gaps to the nearest robot, and to the nearest piece of any kind. Neither is more than its run.
    to_robot: i16x8,
    gaps: i16x8,
    /// All ones where a box is directly ahead.
    is_push: i16x8,
    /// The slides that no piece cuts short.
    uncut: u32,
}

impl<'a> Ahead<'a> {
    #[inline]
    fn new(vectors: &'a [CellVector], cells: [Cell; 2], robots: &[Cell], boxes: &[Cell]) -> Self {
        let pair = Pair([&vectors[cells[0] as usize], &vectors[cells[1] as usize]]);
        let origin = pair.origin();
        let runs = pair.elements(|vector, d| vector.runs[d]);
        let nearest = |pieces: &[Cell]| {
            pieces.iter().fold(runs, |gaps, &cell| gaps.min(vectors[cell as usize].marks - origin))
        };
        let to_robot = nearest(robots);
        let to_box = nearest(boxes);
        let gaps = to_robot.min(to_box);
        let is_uncut = gaps.simd_eq(runs);
        let is_push = to_box.simd_eq(NONE) & !is_uncut;
        Self { pair, cells, runs, to_robot, gaps, is_push, uncut: is_uncut.to_bitmask() }
    }

    /// The slides that start on a door, or get to a door or a mirror.
    #[inline]
    fn jumps(&self) -> u32 {
        let to_door = self.pair.bits(|vector| vector.to_door) & self.uncut;
        (to_door | self.pair.bits(|vector| vector.on_door)) & !self.is_push.to_bitmask()
    }

    /// The slides of the first robot that enter a cell.
    #[inline]
    fn entering(&self, cell: &CellVector) -> u32 {
        (cell.marks - self.pair.origin()).simd_lt(self.gaps).to_bitmask() & ALL_WAYS
    }

    /// The slides that commute with the last move, and are tried before it instead.
    #[inline]
    fn slides_out_of_order(&self, last: &Stretch) -> u32 {
        // A slide depends on the cell that stops it too.
        let reach = self.runs.min(self.gaps + ONE);
        last.out_of_order(&self.pair, self.cells, self.gaps - NONE, reach).to_bitmask()
    }

    /// The pushes, but for those that commute so.
    #[inline]
    fn pushes_in_order(&self, last: &Stretch) -> u32 {
        let pushes = self.is_push.to_bitmask();
        if pushes == 0 {
            return 0;
        }
        // A push changes the two cells ahead, and depends on no others.
        let reach = i16x8::splat(NO_GAP + 2);
        let commutes =
            |steps| last.out_of_order(&self.pair, self.cells, i16x8::splat(steps), reach);
        pushes & !(commutes(1) & commutes(2)).to_bitmask()
    }

    /// Tells `drownings` what it needs to know of the pair at `index`. `gone` is the cell of drowned helpers.
    #[inline]
    fn report(&self, drownings: &mut Drownings, index: usize, wet: u32, gone: Cell) {
        let pair = &self.pair;
        let shift = 8 * index;
        // A push puts its box two cells ahead of the robot.
        let steps = (self.gaps - NONE) & is_clear(wet) | self.is_push & i16x8::splat(2);
        let x = pair.elements(|vector, _| vector.x);
        let y = pair.elements(|vector, _| vector.y);
        drownings.landings[index] = [x + i16x8::from(DX) * steps, y + i16x8::from(DY) * steps];
        drownings.wet |= wet << shift;
        drownings.to_robot |= self.to_robot.simd_lt(self.runs).to_bitmask() << shift;
        drownings.to_nothing |= (pair.bits(|vector| vector.to_nothing) & self.uncut) << shift;
        drownings.to_door |= pair.bits(|vector| vector.to_door) << shift;
        drownings.to_near_box |= self.is_push.to_bitmask() << shift;
        let [first, second] = self.cells;
        drownings.afloat |= (u32::from(first != gone) | u32::from(second != gone) << 4) << shift;
    }
}

/// All ones in each element whose bit of `mask` is 0.
#[inline]
fn is_clear(mask: u32) -> i16x8 {
    let bits = i16x8::from([1, 2, 4, 8, 16, 32, 64, 128]);
    (i16x8::splat(mask as i16) & bits).simd_eq(i16x8::splat(0))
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
        let gone = table.size();
        let mut moves = Self { slides: 0, pushes: 0, jumps: 0, ends: [[0; 8]; _] };
        let mut drownings = Drownings::NONE;
        for (index, ends) in moves.ends.iter_mut().enumerate().take(robots.len().div_ceil(2)) {
            // The last of an odd number of robots is paired with a drowned one, which has no moves.
            let partner = robots.get(2 * index + 1).map_or(gone, |&cell| cell);
            let ahead = Ahead::new(vectors, [robots[2 * index], partner], robots, boxes);

            let mut jumps = ahead.jumps();
            if index == 0 && table.rules.goal_catches(0) {
                jumps |= ahead.entering(&vectors[table.goal as usize]);
            }
            let wet = ahead.pair.bits(|vector| vector.to_water) & ahead.uncut & !jumps;
            // A slide into water ends on mark 0, which is the cell of drowned helpers.
            *ends = ((ahead.pair.origin() + ahead.gaps - ONE) & is_clear(wet)).to_array();
            if all.has_drownings {
                ahead.report(&mut drownings, index, wet, gone);
            }

            let can_go = ahead.gaps.simd_gt(NONE).to_bitmask();
            let shift = 8 * index;
            moves.slides |= (can_go & !(wet | jumps | ahead.slides_out_of_order(last))) << shift;
            moves.pushes |= ahead.pushes_in_order(last) << shift;
            moves.jumps |= jumps << shift;
        }
        moves.slides &= !last.back;
        if all.has_drownings {
            let cell_of = |robot: usize| &vectors[robots[robot] as usize];
            moves.slides |= drownings.that_cannot_wait(cell_of, moves.jumps != 0);
        }
        moves
    }

    #[inline]
    pub fn end(&self, bit: u32) -> usize {
        self.ends[bit as usize / 8][bit as usize % 8] as usize
    }
}
