//! The rules of Rush Hour in words.

use super::cards::{outline, way_out};
use super::draw::draw;
use crate::rush::model::{Challenge, Metric, Vehicle};
use crate::text::picture::{KeyItem, Rulebook};

const ANSWER_FORM: &str = "Write each move as the vehicle's label, then UP, DOWN, LEFT \
    or RIGHT, then the number of cells, with spaces between the three.";

pub(super) fn rulebook(Challenge { board, metric, .. }: &Challenge) -> Rulebook {
    let wall = board.walls().next().map(|(x, y)| (x.into(), y.into()));
    let rules = [
        "Drive the red car to the exit. It wins as soon as it touches the edge there.",
        "A vehicle moves only along its own length, forwards or backwards. It never turns.",
        match wall {
            Some(_) => "It cannot pass through another vehicle or a wall, or leave the grid.",
            None => "It cannot pass through another vehicle, or leave the grid.",
        },
        match metric {
            Metric::Steps => {
                "A step moves one vehicle by one cell, so three cells are three steps."
            }
            Metric::Slides => "A slide moves one vehicle by any number of cells in one direction.",
        },
    ];
    let vehicles = |vehicles: &[Vehicle], meaning: &str| {
        let labels = Vec::from_iter(vehicles.iter().map(|vehicle| vehicle.label.as_str()));
        let example = Some(outline(vehicles.first()?));
        Some(KeyItem { example, ..KeyItem::new(labels.join(" "), meaning, None) })
    };
    let (red, others) = board.vehicles().split_at(1);
    let (x, y) = way_out(board);
    let arrow = ["^", "v", "<", ">"][board.layout().exit as usize];
    let exit = KeyItem { example: Some([x, y, 1.0, 1.0]), ..KeyItem::new(arrow, "the exit", None) };
    let mut key = Vec::from_iter(vehicles(red, "the red car"));
    key.extend(vehicles(others, "other vehicles, each with a label of its own"));
    key.extend([exit, KeyItem::new(".", "an empty cell", None)]);
    key.extend(wall.map(|at| KeyItem::new("x", "a wall", Some(at))));
    Rulebook {
        task: format!("Drive {} to the arrow.", red[0].label),
        rules: rules.map(String::from).into(),
        grid: draw(board, |_, cell| cell.into()),
        key,
        answer_form: ANSWER_FORM.into(),
    }
}
