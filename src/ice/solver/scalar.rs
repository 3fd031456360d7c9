//! The ice rules as a puzzle for the search core.

use std::marker::PhantomData;

use smallvec::SmallVec;

use super::action::{Action, Kind};
use super::bound::Bound;
use super::key::Key;
use super::move_set::{jump, MoveSet};
use super::pruning::LastMove;
use super::slide_table::{Cell, Ranks, SlideTable};
use crate::bitboard::Bits;
use crate::ice::model::{Direction, Move, Robot};
use crate::search::{Puzzle, Visit, LOST};

/// A list with an item for each piece. Ordinary maps keep it off the heap.
type Pieces<T> = SmallVec<[T; 16]>;

pub(super) struct ScalarGame<'a, K> {
    slides: &'a SlideTable,
    bound: &'a Bound,
    bits: u32,
    robots: usize,
    pieces: usize,
    key: PhantomData<fn() -> K>,
}

/// What a move does: it takes one piece, a robot or a box, to another cell.
struct Effect {
    kind: Kind,
    piece: usize,
    to: Cell,
}

impl<'a, K: Key> ScalarGame<'a, K> {
    pub fn new(slides: &'a SlideTable, bound: &'a Bound) -> Self {
        let robots = 1 + slides.helpers().count();
        Self {
            slides,
            bound,
            bits: slides.cell_bits(),
            robots,
            pieces: slides.pieces(),
            key: PhantomData,
        }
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

    /// The push of the box ahead of `robot`, if it is legal and not out of order.
    #[inline(always)]
    fn push(
        &self,
        cells: &[Cell],
        robot: Ranks,
        direction: Direction,
        last: &LastMove,
    ) -> Option<Effect> {
        let ahead = self.slides.advance(robot, direction, 1);
        let is_free = |&to: &Cell| self.slides.is_bare(to) && !cells.contains(&to);
        let to = self.slides.ahead(ahead, direction).filter(is_free)?;
        let is_wanted =
            !last.skips_push(robot, direction, [ahead, to].map(|cell| self.slides.place(cell)));
        is_wanted.then(|| Effect { kind: Kind::Push, piece: self.box_on(cells, ahead), to })
    }

    /// Names the robots of a plan. Keys forget which helper is which, so it is played again.
    pub fn namer(&self) -> impl FnMut(Action) -> Move + '_ {
        let mut key = self.start().unwrap_or_default().0;
        let mut robots = self.slides.robots;
        move |action| {
            let mut next = None;
            self.expand(Visit { state: &key, last: None, estimate: 0 }, |other, key, _| {
                if (other.origin(), other.direction()) == (action.origin(), action.direction()) {
                    next = Some((key.get(other.index(), self.bits), key));
                }
            });
            let robot = robots.iter().position(|&cell| cell == Some(action.origin()));
            let (robot, (cell, next)) = robot.zip(next).expect("a plan holds legal moves");
            robots[robot] = Some(cell);
            key = next;
            Move { robot: Robot::ALL[robot], direction: action.direction() }
        }
    }
}

impl<K: Key> Puzzle for ScalarGame<'_, K> {
    type State = K;
    type Move = Action;

    fn start(&self) -> Option<(K, u32)> {
        let mut cells: Vec<Cell> = self.slides.robots.into_iter().flatten().collect();
        cells[1..].sort_unstable();
        cells.extend(&self.slides.boxes);
        let estimate = self.bound.estimate(self.slides, &mut cells);
        (estimate != LOST).then(|| (K::new(&cells, self.bits), estimate))
    }

    #[inline(always)]
    fn is_goal(&self, key: &K) -> bool {
        let robots = (0..self.robots).map(|index| key.get(index, self.bits));
        self.slides.rules.is_won(robots, self.slides.goal)
    }

    #[inline(always)]
    fn expand(&self, from: Visit<K, Action>, mut child: impl FnMut(Action, K, u32)) {
        let slides = self.slides;
        let mut cells = Pieces::from_elem(0, self.pieces);
        let mut places = Pieces::from_elem(Ranks::default(), self.pieces);
        let cells = cells.as_mut_slice();
        let places = places.as_mut_slice();
        for (index, (cell, place)) in cells.iter_mut().zip(places.iter_mut()).enumerate() {
            *cell = from.state.get(index, self.bits);
            *place = slides.place(*cell);
        }
        let last = LastMove::new(slides, from.last, cells);
        let moves = MoveSet::new(slides, places, self.robots);
        let open = moves.open & !last.back;
        let special = open & (moves.pushes | moves.jumps);
        let plain = last.slides_in_order(slides, &moves, &places[..self.robots], open & !special);

        for bit in Bits((plain | special).into()).map(|bit| bit as usize) {
            let robot = bit / 4;
            let direction = Direction::ALL[bit % 4];
            let effect = if plain >> bit & 1 == 1 {
                Some(Effect {
                    kind: Kind::Slide,
                    piece: robot,
                    to: moves.stop(slides, places[robot], bit),
                })
            } else if moves.jumps >> bit & 1 == 1 {
                jump(slides, places, robot, direction).map(|to| Effect {
                    kind: Kind::Jump,
                    piece: robot,
                    to,
                })
            } else {
                self.push(cells, places[robot], direction, &last)
            };
            let Some(Effect { kind, piece, to }) = effect else { continue };
            let was = std::mem::replace(&mut cells[piece], to);
            let estimate = self.bound.estimate(slides, cells);
            cells[piece] = was;
            if estimate != LOST {
                let (key, index) = self.place(from.state, cells, piece, to);
                let index = if kind == Kind::Push { robot } else { index };
                child(Action::new(cells[robot], index, kind, direction), key, estimate);
            }
        }
    }

    fn undo(&self, key: &K, last: Action) -> K {
        let cells: Pieces<Cell> = (0..self.pieces).map(|index| key.get(index, self.bits)).collect();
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
