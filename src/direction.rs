//! The four directions.

use std::fmt;

/// A direction, displayed as CodinGame spells it. Down is towards a greater y.
///
/// ```
/// assert_eq!(black_ice::Direction::Up.offset(), (0, -1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "formats", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "formats", serde(rename_all = "lowercase"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// `up`, `down`, `left` or `right`.
    pub fn word(self) -> &'static str {
        ["up", "down", "left", "right"][self as usize]
    }

    /// The direction with this word, in any letter case.
    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.word().eq_ignore_ascii_case(word))
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR"[self as usize] as char
    }

    /// The direction with this letter.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    /// The change in `(x, y)` of one cell this way.
    pub fn offset(self) -> (isize, isize) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["UP", "DOWN", "LEFT", "RIGHT"][*self as usize])
    }
}
