//! A table over `R`'s cell and one or two *needs*: "a helper is on this cell", or "a box is".
//!
//! It is built backwards from `G`. Taking back a move shows what the move needed: a slide that
//! ended away from a wall needed a backstop, and a push needed a pusher. The piece that meets a
//! need had to get there, so its own moves are taken back too, and raise needs in turn. When there
//! are more needs than the table has room for, the easiest (see `effort`) are forgotten.
//!
//! **Admissible.** Call an entry *true* of a state if `R` is on its cell and its needs are met. The
//! entry for `G` is true of every won state. Let a legal move lead from `s` to `t`, and an entry be
//! true of `t`. If the move touches neither `R` nor a piece that meets a need, the entry is true of
//! `s` as well; that covers every drowning. Otherwise it is one of the moves taken back here:
//!
//! - a slide, through any doors, that an obstacle stopped, or a robot or box on the cell ahead, or
//!   a robot on the twin of a door ahead, or that took `R` into `G`;
//! - a push, onto bare ice, by the robot behind the box.
//!
//! Every such cause is tried, and forgetting a need keeps an entry true. So an entry at most one
//! greater is true of `s`, and by induction the least true entry never exceeds the moves left.

use std::ops::ControlFlow;

use super::effort::{effort, NEVER};
use super::regress::regress;
use super::LOST;
use crate::ice::solver::floor::{Cell, Floor};

/// A need's rank, from the easiest up; 0 is none.
pub(super) type Need = u16;
/// The harder first.
pub(super) type Needs = [Need; 2];

pub(super) const HELPER: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const UNKNOWN: u8 = u8::MAX;

/// How many needs an entry has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ice::solver) enum Room {
    One,
    Two,
}

/// What a table would take to build.
pub(in crate::ice::solver) struct Price {
    pub bytes: usize,
    /// In the time that it takes to expand a state.
    pub states: u64,
}

pub(in crate::ice::solver) struct Backstops {
    /// The need that a helper, or a box, meets on each cell.
    pub(super) ranks: [Vec<Need>; 2],
    /// The kind and cell of each need.
    pub(super) pieces: Vec<(usize, Cell)>,
    /// A row for each set of needs, with an entry for each cell of `R`.
    pub(super) moves: Vec<u8>,
    pub(super) room: Room,
    pub(super) robots: usize,
    cells: usize,
}

impl Backstops {
    /// `None` if such a table does not suit the map.
    pub fn price(floor: &Floor, room: Room) -> Option<Price> {
        let (helpers, boxes, cells) =
            (floor.helpers().count(), floor.boxes.len(), floor.size() as usize);
        let needs = 1 + (helpers.min(1) + boxes.min(1)) * cells;
        let rows = match (room, helpers + boxes, cells) {
            (Room::One, 1.., ..4096) => needs,
            // A lookup of pairs takes time in the square of the pieces.
            (Room::Two, 2..=9, ..512) => needs * (needs + 1) / 2,
            _ => return None,
        };
        let bits = (cells + 1).next_power_of_two().max(256);
        let bytes = rows * (cells + bits) + cells * bits * 2;
        Some(Price { bytes, states: (rows * cells / 16 * (bits / 256).div_ceil(2)) as u64 })
    }

    /// Builds a table that has a `price`, unless `poll` breaks off.
    pub fn new(
        floor: &Floor,
        room: Room,
        poll: &mut dyn FnMut() -> ControlFlow<()>,
    ) -> Option<Self> {
        let (effort, cells) = (effort(floor), floor.size() as usize);
        let mut pieces: Vec<_> = [HELPER, BOX]
            .into_iter()
            .flat_map(|kind| (0..floor.size()).map(move |cell| (kind, cell)))
            .filter(|&(kind, cell)| effort[kind][cell as usize] != NEVER)
            .collect();
        pieces.sort_by_key(|&(kind, cell)| effort[kind][cell as usize]);
        pieces.insert(0, (usize::MAX, floor.size()));
        let mut ranks = [HELPER, BOX].map(|_| vec![0; cells + 1]);
        for (rank, &(kind, cell)) in pieces.iter().enumerate().skip(1) {
            ranks[kind][cell as usize] = rank as Need;
        }
        let robots = 1 + floor.helpers().count();
        let mut table = Self { ranks, pieces, moves: Vec::new(), room, robots, cells };
        table.moves = vec![UNKNOWN; table.rows() * cells];
        let regress = match cells {
            ..256 => regress::<4>,
            256..512 => regress::<8>,
            512..1024 => regress::<16>,
            _ => regress::<64>,
        };
        regress(floor, &mut table, poll).continue_value()?;
        table.inherit();
        Some(table)
    }

    /// Lets each entry stand for those that ask for less, so that lookups need try only full ones.
    fn inherit(&mut self) {
        let cells = self.cells;
        let mut lower = |row: usize, from: usize| {
            let (earlier, later) = self.moves.split_at_mut(row * cells);
            for (entry, &other) in later[..cells].iter_mut().zip(&earlier[from * cells..]) {
                *entry = other.min(*entry);
            }
        };
        for a in 1..self.pieces.len() as Need {
            lower(self.room.row([a, 0]), 0);
            for b in (1..a).filter(|_| self.room == Room::Two) {
                lower(self.room.row([a, b]), self.room.row([a, 0]));
                lower(self.room.row([a, b]), self.room.row([b, 0]));
            }
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.room.row([self.pieces.len() as Need, 0])
    }

    #[inline(always)]
    pub fn estimate(&self, cells: &[Cell]) -> u32 {
        let moves = &self.moves[cells[0] as usize..];
        let need =
            |index: usize| self.ranks[(index >= self.robots) as usize][cells[index] as usize];
        let mut least = UNKNOWN;
        if self.room == Room::One {
            for index in 1..cells.len() {
                least = least.min(moves[need(index) as usize * self.cells]);
            }
        } else {
            for first in 2..cells.len() {
                let a = need(first);
                for b in (1..first).map(need) {
                    least = least.min(moves[Room::Two.row([a.max(b), a.min(b)]) * self.cells]);
                }
            }
        }
        if least == UNKNOWN {
            LOST
        } else {
            least as u32
        }
    }

    pub fn bytes(&self) -> usize {
        self.moves.len()
    }
}

impl Room {
    #[inline(always)]
    pub(super) fn row(self, [harder, easier]: Needs) -> usize {
        let (harder, easier) = (harder as usize, easier as usize);
        match self {
            Self::One => harder,
            Self::Two => harder * (harder + 1) / 2 + easier,
        }
    }

    /// The hardest of these needs that there is room for.
    #[inline(always)]
    pub(super) fn keep(self, a: Need, b: Need, c: Need) -> Needs {
        let middle = a.max(b).min(a.min(b).max(c));
        [a.max(b).max(c), if self == Self::Two { middle } else { 0 }]
    }
}
