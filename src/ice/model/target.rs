//! The targets of a Ricochet Robots map.

use std::fmt;
use std::str::FromStr;

use super::looks::is_same_name;
use crate::fault::Fault;

/// The colour of a target that every robot may take.
pub(super) const ANY: &str = "any";

/// What is printed on a target. It is parsed from its name in either edition of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symbol {
    /// Or the moon.
    Circle,
    /// Or the sun.
    Triangle,
    /// Or the planet.
    Square,
    /// Or the cross.
    Hexagon,
    /// The target for any robot.
    Vortex,
}

/// Each symbol's names, and its outline in a cell of side 1, as an SVG path.
const SYMBOLS: [(Symbol, [&str; 2], &str); 5] = [
    (Symbol::Circle, ["circle", "moon"], "M.12 .5a.38 .38 0 0 0 .76 0a.38 .38 0 0 0 -.76 0z"),
    (Symbol::Triangle, ["triangle", "sun"], "M.5 .06L.94 .86H.06z"),
    (Symbol::Square, ["square", "planet"], "M.15 .15h.7v.7h-.7z"),
    (Symbol::Hexagon, ["hexagon", "cross"], "M.5 .05l.38 .22v.46L.5 .95L.12 .73V.27z"),
    (Symbol::Vortex, ["vortex", "vortex"], "M.5 .5Q.2 .4 .4 .05Q.8 .2 .5 .5Q.6 .2 .95 .4Q.8 .8 .5 .5Q.8 .6 .6 .95Q.2 .8 .5 .5Q.4 .8 .05 .6Q.2 .2 .5 .5z"),
];

impl Symbol {
    /// Its name in the first edition.
    pub fn name(self) -> &'static str {
        SYMBOLS[self as usize].1[0]
    }

    /// Its shape in a cell of side 1, as an SVG path.
    pub fn outline(self) -> &'static str {
        SYMBOLS[self as usize].2
    }
}

impl FromStr for Symbol {
    type Err = Fault;

    fn from_str(word: &str) -> Result<Self, Fault> {
        let known =
            SYMBOLS.iter().find(|(_, names, _)| names.iter().any(|name| is_same_name(name, word)));
        let names =
            "circle or moon, triangle or sun, square or planet, hexagon or cross, and vortex";
        Ok(known.ok_or_else(|| format!("{word:.20?} is no symbol: those are {names}"))?.0)
    }
}

/// Who must stop where. It is written as in `blue,3,4`, or with its symbol as in `blue,3,4,triangle`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// A robot's name, or `any`.
    pub colour: String,
    /// Its `(x, y)`.
    pub at: (usize, usize),
    /// Those of a printed table have one.
    pub symbol: Option<Symbol>,
}

/// Which target to play. It is parsed from `3`, `blue,3,4` or `blue triangle`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pick {
    /// One of the map's, counted from 1.
    Number(usize),
    /// This one, which is added to the map's if it is new.
    Target(Target),
    /// The map's own with this colour and symbol.
    Symbol(String, Symbol),
}

impl Target {
    /// `colour` is a robot's name, or `any`.
    pub fn new(colour: &str, at: (usize, usize)) -> Self {
        Self { colour: colour.into(), at, symbol: None }
    }

    /// What picks it: `blue triangle`, `vortex`, or without a symbol `blue,3,4`.
    pub fn name(&self) -> String {
        match self.symbol {
            Some(Symbol::Vortex) if self.colour == ANY => "vortex".into(),
            Some(symbol) => format!("{} {}", self.colour, symbol.name()),
            None => self.to_string(),
        }
    }

    /// Whether it is for the same robot on the same cell.
    pub fn is(&self, other: &Self) -> bool {
        self.at == other.at && is_same_name(&self.colour, &other.colour)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{},{}", self.colour, self.at.0, self.at.1)?;
        self.symbol.map_or(Ok(()), |symbol| write!(f, ",{}", symbol.name()))
    }
}

impl FromStr for Pick {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let is_gap = |c: char| c == ',' || c.is_whitespace();
        let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()).take(5));
        let pick = match words[..] {
            [word] if word.parse() == Ok(Symbol::Vortex) => {
                Some(Self::Symbol(ANY.into(), Symbol::Vortex))
            }
            [number] => number.parse().ok().map(Self::Number),
            [colour, word] if word.starts_with(char::is_alphabetic) => {
                Some(Self::Symbol(colour.into(), word.parse()?))
            }
            [colour, x, y] | [colour, x, y, _] => {
                let symbol = words.get(3).map(|word| word.parse()).transpose()?;
                let at = x.parse().ok().zip(y.parse().ok());
                at.map(|at| Self::Target(Target { symbol, ..Target::new(colour, at) }))
            }
            _ => None,
        };
        pick.ok_or_else(|| {
            Fault::new("a target is given by its number, as `blue triangle`, or as in blue,3,4: column, then row")
        })
    }
}
