//! The moves of a state, two robots at a time.

use arrayvec::ArrayVec;
use wide::i16x8;

use super::cells::{CellVectors, Pair, NO_GAP};
use super::stretch::Stretch;
use crate::bitboard::Bits;
use crate::ice::model::{Direction, Map};
use crate::ice::solver::action::{Action, Kind};
use crate::ice::solver::bound::{ChildEstimates, PatternDatabase, MOST_OTHERS};
use crate::ice::solver::key::Key;
use crate::ice::solver::move_set::{jump, ALL_WAYS};
use crate::ice::solver::pieces::Pieces;
use crate::ice::solver::slide_table::{Cell, Ranks, SlideTable};
use crate::search::{Puzzle, Visit, Words, LOST};

const MOST_PIECES: usize = 1 + MOST_OTHERS;

/// Keys have `W` words, and there are up to `N` pieces besides `R`, the only robot that can win.
pub(in crate::ice::solver) struct VectorGame<'a, const W: usize, const N: usize> {
    pieces: Pieces<'a>,
    table: &'a PatternDatabase,
    vectors: CellVectors,
}

/// The moves of two robots that are worth making. Masks have a bit for each element.
struct Moves {
    slides: u32,
    /// The mark on which each of those ends.
    ends: [i16; 8],
    pushes: u32,
    /// Those that start on a door, meet one, or are caught by the goal.
    jumps: u32,
}

/// Of the slides into water in a mask, those that cannot wait: one for each such helper.
#[inline(always)]
fn pressing(drownings: u32, in_line: u32) -> u32 {
    let one = |shift: u32| {
        let own = drownings & ALL_WAYS << shift;
        let first = own & own.wrapping_neg();
        first * (own == first || in_line & ALL_WAYS << shift != 0) as u32
    };
    one(0) | one(4)
}

impl<'a, const W: usize, const N: usize> VectorGame<'a, W, N> {
    pub fn new(map: &Map, slides: &'a SlideTable, table: &'a PatternDatabase) -> Self {
        Self { pieces: Pieces::new(slides), table, vectors: CellVectors::new(map, slides) }
    }

    /// The moves of robot `first` and the next, if there is one.
    #[inline(always)]
    fn moves(&self, cells: &[Cell], first: usize, last: &Stretch) -> Moves {
        let Pieces { slides: table, packing } = self.pieces;
        let vectors = &self.vectors.by_cell;
        let own = [
            cells[first],
            if first + 1 < packing.robots { cells[first + 1] } else { table.size() },
        ];
        let pair = Pair(own.map(|cell| &vectors[cell as usize]));
        let origin = pair.origin();
        let runs = pair.elements(|vector, d| vector.runs[d]);
        let nearest = |cells: &[Cell]| {
            cells.iter().fold(runs, |gaps, &cell| gaps.min(vectors[cell as usize].marks - origin))
        };
        let to_robot = nearest(&cells[..packing.robots]);
        let to_box = nearest(&cells[packing.robots..]);
        let gaps = to_robot.min(to_box);
        let none = i16x8::splat(NO_GAP);
        let one = i16x8::splat(1);

        let uncut = gaps.simd_eq(runs).to_bitmask();
        let pushes = to_box.simd_eq(none).to_bitmask() & !uncut;
        let mut jumps = (pair.bits(|vector| vector.to_door) & uncut
            | pair.bits(|vector| vector.on_door))
            & !pushes;
        let mut may_drown = if table.rules.may_drown(1) { !0 } else { 0 };
        if first == 0 {
            let arrives = (vectors[table.goal as usize].marks - origin).simd_lt(gaps).to_bitmask();
            jumps |= if table.rules.goal_catches(0) { arrives & ALL_WAYS } else { 0 };
            may_drown &= !ALL_WAYS;
        }
        let wet = pair.bits(|vector| vector.to_water) & uncut & !jumps;
        let in_line = to_robot.simd_lt(runs).to_bitmask() | pair.bits(|vector| vector.to_door);
        let out_of_order =
            last.out_of_order(&pair, own, gaps - none, runs.min(gaps + one)).to_bitmask();
        let slides = gaps.simd_gt(none).to_bitmask()
            & !(wet | jumps | out_of_order | last.back >> (first * 4));

        let elements = i16x8::from_array(std::array::from_fn(|element| 1 << element));
        let is_dry = (i16x8::splat(wet as i16) & elements).simd_eq(i16x8::splat(0));
        let ends = (origin + gaps - one) & is_dry;
        let mut moves = Moves {
            slides: slides | pressing(wet & may_drown, in_line),
            ends: ends.to_array(),
            pushes,
            jumps,
        };
        if pushes != 0 {
            let skips = |steps: i16| {
                last.out_of_order(&pair, own, i16x8::splat(steps), i16x8::splat(NO_GAP + 2))
            };
            moves.pushes &= !(skips(1) & skips(2)).to_bitmask();
        }
        moves
    }
}

impl<const W: usize, const N: usize> Puzzle for VectorGame<'_, W, N> {
    type State = Words<W>;
    type Move = Action;

    fn start(&self) -> Option<(Words<W>, u32)> {
        let cells = self.pieces.start();
        let estimate = self.table.estimate(&cells);
        (estimate != LOST).then(|| (Words::pack(&cells, &self.pieces.packing), estimate))
    }

    #[inline(always)]
    fn is_goal(&self, key: &Words<W>) -> bool {
        key.robot(&self.pieces.packing) == self.pieces.slides.goal
    }

    #[inline(always)]
    fn expand(&self, from: Visit<Words<W>, Action>, mut child: impl FnMut(Action, Words<W>, u32)) {
        let Pieces { slides, packing } = self.pieces;
        let key = *from.state;
        let mut cells = [0; MOST_PIECES];
        let cells = &mut cells[..packing.pieces.min(N + 1)];
        key.unpack(cells, &packing);
        let last = Stretch::new(slides, &self.vectors.by_cell, from.last, cells);
        let estimates = ChildEstimates::<N>::new(self.table, cells);
        let mut helpers = [i16::MAX; 8];
        helpers
            .iter_mut()
            .zip(&cells[1..packing.robots])
            .for_each(|(helper, &cell)| *helper = cell as i16);
        let helpers = i16x8::from_array(helpers);
        let mut child = |action, key, estimate| {
            if estimate != LOST {
                child(action, key, estimate);
            }
        };

        for first in (0..packing.robots.div_ceil(2)).map(|pair| 2 * pair) {
            let moves = self.moves(cells, first, &last);
            let slide = |element: u32| {
                let to =
                    self.vectors.cell_of_mark[moves.ends[element as usize % 8] as usize].into();
                (first + element as usize / 4, Direction::ALL[element as usize % 4], to)
            };
            let of_robot = if first == 0 { ALL_WAYS } else { 0 };
            for (_, direction, to) in Bits((moves.slides & of_robot).into()).map(slide) {
                child(
                    Action::new(cells[0], 0, Kind::Slide, direction),
                    key.with_robot(to, &packing),
                    estimates.after_robot(to),
                );
            }
            for (helper, direction, to) in Bits((moves.slides & !of_robot).into()).map(slide) {
                let below = helpers.simd_lt(i16x8::splat(to as i16)).to_bitmask().trailing_ones();
                let index = below as usize + (cells[helper] > to) as usize;
                child(
                    Action::new(cells[helper], index, Kind::Slide, direction),
                    key.with_other(cells, helper, index, to, &packing),
                    estimates.after_other(helper, to),
                );
            }
            for element in Bits((moves.pushes | moves.jumps).into()) {
                let (robot, direction, _) = slide(element);
                let (kind, effect) = if moves.jumps >> element & 1 == 1 {
                    let places: ArrayVec<Ranks, MOST_PIECES> =
                        cells.iter().map(|&cell| slides.place(cell)).collect();
                    (Kind::Jump, jump(slides, &places, robot, direction).map(|to| (robot, to)))
                } else {
                    (Kind::Push, self.pieces.push(cells, robot, direction))
                };
                let Some((piece, to)) = effect else { continue };
                let (next, index) = self.pieces.place(&key, cells, piece, to);
                let index = if kind == Kind::Push { robot } else { index };
                let estimate = match piece {
                    0 => estimates.after_robot(to),
                    _ => estimates.after_other(piece, to),
                };
                child(Action::new(cells[robot], index, kind, direction), next, estimate);
            }
        }
    }

    fn undo(&self, key: &Words<W>, last: Action) -> Words<W> {
        self.pieces.undo(key, last)
    }
}
