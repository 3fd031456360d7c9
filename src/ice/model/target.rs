//! The targets of a Ricochet Robots map.

use std::fmt;
use std::str::FromStr;

use super::looks::is_same_name;
use crate::text::Fault;

/// Who must stop where. It is written as in `blue,3,4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// A robot's name, or `any`.
    pub colour: String,
    /// Its `(x, y)`.
    pub at: (usize, usize),
}

/// Which target to play. It is parsed from `3` or from `blue,3,4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pick {
    /// One of the map's, counted from 1.
    Number(usize),
    /// This one, which is added to the map's if it is new.
    Target(Target),
}

impl Target {
    /// `colour` is a robot's name, or `any`.
    pub fn new(colour: &str, at: (usize, usize)) -> Self {
        Self { colour: colour.into(), at }
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        self.at == other.at && is_same_name(&self.colour, &other.colour)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.colour, self.at.0, self.at.1)
    }
}

impl FromStr for Pick {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let pick = match text.splitn(4, ',').map(str::trim).collect::<Vec<_>>()[..] {
            [number] => number.parse().ok().map(Self::Number),
            [colour, x, y] => {
                x.parse().ok().zip(y.parse().ok()).map(|at| Self::Target(Target::new(colour, at)))
            }
            _ => None,
        };
        pick.ok_or_else(|| {
            Fault::new("a target is given by its number, or as in blue,3,4: column, then row")
        })
    }
}
