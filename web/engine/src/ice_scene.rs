//! An ice map as the page draws and edits it.

use black_ice::ice::{Goal, Ground, Map, MapBuilder, Pick, Robot, Rules, Slant, Target};
use serde::{Deserialize, Serialize};

use crate::game::{Point, Result};
use black_ice::{Direction, Fault, FaultKind};

/// Past this, a cell is a few pixels wide, and drawing would hold up the page.
const LONGEST_SIDE: usize = 256;
const MOST_BOXES: usize = 2000;
const GROUNDS: [(char, Ground); 5] = [
    (' ', Ground::Ice),
    ('#', Ground::Obstacle),
    ('W', Ground::Water),
    ('G', Ground::Goal),
    ('_', Ground::Soil),
];

/// Links of the first release hold drafts without the fields that have a default.
#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "ice", rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    width: usize,
    height: usize,
    /// By rows: one of `GROUNDS`, or a door's digit.
    ground: Vec<Vec<char>>,
    /// Each is a cell, and the side of it that has a thin wall.
    #[cfg_attr(test, ts(type = "[Point, Way][]"))]
    walls: Vec<(Point, Direction)>,
    boxes: Vec<Point>,
    robots: Vec<Piece>,
    #[serde(default)]
    mirrors: Vec<Mirror>,
    /// Only a Ricochet Robots map has these. It has no `G`, and its robots go by their names.
    table: Option<Table>,
    stop: bool,
    drowning: bool,
    any_robot: bool,
    #[serde(default)]
    must_turn: bool,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Robot"))]
pub struct Piece {
    /// 0 for `R`, and then the helpers.
    piece: usize,
    name: String,
    at: Point,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mirror {
    at: Point,
    /// Whether it is `/`.
    rises: bool,
    colour: String,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Table {
    targets: Vec<Mark>,
    /// The index of this round's.
    played: usize,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Target"))]
pub struct Mark {
    at: Point,
    colour: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    symbol: Option<String>,
}

/// The index of the target that a Ricochet Robots map plays.
pub fn played_target(map: &Map) -> usize {
    map.targets().iter().position(|target| target.is(&map.target())).unwrap_or(0)
}

pub fn check_size(width: usize, height: usize, boxes: usize) -> Result<()> {
    if width.max(height) > LONGEST_SIDE || boxes > MOST_BOXES {
        return Err(format!(
            "the page draws up to {LONGEST_SIDE}x{LONGEST_SIDE} cells and {MOST_BOXES} boxes"
        )
        .into());
    }
    Ok(())
}

impl Scene {
    pub fn of(map: &Map) -> Self {
        let (width, height) = (map.width(), map.height());
        let is_ricochet = !map.targets().is_empty();
        let symbol = |at| {
            let ground = map.ground(at).filter(|&ground| !is_ricochet || ground != Ground::Goal);
            GROUNDS.iter().find(|pair| Some(pair.1) == ground).map_or(' ', |pair| pair.0)
        };
        let mut ground: Vec<Vec<char>> =
            (0..height).map(|y| (0..width).map(|x| symbol((x, y))).collect()).collect();
        map.doors().for_each(|(digit, (x, y))| ground[y][x] = char::from(b'0' + digit));
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let sides = cells.flat_map(|at| [(at, Direction::Right), (at, Direction::Down)]);
        let piece =
            |(robot, at): (Robot, _)| Piece { piece: robot.index(), name: map.name(robot), at };
        let mirrors = map.mirrors().iter().map(|mirror| Mirror {
            at: mirror.at,
            rises: mirror.slant == Slant::Slash,
            colour: mirror.colour.clone(),
        });
        let targets = map.targets().iter().map(|it| Mark {
            at: it.at,
            colour: it.colour.clone(),
            symbol: it.symbol.map(|symbol| symbol.name().into()),
        });
        let rules = map.rules();
        Self {
            width,
            height,
            ground,
            walls: sides.filter(|&(at, way)| map.has_wall(at, way)).collect(),
            boxes: map.boxes().collect(),
            robots: map.robots().map(piece).collect(),
            mirrors: mirrors.collect(),
            table: is_ricochet
                .then(|| Table { targets: targets.collect(), played: played_target(map) }),
            stop: rules.goal == Goal::Stop,
            drowning: rules.drowning,
            any_robot: rules.any_robot,
            must_turn: rules.must_turn,
        }
    }

    pub fn check_drawable(&self) -> Result<()> {
        check_size(self.width, self.height, self.boxes.len())?;
        let is_whole = self.ground.len() == self.height
            && self.ground.iter().all(|row| row.len() == self.width);
        if !is_whole
            || self.width.min(self.height) < 3
            || self.robots.len() > Robot::every().count()
        {
            return Err("a map is a rectangle within its edge, with up to ten robots".into());
        }
        Ok(())
    }

    pub fn build(&self) -> Result<Map> {
        let mut builder = MapBuilder::new(self.width, self.height, Ground::Obstacle);
        for (y, row) in self.ground.iter().enumerate() {
            for (x, &symbol) in row.iter().enumerate() {
                match (GROUNDS.iter().find(|pair| pair.0 == symbol), symbol.to_digit(10)) {
                    (Some(&(_, ground)), _) => builder.ground(ground, (x, y)),
                    (_, Some(digit)) => builder.door(digit as u8, (x, y)),
                    _ => return Err(format!("unknown cell {symbol:?}").into()),
                };
            }
        }
        for &(at, way) in &self.walls {
            builder.wall(at, way);
        }
        for &at in &self.boxes {
            builder.add_box(at);
        }
        for Mirror { at, rises, colour } in &self.mirrors {
            builder.mirror(colour, if *rises { Slant::Slash } else { Slant::Backslash }, *at);
        }
        for (index, Piece { piece, name, at }) in self.robots.iter().enumerate() {
            let number = if self.table.is_some() { index } else { *piece };
            let robot = Robot::every().nth(number).ok_or("there is no such robot")?;
            builder.robot(robot, *at);
            if *name != robot.to_string() {
                builder.name(robot, name);
            }
        }
        if let Some(Table { targets, played }) = &self.table {
            if targets.is_empty() || self.robots.is_empty() {
                return Err("a Ricochet Robots map needs a robot and a target".into());
            }
            let has_robot = |colour: &str| {
                colour == "any"
                    || self.robots.iter().any(|robot| robot.name.to_lowercase() == colour)
            };
            if let Some(mark) = targets.iter().find(|mark| !has_robot(&mark.colour.to_lowercase()))
            {
                return Err(format!("there is a {0} target, and no {0} robot", mark.colour).into());
            }
            for mark in targets {
                let mut target = Target::new(&mark.colour, mark.at);
                target.symbol = mark.symbol.as_deref().map(str::parse).transpose()?;
                builder.target(target);
            }
            builder.pick(Pick::Number(played.saturating_add(1)));
        }
        let mut rules = Rules::default();
        rules.goal = if self.stop { Goal::Stop } else { Goal::Cross };
        rules.drowning = self.drowning;
        // In Ricochet Robots, the target says who may win.
        rules.any_robot = self.any_robot && self.table.is_none();
        rules.must_turn = self.must_turn;
        // The builder's lines are the rows of the map, but the page does not count the edge.
        builder.rules(rules).build().map_err(|Fault { message, line, column, kind, .. }| match line
            .zip(column)
        {
            Some((row, column)) if kind != FaultKind::Missing => {
                format!("row {}, column {}: {message}", row - 1, column - 1).into()
            }
            _ => message.replace(" that starts here", "").into(),
        })
    }
}
