//! The rules, a cell at a time, for judging and drawing. The solver has its own fast moves.

use std::collections::BTreeSet;
use std::fmt;

use super::map::{Ground, Map};
use super::moves::{Direction, Move, Robot};

/// A game in progress. It displays as a map.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    map: &'a Map,
    robots: [Option<usize>; 6],
    boxes: BTreeSet<usize>,
}

/// Why a move is illegal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Illegal(String);

impl fmt::Display for Illegal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Illegal {}

/// What a legal move did.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only pictures read it all"))]
pub(crate) enum Trace {
    Push {
        robot: usize,
        from: usize,
        to: usize,
    },
    /// Straight stretches, with a door jump between each and the next.
    Slide {
        legs: Vec<(usize, usize)>,
        drowned: bool,
    },
}

impl<'a> Position<'a> {
    /// The start of a game.
    pub fn new(map: &'a Map) -> Self {
        Self { map, robots: map.robots, boxes: map.boxes.iter().copied().collect() }
    }

    /// Whether `R` has entered the goal.
    pub fn is_won(&self) -> bool {
        self.robots[0] == Some(self.map.goal)
    }

    /// Plays a move. An illegal one changes nothing.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.trace(played).map(drop)
    }

    pub(crate) fn trace(&mut self, Move { robot, direction }: Move) -> Result<Trace, Illegal> {
        let (index, name) = (robot.0 as usize, robot.letter());
        if self.is_won() {
            return Err(Illegal("R has already reached G".into()));
        }
        let origin = self.robots[index].ok_or_else(|| match self.map.robots[index] {
            Some(_) => Illegal(format!("{name} has drowned")),
            None => Illegal(format!("the map has no robot {name}")),
        })?;
        let ahead = self.map.ahead(origin, direction);
        if !self.boxes.contains(&ahead) {
            let (legs, drowned) = self.slide(robot, origin, direction)?;
            self.robots[index] = legs.last().map(|&(_, end)| end).filter(|_| !drowned);
            return Ok(Trace::Slide { legs, drowned });
        }
        let beyond = self.map.ahead(ahead, direction);
        let hindrance = self.blocker(beyond, robot).or(match self.map.ground[beyond] {
            Ground::Water => Some("water".into()),
            Ground::Goal => Some("the goal".into()),
            Ground::Door => Some("a door".into()),
            Ground::Ice | Ground::Obstacle => None,
        });
        if let Some(what) = hindrance {
            return Err(Illegal(format!(
                "{name} cannot push the box into {what} {}",
                self.at(beyond)
            )));
        }
        self.boxes.remove(&ahead);
        self.boxes.insert(beyond);
        Ok(Trace::Push { robot: origin, from: ahead, to: beyond })
    }

    fn slide(
        &self,
        robot: Robot,
        origin: usize,
        direction: Direction,
    ) -> Result<(Vec<(usize, usize)>, bool), Illegal> {
        let (name, mut legs) = (robot.letter(), Vec::new());
        let (mut start, mut here) = (origin, origin);
        let drowned = loop {
            let ahead = self.map.ahead(here, direction);
            match self.blocker(ahead, robot) {
                Some(what) if here == origin => {
                    return Err(Illegal(format!("{name} is blocked by {what} {}", self.at(ahead))));
                }
                Some(_) => break false,
                None => here = ahead,
            }
            match (self.map.ground[here], robot) {
                (Ground::Goal, Robot::R) => break false,
                (Ground::Water, Robot::R) => {
                    return Err(Illegal(format!("R would slide into the water {}", self.at(here))));
                }
                (Ground::Water, _) => break true,
                _ => {}
            }
            if let Some(door) = self.map.door(here) {
                legs.push((start, here));
                (start, here) = (door.twin, door.twin);
            }
            if here == origin {
                return Err(Illegal(format!("{name} would go round through the doors for ever")));
            }
        };
        legs.push((start, here));
        Ok((legs, drowned))
    }

    /// What keeps `mover` out of a cell.
    fn blocker(&self, cell: usize, mover: Robot) -> Option<String> {
        let other_on = |cell| {
            (0..6).map(Robot).find(|&r| r != mover && self.robots[r.0 as usize] == Some(cell))
        };
        if self.map.ground[cell] == Ground::Obstacle {
            Some("an obstacle".into())
        } else if self.boxes.contains(&cell) {
            Some("a box".into())
        } else if let Some(other) = other_on(cell) {
            Some(format!("robot {}", other.letter()))
        } else {
            let other = other_on(self.map.door(cell)?.twin)?;
            Some(format!("a door, closed while {} rests on its twin,", other.letter()))
        }
    }

    fn at(&self, cell: usize) -> String {
        format!("at row {}, column {}", cell / self.map.width + 1, cell % self.map.width + 1)
    }

    /// One character for each cell.
    pub(crate) fn symbols(&self) -> Vec<u8> {
        let mut symbols: Vec<u8> =
            self.map.ground.iter().map(|&ground| b" G0#W"[ground as usize]).collect();
        self.map.doors.iter().for_each(|door| symbols[door.cell] += door.digit);
        self.boxes.iter().for_each(|&cell| symbols[cell] = b'B');
        for (&letter, cell) in Robot::LETTERS.iter().zip(self.robots) {
            cell.into_iter().for_each(|cell| symbols[cell] = letter);
        }
        symbols
    }
}

pub(crate) fn join_rows(symbols: &[u8], width: usize) -> String {
    symbols
        .chunks(width)
        .flat_map(|row| [str::from_utf8(row).expect("symbols are ASCII"), "\n"])
        .collect()
}

impl fmt::Display for Position<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join_rows(&self.symbols(), self.map.width))
    }
}
