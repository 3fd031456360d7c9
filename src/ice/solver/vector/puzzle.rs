//! The vector form of the game, as a puzzle for the search core.

use arrayvec::ArrayVec;
use wide::*;

use super::cells::{CellVectors, ALL_WAYS};
use super::moves::Moves;
use super::stretch::Stretch;
use crate::bitboard::Bits;
use crate::ice::model::{Direction, Map};
use crate::ice::solver::action::{Action, Kind};
use crate::ice::solver::bound::{ChildEstimates, PatternDatabase, MOST_OTHERS};
use crate::ice::solver::key::Key;
use crate::ice::solver::move_set::jump;
use crate::ice::solver::pieces::Pieces;
use crate::ice::solver::slide_table::{Ranks, SlideTable};
use crate::search::{Puzzle, Visit, Words, LOST};

const MOST_PIECES: usize = 1 + MOST_OTHERS;

/// Keys have `W` words, and there are up to `N` pieces besides `R`, the only robot that can win.
pub(in crate::ice::solver) struct VectorGame<'a, const W: usize, const N: usize> {
    pieces: Pieces<'a>,
    table: &'a PatternDatabase,
    vectors: CellVectors,
}

impl<'a, const W: usize, const N: usize> VectorGame<'a, W, N> {
    pub fn new(map: &Map, slides: &'a SlideTable, table: &'a PatternDatabase) -> Self {
        Self { pieces: Pieces::new(slides), table, vectors: CellVectors::new(map, slides) }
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

    #[inline]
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
        for (helper, &cell) in cells[1..packing.robots].iter().take(8).enumerate() {
            helpers[helper] = cell as i16;
        }
        let helpers = i16x8::from(helpers);
        let mut child = |action, key, estimate| {
            if estimate != LOST {
                child(action, key, estimate);
            }
        };

        let moves = Moves::new(self.pieces, &self.vectors, cells, &last);
        let slide = |bit: u32| {
            let to = self.vectors.cell_of_mark[moves.end(bit)].into();
            (bit as usize / 4, Direction::ALL[bit as usize % 4], to)
        };
        for (_, direction, to) in Bits((moves.slides & ALL_WAYS).into()).map(slide) {
            let action = Action::new(cells[0], 0, Kind::Slide, direction);
            child(action, key.with_robot(to, &packing), estimates.after_robot(to));
        }
        for (helper, direction, to) in Bits((moves.slides & !ALL_WAYS).into()).map(slide) {
            let below = helpers.simd_lt(i16x8::splat(to as i16)).to_bitmask().trailing_ones();
            let rank = below as usize + (cells[helper] > to) as usize;
            let index = if packing.sorts_helpers { rank } else { helper };
            child(
                Action::new(cells[helper], index, Kind::Slide, direction),
                key.with_other(cells, helper, index, to, &packing),
                estimates.after_other(helper, to),
            );
        }
        let mut places = ArrayVec::<Ranks, MOST_PIECES>::new();
        if moves.jumps != 0 {
            cells.iter().for_each(|&cell| places.push(slides.place(cell)));
        }
        for element in Bits((moves.pushes | moves.jumps).into()) {
            let (robot, direction, _) = slide(element);
            let (kind, effect) = if moves.jumps >> element & 1 == 1 {
                (Kind::Jump, jump(slides, &places, (robot, 0), direction).map(|to| (robot, to)))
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

    fn undo(&self, key: &Words<W>, last: Action) -> Words<W> {
        self.pieces.undo(key, last)
    }
}
