//! The map as SVG, with each robot's numbered route.

use std::collections::HashSet;

use svg::node::element::{
    Circle, Definitions, Group, Line, Marker, Path, Rectangle, Style, Text, Title,
};
use svg::{Document, Node};

use crate::ice::model::{paint, Direction, Goal, Ground, Map, Move, Slant, Symbol, Target, Trace};
use crate::text::{picture::Diagram, Notation};

const CELL: f32 = 40.0;
const STYLE: &str = "text{font:700 19px sans-serif;text-anchor:middle}\
    .number{font-size:11px}.caption{font:14px sans-serif;text-anchor:start;fill:#23303d}\
    line{stroke-width:3;stroke-linecap:round}";
const CAPTION: f32 = 72.0;
/// The scale of a goal or a door beside the robot that stands on it.
const REMINDER: f32 = 0.6;

/// The names of the robots, and the rules that are not the statement's.
pub(super) fn variants(map: &Map) -> String {
    let names = map
        .robots()
        .filter(|_| !map.names.is_empty())
        .map(|(robot, _)| format!("{}: {}", map.initial(robot), map.name(robot)));
    let stop = format!("stop on {}", map.goal_name().unwrap_or("G".into()));
    let rules = [
        (map.rules.goal == Goal::Stop, stop.as_str()),
        (!map.rules.drowning, "no drowning"),
        (map.rules.any_robot, "any robot may win"),
        (map.rules.must_turn, "the winner must turn"),
    ];
    names
        .chain(rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()))
        .collect::<Vec<_>>()
        .join(" · ")
}

fn paint_of(map: &Map, name: &str) -> &'static str {
    let robots = Vec::from_iter(map.robots().map(|(robot, _)| map.name(robot)));
    paint(name, &Vec::from_iter(robots.iter().map(String::as_str)))
}

type Point = (f32, f32);

/// Draws the map and a legal plan, which may be empty.
pub fn picture(map: &Map, plan: &[Move]) -> String {
    let width = map.width as f32 * CELL;
    let height = (map.ground.len() / map.width) as f32 * CELL;
    let canvas = Canvas { map, token: 13.0, initial: 12.0 };
    let mut routes = Group::new();
    let mut numbers = Group::new();
    let mut position = map.clone();
    let mut badges = Default::default();
    for (number, &played) in (1..).zip(plan) {
        let Ok(trace) = position.play(played) else { break };
        let (route, badge) = canvas.route(played, &trace);
        routes.append(route.add(Title::new(format!("{number}. {}", map.spell(played)))));
        numbers.append(numbered(
            badge,
            number,
            paint_of(map, &map.name(played.robot)),
            &mut badges,
        ));
    }
    let summary = match plan.len() {
        0 if map.winner().is_none() => "No answer".into(),
        moves => crate::text::plural(moves, "move") + ", numbered where each starts",
    };
    let legend = "dotted: door jump · dashed box: push · cross: drowned";
    let caption = |line: f32, text: &str| {
        label((10.0, height + 16.0 + line * 20.0), text, "").set("class", "caption")
    };
    // A letter of the caption is about 7 wide.
    let full_width = width.max(12.0 * CELL).max(20.0 + 7.0 * variants(map).chars().count() as f32);
    let full_height = height + CAPTION;
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, full_width, full_height))
        .set("width", full_width)
        .set("height", full_height)
        .add(Style::new(STYLE))
        .add(arrowheads(map))
        .add(
            Rectangle::new()
                .set("width", full_width)
                .set("height", full_height)
                .set("fill", "#fff"),
        )
        .add(canvas.ground(width, height))
        .add(canvas.boxes())
        .add(routes)
        .add(canvas.fixtures())
        .add(canvas.robots())
        .add(canvas.reminders())
        .add(numbers)
        .add(caption(0.0, &summary))
        .add(caption(1.0, legend))
        .add(caption(2.0, &variants(map)));
    format!("{document}\n")
}

/// The map alone. Water has waves and soil has dots, since grey does not tell them apart.
pub(super) fn diagram(map: &Map) -> Diagram {
    // On paper a cell may be under 4 mm wide, so the letters fill it.
    const LETTER: f32 = 30.0;
    let canvas = Canvas { map, token: 18.0, initial: 24.0 };
    let (width, height) = (map.width, map.height());
    let texture = |(cell, ground): (usize, &Ground)| {
        let (x, y) = map.point(cell);
        match ground {
            Ground::Water => Some(format!("M{x} {y}m.2 .5q.15 -.2 .3 0t.3 0")),
            Ground::Soil => {
                Some(format!("M{x} {y}m.3 .3h.01m.4 0h.01m-.2 .2h.01m-.2 .2h.01m.4 0h.01"))
            }
            _ => None,
        }
    };
    let textures =
        Path::new().set("d", map.ground.iter().enumerate().filter_map(texture).collect::<String>());
    let textures = textures
        .set("fill", "none")
        .set("stroke", "#23303d")
        .set("stroke-width", 0.05)
        .set("stroke-linecap", "round");
    let in_cells = |group: Group| {
        let style = format!("font:700 {LETTER}px sans-serif;text-anchor:middle");
        group.set("transform", format!("scale({})", 1.0 / CELL)).set("style", style)
    };
    let ground = in_cells(canvas.ground(width as f32 * CELL, height as f32 * CELL));
    let floor = Group::new().add(ground).add(textures).add(in_cells(canvas.fixtures()));
    let layers =
        [floor, in_cells(canvas.boxes().add(canvas.robots())), in_cells(canvas.reminders())];
    let has_initials = !map.mirrors.is_empty() || map.targets.len() > 1;
    let is_any_hidden = canvas.landmarks().any(|(cell, _)| map.robots.contains(&Some(cell)));
    let scale = if is_any_hidden { REMINDER } else { 1.0 };
    let smallest_label = scale * if has_initials { canvas.initial } else { LETTER } / CELL;
    Diagram { layers, size: (width, height), smallest_label }
}

fn arrowheads(map: &Map) -> Definitions {
    map.robots().map(|(robot, _)| (robot.index(), paint_of(map, &map.name(robot)))).fold(
        Definitions::new(),
        |all, (robot, colour)| {
            let marker =
                Marker::new().set("id", format!("arrow{robot}")).set("viewBox", "0 0 10 10");
            let marker = marker.set("refX", 7).set("refY", 5).set("orient", "auto");
            let head = Path::new().set("d", "M0 0L10 5L0 10z").set("fill", colour);
            all.add(marker.set("markerWidth", 4).set("markerHeight", 4).add(head))
        },
    )
}

fn label((x, y): Point, text: &str, colour: &str) -> Text {
    let text = Text::new(text).set("dy", ".35em").set("x", x).set("y", y);
    if colour.is_empty() {
        text
    } else {
        text.set("fill", colour)
    }
}

fn disc((x, y): Point, radius: f32, fill: &str, stroke: &str) -> Circle {
    let circle = Circle::new().set("cx", x).set("cy", y).set("r", radius);
    circle.set("fill", fill).set("stroke", stroke).set("stroke-width", 2)
}

fn square((x, y): Point, fill: &str) -> Rectangle {
    let square =
        Rectangle::new().set("x", x - 14.0).set("y", y - 14.0).set("width", 28).set("height", 28);
    square.set("rx", 3).set("fill", fill).set("stroke", "#7a5228").set("stroke-width", 2)
}

fn line(from: Point, to: Point, colour: &str) -> Line {
    Line::new()
        .set("x1", from.0)
        .set("y1", from.1)
        .set("x2", to.0)
        .set("y2", to.1)
        .set("stroke", colour)
}

/// A move's number, moved aside if another is already there.
fn numbered(mut at: Point, number: usize, colour: &str, taken: &mut HashSet<(i32, i32)>) -> Group {
    let square = |(x, y): Point| ((x / 9.0) as i32, (y / 9.0) as i32);
    while taken.contains(&square(at)) {
        at = (at.0 + 13.0, at.1 + 13.0);
    }
    let (x, y) = square(at);
    taken.extend((0..9).map(|k| (x + k % 3 - 1, y + k / 3 - 1)));
    let text = number.to_string();
    let radius = 9f32.max(3.6 * text.len() as f32);
    Group::new()
        .add(disc(at, radius, "#fff", colour))
        .add(label(at, &text, colour).set("class", "number"))
}

struct Canvas<'a> {
    map: &'a Map,
    /// The radius of a robot, a door or the goal.
    token: f32,
    /// The font size of the letter on a mirror or a target.
    initial: f32,
}

impl Canvas<'_> {
    fn centre(&self, cell: usize) -> Point {
        let x = cell % self.map.width;
        let y = cell / self.map.width;
        ((x as f32 + 0.5) * CELL, (y as f32 + 0.5) * CELL)
    }

    /// One path for each kind of ground, in runs of cells, so that large maps stay small.
    fn ground(&self, width: f32, height: f32) -> Group {
        const KINDS: [Ground; 3] = [Ground::Obstacle, Ground::Water, Ground::Soil];
        let mut paths = KINDS.map(|_| String::new());
        for (y, row) in self.map.ground.chunks(self.map.width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                if let Some(kind) = KINDS.iter().position(|&kind| kind == run[0]) {
                    paths[kind] += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                }
                x += run.len();
            }
        }
        let columns = self.map.width;
        let rows = self.map.height();
        let grid: String = (1..columns)
            .map(|x| format!("M{x} 0v{rows}"))
            .chain((1..rows).map(|y| format!("M0 {y}h{columns}")))
            .collect();
        let sides = (0..self.map.walls.len())
            .flat_map(|cell| [(cell, Direction::Up, 'h'), (cell, Direction::Left, 'v')]);
        let walls = sides.filter(|&(cell, side, _)| self.map.is_walled(cell, side));
        let walls: String = walls
            .map(|(cell, _, stroke)| format!("M{} {}{stroke}1", cell % columns, cell / columns))
            .collect();
        let walls = Path::new()
            .set("d", walls)
            .set("stroke", "#3a4856")
            .set("stroke-width", 0.14)
            .set("stroke-linecap", "round");
        let [obstacles, water, soil] = paths;
        let cells = Group::new()
            .set("transform", format!("scale({CELL})"))
            .add(Path::new().set("d", grid).set("stroke", "#d5e5f0").set("stroke-width", 0.025))
            .add(Path::new().set("d", water).set("fill", "#8cc4e8"))
            .add(Path::new().set("d", soil).set("fill", "#dcc9a3"))
            .add(Path::new().set("d", obstacles).set("fill", "#3a4856"))
            .add(walls);
        Group::new()
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", "#f3f9fd"))
            .add(cells)
    }

    fn boxes(&self) -> Group {
        let boxes = self.map.boxes.iter().map(|&cell| square(self.centre(cell), "#d9a566"));
        boxes.fold(Group::new(), Group::add)
    }

    /// The mirrors, the targets, the doors and the goal.
    fn fixtures(&self) -> Group {
        let mut group = Group::new();
        for mirror in &self.map.mirrors {
            let (x, y) = self.centre(self.map.cell(mirror.at));
            let rise = if mirror.slant == Slant::Slash { 15.0 } else { -15.0 };
            let paint = paint_of(self.map, &mirror.colour);
            group.append(
                line((x - 15.0, y + rise), (x + 15.0, y - rise), paint)
                    .set("style", "stroke-width:6"),
            );
            group.append(self.initial((x - 11.0, y - rise * 0.7), &mirror.colour));
        }
        for target in self.map.targets.iter().filter(|target| target.at != self.map.goal()) {
            let centre = self.centre(self.map.cell(target.at));
            if target.symbol.is_some() {
                group.append(self.symbol(target));
                continue;
            }
            group.append(
                disc(centre, 0.75 * self.initial, "none", paint_of(self.map, &target.colour))
                    .set("stroke-dasharray", "3 2"),
            );
            group.append(self.initial(centre, &target.colour));
        }
        let is_coloured = !self.map.names.is_empty();
        let ring =
            if is_coloured { paint_of(self.map, &self.map.target().colour) } else { "#e0a800" };
        group.append(disc(self.centre(self.map.goal), self.token + 3.0, "none", ring));
        self.landmarks().fold(group, |group, (_, landmark)| group.add(landmark))
    }

    /// The goal and the doors, by cell. A robot may start on those.
    fn landmarks(&self) -> impl Iterator<Item = (usize, Group)> + '_ {
        let Map { goal, doors, targets, .. } = self.map;
        let printed = targets.iter().find(|it| it.at == self.map.goal() && it.symbol.is_some());
        let plain = || self.token(*goal, "G", ["#ffd43b", "#a67c00", "#4d3a00"]);
        let doors = doors.iter().map(|door| {
            (
                door.cell,
                self.token(door.cell, &door.digit.to_string(), ["#e9ecef", "#495057", "#343a40"]),
            )
        });
        doors.chain([(*goal, printed.map_or_else(plain, |target| self.symbol(target)))])
    }

    fn token(&self, cell: usize, text: &str, [fill, stroke, ink]: [&str; 3]) -> Group {
        let centre = self.centre(cell);
        Group::new().add(disc(centre, self.token, fill, stroke)).add(label(centre, text, ink))
    }

    fn robots(&self) -> Group {
        let robot = |(robot, at)| {
            let paint = paint_of(self.map, &self.map.name(robot));
            self.token(
                self.map.cell(at),
                &self.map.initial(robot).to_string(),
                [paint, "#fff", "#fff"],
            )
        };
        self.map.robots().map(robot).fold(Group::new(), Group::add)
    }

    /// What a robot hides is drawn again, smaller, at the corner of its cell.
    fn reminders(&self) -> Group {
        let reminder = |(cell, landmark): (usize, Group)| {
            let (x, y) = self.centre(cell);
            let backed =
                Group::new().add(disc((x, y), self.token + 3.0, "#fff", "#23303d")).add(landmark);
            backed.set(
                "transform",
                format!(
                    "translate({} {}) scale({REMINDER}) translate(-{x} -{y})",
                    x + 17.0,
                    y + 17.0
                ),
            )
        };
        let hidden = self.landmarks().filter(|&(cell, _)| self.map.robots.contains(&Some(cell)));
        hidden.map(reminder).fold(Group::new(), Group::add)
    }

    /// A printed target. It is pale, so that it is not taken for a robot.
    fn symbol(&self, target: &Target) -> Group {
        let (x, y) = self.centre(self.map.cell(target.at));
        let paint = paint_of(self.map, &target.colour);
        let shape = Path::new()
            .set("d", target.symbol.map_or("", Symbol::outline))
            .set("transform", format!("translate({x} {y}) scale({CELL}) translate(-.5 -.5)"))
            .set("style", format!("fill:{paint};fill-opacity:.2;stroke:{paint};stroke-width:.05"));
        Group::new().add(shape).add(self.initial((x, y), &target.colour))
    }

    /// The letter of the robot with this colour, for those who cannot see the paint.
    fn initial(&self, at: Point, colour: &str) -> Text {
        let letter = self.map.robot_called(colour).map_or(' ', |robot| self.map.initial(robot));
        label(at, &letter.to_string(), paint_of(self.map, colour))
            .set("style", format!("font-size:{}px", self.initial))
    }

    /// One move's lines, and the place for its number.
    fn route(&self, played: Move, trace: &Trace) -> (Group, Point) {
        let robot = played.robot.0 as usize;
        // Moves keep to their right, each robot in its own lane, so that none hides another.
        let lane = 3.0 + 2.5 * (robot % 6) as f32;
        let beside = |cell: usize, way: Direction, by: f32| {
            let (x, y) = self.centre(cell);
            let (dx, dy) = (way.offset().0 as f32, way.offset().1 as f32);
            (x + dx * by - dy * lane, y + dy * by + dx * lane)
        };
        let along = |cell, by| beside(cell, played.direction, by);
        let colour = paint_of(self.map, &self.map.name(played.robot));
        let arrow = format!("url(#arrow{robot})");
        let mut group = Group::new();
        let start = match *trace {
            Trace::Push { robot, from, to } => {
                group.append(square(self.centre(to), "#d9a56655").set("stroke-dasharray", "4 3"));
                group.append(
                    line(along(from, 0.0), along(to, 0.0), colour).set("marker-end", arrow),
                );
                robot
            }
            Trace::Slide { ref legs, drowned } => {
                let mut way = played.direction;
                for (index, &(from, to)) in legs.iter().enumerate() {
                    let on_token =
                        self.map.ground[to] != Ground::Ice || self.map.robots.contains(&Some(to));
                    if from != to {
                        let is_short = on_token && self.map.ground[to] != Ground::Mirror;
                        let end = beside(to, way, if is_short { -15.0 } else { 0.0 });
                        let leg = line(beside(from, way, 0.0), end, colour);
                        group.append(leg.set("marker-end", arrow.as_str()));
                    }
                    if let Some(mirror) = self.map.mirror(to) {
                        way = mirror.slant.reflect(way);
                    } else if let Some(&(twin, _)) = legs.get(index + 1) {
                        let jump = line(self.centre(to), self.centre(twin), colour);
                        group.append(jump.set("stroke-dasharray", "0.5 7").set("opacity", 0.7));
                    } else if drowned {
                        let (x, y) = self.centre(to);
                        for slope in [-8.0, 8.0] {
                            group.append(line((x - 8.0, y - slope), (x + 8.0, y + slope), colour));
                        }
                    }
                }
                legs[0].0
            }
        };
        (group, along(start, 21.0))
    }
}
