//! The pieces of a state, and how to undo a move. `scalar` and `vector` share this.

use smallvec::SmallVec;

use super::action::{Action, Kind};
use super::key::{Key, Packing};
use super::slide_table::{Cell, SlideTable};
use crate::ice::model::{Direction, Robot, MOST_ROBOTS};
use crate::search::{Fact, FactList, Facts};

/// A list with an item for each piece. Ordinary maps keep it off the heap.
pub(super) type PerPiece<T> = SmallVec<[T; 16]>;

/// The pieces of a map. Lists of their cells are in the order of a key.
#[derive(Clone, Copy)]
pub(super) struct Pieces<'a> {
    pub slides: &'a SlideTable,
    pub packing: Packing,
}

impl<'a> Pieces<'a> {
    pub fn new(slides: &'a SlideTable) -> Self {
        Self { slides, packing: Packing::new(slides) }
    }

    pub fn start(&self) -> Vec<Cell> {
        let robots = self.slides.robots.into_iter().zip(self.slides.owed);
        let mut cells: Vec<Cell> =
            robots.filter_map(|(cell, owed)| Some(self.slides.owing(cell?, owed))).collect();
        if self.packing.sorts_helpers {
            cells[1..].sort_unstable();
        }
        cells.extend(&self.slides.boxes);
        cells
    }

    #[inline]
    pub fn cells(&self, key: &impl Key) -> PerPiece<Cell> {
        let mut cells = PerPiece::from_elem(0, self.packing.pieces);
        key.unpack(&mut cells, &self.packing);
        cells
    }

    #[inline]
    pub fn is_won(&self, key: &impl Key) -> bool {
        let SlideTable { rules, goal, .. } = *self.slides;
        if !rules.any_robot {
            return key.robot(&self.packing) == goal;
        }
        let robots = &mut [0; MOST_ROBOTS][..self.packing.robots];
        key.unpack(robots, &self.packing);
        robots.contains(&goal)
    }

    /// The index of the box on `cell`, or where one would sort.
    #[inline]
    fn box_on(&self, cells: &[Cell], cell: Cell) -> usize {
        let robots = self.packing.robots;
        robots + cells[robots..].partition_point(|&other| other < cell)
    }

    /// The index of the box that is directly ahead of `robot`, and where it goes, if it can be pushed.
    #[inline(always)]
    pub fn push(
        &self,
        cells: &[Cell],
        robot: usize,
        direction: Direction,
    ) -> Option<(usize, Cell)> {
        let cell_of = |held| self.slides.split(held).0;
        let ahead = self.slides.ahead(cell_of(cells[robot]), direction)?;
        let is_free =
            |&to: &Cell| self.slides.is_bare(to) && cells.iter().all(|&held| cell_of(held) != to);
        let to = self.slides.ahead(ahead, direction).filter(is_free)?;
        Some((self.box_on(cells, ahead), to))
    }

    /// The key once the piece at `index` is on `to`, and that piece's index in it.
    #[inline]
    pub fn place<K: Key>(&self, key: &K, cells: &[Cell], index: usize, to: Cell) -> (K, usize) {
        if index == 0 {
            return (key.with_robot(to, &self.packing), 0);
        }
        let robots = self.packing.robots;
        if index < robots && !self.packing.sorts_helpers {
            return (key.with_other(cells, index, index, to, &self.packing), index);
        }
        let sorts_at = if index < robots {
            1 + cells[1..robots].iter().map(|&cell| (cell < to) as usize).sum::<usize>()
        } else {
            self.box_on(cells, to)
        };
        let rank = sorts_at - (cells[index] < to) as usize;
        (key.with_other(cells, index, rank, to, &self.packing), rank)
    }

    pub fn undo<K: Key>(&self, key: &K, last: Action) -> K {
        let cells = self.cells(key);
        let (piece, to) = if last.kind() == Kind::Push {
            let pusher = self.slides.place(last.origin());
            let ahead = |steps| self.slides.advance(pusher, last.direction(), steps);
            (self.box_on(&cells, ahead(2)), ahead(1))
        } else {
            (last.index(), last.origin())
        };
        self.place(key, &cells, piece, to).0
    }
}

/// A fact is `R`, a helper or a box on a cell. Each drowned helper is one too, by how many went before it.
pub(super) struct PieceFacts<'a> {
    pub pieces: Pieces<'a>,
    /// The moves from each cell to `G`. A helper is of use only near there.
    pub to_goal: &'a [u32],
}

impl PieceFacts<'_> {
    /// The facts of one kind: one for each cell, and one for each helper that could drown.
    fn stride(&self) -> Fact {
        self.pieces.slides.size() + self.pieces.packing.robots.max(Robot::ALL.len()) as Fact
    }

    #[inline]
    fn fact(&self, index: usize, held: Cell) -> Fact {
        let Pieces { slides, packing } = self.pieces;
        let (cell, _) = slides.split(held);
        let kind = (index > 0) as Fact + (index >= packing.robots) as Fact;
        kind * self.stride() + cell + (cell == slides.size()) as Fact * index as Fact
    }
}

impl<K: Key> Facts<K, Action> for PieceFacts<'_> {
    fn count(&self) -> usize {
        self.stride() as usize * (2 + !self.pieces.slides.boxes.is_empty() as usize)
    }

    fn of(&self, key: &K) -> FactList {
        let mut facts = self.pieces.cells(key);
        facts.iter_mut().enumerate().for_each(|(index, cell)| *cell = self.fact(index, *cell));
        facts
    }

    fn change(&self, key: &K, last: Action) -> [Fact; 2] {
        let Pieces { slides, packing } = self.pieces;
        if last.kind() == Kind::Push {
            let ahead =
                |steps| slides.advance(slides.place(last.origin()), last.direction(), steps);
            return [self.fact(packing.robots, ahead(1)), self.fact(packing.robots, ahead(2))];
        }
        let robots = &mut [0; MOST_ROBOTS][..=last.index()];
        key.unpack(robots, &packing);
        [self.fact(last.index(), last.origin()), self.fact(last.index(), robots[last.index()])]
    }

    fn distance(&self, fact: Fact) -> Option<u32> {
        /// What a robot counts for if it has drowned, or is walled off.
        const FAR: u32 = 1000;
        let moves =
            self.to_goal.get((fact % self.stride()) as usize).map_or(FAR, |&it| it.min(FAR));
        Some(moves * u32::from(fact < 2 * self.stride()))
    }
}
