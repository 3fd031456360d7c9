//! The ice rules as a puzzle for the search core, for any map and any bound.

use std::marker::PhantomData;

use super::action::{Action, Kind};
use super::bound::Bound;
use super::key::{Key, List};
use super::move_set::{jump, MoveSet, ALL_WAYS};
use super::pieces::{PerPiece, Pieces};
use super::pruning::LastMove;
use super::slide_table::{Ranks, SlideTable};
use crate::bitboard::Bits;
use crate::ice::model::{Direction, Move, Robot};
use crate::search::{Puzzle, Visit, LOST};

pub(super) struct ScalarGame<'a, K> {
    pub pieces: Pieces<'a>,
    bound: &'a Bound,
    key: PhantomData<fn() -> K>,
}

impl<'a, K: Key> ScalarGame<'a, K> {
    pub fn new(slides: &'a SlideTable, bound: &'a Bound) -> Self {
        Self { pieces: Pieces::new(slides), bound, key: PhantomData }
    }
}

/// Names the robots of a plan. Keys forget which helper is which, so it is played again.
pub(super) fn namer(slides: &SlideTable) -> impl FnMut(Action) -> Move + '_ {
    let game = ScalarGame::<List>::new(slides, &Bound::Blind);
    let mut key = List::pack(&game.pieces.start(), &game.pieces.packing);
    let mut robots = slides.robots;
    move |action| {
        let mut next = None;
        game.expand(Visit { state: &key, last: None, estimate: 0 }, |other, key, _| {
            if (other.origin(), other.direction()) == (action.origin(), action.direction()) {
                next = Some((slides.split(game.pieces.cells(&key)[other.index()]).0, key));
            }
        });
        let robot = robots.iter().position(|&cell| cell == Some(slides.split(action.origin()).0));
        let (robot, (cell, next)) = robot.zip(next).expect("a plan holds legal moves");
        robots[robot] = Some(cell);
        key = next;
        Move { robot: Robot(robot as u8), direction: action.direction() }
    }
}

impl<K: Key> Puzzle for ScalarGame<'_, K> {
    type State = K;
    type Move = Action;

    fn start(&self) -> Option<(K, u32)> {
        let mut cells = self.pieces.start();
        let estimate = self.bound.estimate(self.pieces.slides, &mut cells);
        (estimate != LOST).then(|| (K::pack(&cells, &self.pieces.packing), estimate))
    }

    #[inline]
    fn is_goal(&self, key: &K) -> bool {
        self.pieces.is_won(key)
    }

    #[inline(always)]
    fn expand(&self, from: Visit<K, Action>, mut child: impl FnMut(Action, K, u32)) {
        let Pieces { slides, packing } = self.pieces;
        let mut cells = PerPiece::from_elem(0, packing.pieces);
        let mut places = PerPiece::from_elem(Ranks::FIRST, packing.pieces);
        let cells = cells.as_mut_slice();
        let places = places.as_mut_slice();
        from.state.unpack(cells, &packing);
        let mut owing = 0;
        for (index, &held) in cells.iter().enumerate() {
            let (cell, owed) = slides.split(held);
            places[index] = slides.place(cell);
            if owed != 0 {
                owing |= ALL_WAYS << (4 * index);
            }
        }
        let last = LastMove::new(slides, from.last, cells);
        let moves = MoveSet::new(slides, places, packing.robots, owing);
        let open = moves.open & !last.back;
        let special = open & (moves.pushes | moves.jumps);
        let plain =
            last.slides_in_order(slides, &moves, &places[..packing.robots], open & !special);

        for bit in Bits(plain | special).map(|bit| bit as usize) {
            let robot = bit / 4;
            let direction = Direction::ALL[bit % 4];
            // Each kind of move takes one piece, a robot or a box, to another cell.
            let (kind, piece, to) = if plain >> bit & 1 == 1 {
                (Kind::Slide, robot, moves.stop(slides, places[robot], bit))
            } else if moves.jumps >> bit & 1 == 1 {
                let mover = (robot, slides.split(cells[robot]).1);
                let Some(to) = jump(slides, places, mover, direction) else { continue };
                (Kind::Jump, robot, to)
            } else {
                let Some((piece, to)) = self.pieces.push(cells, robot, direction) else { continue };
                if last.skips_push(places[robot], direction, [places[piece], slides.place(to)]) {
                    continue;
                }
                (Kind::Push, piece, to)
            };
            let was = std::mem::replace(&mut cells[piece], to);
            let estimate = self.bound.estimate(slides, cells);
            cells[piece] = was;
            if estimate != LOST {
                let (key, index) = self.pieces.place(from.state, cells, piece, to);
                let (origin, index) =
                    if kind == Kind::Push { (places[robot].cell(), robot) } else { (was, index) };
                child(Action::new(origin, index, kind, direction), key, estimate);
            }
        }
    }

    fn undo(&self, key: &K, last: Action) -> K {
        self.pieces.undo(key, last)
    }

    fn heap_bytes(&self) -> usize {
        K::heap_bytes(self.pieces.packing.pieces)
    }
}
