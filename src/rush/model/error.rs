//! What can be wrong with a board or a move.

use std::fmt;

/// Why some input is not a board, or a move is not legal on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardError(pub(crate) BoardErrorKind, pub(crate) String);

/// The cause of a [`BoardError`], to match on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardErrorKind {
    /// The text is not in a notation that we read.
    Syntax,
    /// The grid, or a vehicle, has a size that is not allowed.
    Size,
    /// The red car is missing, or does not face the exit.
    RedCar,
    /// Two vehicles have one label, or a move names no vehicle.
    Label,
    /// A vehicle or a wall is, or would be, off the grid.
    OffGrid,
    /// The cell at this `(x, y)` is taken.
    Overlap(u8, u8),
    /// A move goes across its vehicle's axis.
    Sideways,
}

impl BoardError {
    /// The cause.
    pub fn kind(&self) -> BoardErrorKind {
        self.0
    }

    pub(crate) fn syntax(message: String) -> Self {
        Self(BoardErrorKind::Syntax, message)
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.1)
    }
}

impl std::error::Error for BoardError {}
