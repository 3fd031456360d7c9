//! Writes plans.

use crate::rush::model::{Board, Metric, Move};

const CSV_HEADER: &str = "car,move";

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
    format!("{CSV_HEADER}\n") + &plan.iter().map(row).collect::<String>()
}
