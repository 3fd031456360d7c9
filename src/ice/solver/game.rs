//! The ice rules as a puzzle for the search core.

use std::cell::RefCell;
use std::marker::PhantomData;

use super::action::{Action, Kind};
use super::bound::Bound;
use super::key::Key;
use super::move_set::{jump, MoveSet};
use super::pruning::LastMove;
use super::slide_table::{Cell, Ranks, SlideTable};
use crate::ice::model::Direction;
use crate::search::{Puzzle, Visit, LOST};

pub(super) struct Game<'a, K> {
    slides: &'a SlideTable,
    bound: &'a Bound,
    bits: u32,
    robots: usize,
    pieces: usize,
    /// The pieces of the state that is being expanded.
    scratch: RefCell<(Vec<Cell>, Vec<Ranks>)>,
    key: PhantomData<K>,
}

/// The set bits of a mask.
#[inline(always)]
fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

impl<'a, K: Key> Game<'a, K> {
    pub fn new(slides: &'a SlideTable, bound: &'a Bound) -> Self {
        let (robots, pieces) = (1 + slides.helpers().count(), slides.pieces());
        let scratch = RefCell::new((vec![0; pieces], vec![Ranks::default(); pieces]));
        Self { slides, bound, bits: slides.cell_bits(), robots, pieces, scratch, key: PhantomData }
    }

    /// Moves piece `index` to `to`, and returns the key and the piece's index in it.
    #[inline(always)]
    fn place(&self, key: &K, cells: &[Cell], index: usize, to: Cell) -> (K, usize) {
        let rank = if index < self.robots {
            let below: usize = cells[1..self.robots].iter().map(|&cell| (cell < to) as usize).sum();
            (1 + below).wrapping_sub((cells[index] < to) as usize) * (index != 0) as usize
        } else {
            self.box_on(cells, to) - (cells[index] < to) as usize
        };
        (key.moved(index, rank, to, self.bits), rank)
    }

    /// The index of the box on `cell`, or where one would sort.
    fn box_on(&self, cells: &[Cell], cell: Cell) -> usize {
        self.robots + cells[self.robots..].partition_point(|&other| other < cell)
    }

    /// The state to which `action` leads, and where its robot is then.
    pub fn redo(&self, key: &K, action: Action) -> (K, Cell) {
        let mut next = None;
        self.expand(Visit { state: key, last: None, estimate: 0 }, |other, key, _| {
            if other == action {
                next = Some(key);
            }
        });
        let next = next.expect("a plan holds legal moves");
        let cell = next.get(action.index(), self.bits);
        (next, cell)
    }
}

impl<K: Key> Puzzle for Game<'_, K> {
    type State = K;
    type Move = Action;

    fn start(&self) -> Option<(K, u32)> {
        let mut cells: Vec<Cell> = self.slides.robots.into_iter().flatten().collect();
        cells[1..].sort_unstable();
        cells.extend(&self.slides.boxes);
        let estimate = self.bound.estimate(&cells);
        (estimate != LOST).then(|| (K::new(&cells, self.bits), estimate))
    }

    fn is_goal(&self, key: &K) -> bool {
        key.get(0, self.bits) == self.slides.goal
    }

    #[inline(always)]
    fn expand(&self, from: Visit<K, Action>, mut child: impl FnMut(Action, K, u32)) {
        let (slides, mut scratch) = (self.slides, self.scratch.borrow_mut());
        let (cells, places) = &mut *scratch;
        let (cells, places) = (cells.as_mut_slice(), places.as_mut_slice());
        for (index, (cell, place)) in cells.iter_mut().zip(places.iter_mut()).enumerate() {
            *cell = from.state.get(index, self.bits);
            *place = slides.place(*cell);
        }
        let previous = LastMove::new(slides, from.last, cells);
        let moves = MoveSet::new(slides, places, self.robots);
        let open = moves.open & !previous.back;
        let earlier = places[..self.robots]
            .iter()
            .rfold(0, |mask, &robot| mask << 4 | (previous.follows(robot) as u32 * 0b1111));

        let mut plain = open & !(moves.pushes | moves.jumps);
        for bit in bits(plain & earlier) {
            let (robot, direction) = (places[bit / 4], Direction::ALL[bit % 4]);
            let stretch =
                slides.run(robot.cell(), direction).length().min(moves.steps[bit] as u32 + 1);
            let stop = slides.place(moves.stop(slides, robot, bit));
            plain ^= (previous.commutes(robot, direction, stretch, stop) as u32) << bit;
        }

        for bit in bits(plain | open & (moves.pushes | moves.jumps)) {
            let (robot, direction) = (bit / 4, Direction::ALL[bit % 4]);
            let (kind, piece, to) = if plain >> bit & 1 == 1 {
                (Kind::Slide, robot, moves.stop(slides, places[robot], bit))
            } else if moves.jumps >> bit & 1 == 1 {
                let Some(to) = jump(slides, places, robot, direction) else { continue };
                (Kind::Jump, robot, to)
            } else {
                let ahead = slides.advance(places[robot], direction, 1);
                let is_free = |&to: &Cell| slides.is_bare(to) && !cells.contains(&to);
                let Some(to) = slides.ahead(ahead, direction).filter(is_free) else { continue };
                if earlier >> bit & 1 == 1
                    && previous.commutes(places[robot], direction, 2, slides.place(to))
                    && !previous.crosses(slides.place(ahead))
                {
                    continue;
                }
                (Kind::Push, self.box_on(cells, ahead), to)
            };
            let was = std::mem::replace(&mut cells[piece], to);
            let estimate = self.bound.estimate(cells);
            cells[piece] = was;
            if estimate != LOST {
                let (key, index) = self.place(from.state, cells, piece, to);
                let index = if kind == Kind::Push { robot } else { index };
                child(Action::new(cells[robot], index, kind, direction), key, estimate);
            }
        }
    }

    fn undo(&self, key: &K, last: Action) -> K {
        let cells: Vec<Cell> = (0..self.pieces).map(|index| key.get(index, self.bits)).collect();
        let (piece, to) = if last.kind() == Kind::Push {
            let ahead = |steps| {
                self.slides.advance(self.slides.place(last.origin()), last.direction(), steps)
            };
            (self.box_on(&cells, ahead(2)), ahead(1))
        } else {
            (last.index(), last.origin())
        };
        self.place(key, &cells, piece, to).0
    }

    fn heap_bytes(&self) -> usize {
        K::heap_bytes(self.pieces)
    }
}
