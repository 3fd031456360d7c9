//! What can be wrong with a map or a move.

use std::fmt;

/// Why some input is not a map, or not an answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct MapError {
    /// The line and column, counted from 1, if the fault has a place. From a builder, they are
    /// the row and column of the map.
    pub place: Option<(usize, usize)>,
    /// The cause.
    pub message: String,
    /// The cause, to match on.
    pub kind: MapErrorKind,
}

/// The cause of a [`MapError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MapErrorKind {
    /// The text is not in a notation that we read.
    Syntax,
    /// The map is too small or too large, or something lies outside it.
    Size,
    /// A cell on the edge is neither an obstacle nor water.
    OpenEdge,
    /// `R` or `G` is missing.
    Missing,
    /// A robot, or the goal, is there twice.
    Duplicate,
    /// A door has no twin, or two.
    Door,
    /// A robot or a box is where it cannot stand.
    Overlap,
    /// The map has several targets, and none of them was picked.
    Target,
}

impl MapError {
    pub(crate) fn new(kind: MapErrorKind, message: impl Into<String>) -> Self {
        Self { place: None, message: message.into(), kind }
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(MapErrorKind::Syntax, message)
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { place: Some((line, column)), ..self }
    }
}

impl fmt::Display for MapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for MapError {}

/// Why a move is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal(pub(crate) IllegalKind, pub(crate) String);

/// The cause of an [`Illegal`] move, to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalKind {
    /// The game is already won.
    GameOver,
    /// The map has no such robot, or it has drowned.
    NoRobot,
    /// Something is directly ahead.
    Blocked,
    /// The cell beyond the box is not bare ice.
    BoxStuck,
    /// The robot would slide into water, and may not.
    Water,
    /// The robot would go round through doors or mirrors, for ever or back to where it began.
    Endless,
    /// The robot would stop on a mirror.
    Mirror,
}

impl Illegal {
    /// The cause.
    pub fn kind(&self) -> IllegalKind {
        self.0
    }
}

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for Illegal {}
