//! Makes a map from its parts, and checks it. Every reader goes through here.

use std::collections::BTreeMap;

use super::looks::is_same_name;
use super::map::{Door, Ground, Map, Mirror, Slant, LONGEST_SIDE};
use super::moves::{Axes, Direction, Robot, MOST_ROBOTS};
use super::rules::Rules;
use super::target::{Pick, Target};
use crate::fault::{Fault, FaultKind as Kind};

/// Doors are named by the digits.
const DOOR_PAIRS: usize = 10;
const LONGEST_NAME: usize = 32;
const MOST_TARGETS: usize = 1000;
const OPEN_EDGE: &str = "the edge is open: it must be all `#` or `W`";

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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapBuilder {
    pub(crate) width: usize,
    pub(crate) ground: Vec<Ground>,
    /// The cells marked `?`, which only a template may have.
    pub(crate) open: Vec<u32>,
    pub(crate) doors: [Vec<usize>; DOOR_PAIRS],
    mirrors: BTreeMap<usize, Mirror>,
    pub(crate) targets: Vec<Target>,
    pick: Option<Pick>,
    pub(crate) robots: [Option<usize>; MOST_ROBOTS],
    pub(crate) travelled: [Axes; MOST_ROBOTS],
    pub(crate) boxes: Vec<usize>,
    walls: Vec<u8>,
    pub(crate) rules: Rules,
    names: Vec<String>,
    pub(crate) fault: Option<Fault>,
}

impl MapBuilder {
    /// Bare ice within an edge of `edge`, which is [`Ground::Obstacle`] or [`Ground::Water`]. The
    /// size counts the edge.
    pub fn new(width: usize, height: usize, edge: Ground) -> Self {
        let mut builder = Self {
            width: width.max(1),
            ground: Vec::new(),
            open: Vec::new(),
            doors: Default::default(),
            mirrors: BTreeMap::new(),
            targets: Vec::new(),
            pick: None,
            robots: [None; MOST_ROBOTS],
            travelled: [0; MOST_ROBOTS],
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
            builder.fault = Some(Fault::of(Kind::Size, message));
        }
        builder
    }

    /// Sets what lies at a cell. For the rest, use [`door`](Self::door) and [`mirror`](Self::mirror).
    pub fn ground(&mut self, ground: Ground, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            if ground == Ground::Door {
                return Err(Fault::of(Kind::Door, "a door needs its digit"));
            }
            if ground == Ground::Mirror {
                return Err("a mirror needs its colour and its slant".into());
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
            Err(Fault::of(Kind::Door, fault))
        })
    }

    /// Puts a mirror on bare ice. The robot whose name is `colour` goes straight through it.
    pub fn mirror(&mut self, colour: &str, slant: Slant, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            let mirror = Mirror { at, slant, colour: colour.into() };
            if builder.ground[cell] != Ground::Ice && builder.mirrors.get(&cell) != Some(&mirror) {
                return Err("a mirror needs a cell of its own".into());
            }
            builder.ground[cell] = Ground::Mirror;
            builder.mirrors.insert(cell, mirror);
            Ok(())
        })
    }

    /// Adds one of a map's targets. They take the place of `G`, and need robots with names.
    pub fn target(&mut self, target: Target) -> &mut Self {
        self.change(target.at, |builder, _| {
            if builder.targets.len() == MOST_TARGETS {
                return Err(format!("over the limit of {MOST_TARGETS} targets").into());
            }
            let is_alike = |known: &&Target| known.is(&target) || known.name() == target.name();
            match builder.targets.iter().find(is_alike) {
                Some(known) if known.is(&target) => {}
                Some(_) => return Err(format!("a second {:.60}", target.name()).into()),
                None => builder.targets.push(target),
            }
            Ok(())
        })
    }

    /// Says which target is played, where there are several.
    pub fn pick(&mut self, pick: impl Into<Option<Pick>>) -> &mut Self {
        self.pick = pick.into().or(self.pick.take());
        self
    }

    /// Puts a robot, on any ground that it could stand on.
    pub fn robot(&mut self, robot: Robot, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            let fault = match (builder.robots[robot.index()].replace(cell), robot) {
                (None, _) => return Ok(()),
                (Some(_), Robot::R) => "a second `R`: a map has exactly one".into(),
                (Some(_), _) => format!("helper `{robot}` appears a second time"),
            };
            Err(Fault::new(fault))
        })
    }

    /// Puts a box, on bare ice.
    pub fn add_box(&mut self, at: (usize, usize)) -> &mut Self {
        self.change(at, |builder, cell| {
            builder.boxes.push(cell);
            Ok(())
        })
    }

    /// Marks a cell for a generator to fill.
    pub(crate) fn leave_open(&mut self, at: (usize, usize)) -> &mut Self {
        let (width, height) = (self.width, self.ground.len() / self.width);
        self.change(at, |builder, cell| {
            if [0, width - 1].contains(&at.0) || [0, height - 1].contains(&at.1) {
                return Err(Fault::of(Kind::OpenEdge, OPEN_EDGE));
            }
            builder.open.push(cell as u32);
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
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_word || name.chars().count() > LONGEST_NAME {
            let why =
                format!("a robot's name is a word of up to {LONGEST_NAME} letters, digits or `_`");
            self.fault.get_or_insert(why.into());
        } else if self.names.iter().any(|other| is_same_name(other, name)) {
            self.fault.get_or_insert(format!("two robots are called {name}").into());
        }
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
    pub fn build(&self) -> Result<Map, Fault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        if let Some(&cell) = self.open.first() {
            let why = "unknown cell '?', which is for templates: fill those with `ice generate --template`";
            return Err(self.fault_at(cell as usize, Kind::Other, why));
        }
        let mut goals = (0..self.ground.len()).filter(|&cell| self.ground[cell] == Ground::Goal);
        let goal = goals.next();
        if let Some(cell) = goals.next() {
            return Err(self.fault_at(cell, Kind::Other, "a second `G`: a map has exactly one"));
        }
        let mut edge = edge_cells(self.width, self.ground.len() / self.width);
        if let Some(cell) = edge.find(|&cell| self.ground[cell].is_floor()) {
            return Err(self.fault_at(cell, Kind::OpenEdge, OPEN_EDGE));
        }
        let doors = self.paired_doors()?;
        let missing = |what| {
            self.fault_at(0, Kind::Missing, format!("the map that starts here has no {what}"))
        };
        self.robots[0].ok_or_else(|| missing("robot `R`"))?;
        let has_targets = !self.targets.is_empty() || matches!(self.pick, Some(Pick::Target(_)));
        let goal = goal.or(has_targets.then_some(0)).ok_or_else(|| missing("goal `G`"))?;
        let mut boxes = self.boxes.clone();
        boxes.sort_unstable();
        let mut map = Map {
            width: self.width,
            ground: self.ground.as_slice().into(),
            goal,
            doors,
            mirrors: self.mirrors.values().cloned().collect(),
            targets: self.targets.clone(),
            robots: self.robots,
            travelled: self.travelled,
            boxes,
            walls: self.walls.as_slice().into(),
            rules: self.rules,
            names: self.names.clone(),
            is_framed: false,
        };
        if let Some((cell, fault)) = misplaced(&map) {
            return Err(self.fault_at(cell, Kind::Other, fault));
        }
        if has_targets || self.pick.is_some() {
            map.aim(self.pick.as_ref())?;
            map.rules.any_robot |= self.rules.any_robot;
        }
        Ok(map)
    }

    fn change(
        &mut self,
        (x, y): (usize, usize),
        change: impl FnOnce(&mut Self, usize) -> Result<(), Fault>,
    ) -> &mut Self {
        if self.fault.is_none() {
            let cell = y.saturating_mul(self.width).saturating_add(x);
            let result = if x < self.width && cell < self.ground.len() {
                change(self, cell)
            } else {
                Err(Fault::of(Kind::Size, "this cell is off the map"))
            };
            self.fault =
                result.err().map(|fault| fault.at(y.saturating_add(1), x.saturating_add(1)));
        }
        self
    }

    fn set(&mut self, cell: usize, ground: Ground) {
        match std::mem::replace(&mut self.ground[cell], ground) {
            Ground::Door => {
                self.doors.iter_mut().for_each(|pair| pair.retain(|&door| door != cell))
            }
            Ground::Mirror => _ = self.mirrors.remove(&cell),
            _ => {}
        }
    }

    fn paired_doors(&self) -> Result<Vec<Door>, Fault> {
        let mut doors = Vec::new();
        for (digit, pair) in (0..).zip(&self.doors) {
            let (Some(&a), Some(&b)) = (pair.iter().min(), pair.iter().max()) else { continue };
            if pair.len() == 1 {
                return Err(self.fault_at(a, Kind::Door, format!("door `{digit}` has no twin")));
            }
            doors.extend([Door { digit, cell: a, twin: b }, Door { digit, cell: b, twin: a }]);
        }
        Ok(doors)
    }

    pub(crate) fn point(&self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    fn fault_at(&self, cell: usize, kind: Kind, message: impl ToString) -> Fault {
        let (x, y) = self.point(cell);
        Fault::of(kind, message).at(y + 1, x + 1)
    }
}

pub(crate) fn edge_cells(width: usize, height: usize) -> impl Iterator<Item = usize> {
    (0..height).flat_map(move |y| {
        let stride = if y == 0 || y == height - 1 { 1 } else { (width - 1).max(1) };
        (y * width..(y + 1) * width).step_by(stride)
    })
}

/// The first piece that is where no game could have put it.
fn misplaced(map: &Map) -> Option<(usize, &'static str)> {
    let robots = || map.robots.into_iter().flatten();
    let count = |cell| robots().filter(|&robot| robot == cell).count();
    for cell in robots() {
        let why = match map.ground[cell] {
            Ground::Obstacle | Ground::Water => "a robot cannot stand on an obstacle or in water",
            Ground::Mirror => "a robot cannot stand on a mirror",
            _ if count(cell) > 1 || map.has_box(cell) => {
                "a robot shares this cell with another piece"
            }
            _ if map.door(cell).is_some_and(|door| count(door.twin) > 0) => {
                "robots rest on both doors of a pair"
            }
            _ => continue,
        };
        return Some((cell, why));
    }
    let off_ice = map.boxes.iter().find(|&&cell| map.ground[cell] != Ground::Ice);
    let doubled = map.boxes.windows(2).find(|pair| pair[0] == pair[1]);
    let off_ice = off_ice.map(|&cell| (cell, "a box must be on bare ice"));
    off_ice.or(doubled.map(|pair| (pair[0], "two boxes share this cell")))
}
