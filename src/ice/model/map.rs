//! The validated map.

use std::sync::Arc;

use super::looks::{initial, is_same_name};
use super::moves::{Axes, Direction, Move, Robot, MOST_ROBOTS};
use super::rules::Rules;
use super::target::Target;

/// The most cells along either side of a map, its edge included.
pub(crate) const LONGEST_SIDE: usize = 4096;

/// With the rule must-turn, the search keeps what a robot has yet to do in the bits that its cell leaves free.
pub(crate) const MOST_CELLS_FOR_TURNING: usize = 2048 * 2048;

/// What lies under the robots and boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ground {
    /// Bare ice.
    #[default]
    Ice,
    /// `G`
    Goal,
    /// One of [`Map::doors`].
    Door,
    /// `#`
    Obstacle,
    /// `W`
    Water,
    /// `_`: a robot that enters it stops there.
    Soil,
    /// One of [`Map::mirrors`].
    Mirror,
}

impl Ground {
    /// Whether a robot can slide over it.
    pub(crate) fn is_floor(self) -> bool {
        !matches!(self, Self::Obstacle | Self::Water)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Door {
    pub digit: u8,
    pub cell: usize,
    pub twin: usize,
}

/// Which way a mirror leans.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slant {
    /// `/`, which turns right into up.
    Slash,
    /// `\`, which turns right into down.
    Backslash,
}

impl Slant {
    /// The way that a robot goes on. Asked of that way, it tells how the robot came.
    pub(crate) fn reflect(self, direction: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        match self {
            Self::Slash => [Right, Left, Down, Up][direction as usize],
            Self::Backslash => [Left, Right, Up, Down][direction as usize],
        }
    }
}

/// It turns a sliding robot through a right angle. No move may end on it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Mirror {
    /// Its `(x, y)`.
    pub at: (usize, usize),
    /// Which way it leans.
    pub slant: Slant,
    /// The name of the robot that goes straight through. The map need not have that robot.
    pub colour: String,
}

/// A rectangle with a closed edge, one `R`, one `G` and paired doors. Get one with `str::parse`,
/// or from a [`MapBuilder`](super::MapBuilder). Cells are `(x, y)`, from `(0, 0)` at the top left of the edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Map {
    pub(crate) width: usize,
    /// By rows; a cell is an index into this. Clones share it, since no move changes it.
    pub(crate) ground: Arc<[Ground]>,
    pub(crate) goal: usize,
    pub(crate) doors: Vec<Door>,
    /// In reading order.
    pub(crate) mirrors: Vec<Mirror>,
    pub(crate) targets: Vec<Target>,
    /// `R`, then the helpers.
    pub(crate) robots: [Option<usize>; MOST_ROBOTS],
    /// Along which axes each has travelled in this round. It is kept only where the rules ask.
    pub(crate) travelled: [Axes; MOST_ROBOTS],
    /// In ascending order.
    pub(crate) boxes: Vec<usize>,
    /// For each cell, a bit for each direction with a thin wall. It is empty if there are none.
    pub(crate) walls: Arc<[u8]>,
    pub(crate) rules: Rules,
    /// Empty, unless the robots have names besides their letters.
    pub(crate) names: Vec<String>,
    /// Whether the edge was not in the input, so that messages count rows and columns without it.
    pub(crate) is_framed: bool,
}

impl Map {
    /// The number of columns, with the edge.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows, with the edge.
    pub fn height(&self) -> usize {
        self.ground.len() / self.width
    }

    /// What lies at a cell, if that is on the map.
    pub fn ground(&self, (x, y): (usize, usize)) -> Option<Ground> {
        (x < self.width && y < self.height()).then(|| self.ground[y * self.width + x])
    }

    pub(crate) fn set_ground(&mut self, cell: usize, ground: Ground) {
        Arc::make_mut(&mut self.ground)[cell] = ground;
    }

    /// The cell of `G`.
    pub fn goal(&self) -> (usize, usize) {
        self.point(self.goal)
    }

    /// Each door's digit and cell. Twins share a digit, and come one after the other.
    pub fn doors(&self) -> impl Iterator<Item = (u8, (usize, usize))> + '_ {
        self.doors.iter().map(|door| (door.digit, self.point(door.cell)))
    }

    /// The mirrors, in reading order.
    pub fn mirrors(&self) -> &[Mirror] {
        &self.mirrors
    }

    /// Each robot and where it starts, `R` first.
    pub fn robots(&self) -> impl Iterator<Item = (Robot, (usize, usize))> + '_ {
        Robot::every().zip(self.robots).filter_map(|(robot, cell)| Some((robot, self.point(cell?))))
    }

    /// Where the boxes start, in reading order.
    pub fn boxes(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.boxes.iter().map(|&cell| self.point(cell))
    }

    /// Whether a thin wall stands between a cell and the next one in `direction`.
    pub fn has_wall(&self, (x, y): (usize, usize), direction: Direction) -> bool {
        self.ground((x, y)).is_some() && self.is_walled(y * self.width + x, direction)
    }

    /// The rules that it is played by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    #[inline]
    pub(crate) fn is_walled(&self, cell: usize, direction: Direction) -> bool {
        self.walls.get(cell).is_some_and(|walls| walls >> direction as u8 & 1 == 1)
    }

    /// The `(x, y)` of a cell of a [`Trace`](super::Trace).
    pub fn point(&self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub(crate) fn cell(&self, (x, y): (usize, usize)) -> usize {
        y * self.width + x
    }

    /// The same map, whose messages count rows and columns from the first within its edge.
    #[must_use]
    pub fn counted_within_edge(self) -> Self {
        Self { is_framed: true, ..self }
    }

    /// A cell as messages name it, counted as in the input.
    pub(crate) fn at(&self, cell: usize) -> String {
        let (x, y) = self.point(cell);
        let first = !self.is_framed as usize;
        format!("at row {}, column {}", y + first, x + first)
    }

    /// Whether it has any robot besides `R`.
    pub fn has_helpers(&self) -> bool {
        self.robots[1..].iter().any(Option::is_some)
    }

    /// The cell next to one that is not on the edge.
    pub(crate) fn ahead(&self, cell: usize, direction: Direction) -> usize {
        match direction {
            Direction::Up => cell - self.width,
            Direction::Down => cell + self.width,
            Direction::Left => cell - 1,
            Direction::Right => cell + 1,
        }
    }

    /// The `(x, y)` of each cell that a robot can slide over, in reading order.
    pub(crate) fn floor(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let cells = (0..self.ground.len()).filter(|&cell| self.ground[cell].is_floor());
        cells.map(|cell| self.point(cell))
    }

    /// The next cell, unless the map itself is in the way.
    pub(crate) fn next(&self, cell: usize, direction: Direction) -> Option<usize> {
        let next = self.ahead(cell, direction);
        (self.ground[next].is_floor() && !self.is_walled(cell, direction)).then_some(next)
    }

    /// Adds to `reached` the cells of `queue`, and all that can be walked to from them by these `ways`
    /// and through doors. It gives those that are new.
    pub(crate) fn walk(
        &self,
        reached: &mut [bool],
        mut queue: Vec<usize>,
        ways: &[Direction],
        is_blocked: &dyn Fn(usize) -> bool,
    ) -> Vec<usize> {
        let mut fresh = Vec::new();
        while let Some(cell) = queue.pop() {
            if !is_blocked(cell) && !std::mem::replace(&mut reached[cell], true) {
                fresh.push(cell);
                queue.extend(ways.iter().filter_map(|&way| self.next(cell, way)));
                queue.extend(self.door(cell).map(|door| door.twin));
            }
        }
        fresh
    }

    pub(crate) fn mirror(&self, cell: usize) -> Option<&Mirror> {
        let index = self.mirrors.binary_search_by_key(&cell, |mirror| self.cell(mirror.at));
        index.ok().map(|index| &self.mirrors[index])
    }

    pub(crate) fn door(&self, cell: usize) -> Option<&Door> {
        self.doors.iter().find(|door| door.cell == cell)
    }
}

/// What the robots are called.
impl Map {
    /// What a robot is called: its name if it has one, and else its letter.
    pub fn name(&self, robot: Robot) -> String {
        let name = self.names.get(robot.index()).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| robot.to_string())
    }

    /// The letter that stands for a robot in a picture.
    pub(crate) fn initial(&self, robot: Robot) -> char {
        initial(&self.name(robot), &self.names).unwrap_or(robot.letter())
    }

    /// The robot with this name, in any letter case.
    pub fn robot_called(&self, name: &str) -> Option<Robot> {
        self.robots().map(|(robot, _)| robot).find(|&robot| is_same_name(&self.name(robot), name))
    }

    /// A move as answers spell it: `aU`, or `blue U` if the robots have names.
    pub fn spell(&self, played: Move) -> String {
        if self.names.is_empty() {
            played.to_string()
        } else {
            format!("{} {}", self.name(played.robot), played.direction.letter())
        }
    }
}
