//! Robots, directions and moves, and the letters that name them.

use std::fmt;

/// A direction on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// `U`
    Up,
    /// `D`
    Down,
    /// `L`
    Left,
    /// `R`
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR"[self as usize] as char
    }

    /// The direction with this letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// `R`, or one of the helpers `a` to `e`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Robot(pub(crate) u8);

impl Robot {
    /// The robot that must reach the goal.
    pub const R: Self = Self(0);
    pub(crate) const LETTERS: &'static [u8; 6] = b"Rabcde";

    /// Its letter on the map.
    pub fn letter(self) -> char {
        Self::LETTERS[self.0 as usize] as char
    }

    /// The robot with this letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        (0..6).map(Self).find(|robot| robot.letter() == letter)
    }
}

/// One move. It displays as the robot's letter, then the direction's: `aU`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
