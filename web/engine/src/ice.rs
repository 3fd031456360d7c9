//! Robots on ice for the page.

use black_ice::ice::{
    self, write_answer, Direction, Format, Goal, Ground, Map, MapBuilder, MapReader, Position,
    Recipe, Robot, Rules, Trace,
};
use black_ice::search::Limits;
use serde::{Deserialize, Serialize};

use crate::game::{Game, Level, Motion, Move, Opened, Point, Progress, Reading, Result, Way};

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
/// For each level, the least moves.
const MOVES: [usize; 4] = [4, 7, 10, 14];

pub struct Ice;

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "ice")]
pub struct Scene {
    width: usize,
    height: usize,
    /// By rows: one of `GROUNDS`, or a door's digit.
    ground: Vec<Vec<char>>,
    /// Each is a cell, and the side of it that has a thin wall.
    walls: Vec<(Point, Way)>,
    boxes: Vec<Point>,
    robots: Vec<Piece>,
    stop: bool,
    drowning: bool,
    #[serde(rename = "anyRobot")]
    any_robot: bool,
}

#[derive(Serialize, Deserialize)]
struct Piece {
    /// 0 for `R`, and then the helpers.
    piece: usize,
    name: String,
    at: Point,
}

fn number(robot: Robot) -> usize {
    Robot::ALL.iter().position(|&each| each == robot).expect("these are all the robots")
}

fn robot(piece: usize) -> Result<Robot> {
    Ok(*Robot::ALL.get(piece).ok_or("there is no such robot")?)
}

fn rules(stop: bool, drowning: bool, any_robot: bool) -> Rules {
    let mut rules = Rules::default();
    rules.goal = if stop { Goal::Stop } else { Goal::Cross };
    rules.drowning = drowning;
    rules.any_robot = any_robot;
    rules
}

fn check_size(width: usize, height: usize, boxes: usize) -> Result<()> {
    if width.max(height) > LONGEST_SIDE || boxes > MOST_BOXES {
        return Err(format!(
            "the page draws up to {LONGEST_SIDE}x{LONGEST_SIDE} cells and {MOST_BOXES} boxes; `ice` takes more"
        )
        .into());
    }
    Ok(())
}

impl Game for Ice {
    type Puzzle = Map;
    type Scene = Scene;
    const STYLES: &[&str] =
        &["Helpers", "Rocks", "Boxes and doors", "Ice cave", "Ricochet Robots", "Lunar Lockout"];

    fn open(text: &str, reading: &Reading) -> Result<Opened> {
        let legend = reading.legend.parse().map_err(|fault| format!("--legend: {fault}"))?;
        let reader = MapReader::default().legend(legend);
        let reader = match reading.edge.as_str() {
            "wall" => reader.edge(Ground::Obstacle),
            "water" => reader.edge(Ground::Water),
            _ => reader,
        };
        let map = reader.read(text)?;
        check_size(map.width(), map.height(), map.boxes().count())?;
        Ok(Opened { text: map.to_string(), remarks: Vec::new() })
    }

    fn check_drawable(scene: &Scene) -> Result<()> {
        check_size(scene.width, scene.height, scene.boxes.len())?;
        let is_whole = scene.ground.len() == scene.height
            && scene.ground.iter().all(|row| row.len() == scene.width);
        if !is_whole || scene.width.min(scene.height) < 3 || scene.robots.len() > Robot::ALL.len() {
            return Err("a map is a rectangle of 3x3 or more, with up to six robots".into());
        }
        Ok(())
    }

    fn build(scene: &Scene) -> Result<String> {
        let mut builder = MapBuilder::new(scene.width, scene.height, Ground::Obstacle);
        for (y, row) in scene.ground.iter().enumerate() {
            for (x, &symbol) in row.iter().enumerate() {
                match (GROUNDS.iter().find(|pair| pair.0 == symbol), symbol.to_digit(10)) {
                    (Some(&(_, ground)), _) => builder.ground(ground, (x, y)),
                    (_, Some(digit)) => builder.door(digit as u8, (x, y)),
                    _ => return Err(format!("unknown cell {symbol:?}").into()),
                };
            }
        }
        for &(at, way) in &scene.walls {
            builder.wall(at, Direction::ALL[way as usize]);
        }
        for &at in &scene.boxes {
            builder.add_box(at);
        }
        for Piece { piece, name, at } in &scene.robots {
            let robot = robot(*piece)?;
            builder.robot(robot, *at);
            if *name != robot.to_string() {
                builder.name(robot, name);
            }
        }
        let map = builder.rules(rules(scene.stop, scene.drowning, scene.any_robot)).build();
        // The builder's lines are the rows of the map.
        let map = map.map_err(|fault| match (fault.kind, fault.place) {
            (ice::MapErrorKind::Missing, _) | (_, None) => {
                fault.message.replace(" that starts here", "")
            }
            (_, Some((row, column))) => format!("row {row}, column {column}: {}", fault.message),
        })?;
        Ok(map.to_string())
    }

    fn generate(style: usize, level: Level, seed: u64, limits: Limits) -> Result<String> {
        let island = Recipe::default().size(12, 10).helpers(0);
        let bare = island.clone().extras(false);
        let recipes = [
            island.clone().helpers(2),
            bare.clone(),
            island,
            bare.clone().soil(7),
            bare.clone()
                .size(14, 14)
                .helpers(3)
                .obstacles(0)
                .thin_walls(36)
                .rules(rules(true, true, false)),
            bare.size(7, 7)
                .helpers(5)
                .obstacles(0)
                .water_edge(true)
                .rules(rules(true, false, false)),
        ];
        Ok(recipes[style]
            .clone()
            .min_moves(MOVES[level as usize])
            .generate(seed, limits)?
            .to_string())
    }

    fn start(progress: &Progress) -> Result<Map> {
        Ok(progress.text.parse()?)
    }

    fn write(map: &Map) -> String {
        map.to_string()
    }

    fn scene(map: &Map) -> Scene {
        let (width, height) = (map.width(), map.height());
        let symbol = |at| {
            GROUNDS.iter().find(|pair| Some(pair.1) == map.ground(at)).map_or(' ', |pair| pair.0)
        };
        let mut ground: Vec<Vec<char>> =
            (0..height).map(|y| (0..width).map(|x| symbol((x, y))).collect()).collect();
        map.doors().for_each(|(digit, (x, y))| ground[y][x] = char::from(b'0' + digit));
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let sides = cells.flat_map(|at| [(at, Way::Right), (at, Way::Down)]);
        let piece = |(robot, at)| Piece { piece: number(robot), name: map.name(robot), at };
        Scene {
            width,
            height,
            ground,
            walls: sides
                .filter(|&(at, way)| map.has_wall(at, Direction::ALL[way as usize]))
                .collect(),
            boxes: map.boxes().collect(),
            robots: map.robots().map(piece).collect(),
            stop: map.rules().goal == Goal::Stop,
            drowning: map.rules().drowning,
            any_robot: map.rules().any_robot,
        }
    }

    fn translate(played: &Move) -> Result<ice::Move> {
        Ok(ice::Move {
            robot: robot(played.piece)?,
            direction: Direction::ALL[played.way as usize],
        })
    }

    fn describe(map: &Map, played: ice::Move) -> Move {
        let way = Way::of(played.direction, Direction::ALL);
        Move { piece: number(played.robot), way, distance: 1, text: map.spell(played) }
    }

    fn motion(map: &Map, plan: &[ice::Move]) -> Option<Motion> {
        let mut position = Position::new(map);
        let last = plan.iter().fold(None, |_, &played| position.trace(played).ok());
        Some(match last? {
            Trace::Push { from, to, .. } => {
                Motion::Push { from: map.point(from), to: map.point(to) }
            }
            Trace::Slide { legs, drowned } => Motion::Slide {
                legs: legs.into_iter().map(|(from, to)| [map.point(from), map.point(to)]).collect(),
                drowned,
            },
        })
    }

    fn transcript(map: &Map, plan: &[ice::Move]) -> String {
        write_answer(map, Some(plan), Format::Runs)
    }
}
