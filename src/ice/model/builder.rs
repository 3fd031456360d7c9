//! Makes a map from its parts, and checks it. Every reader goes through here.

use super::error::{MapError, MapErrorKind as Kind};
use super::map::{Door, Ground, Map, LONGEST_SIDE};
use super::moves::{Direction, Robot, MOST_ROBOTS};
use super::rules::Rules;

/// Doors are named by the digits.
pub(crate) const DOOR_PAIRS: usize = 10;
const LONGEST_NAME: usize = 32;

/// A map in the making. Cells are `(x, y)`, and the first fault is kept for [`build`](Self::build).
///
/// ```
/// use black_ice::ice::{Ground, MapBuilder, Robot};
///
/// let mut builder = MapBuilder::new(6, 3, Ground::Water);
/// builder.robot(Robot::R, (1, 1)).ground(Ground::Goal, (4, 1));
/// assert_eq!(builder.build()?.to_string(), "WWWWWW\nWR  GW\nWWWWWW\n");
/// # Ok::<(), black_ice::ice::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct MapBuilder {
    width: usize,
    ground: Vec<Ground>,
    doors: [Vec<usize>; DOOR_PAIRS],
    robots: [Option<usize>; MOST_ROBOTS],
    boxes: Vec<usize>,
    walls: Vec<u8>,
    rules: Rules,
    names: Vec<String>,
    fault: Option<MapError>,
}

impl MapBuilder {
    /// Bare ice within an edge of `edge`, which is [`Ground::Obstacle`] or [`Ground::Water`]. The
    /// size counts the edge.
    pub fn new(width: usize, height: usize, edge: Ground) -> Self {
        let mut builder = Self {
            width: width.max(1),
            ground: Vec::new(),
            doors: Default::default(),
            robots: [None; MOST_ROBOTS],
            boxes: Vec::new(),
            walls: Vec::new(),
            rules: Rules::default(),
            names: Vec::new(),
            fault: None,
        };
        if [width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            builder.ground = vec![Ground::Ice; width * height];
            edge_cells(width, height).for_each(|cell| builder.ground[cell] = edge);
        } else {
            let message =
                format!("the map is {width}x{height}, but a side is 1 to {LONGEST_SIDE} cells");
            builder.fault = Some(MapError::new(Kind::Size, message));
        }
        builder
    }

    /// Sets what lies at a cell. For a door, use [`door`](Self::door).
    pub fn ground(&mut self, ground: Ground, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            if ground == Ground::Door {
                return Err(MapError::new(Kind::Door, "a door needs its digit"));
            }
            builder.set(cell, ground);
            Ok(())
        })
    }

    /// Puts one of the two doors that share a digit.
    pub fn door(&mut self, digit: u8, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            builder.set(cell, Ground::Door);
            let fault = match builder.doors.get_mut(digit as usize) {
                Some(pair) if pair.len() < 2 => {
                    pair.push(cell);
                    return Ok(());
                }
                Some(_) => format!("a third door `{digit}`: doors come in pairs"),
                None => format!("a door's digit is 0 to 9, not {digit}"),
            };
            Err(MapError::new(Kind::Door, fault))
        })
    }

    /// Puts a robot, on any ground that it could stand on.
    pub fn robot(&mut self, robot: Robot, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            let fault = match (builder.robots[robot.index()].replace(cell), robot) {
                (None, _) => return Ok(()),
                (Some(_), Robot::R) => "a second `R`: a map has exactly one".into(),
                (Some(_), _) => format!("helper `{robot}` appears a second time"),
            };
            Err(MapError::new(Kind::Duplicate, fault))
        })
    }

    /// Puts a box, on bare ice.
    pub fn add_box(&mut self, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            builder.boxes.push(cell);
            Ok(())
        })
    }

    /// Puts a thin wall between a cell and the next one in `direction`.
    pub fn wall(&mut self, at: (usize, usize), direction: Direction) -> &mut Self {
        let (dx, dy) = direction.offset();
        let beyond = (at.0.wrapping_add_signed(dx), at.1.wrapping_add_signed(dy));
        for (at, direction) in [(at, direction), (beyond, direction.opposite())] {
            self.change(at, |builder, cell| {
                builder.walls.resize(builder.ground.len(), 0);
                builder.walls[cell] |= 1 << direction as u8;
                Ok(())
            });
        }
        self
    }

    /// Gives a robot a name for answers: letters, digits and `_`, starting with a letter.
    pub fn name(&mut self, robot: Robot, name: &str) -> &mut Self {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let fault = if !is_word || name.len() > LONGEST_NAME {
            Some(MapError::syntax(format!(
                "a robot's name is a word of up to {LONGEST_NAME} letters, digits or `_`"
            )))
        } else {
            let is_taken = self.names.iter().any(|other| other.eq_ignore_ascii_case(name));
            is_taken
                .then(|| MapError::new(Kind::Duplicate, format!("two robots are called {name}")))
        };
        self.fault = self.fault.take().or(fault);
        self.names.resize(MOST_ROBOTS, String::new());
        self.names[robot.index()] = name.into();
        self
    }

    /// Sets the rules.
    pub fn rules(&mut self, rules: Rules) -> &mut Self {
        self.rules = rules;
        self
    }

    /// The map.
    ///
    /// # Errors
    ///
    /// The first thing that keeps these parts from being a map, with its row and column.
    pub fn build(&self) -> Result<Map, MapError> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let mut goals = (0..self.ground.len()).filter(|&cell| self.ground[cell] == Ground::Goal);
        let goal = goals.next();
        if let Some(cell) = goals.next() {
            return Err(self.fault_at(
                cell,
                Kind::Duplicate,
                "a second `G`: a map has exactly one",
            ));
        }
        let mut edge = edge_cells(self.width, self.ground.len() / self.width);
        if let Some(cell) = edge.find(|&cell| self.ground[cell].is_floor()) {
            return Err(self.fault_at(
                cell,
                Kind::OpenEdge,
                "the edge is open: it must be all `#` or `W`",
            ));
        }
        let doors = self.paired_doors()?;
        let missing = |what| {
            self.fault_at(0, Kind::Missing, &format!("the map that starts here has no {what}"))
        };
        self.robots[0].ok_or_else(|| missing("robot `R`"))?;
        let goal = goal.ok_or_else(|| missing("goal `G`"))?;
        let mut boxes = self.boxes.clone();
        boxes.sort_unstable();
        let ground = self.ground.clone();
        let map = Map {
            width: self.width,
            ground,
            goal,
            doors,
            robots: self.robots,
            boxes,
            walls: self.walls.clone(),
            rules: self.rules,
            names: self.names.clone(),
            is_framed: false,
        };
        match misplaced(&map) {
            Some((cell, fault)) => Err(self.fault_at(cell, Kind::Overlap, fault)),
            None => Ok(map),
        }
    }

    fn change(
        &mut self,
        (x, y): (usize, usize),
        change: impl FnOnce(&mut Self, usize) -> Result<(), MapError>,
    ) -> &mut Self {
        if self.fault.is_none() {
            let cell = y.saturating_mul(self.width).saturating_add(x);
            let result = if x < self.width && cell < self.ground.len() {
                change(self, cell)
            } else {
                Err(MapError::new(Kind::Size, "this cell is off the map"))
            };
            self.fault =
                result.err().map(|fault| fault.at(y.saturating_add(1), x.saturating_add(1)));
        }
        self
    }

    fn set(&mut self, cell: usize, ground: Ground) {
        if std::mem::replace(&mut self.ground[cell], ground) == Ground::Door {
            self.doors.iter_mut().for_each(|pair| pair.retain(|&door| door != cell));
        }
    }

    fn paired_doors(&self) -> Result<Vec<Door>, MapError> {
        let mut doors = Vec::new();
        for (digit, pair) in (0..).zip(&self.doors) {
            match pair[..] {
                [cell] => {
                    return Err(self.fault_at(
                        cell,
                        Kind::Door,
                        &format!("door `{digit}` has no twin"),
                    ))
                }
                [a, b] => {
                    let ends = [(a.min(b), a.max(b)), (a.max(b), a.min(b))];
                    doors.extend(ends.map(|(cell, twin)| Door { digit, cell, twin }));
                }
                _ => {}
            }
        }
        Ok(doors)
    }

    fn fault_at(&self, cell: usize, kind: Kind, message: &str) -> MapError {
        MapError::new(kind, message).at(cell / self.width + 1, cell % self.width + 1)
    }
}

fn edge_cells(width: usize, height: usize) -> impl Iterator<Item = usize> {
    (0..height).flat_map(move |y| {
        let stride = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
        (y * width..(y + 1) * width).step_by(stride)
    })
}

/// The first piece that is where no game could have put it.
fn misplaced(map: &Map) -> Option<(usize, &'static str)> {
    let robots = || map.robots.into_iter().flatten();
    let count = |cell| robots().filter(|&robot| robot == cell).count();
    let robot = robots().find_map(|cell| {
        if !map.ground[cell].is_floor() {
            Some((cell, "a robot cannot stand on an obstacle or in water"))
        } else if count(cell) > 1 || map.boxes.binary_search(&cell).is_ok() {
            Some((cell, "a robot shares this cell with another piece"))
        } else {
            map.door(cell)
                .filter(|door| count(door.twin) > 0)
                .map(|_| (cell, "robots rest on both doors of a pair"))
        }
    });
    let off_ice = map.boxes.iter().find(|&&cell| map.ground[cell] != Ground::Ice);
    let doubled = map.boxes.windows(2).find(|pair| pair[0] == pair[1]);
    robot
        .or(off_ice.map(|&cell| (cell, "a box must be on bare ice")))
        .or(doubled.map(|pair| (pair[0], "two boxes share this cell")))
}
