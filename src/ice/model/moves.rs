//! Robots and moves, and the letters that name them.

use std::fmt;
use std::str::FromStr;

pub use crate::direction::Direction;
use crate::fault::Fault;

/// `R` and nine helpers.
pub(crate) const MOST_ROBOTS: usize = 10;

/// A set of axes: 1 is the vertical, and 2 the horizontal.
pub(crate) type Axes = u8;
pub(crate) const BOTH_AXES: Axes = 0b11;

impl Direction {
    pub(crate) fn axes(self) -> Axes {
        1 << (self as u8 / 2)
    }
}

/// `R`, or one of the helpers `a` to `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Robot(pub(crate) u8);

impl Robot {
    /// The robot that must reach the goal.
    pub const R: Self = Self(0);
    /// The robots of the statement: `R`, then the helpers `a` to `e`.
    pub const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];
    pub(crate) const LETTERS: &'static [u8; MOST_ROBOTS] = b"Rabcdefghi";

    /// Those, and the helpers `f` to `i`, for which a grid has no letters.
    pub fn every() -> impl Iterator<Item = Self> + Clone {
        (0..MOST_ROBOTS as u8).map(Self)
    }

    /// Its letter on the map.
    pub fn letter(self) -> char {
        Self::LETTERS[self.0 as usize] as char
    }

    /// The robot with this letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::every().find(|robot| robot.letter() == letter)
    }

    /// 0 for `R`, and from 1 on for the helpers.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One move. It displays as the robot's letter, then the direction's: `aU`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Who moves.
    pub robot: Robot,
    /// Which way.
    pub direction: Direction,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.robot.letter(), self.direction.letter())
    }
}

impl FromStr for Move {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let mut letters = text.chars();
        let robot = letters.next().and_then(Robot::from_letter);
        let direction = letters.next().and_then(Direction::from_letter);
        match (robot, direction, letters.next()) {
            (Some(robot), Some(direction), None) => Ok(Self { robot, direction }),
            _ => Err("a move is of the form \"aU\"".into()),
        }
    }
}

impl fmt::Display for Robot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
