//! What a game tells the analysis of a level.

use std::collections::BTreeMap;

use crate::search::Explored;

/// A column and a row.
pub type Point = (usize, usize);

/// A piece that a level could be without.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Piece {
    /// What it is called: a vehicle's or a helper's name, `box at row 3, column 4` or `doors 1`.
    pub name: String,
    /// Its cells, each as `(x, y)`.
    pub cells: Vec<Point>,
}

impl Piece {
    /// A piece with this name. It may have no cells.
    pub fn new(name: impl Into<String>, cells: Vec<Point>) -> Self {
        Self { name: name.into(), cells }
    }
}

/// Where play can get to. `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach<M> {
    /// Those that play can reach without winning. On ice, helpers are alike, and so are boxes. In
    /// Rush Hour it is the size of the whole cluster, won positions included.
    pub positions: usize,
    /// How many of those can no longer be won.
    pub dead_ends: usize,
    /// The fewest moves that lead to one.
    pub trap: Option<Vec<M>>,
    /// Each cell on which `R` or the red car can rest, and whether it can ever still win from there.
    /// It is empty for other puzzles.
    pub rests: BTreeMap<Point, bool>,
}

impl<M> Reach<M> {
    /// That of a puzzle that is won at the start.
    pub(crate) fn nowhere() -> Self {
        Self { positions: 0, dead_ends: 0, trap: None, rests: BTreeMap::new() }
    }

    /// It inserts the cells one by one, since `collect` would compile a whole sort for each caller.
    pub(crate) fn resting_on(mut self, rests: impl Iterator<Item = (Point, bool)>) -> Self {
        self.rests.extend(rests);
        self
    }

    /// The counts of a search that stopped at each goal. `translate` turns its moves into the game's.
    pub(crate) fn of<S, A: Copy>(
        explored: &Explored<S, A>,
        winnable: &[bool],
        translate: impl FnOnce(Vec<A>) -> Vec<M>,
    ) -> Self {
        // The states are in order of distance from the start.
        let nearest_dead_end = winnable.iter().position(|&can_win| !can_win);
        Self {
            positions: winnable.len(),
            dead_ends: winnable.iter().filter(|&&can_win| !can_win).count(),
            trap: nearest_dead_end.map(|state| translate(explored.way_to(state))),
            rests: BTreeMap::new(),
        }
    }
}

/// Some of a game's ideas, with a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ideas(pub(super) u32);

impl Ideas {
    /// Those for which the flag is set.
    pub fn of(flags: impl IntoIterator<Item = bool>) -> Self {
        Self((0..).zip(flags).map(|(place, is_set)| u32::from(is_set) << place).sum())
    }

    /// How many of these the `other` lacks.
    pub fn missing_from(self, other: Self) -> usize {
        (self.0 & !other.0).count_ones() as usize
    }

    /// Their names, out of all the game's.
    pub(super) fn names(self, all: &[&'static str]) -> Vec<&'static str> {
        let has = |(place, _): &(u32, _)| self.0 >> place & 1 == 1;
        (0..).zip(all.iter().copied()).filter(has).map(|(_, name)| name).collect()
    }
}
