//! The rules of a map in words.

use super::settings::letter;
use crate::game::Point;
use crate::ice::model::{Direction, Goal, Ground, Map, Robot};
use crate::text::picture::{KeyItem, Rulebook};
use crate::text::Notation;

pub(super) fn rulebook(map: &Map) -> Rulebook {
    let who = if map.rules.any_robot { "any robot".into() } else { map.name(Robot::R) };
    let name = if map.has_helpers() { "the robot's name, a space, and then " } else { "" };
    let goal = map.goal_name().unwrap_or("G".into());
    Rulebook {
        task: format!("Slide {who} to {goal}. {}", variants(map)),
        rules: [winning(map), moving(map)].concat(),
        grid: grid(map),
        key: key(map),
        answer_form: format!("Write each move as {name}up, down, left or right."),
    }
}

/// The names of the robots, and the rules that are not the statement's.
pub(super) fn variants(map: &Map) -> String {
    let mut parts = Vec::new();
    if !map.names.is_empty() {
        let named = |(robot, _)| format!("{}: {}", map.initial(robot), map.name(robot));
        parts.extend(map.robots().map(named));
    }
    let stop = format!("stop on {}", map.goal_name().unwrap_or("G".into()));
    let rules = [
        (map.rules.goal == Goal::Stop, stop.as_str()),
        (!map.rules.drowning, "no drowning"),
        (map.rules.any_robot, "any robot may win"),
        (map.rules.must_turn, "the winner must turn"),
    ];
    parts.extend(rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()));
    parts.join(" · ")
}

/// The map with dots for ice, since spaces are hard to count. Thin walls, and a robot that hides its ground, need a drawn map.
fn grid(map: &Map) -> String {
    if let Some(grid) = map.to_grid() {
        return grid.replace(' ', ".");
    }
    let drawn = map.to_string();
    drawn.split_inclusive('\n').take_while(|line| line.starts_with(['+', '|', '~'])).collect()
}

/// The first cell with this ground.
fn find(map: &Map, ground: Ground) -> Option<Point> {
    map.ground.iter().position(|&other| other == ground).map(|cell| map.point(cell))
}

/// A square round the first wall between two cells.
fn wall(map: &Map) -> Option<[f32; 4]> {
    let sides = [(Direction::Right, 0.5, 0.0), (Direction::Down, 0.0, 0.5)];
    (0..map.walls.len()).find_map(|cell| {
        let (_, dx, dy) = sides.into_iter().find(|side| map.is_walled(cell, side.0))?;
        let (x, y) = map.point(cell);
        Some([x as f32 + dx, y as f32 + dy, 1.0, 1.0])
    })
}

fn winning(map: &Map) -> Vec<String> {
    let hero = map.name(Robot::R);
    let who = if map.rules.any_robot { "any robot".into() } else { format!("robot {hero}") };
    let how = match map.rules.goal {
        Goal::Cross => "It wins as soon as it enters the goal, even in the middle of a slide.",
        Goal::Stop => "It wins only if its slide ends there.",
    };
    let mut rules = vec![format!("Bring {who} to the goal. {how}")];
    if map.rules.must_turn {
        let mirrors = if map.mirrors.is_empty() { "" } else { " A turn at a mirror counts." };
        rules.push(format!(
            "It must first have travelled both along a row and along a column.{mirrors}"
        ));
        for (robot, _) in map.robots() {
            // By the bits of its axes.
            let ways = [None, Some("a column"), Some("a row"), Some("a row and a column")];
            let way = ways[usize::from(map.travelled[robot.index()])];
            rules.extend(way.map(|way| {
                format!("Robot {} has already travelled along {way}.", map.name(robot))
            }));
        }
    }
    if map.has_helpers() && !map.rules.any_robot {
        rules.push(format!(
            "The other robots are helpers. They move as {hero} does, and do not win. For them the goal is a cell like any other."
        ));
    }
    rules
}

fn moving(map: &Map) -> Vec<String> {
    let has = |ground| find(map, ground).is_some();
    let has_helpers = map.has_helpers();
    let may_drown = has_helpers && map.rules.drowning;
    let hero = map.name(Robot::R);
    let slide =
        "A move sends a robot along its row or its column. It slides until something is in \
        its way, and stops before that. A move that changes nothing is not allowed.";
    let water = match may_drown {
        true => &format!("{hero} may not slide into water. A helper may, and is then gone."),
        false => "No robot may slide into water.",
    };
    let rules = [
        (true, slide),
        (has_helpers, "A robot stops before another robot, as it does before an obstacle."),
        (wall(map).is_some(), "A thick line between two cells is a wall. Nothing can cross it."),
        (has(Ground::Water), water),
        (
            !map.boxes.is_empty(),
            "A box stops a slide. A move towards a box that is right beside the robot pushes the \
             box by one cell, and the robot stays. The cell beyond the box must be bare ice: \
             one that has nothing on it, not even the goal.",
        ),
        (
            has(Ground::Door),
            "A robot that enters a door comes out at the other door with the same digit, and slides \
             on in the same direction. If it cannot, it rests on that door. Leaving a door does \
             nothing. A slide that would never end is not allowed.",
        ),
        (
            has(Ground::Door) && has_helpers,
            "While a robot rests on a door, both doors of that pair are obstacles to the others.",
        ),
        (has(Ground::Soil), "A robot that enters soil stops there."),
        (
            has(Ground::Mirror),
            "A mirror turns a robot by a right angle, and the slide goes on. The robot whose letter \
             is beside the mirror goes straight through. A move may not end on a mirror, or where \
             it began.",
        ),
    ];
    rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()).collect()
}

fn key(map: &Map) -> Vec<KeyItem> {
    let robots = map.robots().map(|(robot, at)| {
        KeyItem::new(letter(map, robot), format!("robot {}", map.name(robot)), Some(at)).of_piece()
    });
    let name = map.goal_name().map(|aim| format!(", {aim}")).unwrap_or_default();
    let other_target = map.targets.iter().map(|target| target.at).find(|&at| at != map.goal());
    let things = [
        KeyItem::new("G", format!("the goal{name}"), Some(map.goal())),
        KeyItem::new("#", "an obstacle", find(map, Ground::Obstacle)),
        KeyItem::new("W ~", "water", find(map, Ground::Water)),
        KeyItem::new("B", "a box", map.boxes().next()).of_piece(),
        KeyItem::new("0 1 2 3 4 5 6 7 8 9", "a door", find(map, Ground::Door)),
        KeyItem::new("_", "soil", find(map, Ground::Soil)),
        KeyItem::new("/ \\", "a mirror", find(map, Ground::Mirror)),
        KeyItem::new("*", "a mark that plays no part", other_target),
    ];
    let shown = things.into_iter().filter(|thing| thing.example.is_some());
    // A drawn map has lines for its edge too.
    let walls = KeyItem { example: wall(map), ..KeyItem::new("| --", "a wall", None) };
    let corner =
        KeyItem::new("+", "a corner of a cell; a cell with nothing in it is bare ice", None);
    robots.chain(shown).chain([walls, corner, KeyItem::new(".", "bare ice", None)]).collect()
}
