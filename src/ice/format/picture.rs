//! Maps with their answers, as each robot's numbered route.

use std::collections::HashSet;

use svg::node::element::{Group, Title};
use svg::Node;

use super::diagram::Canvas;
use super::rules::variants;
use crate::ice::model::{Direction, Ground, Map, Move, Trace};
use crate::text::picture::{gallery, Diagram, Solved};
use crate::text::plural;
use crate::text::shapes::{arrowhead, disc, label, stroked, Spot};

const KEY: &str = "dotted: door jump · dashed box: push · cross: drowned";
const LINE_WIDTH: f32 = 0.075;

pub(super) fn picture(maps: &[Solved<Map>]) -> String {
    let captioned = |Solved { game, plan, .. }: &Solved<Map>| {
        let moves = |plan: &Vec<_>| plural(plan.len(), "move") + ", numbered where each starts";
        let summary = plan.as_ref().map_or("No solution".into(), moves);
        let diagram = with_routes(game, plan.as_deref().unwrap_or_default());
        (format!("{summary}. {}", variants(game)), diagram)
    };
    gallery(&Vec::from_iter(maps.iter().map(captioned)), KEY)
}

fn with_routes(map: &Map, plan: &[Move]) -> Diagram {
    // Small robots leave room for the routes.
    let canvas = Canvas { map, token: 0.3, is_textured: false };
    let mut diagram = canvas.diagram();
    let [floor, _, numbers] = &mut diagram.layers;
    let mut position = map.clone();
    let mut taken = HashSet::new();
    for (number, &played) in (1..).zip(plan) {
        let trace = position.play(played).expect("a plan holds legal moves");
        let colour = canvas.paint(&map.name(played.robot));
        let (lines, badge) = route(&canvas, played, trace, colour);
        floor.append(lines.add(Title::new(format!("{number}. {}", map.spell(played)))));
        numbers.append(numbered(badge, number, colour, &mut taken));
    }
    // No route may hide a door's digit.
    canvas.landmarks().for_each(|(_, landmark)| floor.append(landmark));
    diagram
}

/// A move's number, moved aside if another is already there.
fn numbered(mut at: Spot, number: usize, colour: &str, taken: &mut HashSet<(i32, i32)>) -> Group {
    const RADIUS: f32 = 0.225;
    let square = |(x, y): Spot| ((x / RADIUS) as i32, (y / RADIUS) as i32);
    while taken.contains(&square(at)) {
        at = (at.0 + 0.3125, at.1 + 0.3125);
    }
    let (x, y) = square(at);
    taken.extend((0..9).map(|k| (x + k % 3 - 1, y + k / 3 - 1)));
    let text = number.to_string();
    let radius = RADIUS.max(0.09 * text.len() as f32);
    Group::new().add(disc(at, radius, "#fff", colour)).add(label(at, &text, 0.275, colour))
}

/// One move's lines, and the place for its number.
fn route(canvas: &Canvas, played: Move, trace: Trace, colour: &str) -> (Group, Spot) {
    let map = canvas.map;
    // Moves keep to their right, each robot in its own lane, so that none hides another.
    let lane = (1 + played.robot.index() % 6) as f32 / 16.0;
    let beside = |cell: usize, way: Direction, ahead: f32| {
        let (x, y) = canvas.centre(cell);
        let (dx, dy) = (way.offset().0 as f32, way.offset().1 as f32);
        (x + dx * ahead - dy * lane, y + dy * ahead + dx * lane)
    };
    let line = |(x0, y0): Spot, (x1, y1): Spot| {
        stroked(&format!("M{x0} {y0}L{x1} {y1}"), colour, LINE_WIDTH)
    };
    let arrow = |from, to, way, ahead: f32| {
        let shaft = line(beside(from, way, 0.0), beside(to, way, ahead - 0.125));
        Group::new().add(shaft).add(arrowhead(beside(to, way, ahead), way, colour))
    };
    let mut way = played.direction;
    let badge = |start| beside(start, played.direction, 0.5);
    let (legs, drowned) = match trace {
        Trace::Slide { legs, drowned } => (legs, drowned),
        Trace::Push { robot, from, to } => {
            let ghost = canvas.box_on(to).set("fill-opacity", 0.3).set("stroke-dasharray", 0.1);
            return (Group::new().add(ghost).add(arrow(from, to, way, 0.0625)), badge(robot));
        }
    };
    let mut group = Group::new();
    for (index, &(from, to)) in legs.iter().enumerate() {
        let is_bare = matches!(map.ground[to], Ground::Ice | Ground::Mirror);
        let ends_on_token = !is_bare || map.robots.contains(&Some(to));
        if from != to {
            group.append(arrow(from, to, way, if ends_on_token { -0.3125 } else { 0.0625 }));
        }
        let (x, y) = canvas.centre(to);
        if let Some(mirror) = map.mirror(to) {
            way = mirror.slant.reflect(way);
        } else if let Some(&(twin, _)) = legs.get(index + 1) {
            group.append(line((x, y), canvas.centre(twin)).set("stroke-dasharray", ".01 .18"));
        } else if drowned {
            let cross = format!("M{x} {y}m-.2 -.2l.4 .4m0 -.4l-.4 .4");
            group.append(stroked(&cross, colour, LINE_WIDTH));
        }
    }
    (group, badge(legs[0].0))
}
