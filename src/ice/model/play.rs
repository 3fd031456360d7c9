//! The rules, a cell at a time, for judging and drawing. The solver has its own fast moves.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::mem::replace;

use super::looks::is_same_name;
use super::map::{Ground, Map};
use super::moves::{Axes, Direction, Move, Robot, MOST_ROBOTS};
use crate::fault::Fault;

/// A game in progress. It displays as a map.
///
/// ```
/// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
/// let mut position = black_ice::ice::Position::new(&map);
/// position.play("RD".parse().unwrap()).unwrap();
/// assert_eq!(position.to_string(), "#####\n#   #\n#R G#\n#####\n");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    map: &'a Map,
    robots: [Option<usize>; MOST_ROBOTS],
    travelled: [Axes; MOST_ROBOTS],
    /// In ascending order. They are the map's own until one is pushed.
    boxes: Cow<'a, [usize]>,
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
        /// The first and last cell of each straight stretch, with a door jump between each and the next,
        /// or else the mirror that they share.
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

/// What is in the way of a robot or a box.
enum Blocker<'a> {
    Thing(&'static str),
    Robot(Name<'a>),
    /// This robot rests on the door's twin.
    ClosedDoor(Name<'a>),
}

impl fmt::Display for Blocker<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Thing(thing) => f.write_str(thing),
            Self::Robot(name) => write!(f, "robot {name}"),
            Self::ClosedDoor(name) => write!(f, "a door, closed while {name} rests on its twin,"),
        }
    }
}

impl<'a> Position<'a> {
    /// The start of a game.
    pub fn new(map: &'a Map) -> Self {
        let boxes = Cow::Borrowed(map.boxes.as_slice());
        Self { map, robots: map.robots, travelled: map.travelled, boxes }
    }

    /// The same position, in a game that started on this map.
    #[cfg(feature = "formats")]
    pub(crate) fn on(self, map: &'a Map) -> Self {
        Self { map, ..self }
    }

    /// Whether the goal has been reached.
    pub fn is_won(&self) -> bool {
        self.map.is_won_by(&self.robots, &self.travelled)
    }

    /// The map that it is played on.
    pub fn map(&self) -> &'a Map {
        self.map
    }

    /// The map of a game that starts here.
    pub fn to_map(&self) -> Map {
        let boxes = self.boxes.to_vec();
        Map { robots: self.robots, travelled: self.travelled, boxes, ..self.map.clone() }
    }

    /// Each robot that has not drowned, and its `(x, y)`.
    pub fn robots(&self) -> impl Iterator<Item = (Robot, (usize, usize))> + '_ {
        self.map.locate(self.robots)
    }

    pub(crate) fn travelled(&self, robot: Robot) -> Axes {
        self.travelled[robot.index()]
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
    pub fn play(&mut self, played: Move) -> Result<(), Fault> {
        self.trace(played).map(drop)
    }

    /// Plays a move, and tells what it did.
    ///
    /// # Errors
    ///
    /// If the rules do not allow it.
    pub fn trace(&mut self, played: Move) -> Result<Trace, Fault> {
        let trace = self.move_robot(played)?;
        if let Trace::Push { from, to, .. } = trace {
            move_box(self.boxes.to_mut(), from, to);
        }
        Ok(trace)
    }

    /// Plays a move, but leaves it to the caller to move the box of a push.
    fn move_robot(&mut self, played: Move) -> Result<Trace, Fault> {
        let (trace, travelled) = self.foresee(played)?;
        let robot = played.robot.index();
        if self.map.rules.must_turn {
            self.travelled[robot] = travelled;
        }
        if let Trace::Slide { legs, drowned } = &trace {
            self.robots[robot] = if *drowned { None } else { legs.last().map(|&(_, end)| end) };
        }
        Ok(trace)
    }

    /// What a move would do, and along which axes its robot would then have travelled.
    fn foresee(&self, Move { robot, direction }: Move) -> Result<(Trace, Axes), Fault> {
        let index = robot.0 as usize;
        let name = Name(self.map, robot);
        if self.is_won() {
            return Err(format!("{} has already reached G", self.winner()).into());
        }
        let origin = self.robots[index].ok_or_else(|| match self.map.robots[index] {
            Some(_) => format!("{name} has drowned"),
            None => format!("the map has no robot {name}"),
        })?;
        let ahead = self.map.ahead(origin, direction);
        if !self.has_box(ahead) || self.map.is_walled(origin, direction) {
            return self.slide(robot, origin, direction);
        }
        let beyond = self.map.ahead(ahead, direction);
        let hindrance = self.blocker(ahead, direction, robot).or(match self.map.ground[beyond] {
            Ground::Water => Some(Blocker::Thing("water")),
            Ground::Goal => Some(Blocker::Thing("the goal")),
            Ground::Door => Some(Blocker::Thing("a door")),
            Ground::Soil => Some(Blocker::Thing("soil")),
            Ground::Mirror => Some(Blocker::Thing("a mirror")),
            Ground::Ice | Ground::Obstacle => None,
        });
        if let Some(what) = hindrance {
            let place = self.map.at(beyond);
            return Err(format!("{name} cannot push the box into {what} {place}").into());
        }
        Ok((Trace::Push { robot: origin, from: ahead, to: beyond }, self.travelled(robot)))
    }

    fn slide(&self, robot: Robot, origin: usize, first: Direction) -> Result<(Trace, Axes), Fault> {
        let Self { map, .. } = *self;
        let illegal = |what: String| Err(format!("{} {what}", Name(map, robot)).into());
        let round = |how: &str| {
            let through = if map.mirrors.is_empty() { "through the doors " } else { "" };
            illegal(format!("would go round {through}{how}"))
        };
        if let Some(what) = self.blocker(origin, first, robot) {
            let ahead = map.at(map.ahead(origin, first));
            return illegal(format!("is blocked by {what} {ahead}"));
        }
        let mut legs = Vec::new();
        let mut travelled = self.travelled(robot);
        let mut before_lap = travelled;
        let (mut start, mut here, mut direction) = (origin, origin, first);
        while self.blocker(here, direction, robot).is_none() {
            here = map.ahead(here, direction);
            travelled |= direction.axes();
            let may_win = map.rules.has_turned(travelled);
            match map.ground[here] {
                Ground::Goal if may_win && map.rules.goal_catches(robot.index()) => break,
                Ground::Soil => break,
                Ground::Water if map.rules.may_drown(robot.index()) => break,
                Ground::Water => {
                    return illegal(format!("would slide into the water {}", map.at(here)))
                }
                _ => {}
            }
            if let Some(door) = map.door(here) {
                legs.push((start, here));
                (start, here) = (door.twin, door.twin);
            }
            let mirror = map.mirror(here);
            if let Some(mirror) = mirror.filter(|it| !is_same_name(&it.colour, &map.name(robot))) {
                legs.push((start, here));
                (start, direction) = (here, mirror.slant.reflect(direction));
            }
            // A robot that has turned during one lap may yet win on the next.
            if (here, direction) == (origin, first)
                && replace(&mut before_lap, travelled) == travelled
            {
                return round("for ever");
            }
        }
        legs.push((start, here));
        match map.ground[here] {
            _ if here == origin => round("and end where it began"),
            Ground::Mirror => illegal(format!("would stop on the mirror {}", map.at(here))),
            ground => Ok((Trace::Slide { legs, drowned: ground == Ground::Water }, travelled)),
        }
    }

    fn has_box(&self, cell: usize) -> bool {
        self.boxes.binary_search(&cell).is_ok()
    }

    /// The name of the robot on the goal.
    fn winner(&self) -> String {
        let on_goal = self.robots().find(|&(_, at)| at == self.map.goal());
        self.map.name(on_goal.map_or(Robot::R, |(robot, _)| robot))
    }

    /// Whether it is a robot that keeps `mover` from going on `from` a cell.
    pub(super) fn is_blocked_by_robot(
        &self,
        from: usize,
        direction: Direction,
        mover: Robot,
    ) -> bool {
        matches!(
            self.blocker(from, direction, mover),
            Some(Blocker::Robot(_) | Blocker::ClosedDoor(_))
        )
    }

    /// What keeps `mover` from going on `from` a cell.
    fn blocker(&self, from: usize, direction: Direction, mover: Robot) -> Option<Blocker<'a>> {
        let cell = self.map.ahead(from, direction);
        let other_on = |cell| {
            let other =
                Robot::every().find(|&r| r != mover && self.robots[r.index()] == Some(cell));
            other.map(|other| Name(self.map, other))
        };
        if self.map.is_walled(from, direction) {
            Some(Blocker::Thing("a thin wall"))
        } else if self.map.ground[cell] == Ground::Obstacle {
            Some(Blocker::Thing("an obstacle"))
        } else if self.has_box(cell) {
            Some(Blocker::Thing("a box"))
        } else if let Some(other) = other_on(cell) {
            Some(Blocker::Robot(other))
        } else {
            other_on(self.map.door(cell)?.twin).map(Blocker::ClosedDoor)
        }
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

impl Map {
    /// Makes this the map of the game that starts after a move.
    pub(crate) fn play(&mut self, played: Move) -> Result<(), Fault> {
        let mut position = Position::new(self);
        let trace = position.move_robot(played)?;
        (self.robots, self.travelled) = (position.robots, position.travelled);
        if let Trace::Push { from, to, .. } = trace {
            move_box(&mut self.boxes, from, to);
        }
        Ok(())
    }

    pub(crate) fn is_won_by(&self, robots: &[Option<usize>], travelled: &[Axes]) -> bool {
        let mut contenders = robots.iter().zip(travelled).take(self.rules.contenders());
        contenders.any(|(&cell, &axes)| cell == Some(self.goal) && self.rules.has_turned(axes))
    }
}

impl Hash for Position<'_> {
    /// The map is left out, since the positions in one table share it.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.robots, &self.travelled, &self.boxes).hash(hasher);
    }
}
