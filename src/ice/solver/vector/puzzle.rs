//! The moves of a state, two robots at a time.

use arrayvec::ArrayVec;
use wide::i16x8;

use super::cells::{CellVectors, Pair, NO_GAP};
use super::key::{Key, Packing};
use super::stretch::Stretch;
use crate::bitboard::Bits;
use crate::ice::model::{Direction, Map};
use crate::ice::solver::action::{Action, Kind};
use crate::ice::solver::bound::{ChildEstimates, PatternDatabase, MOST_OTHERS};
use crate::ice::solver::move_set::{jump, ALL_WAYS};
use crate::ice::solver::slide_table::{Cell, Ranks, SlideTable};
use crate::search::{Puzzle, Visit, LOST};

const MOST_PIECES: usize = 1 + MOST_OTHERS;

/// Keys have `W` words, and there are up to `N` pieces besides `R`, the only robot that can win.
pub(in crate::ice::solver) struct VectorGame<'a, const W: usize, const N: usize> {
    slides: &'a SlideTable,
    table: &'a PatternDatabase,
    vectors: CellVectors,
    packing: Packing<W>,
    robots: usize,
    pieces: usize,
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
        let robots = 1 + slides.helpers().count();
        Self {
            slides,
            table,
            vectors: CellVectors::new(map, slides),
            packing: Packing::new(slides),
            robots,
            pieces: slides.pieces(),
        }
    }

    /// The moves of robot `first` and the next, if there is one.
    #[inline(always)]
    fn moves(&self, cells: &[Cell], first: usize, last: &Stretch) -> Moves {
        let vectors = &self.vectors.by_cell;
        let own = [
            cells[first],
            if first + 1 < self.robots { cells[first + 1] } else { self.slides.size() },
        ];
        let pair = Pair(own.map(|cell| &vectors[cell as usize]));
        let origin = pair.origin();
        let runs = pair.elements(|vector, d| vector.runs[d]);
        let nearest = |cells: &[Cell]| {
            cells.iter().fold(runs, |gaps, &cell| gaps.min(vectors[cell as usize].marks - origin))
        };
        let to_robot = nearest(&cells[..self.robots]);
        let to_box = nearest(&cells[self.robots..]);
        let gaps = to_robot.min(to_box);
        let none = i16x8::splat(NO_GAP);
        let one = i16x8::splat(1);

        let uncut = gaps.simd_eq(runs).to_bitmask();
        let pushes = to_box.simd_eq(none).to_bitmask() & !uncut;
        let mut jumps = (pair.bits(|vector| vector.to_door) & uncut
            | pair.bits(|vector| vector.on_door))
            & !pushes;
        let mut may_drown = if self.slides.rules.may_drown(1) { !0 } else { 0 };
        if first == 0 {
            let arrives =
                (vectors[self.slides.goal as usize].marks - origin).simd_lt(gaps).to_bitmask();
            jumps |= if self.slides.rules.goal_catches(0) { arrives & ALL_WAYS } else { 0 };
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

    /// The piece that a push or a jump moves, and where to, unless it is illegal.
    fn effect(
        &self,
        cells: &[Cell],
        robot: usize,
        direction: Direction,
        kind: Kind,
    ) -> Option<(usize, Cell)> {
        if kind == Kind::Jump {
            let places: ArrayVec<Ranks, MOST_PIECES> =
                cells.iter().map(|&cell| self.slides.place(cell)).collect();
            return Some((robot, jump(self.slides, &places, robot, direction)?));
        }
        let ahead = self.slides.ahead(cells[robot], direction)?;
        let to = self
            .slides
            .ahead(ahead, direction)
            .filter(|to| self.slides.is_bare(*to) && !cells.contains(to))?;
        Some((cells.iter().position(|&cell| cell == ahead)?, to))
    }

    pub fn cells(&self, key: &Key<W>) -> Vec<Cell> {
        let mut cells = vec![0; self.pieces];
        self.packing.unpack(key, &mut cells);
        cells
    }

    fn moved(&self, cells: &[Cell], piece: usize, to: Cell) -> Key<W> {
        let mut cells: ArrayVec<Cell, MOST_PIECES> = cells.iter().copied().collect();
        cells[piece] = to;
        self.packing.pack(&mut cells)
    }
}

impl<const W: usize, const N: usize> Puzzle for VectorGame<'_, W, N> {
    type State = Key<W>;
    type Move = Action;

    fn start(&self) -> Option<(Key<W>, u32)> {
        let robots = self.slides.robots.into_iter().flatten();
        let mut cells: Vec<Cell> = robots.chain(self.slides.boxes.iter().copied()).collect();
        Some((self.packing.pack(&mut cells), self.table.estimate(&cells)))
            .filter(|start| start.1 != LOST)
    }

    #[inline(always)]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.slides.rules.is_won([self.packing.robot(key)], self.slides.goal)
    }

    #[inline(always)]
    fn expand(&self, from: Visit<Key<W>, Action>, mut child: impl FnMut(Action, Key<W>, u32)) {
        let key = *from.state;
        let mut cells = [0; MOST_PIECES];
        let cells = &mut cells[..self.pieces.min(N + 1)];
        self.packing.unpack(&key, cells);
        let last = Stretch::new(self.slides, &self.vectors.by_cell, from.last, cells);
        let estimates = ChildEstimates::<N>::new(self.table, cells);
        let mut helpers = [i16::MAX; 8];
        helpers
            .iter_mut()
            .zip(&cells[1..self.robots])
            .for_each(|(helper, &cell)| *helper = cell as i16);
        let helpers = i16x8::from_array(helpers);
        // The index of a helper once it has gone from one cell to another.
        let index = |from: Cell, to: Cell| {
            let below = helpers.simd_lt(i16x8::splat(to as i16)).to_bitmask().trailing_ones();
            below as usize + (from > to) as usize
        };
        let mut child = |action, key, estimate| {
            if estimate != LOST {
                child(action, key, estimate);
            }
        };

        for first in (0..self.robots.div_ceil(2)).map(|pair| 2 * pair) {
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
                    self.packing.move_robot(key, cells[0], to),
                    estimates.after_robot(to),
                );
            }
            for (helper, direction, to) in Bits((moves.slides & !of_robot).into()).map(slide) {
                let index = index(cells[helper], to);
                child(
                    Action::new(cells[helper], index, Kind::Slide, direction),
                    self.packing.move_helper(key, helper, index, to),
                    estimates.after_other(helper, to),
                );
            }
            for element in Bits((moves.pushes | moves.jumps).into()) {
                let (robot, direction, _) = slide(element);
                let kind = if moves.jumps >> element & 1 == 1 { Kind::Jump } else { Kind::Push };
                let Some((piece, to)) = self.effect(cells, robot, direction, kind) else {
                    continue;
                };
                let (index, next, estimate) = match piece {
                    0 => (0, self.packing.move_robot(key, cells[0], to), estimates.after_robot(to)),
                    _ if kind == Kind::Push => {
                        (robot, self.moved(cells, piece, to), estimates.after_other(piece, to))
                    }
                    _ => {
                        let index = index(cells[piece], to);
                        (
                            index,
                            self.packing.move_helper(key, piece, index, to),
                            estimates.after_other(piece, to),
                        )
                    }
                };
                child(Action::new(cells[robot], index, kind, direction), next, estimate);
            }
        }
    }

    fn undo(&self, key: &Key<W>, last: Action) -> Key<W> {
        let cells = self.cells(key);
        let ahead =
            |steps| self.slides.advance(self.slides.place(last.origin()), last.direction(), steps);
        match last.kind() {
            Kind::Push => self.moved(
                &cells,
                self.robots + cells[self.robots..].partition_point(|&cell| cell < ahead(2)),
                ahead(1),
            ),
            _ => self.moved(&cells, last.index(), last.origin()),
        }
    }
}
