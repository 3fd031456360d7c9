//! Writes plans.

use super::draw::draw;
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::text::entry::{Format, Layout, Solution};
use crate::text::{plural, printable};

pub(super) const FORMATS: &[Format<Challenge>] = &[
    Format::new("text", "The length, then the moves", Layout::Headings, text),
    Format::new("csv", "`car,move`, where right and down are positive", Layout::Rows, |it| {
        it.plan.map_or("no solution\n".into(), |plan| write_csv(&it.game.board, plan))
    }),
];

/// A legal move in the board's labels: `B UP` as a step, and `B UP 2` as a slide.
pub fn write_move(board: &Board, played: Move, metric: Metric) -> String {
    let label = &board.vehicles()[played.vehicle].label;
    match metric {
        Metric::Steps if played.distance == 1 => format!("{label} {}", played.direction),
        _ => format!("{label} {} {}", played.direction, played.distance),
    }
}

/// A legal plan as courses hand it in: `car,move`, where right and down are positive.
pub fn write_csv(board: &Board, plan: &[Move]) -> String {
    let row = |played: &Move| {
        let sign = if played.direction.is_forward() { "" } else { "-" };
        format!("{},{sign}{}\n", board.vehicles()[played.vehicle].label, played.distance)
    };
    plan.iter().map(row).fold("car,move\n".into(), |text, row| text + &row)
}

fn text(solution @ &Solution { game, plan, shown, .. }: &Solution<Challenge>) -> String {
    let length = plan.map_or("no solution".into(), |plan| plural(plan.len(), game.metric.unit()));
    let mut text = format!("{}: {length}\n", printable(&heading(solution)));
    if let Some(paint) = shown {
        return text + &draw(&game.board, paint);
    }
    for &played in plan.unwrap_or_default() {
        text.extend([&write_move(&game.board, played, game.metric), "\n"]);
    }
    text
}

/// The board for the heading. Programs read a classic one there as 36 letters with `A` red, so it
/// stays that way unless a move's label would then be another vehicle's.
fn heading(Solution { entry, game, .. }: &Solution<Challenge>) -> String {
    let board = &game.board;
    let misleads = || {
        let letters = board.line_letters().unwrap_or_default();
        let owner = |label: &str| letters.iter().position(|&letter| label.parse() == Ok(letter));
        let mut vehicles = board.vehicles().iter().enumerate();
        vehicles.any(|(index, vehicle)| owner(&vehicle.label).is_some_and(|other| other != index))
    };
    if entry.start.is_some() || entry.renaming.is_some() && (!board.is_classic() || misleads()) {
        return board.to_labelled_line();
    }
    entry.text.clone()
}
