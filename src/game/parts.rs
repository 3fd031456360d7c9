//! What a game tells the analysis of a level.

use std::collections::BTreeMap;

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

/// Where play can get to. `M` is the game's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reach<M> {
    /// In Rush Hour, the size of the cluster. On ice, those that play can reach without winning,
    /// where helpers are alike, and so are boxes.
    pub positions: usize,
    /// How many of those can no longer be won.
    pub dead_ends: usize,
    /// The fewest moves that lead to one.
    pub trap: Option<Vec<M>>,
    /// Each cell on which `R` or the red car can rest, and whether it can ever still win from there.
    pub rests: BTreeMap<Point, bool>,
}
