//! Partial-order reduction: which moves need no trying after the last one.
//!
//! Neither rule applies where a door or a mirror is involved, or a robot that owes a turn.
//!
//! - **Straight back.** A robot that slides one way and then the other ends where one move, or
//!   none, would have put it. That holds with soil: the way back crosses none before the start,
//!   and if the start is soil the robot is back where it was.
//! - **Out of order.** A move depends only on its *stretch*: the cells from the robot to what stops
//!   it, or to where its box goes. If each of two moves empties and fills only cells outside the
//!   other's stretch, they commute, and only the order of their starting cells is tried.
//!
//! Thin walls, soil and the ban on drowning belong to the empty map, so they change neither rule.
//! A slide that wins by stopping on the goal is an ordinary one: were it left out, it would have
//! won a move sooner.

use super::action::{Action, Kind};
use super::move_set::{MoveSet, ALL_WAYS};
use super::slide_table::{Cell, Ranks, SlideTable};
use crate::bitboard::Bits;
use crate::ice::model::Direction;

/// The last move.
pub(super) struct LastMove {
    origin: Cell,
    /// The cell that it emptied, and the one that it filled.
    changed: [Ranks; 2],
    /// Its stretch: the start, the direction, and how many cells follow.
    stretch: (Ranks, Option<Direction>, u32),
    /// The move straight back, as the bit `robot * 4 + direction`.
    pub back: u64,
}

impl LastMove {
    /// It rules nothing out.
    const NONE: Self =
        Self { origin: 0, changed: [Ranks::FIRST; 2], stretch: (Ranks::FIRST, None, 0), back: 0 };

    #[inline(always)]
    pub fn new(slides: &SlideTable, last: Option<Action>, cells: &[Cell]) -> Self {
        let Some(last) = last.filter(|last| last.kind() != Kind::Jump) else {
            return Self::NONE;
        };
        let origin = last.origin();
        let direction = last.direction();
        let start = slides.place(origin);
        let run = slides.run(origin, direction).length();
        let (changed, length, back) = match (last.kind(), cells[last.index()]) {
            (Kind::Push, _) => {
                let ahead = |steps| slides.place(slides.advance(start, direction, steps));
                ([ahead(1), ahead(2)], 2, 0)
            }
            (_, to) if to == slides.size() => ([start; 2], run, 0),
            (_, to) => {
                let end = slides.place(to);
                let back = last.index() * 4 + direction.opposite() as usize;
                ([start, end], run.min(start.steps_to(end, direction) + 1), 1 << back)
            }
        };
        Self { origin, changed, stretch: (start, Some(direction), length), back }
    }

    /// Those of the plain slides in the mask `slides` that are not out of order.
    #[inline(always)]
    pub fn slides_in_order(
        &self,
        table: &SlideTable,
        moves: &MoveSet,
        robots: &[Ranks],
        mut slides: u64,
    ) -> u64 {
        let earlier = robots
            .iter()
            .rfold(0, |mask, &robot| mask << 4 | (self.follows(robot) as u64 * ALL_WAYS));
        for bit in Bits(slides & earlier).map(|bit| bit as usize) {
            let robot = robots[bit / 4];
            let direction = Direction::ALL[bit % 4];
            let stretch =
                table.run(robot.cell(), direction).length().min(moves.steps[bit] as u32 + 1);
            let stop = table.place(moves.stop(table, robot, bit));
            slides ^= (self.commutes(robot, direction, stretch, stop) as u64) << bit;
        }
        slides
    }

    /// Whether a push of a box, `from` one cell `to` the next, is out of order.
    #[inline]
    pub fn skips_push(&self, robot: Ranks, direction: Direction, [from, to]: [Ranks; 2]) -> bool {
        self.follows(robot) && self.commutes(robot, direction, 2, to) && !self.crosses(from)
    }

    #[inline]
    fn crosses(&self, place: Ranks) -> bool {
        let (start, direction, length) = self.stretch;
        start.steps_to(place, direction.unwrap_or(Direction::Up)) <= length
    }

    /// Whether the moves of a robot that stands here could be out of order.
    #[inline]
    fn follows(&self, robot: Ranks) -> bool {
        (robot.cell() < self.origin) & !self.crosses(robot)
    }

    /// Whether the move of a robot that this `follows` commutes with it, given that move's stretch
    /// and the cell that it fills.
    #[inline]
    fn commutes(&self, robot: Ranks, direction: Direction, stretch: u32, filled: Ranks) -> bool {
        let [emptied, taken] = self.changed;
        (robot.steps_to(emptied, direction).min(robot.steps_to(taken, direction)) > stretch)
            & !self.crosses(filled)
    }
}
