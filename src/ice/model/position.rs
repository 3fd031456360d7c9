//! The rules, a cell at a time, for judging and drawing. The solver has its own fast moves.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::error::{Illegal, IllegalKind as Kind};
use super::map::{Ground, Map};
use super::moves::{Direction, Move, Robot, MOST_ROBOTS};

/// A game in progress. It displays as a map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    map: &'a Map,
    robots: [Option<usize>; MOST_ROBOTS],
    boxes: BTreeSet<usize>,
}

/// What a legal move did. A cell is `y * width + x`, which [`Map::point`] takes apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Trace {
    /// A box moved one cell.
    Push {
        /// The cell of the robot, which stays there.
        robot: usize,
        /// Where the box was.
        from: usize,
        /// Where it is.
        to: usize,
    },
    /// The robot moved.
    Slide {
        /// The first and last cell of each straight stretch, with a door jump between each and the next.
        legs: Vec<(usize, usize)>,
        /// Whether the last cell is water.
        drowned: bool,
    },
}

/// A robot's name, which is spelt only if a message needs it.
struct Name<'a>(&'a Map, Robot);

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.name(self.1))
    }
}

impl<'a> Position<'a> {
    /// The start of a game.
    pub fn new(map: &'a Map) -> Self {
        Self { map, robots: map.robots, boxes: map.boxes.iter().copied().collect() }
    }

    /// Whether the goal has been reached.
    pub fn is_won(&self) -> bool {
        self.map.rules.is_won(self.robots, Some(self.map.goal))
    }

    /// The map that it is played on.
    pub fn map(&self) -> &'a Map {
        self.map
    }

    /// The map of a game that starts here.
    pub fn to_map(&self) -> Map {
        Map { robots: self.robots, boxes: self.boxes.iter().copied().collect(), ..self.map.clone() }
    }

    /// Each robot that has not drowned, and its `(x, y)`.
    pub fn robots(&self) -> impl Iterator<Item = (Robot, (usize, usize))> + '_ {
        self.map.locate(self.robots)
    }

    /// The `(x, y)` of each box, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.boxes.iter().map(|&cell| self.map.point(cell))
    }

    /// Every legal move, by robot and direction. A won game has none.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self
            .robots()
            .flat_map(|(robot, _)| Direction::ALL.map(|direction| Move { robot, direction }));
        moves.filter(|&played| self.foresee(played).is_ok()).collect()
    }

    /// Plays a move. An illegal one changes nothing.
    ///
    /// # Errors
    ///
    /// If the rules do not allow it.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.trace(played).map(drop)
    }

    /// Plays a move, and tells what it did.
    ///
    /// # Errors
    ///
    /// If the rules do not allow it.
    pub fn trace(&mut self, played: Move) -> Result<Trace, Illegal> {
        let trace = self.foresee(played)?;
        match &trace {
            Trace::Push { from, to, .. } => {
                self.boxes.remove(from);
                self.boxes.insert(*to);
            }
            Trace::Slide { legs, drowned } => {
                self.robots[played.robot.index()] =
                    legs.last().map(|&(_, end)| end).filter(|_| !drowned);
            }
        }
        Ok(trace)
    }

    fn foresee(&self, Move { robot, direction }: Move) -> Result<Trace, Illegal> {
        let index = robot.0 as usize;
        let name = Name(self.map, robot);
        if self.is_won() {
            return Err(Illegal(
                Kind::GameOver,
                format!("{} has already reached G", self.winner()),
            ));
        }
        let origin = self.robots[index].ok_or_else(|| match self.map.robots[index] {
            Some(_) => Illegal(Kind::NoRobot, format!("{name} has drowned")),
            None => Illegal(Kind::NoRobot, format!("the map has no robot {name}")),
        })?;
        let ahead = self.map.ahead(origin, direction);
        if !self.boxes.contains(&ahead) || self.map.is_walled(origin, direction) {
            return self.slide(robot, origin, direction);
        }
        let beyond = self.map.ahead(ahead, direction);
        let hindrance = self.blocker(ahead, direction, robot).or(match self.map.ground[beyond] {
            Ground::Water => Some("water".into()),
            Ground::Goal => Some("the goal".into()),
            Ground::Door => Some("a door".into()),
            Ground::Soil => Some("soil".into()),
            Ground::Ice | Ground::Obstacle => None,
        });
        if let Some(what) = hindrance {
            return Err(Illegal(
                Kind::BoxStuck,
                format!("{name} cannot push the box into {what} {}", self.map.at(beyond)),
            ));
        }
        Ok(Trace::Push { robot: origin, from: ahead, to: beyond })
    }

    fn slide(&self, robot: Robot, origin: usize, direction: Direction) -> Result<Trace, Illegal> {
        let name = Name(self.map, robot);
        let mut legs = Vec::new();
        let mut start = origin;
        let mut here = origin;
        let drowned = loop {
            let ahead = self.map.ahead(here, direction);
            match self.blocker(here, direction, robot) {
                Some(what) if here == origin => {
                    return Err(Illegal(
                        Kind::Blocked,
                        format!("{name} is blocked by {what} {}", self.map.at(ahead)),
                    ));
                }
                Some(_) => break false,
                None => here = ahead,
            }
            match self.map.ground[here] {
                Ground::Goal if self.map.rules.goal_catches(robot.index()) => break false,
                Ground::Soil if here != origin => break false,
                Ground::Water if self.map.rules.may_drown(robot.index()) => break true,
                Ground::Water => {
                    return Err(Illegal(
                        Kind::Water,
                        format!("{name} would slide into the water {}", self.map.at(here)),
                    ));
                }
                _ => {}
            }
            if let Some(door) = self.map.door(here) {
                legs.push((start, here));
                start = door.twin;
                here = door.twin;
            }
            if here == origin {
                let what = if self.map.ground[here] == Ground::Soil {
                    "and end where it began"
                } else {
                    "for ever"
                };
                return Err(Illegal(
                    Kind::Endless,
                    format!("{name} would go round through the doors {what}"),
                ));
            }
        };
        legs.push((start, here));
        Ok(Trace::Slide { legs, drowned })
    }

    /// The name of the robot on the goal.
    fn winner(&self) -> String {
        let on_goal = self.robots().find(|&(_, at)| at == self.map.goal());
        self.map.name(on_goal.map_or(Robot::R, |(robot, _)| robot))
    }

    /// What keeps `mover` from going on `from` a cell.
    fn blocker(
        &self,
        from: usize,
        direction: Direction,
        mover: Robot,
    ) -> Option<Cow<'static, str>> {
        let cell = self.map.ahead(from, direction);
        let other_on = |cell| {
            Robot::ALL.into_iter().find(|&r| r != mover && self.robots[r.index()] == Some(cell))
        };
        if self.map.is_walled(from, direction) {
            Some("a thin wall".into())
        } else if self.map.ground[cell] == Ground::Obstacle {
            Some("an obstacle".into())
        } else if self.boxes.contains(&cell) {
            Some("a box".into())
        } else if let Some(other) = other_on(cell) {
            Some(format!("robot {}", self.map.name(other)).into())
        } else {
            let other = other_on(self.map.door(cell)?.twin)?;
            Some(format!("a door, closed while {} rests on its twin,", self.map.name(other)).into())
        }
    }
}

impl Hash for Position<'_> {
    /// The map is left out, since the positions in one table share it.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.robots, &self.boxes).hash(hasher);
    }
}
