//! The rules, a cell at a time, for judging and drawing. The solver has its own fast moves.

use std::mem::replace;

use super::looks::is_same_name;
use super::map::{Ground, Map};
use super::moves::{Axes, Direction, Move, Robot};
use super::rules::Goal;
use crate::fault::Fault;

/// What a level can teach, in the order of [`Map::uses`].
pub(crate) const IDEAS: [&str; 4] = ["push", "door", "backstop", "drown"];

/// What a legal move does. A cell is `y * width + x`, which [`Map::point`] takes apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Trace {
    /// A box moves `from` one cell `to` the next. The `robot` stays on its own.
    Push { robot: usize, from: usize, to: usize },
    /// The robot moves, and has `drowned` if its last cell is water. `legs` has the first and last cell of each
    /// straight stretch, with a door jump between each and the next, or else the mirror that they share.
    Slide { legs: Vec<(usize, usize)>, drowned: bool },
}

/// What is in the way of a robot or a box.
enum Blocker {
    Thing(&'static str),
    Robot(Robot),
    /// This robot rests on the door's twin.
    ClosedDoor(Robot),
}

impl Map {
    /// Plays a move, and tells what it did. An illegal one changes nothing.
    ///
    /// ```
    /// # let mut map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// map.play("RD".parse().unwrap()).unwrap();
    /// assert_eq!(map.to_string(), "#####\n#   #\n#R G#\n#####\n");
    /// ```
    ///
    /// # Errors
    ///
    /// If the rules do not allow it.
    pub fn play(&mut self, played: Move) -> Result<Trace, Fault> {
        let (trace, travelled) = self.foresee(played)?;
        let robot = played.robot.index();
        if self.rules.must_turn {
            self.travelled[robot] = travelled;
        }
        match trace {
            Trace::Push { from, to, .. } => move_box(&mut self.boxes, from, to),
            Trace::Slide { drowned: true, .. } => self.robots[robot] = None,
            Trace::Slide { ref legs, .. } => self.robots[robot] = legs.last().map(|leg| leg.1),
        }
        Ok(trace)
    }

    /// The robot that has reached the goal, if the game is won.
    pub(crate) fn winner(&self) -> Option<Robot> {
        Robot::every().take(self.rules.contenders()).find(|robot| {
            let has_turned = self.rules.has_turned(self.travelled[robot.index()]);
            self.robots[robot.index()] == Some(self.goal) && has_turned
        })
    }

    /// What a move would do, and along which axes its robot would then have travelled.
    pub(crate) fn foresee(&self, Move { robot, direction }: Move) -> Result<(Trace, Axes), String> {
        if let Some(winner) = self.winner() {
            return Err(format!("{} has already reached G", self.name(winner)));
        }
        let Some(origin) = self.robots[robot.index()] else {
            return Err(format!("the map has no robot {}", self.name(robot)));
        };
        let ahead = self.ahead(origin, direction);
        let effect = if self.has_box(ahead) && !self.is_walled(origin, direction) {
            self.push(robot, origin, direction)
        } else {
            self.slide(robot, origin, direction)
        };
        effect.map_err(|why| format!("{} {why}", self.name(robot)))
    }

    fn push(&self, robot: Robot, origin: usize, way: Direction) -> Result<(Trace, Axes), String> {
        let from = self.ahead(origin, way);
        let to = self.ahead(from, way);
        let hindrance = self.blocker(from, way, robot).or(match self.ground[to] {
            Ground::Water => Some(Blocker::Thing("water")),
            Ground::Goal => Some(Blocker::Thing("the goal")),
            Ground::Door => Some(Blocker::Thing("a door")),
            Ground::Soil => Some(Blocker::Thing("soil")),
            Ground::Mirror => Some(Blocker::Thing("a mirror")),
            Ground::Ice | Ground::Obstacle => None,
        });
        match hindrance {
            Some(what) => Err(format!("cannot push the box into {}", self.describe(what, to))),
            None => Ok((Trace::Push { robot: origin, from, to }, self.travelled[robot.index()])),
        }
    }

    fn slide(&self, robot: Robot, origin: usize, way: Direction) -> Result<(Trace, Axes), String> {
        if let Some(what) = self.blocker(origin, way, robot) {
            return Err(format!("is blocked by {}", self.describe(what, self.ahead(origin, way))));
        }
        let through = if self.mirrors.is_empty() { "through the doors " } else { "" };
        let mut legs = Vec::new();
        let mut travelled = self.travelled[robot.index()];
        let mut before_lap = travelled;
        let (mut start, mut here, mut direction) = (origin, origin, way);
        while self.blocker(here, direction, robot).is_none() {
            here = self.ahead(here, direction);
            travelled |= direction.axes();
            let may_win = self.rules.has_turned(travelled);
            match self.ground[here] {
                Ground::Goal if may_win && self.rules.goal_catches(robot.index()) => break,
                Ground::Soil => break,
                Ground::Water if self.rules.may_drown(robot.index()) => break,
                Ground::Water => {
                    return Err(format!("would slide into the water {}", self.at(here)))
                }
                _ => {}
            }
            if let Some(door) = self.door(here) {
                legs.push((start, here));
                (start, here) = (door.twin, door.twin);
            }
            let mirror = self.mirror(here);
            if let Some(mirror) = mirror.filter(|it| !is_same_name(&it.colour, &self.name(robot))) {
                legs.push((start, here));
                (start, direction) = (here, mirror.slant.reflect(direction));
            }
            // A robot that has turned during one lap may yet win on the next.
            let ends_lap = (here, direction) == (origin, way);
            if ends_lap && replace(&mut before_lap, travelled) == travelled {
                return Err(format!("would go round {through}for ever"));
            }
        }
        legs.push((start, here));
        match self.ground[here] {
            _ if here == origin => Err(format!("would go round {through}and end where it began")),
            Ground::Mirror => Err(format!("would stop on the mirror {}", self.at(here))),
            ground => Ok((Trace::Slide { legs, drowned: ground == Ground::Water }, travelled)),
        }
    }

    pub(super) fn has_box(&self, cell: usize) -> bool {
        self.boxes.binary_search(&cell).is_ok()
    }

    /// What keeps `mover` from going on `from` a cell.
    fn blocker(&self, from: usize, direction: Direction, mover: Robot) -> Option<Blocker> {
        let cell = self.ahead(from, direction);
        let other_on =
            |cell| Robot::every().find(|&it| it != mover && self.robots[it.index()] == Some(cell));
        if self.is_walled(from, direction) {
            Some(Blocker::Thing("a thin wall"))
        } else if self.ground[cell] == Ground::Obstacle {
            Some(Blocker::Thing("an obstacle"))
        } else if self.has_box(cell) {
            Some(Blocker::Thing("a box"))
        } else if let Some(other) = other_on(cell) {
            Some(Blocker::Robot(other))
        } else {
            other_on(self.door(cell)?.twin).map(Blocker::ClosedDoor)
        }
    }

    fn describe(&self, blocker: Blocker, cell: usize) -> String {
        let place = self.at(cell);
        match blocker {
            Blocker::Thing(thing) => format!("{thing} {place}"),
            Blocker::Robot(robot) => format!("robot {} {place}", self.name(robot)),
            Blocker::ClosedDoor(robot) => {
                format!("a door, closed while {} rests on its twin, {place}", self.name(robot))
            }
        }
    }

    /// Whether a move uses each of [`IDEAS`]. An illegal one uses none.
    pub(crate) fn uses(&self, played: Move) -> [bool; 4] {
        let mut after = self.clone();
        let (legs, drowns) = match after.play(played) {
            Ok(Trace::Slide { legs, drowned }) => (legs, drowned),
            other => return [other.is_ok(), false, false, false],
        };
        let mut way = played.direction;
        let mut takes_door = false;
        let (&(_, end), bends) = legs.split_last().expect("a slide has a leg");
        for &(_, bend) in bends {
            match self.mirror(bend) {
                Some(mirror) => way = mirror.slant.reflect(way),
                None => takes_door = true,
            }
        }
        // Soil and the goal end a slide, whoever stands beyond them.
        let crosses_goal = after.winner().is_some() && self.rules.goal == Goal::Cross;
        if drowns || crosses_goal || self.ground[end] == Ground::Soil {
            return [false, takes_door, false, drowns];
        }
        let blocker = self.blocker(end, way, played.robot);
        let has_backstop = matches!(blocker, Some(Blocker::Robot(_) | Blocker::ClosedDoor(_)));
        [false, takes_door, has_backstop, false]
    }
}

/// Moves a box in a sorted list, which stays sorted.
fn move_box(boxes: &mut [usize], from: usize, to: usize) {
    let [old, new] = [from, to].map(|cell| boxes.partition_point(|&other| other < cell));
    boxes[old] = to;
    if old < new {
        boxes[old..new].rotate_left(1);
    } else {
        boxes[new..=old].rotate_right(1);
    }
}
