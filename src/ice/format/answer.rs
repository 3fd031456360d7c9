//! Writes answers.

use super::symbols::{join_rows, symbols};
use crate::ice::model::{Ground, Map, Move, Trace};
use crate::text::entry::{Format, Layout, Solution};
use crate::text::{Fault, Notation};

pub(super) const FORMATS: &[Format<Map>] = &[
    Format::new("text", "The first of the next three that suits the map", Layout::Paragraphs, |it| answer(it, suited)),
    Format {
        accept: fits_on_map,
        ..Format::new(
            "map",
            "The map, with each move's letter where the move starts (only without helpers or boxes)",
            Layout::Paragraphs,
            |it| answer(it, on_map),
        )
    },
    Format::new("moves", "The letters on one line; with helpers, each after its robot's: `aR RU RL`", Layout::Lines, |it| answer(it, moves)),
    Format::new("runs", "One line for each run of one robot: `R:UL`", Layout::Paragraphs, |it| answer(it, write_runs)),
];

fn answer(
    &Solution { game: map, plan, shown, .. }: &Solution<Map>,
    write: fn(&Map, &[Move]) -> String,
) -> String {
    let text = plan.map_or("no solution\n".into(), |plan| write(map, plan));
    // The drawing of the start is a map to keep, which ASP facts or flags are not.
    if shown.is_some() && !map.is_standard() {
        return format!("{text}\nStart\n{map}");
    }
    text
}

fn suited(map: &Map, plan: &[Move]) -> String {
    let is_plain = |ground: &Ground| !matches!(ground, Ground::Water | Ground::Soil | Ground::Door);
    if let Some(aim) = map.goal_name() {
        format!("# To {aim}\n{}", write_runs(map, plan))
    } else if map.has_helpers() || !map.names.is_empty() {
        write_runs(map, plan)
    } else if fits_on_map(map).is_ok() && map.ground.iter().all(is_plain) {
        on_map(map, plan)
    } else {
        moves(map, plan)
    }
}

/// With helpers or boxes, several moves may start on one cell.
fn fits_on_map(map: &Map) -> Result<(), Fault> {
    if map.has_helpers() || !map.boxes.is_empty() || !map.fits_grid() {
        return Err("--format map cannot show helpers, pushes, mirrors or thin walls; use moves, runs or json".into());
    }
    Ok(())
}

fn on_map(map: &Map, plan: &[Move]) -> String {
    let mut position = map.clone();
    let mut symbols = symbols(map);
    for &played in plan {
        if let Ok(Trace::Slide { legs, .. }) = position.play(played) {
            symbols[legs[0].0] = played.direction.letter() as u8;
        }
    }
    join_rows(&symbols, map.width)
}

fn letters(plan: &[Move]) -> String {
    plan.iter().map(|played| played.direction.letter()).collect()
}

fn moves(map: &Map, plan: &[Move]) -> String {
    if map.names.is_empty() && !map.has_helpers() {
        return letters(plan) + "\n";
    }
    let gap = if map.names.is_empty() { " " } else { ", " };
    Vec::from_iter(plan.iter().map(|&played| map.spell(played))).join(gap) + "\n"
}

/// A plan with one line for each run of one robot: `R:UL`.
pub fn write_runs(map: &Map, plan: &[Move]) -> String {
    let runs = plan.chunk_by(|a, b| a.robot == b.robot);
    runs.map(|run| format!("{}:{}\n", map.name(run[0].robot), letters(run))).collect()
}
