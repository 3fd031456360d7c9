//! The diagonal walls of Ricochet Robots.

use super::moves::Direction;

/// Which way a mirror leans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slant {
    /// `/`, which turns right into up.
    Slash,
    /// `\`, which turns right into down.
    Backslash,
}

impl Slant {
    /// The way that a robot goes on. Asked of that way, it tells how the robot came.
    pub(crate) fn reflect(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        match self {
            Self::Slash => [Right, Left, Down, Up][direction as usize],
            Self::Backslash => [Left, Right, Up, Down][direction as usize],
        }
    }
}

/// It turns a sliding robot through a right angle. No move may end on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mirror {
    /// Its `(x, y)`.
    pub at: (usize, usize),
    /// Which way it leans.
    pub slant: Slant,
    /// The name of the robot that goes straight through. The map need not have that robot.
    pub colour: String,
}
