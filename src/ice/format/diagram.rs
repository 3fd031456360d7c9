//! The map as SVG. It is legible in black and white.

use svg::node::element::{Group, Rectangle, Text};
use svg::Node;

use crate::ice::model::{paint, Direction, Ground, Map, Slant, Symbol, Target};
use crate::text::picture::Diagram;
use crate::text::shapes::{disc, filled, grid_lines, label, rectangle, stroked, Spot, INK};

/// The scale of a goal or a door beside the robot that stands on it.
const REMINDER: f32 = 0.6;
const ROCK: &str = "#3a4856";
/// Each kind of ground has a colour, and a texture where grey would not tell it from another.
const GROUNDS: [(Ground, &str, Option<&str>); 3] = [
    (Ground::Water, "#8cc4e8", Some("m.2 .5q.15 -.2 .3 0t.3 0")),
    (Ground::Soil, "#dcc9a3", Some("m.3 .3h.01m.4 0h.01m-.2 .2h.01m-.2 .2h.01m.4 0h.01")),
    (Ground::Obstacle, ROCK, None),
];

/// The map for paper, where a cell may be under 4 mm wide, so the robots fill theirs.
pub(super) fn diagram(map: &Map) -> Diagram {
    Canvas { map, token: 0.45, is_textured: true }.diagram()
}

pub(super) struct Canvas<'a> {
    pub map: &'a Map,
    /// The radius of a robot, a door or the goal. All letters are sized by it.
    pub token: f32,
    pub is_textured: bool,
}

impl Canvas<'_> {
    pub fn diagram(&self) -> Diagram {
        let map = self.map;
        let mut pieces = Group::new();
        for &cell in &map.boxes {
            pieces.append(self.box_on(cell));
        }
        for (robot, at) in map.robots() {
            let colours = [self.paint(&map.name(robot)), "#fff", "#fff"];
            pieces.append(self.token(map.cell(at), map.initial(robot), colours));
        }
        let has_initials = !map.mirrors.is_empty() || map.targets.len() > 1;
        let mut smallest_label =
            if has_initials { self.initial_size() } else { self.letter_size() };
        let (mut floor, mut reminders) = (self.ground().add(self.fixtures()), Group::new());
        for (cell, landmark) in self.landmarks() {
            floor.append(landmark.clone());
            if map.robots.contains(&Some(cell)) {
                reminders.append(self.reminder(cell, landmark));
            }
        }
        if map.robots.iter().flatten().any(|&cell| cell == map.goal || map.door(cell).is_some()) {
            smallest_label *= REMINDER;
        }
        let size = (map.width, map.height());
        Diagram { layers: [floor, pieces, reminders], size, smallest_label }
    }

    /// The font size on a robot or a door.
    fn letter_size(&self) -> f32 {
        self.token * 5.0 / 3.0
    }

    /// The font size on a mirror or a target.
    fn initial_size(&self) -> f32 {
        self.token * 4.0 / 3.0
    }

    pub fn centre(&self, cell: usize) -> Spot {
        let (x, y) = self.map.point(cell);
        (x as f32 + 0.5, y as f32 + 0.5)
    }

    /// The paint of a robot, a mirror or a target with this name.
    pub fn paint(&self, name: &str) -> &'static str {
        let robots = Vec::from_iter(self.map.robots().map(|(robot, _)| self.map.name(robot)));
        paint(name, &Vec::from_iter(robots.iter().map(String::as_str)))
    }

    pub fn box_on(&self, cell: usize) -> Rectangle {
        let (x, y) = self.centre(cell);
        let square = rectangle([x - 0.375, y - 0.375, 0.75, 0.75], "#d9a566").set("rx", 0.08);
        square.set("stroke", "#7a5228").set("stroke-width", 0.05)
    }

    /// One path for each kind of ground, in runs of cells, so that large maps stay small.
    fn ground(&self) -> Group {
        let map = self.map;
        let mut group = Group::new()
            .add(rectangle([0.0, 0.0, map.width as f32, map.height() as f32], "#f3f9fd"))
            .add(grid_lines((map.width, map.height()), "#d5e5f0"));
        for (ground, colour, texture) in GROUNDS {
            let (mut runs, mut textures) = (String::new(), String::new());
            let mut cell = 0;
            for run in map.ground.chunks(map.width).flat_map(|row| row.chunk_by(PartialEq::eq)) {
                let (x, y) = map.point(cell);
                cell += run.len();
                if run[0] != ground {
                    continue;
                }
                runs += &format!("M{x} {y}h{0}v1h-{0}z", run.len());
                if let (Some(texture), true) = (texture, self.is_textured) {
                    textures.extend((x..x + run.len()).map(|x| format!("M{x} {y}{texture}")));
                }
            }
            group = group.add(filled(&runs, colour)).add(stroked(&textures, INK, 0.05));
        }
        let mut walls = String::new();
        for cell in 0..map.walls.len() {
            let (x, y) = map.point(cell);
            for (side, stroke) in [(Direction::Up, 'h'), (Direction::Left, 'v')] {
                if map.is_walled(cell, side) {
                    walls += &format!("M{x} {y}{stroke}1");
                }
            }
        }
        group.add(stroked(&walls, ROCK, 0.14))
    }

    /// The mirrors, the targets that are not played, and the ring round the goal.
    fn fixtures(&self) -> Group {
        let map = self.map;
        let mut group = Group::new();
        for mirror in &map.mirrors {
            let (x, y) = self.centre(map.cell(mirror.at));
            let rise = if mirror.slant == Slant::Slash { 0.375 } else { -0.375 };
            let line = format!("M{} {}l.75 {}", x - 0.375, y + rise, -2.0 * rise);
            group.append(stroked(&line, self.paint(&mirror.colour), 0.15));
            group.append(self.initial((x - 0.25, y - rise * 0.75), &mirror.colour));
        }
        for target in map.targets.iter().filter(|target| target.at != map.goal()) {
            group.append(self.target(target));
        }
        let ring = if map.names.is_empty() { "#e0a800" } else { self.paint(&map.target().colour) };
        group.add(disc(self.centre(map.goal), self.token + 0.075, "none", ring))
    }

    /// The goal and the doors, by cell. A robot may start on those.
    pub fn landmarks(&self) -> impl Iterator<Item = (usize, Group)> + '_ {
        let Map { goal, doors, targets, .. } = self.map;
        let printed = targets.iter().find(|it| it.at == self.map.goal() && it.symbol.is_some());
        let plain = || self.token(*goal, 'G', ["#ffd43b", "#a67c00", "#4d3a00"]);
        let greys = ["#e9ecef", "#495057", "#343a40"];
        let doors = doors.iter().map(move |it| (it.cell, self.token(it.cell, it.digit, greys)));
        doors.chain([(*goal, printed.map_or_else(plain, |target| self.target(target)))])
    }

    fn token(&self, cell: usize, text: impl ToString, [fill, rim, ink]: [&str; 3]) -> Group {
        let letter = label(self.centre(cell), &text.to_string(), self.letter_size(), ink);
        Group::new().add(disc(self.centre(cell), self.token, fill, rim)).add(letter)
    }

    /// What a robot hides is drawn again, smaller, at the corner of its cell.
    fn reminder(&self, cell: usize, landmark: Group) -> Group {
        let (x, y) = self.centre(cell);
        let corner = format!("translate({} {})", x + 0.4375, y + 0.4375);
        let backed = Group::new().add(disc((x, y), self.token + 0.075, "#fff", INK)).add(landmark);
        backed.set("transform", format!("{corner} scale({REMINDER}) translate(-{x} -{y})"))
    }

    /// A target is pale, so that it is not taken for a robot. One that is not printed is a dashed ring.
    fn target(&self, Target { at: (x, y), colour, symbol }: &Target) -> Group {
        let paint = self.paint(colour);
        let shape = stroked(symbol.unwrap_or(Symbol::Circle).outline(), paint, 0.05);
        let shape = match symbol {
            Some(_) => shape.set("fill", paint).set("fill-opacity", 0.2),
            None => shape.set("stroke-dasharray", ".04 .1"),
        };
        let group = Group::new().set("transform", format!("translate({x} {y})"));
        group.add(shape).add(self.initial((0.5, 0.5), colour))
    }

    /// The letter of the robot with this colour, for those who cannot see the paint.
    fn initial(&self, at: Spot, colour: &str) -> Text {
        let letter = self.map.robot_called(colour).map_or(' ', |robot| self.map.initial(robot));
        label(at, &letter.to_string(), self.initial_size(), self.paint(colour))
    }
}
