//! What can be wrong with a move.

use std::fmt;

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
