//! The printed quarters of Ricochet Robots, and the tables that four of them make.

use std::fmt;
use std::str::FromStr;

use super::builder::MapBuilder;
use super::map::{Ground, Map, Slant};
use super::moves::{Direction, Robot};
use super::rules::Rules;
use super::target::{Pick, Target};
use crate::fault::Fault;
use crate::sort::sort_by_key;

/// The cells along a side of a table.
pub(crate) const SIDE: usize = 16;
/// The robots that have targets, in the order in which those are numbered.
pub(crate) const PLAYERS: [&str; 4] = ["red", "green", "blue", "yellow"];
const CLOCKWISE: [Direction; 4] =
    [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

/// One of the 16 printed quarters, `1A` to `4D`. A table has one of each number.
///
/// ```
/// let quarter: black_ice::ice::Quarter = "2d".parse().unwrap();
/// assert_eq!((quarter.to_string(), quarter.has_mirrors()), ("2D".into(), true));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quarter {
    name: &'static str,
    /// The rest of its line in `quarters.txt`.
    cells: &'static str,
}

impl Quarter {
    /// All 16, by name.
    pub fn all() -> impl Iterator<Item = Self> {
        let lines = include_str!("quarters.txt").lines().filter(|line| !line.starts_with('#'));
        lines.filter_map(|line| line.split_once(" | ")).map(|(name, cells)| Self { name, cells })
    }

    /// Those that can lie on one table with all of these.
    pub fn fitting(others: &[Self]) -> impl Iterator<Item = Self> + '_ {
        Self::all().filter(|own| others.iter().all(|other| own.name[..1] != other.name[..1]))
    }

    /// Whether it is one of the four that have two mirrors each.
    pub fn has_mirrors(self) -> bool {
        self.name.ends_with('D')
    }

    /// Puts down its walls and mirrors after so many quarter turns clockwise, and gives its targets.
    fn lay(self, turns: usize, builder: &mut MapBuilder) -> Vec<Target> {
        let mut targets = Vec::new();
        for cell in self.cells.split(" | ").chain(["8,8 up left"]) {
            let (place, thing) = cell.split_once(": ").unwrap_or((cell, ""));
            let mut numbers = place.split([',', ' ']).map_while(|number| number.parse().ok());
            let at = numbers.next().zip(numbers.next()).expect("a cell has a column and a row");
            let at = (0..turns).fold(at, |(x, y), _| (SIDE + 1 - y, x));
            for side in (0..4).filter(|&side| place.contains(CLOCKWISE[side].word())) {
                builder.wall(at, CLOCKWISE[(side + turns) % 4]);
            }
            match thing.split_once(' ') {
                Some((colour, slant @ ("/" | "\\"))) => {
                    let rises = (slant == "/") == turns.is_multiple_of(2);
                    builder.mirror(colour, if rises { Slant::Slash } else { Slant::Backslash }, at);
                }
                Some((colour, symbol)) => {
                    targets.push(Target { symbol: symbol.parse().ok(), ..Target::new(colour, at) })
                }
                None => {}
            }
        }
        targets
    }
}

impl fmt::Display for Quarter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for Quarter {
    type Err = Fault;

    fn from_str(name: &str) -> Result<Self, Fault> {
        let why = || {
            format!("{name:.20?} is no quarter: they are 1A to 4D, and `ice quarters` draws them")
        };
        Self::all()
            .find(|known| known.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| Fault::new(why()))
    }
}

/// Whether a cell is one of the four in a table's closed centre.
pub(crate) fn is_centre((x, y): (usize, usize)) -> bool {
    [x, y].iter().all(|at| (SIDE / 2..=SIDE / 2 + 1).contains(at))
}

/// The place of a colour among the players. Any other comes after them.
pub(crate) fn rank(colour: &str) -> usize {
    PLAYERS.iter().take_while(|&&player| player != colour).count()
}

/// A table without robots, under the printed rules. Its quarters go clockwise from the top left.
pub(crate) fn table(quarters: &[Quarter]) -> MapBuilder {
    let mut builder = MapBuilder::new(SIDE + 2, SIDE + 2, Ground::Obstacle);
    let mut targets = Vec::from_iter(
        (0..4).zip(quarters).flat_map(|(turns, quarter)| quarter.lay(turns, &mut builder)),
    );
    sort_by_key(&mut targets, |target| (rank(&target.colour), target.symbol));
    targets.into_iter().for_each(|target| _ = builder.target(target));
    builder.rules(Rules::PRINTED);
    builder
}

impl Map {
    /// A table with only its `first` quarters, to show how they look. Its robots are in the last corner.
    pub fn showing(first: &[Quarter]) -> Self {
        let mut builder = table(first);
        for (robot, name) in Robot::every().zip(PLAYERS) {
            builder.name(robot, name).robot(robot, (1 + robot.index(), SIDE));
        }
        let aside = Pick::Target(Target::new(PLAYERS[0], (1, SIDE - 1)));
        builder.pick(if first.len() < 4 { aside } else { Pick::Number(1) });
        builder.build().expect("no quarter has anything on its rim")
    }

    /// For each corner in turn, the quarter whose targets lie there.
    pub(crate) fn quarters(&self) -> Option<Vec<Quarter>> {
        let scratch = &mut MapBuilder::new(SIDE + 2, SIDE + 2, Ground::Obstacle);
        let mut lies_at = |quarter: Quarter, turns| {
            quarter.lay(turns, scratch).iter().all(|it| self.targets.contains(it))
        };
        (0..4).map(|turns| Quarter::all().find(|&quarter| lies_at(quarter, turns))).collect()
    }
}
