//! A board as rows of text.

use std::collections::HashMap;

use crate::game::Point;
use crate::rush::model::{Board, Direction};
use crate::text::entry::{Ink, Paint};

/// Draws the rows, with an arrow at the exit. `paint` may colour each cell.
pub fn draw(board: &Board, paint: Paint) -> String {
    let layout = board.layout();
    let red = &board.vehicles()[0];
    let width = label_width(board);
    let mut rows = Vec::new();
    for y in 0..layout.height {
        let (before, after) = match layout.exit {
            Direction::Left if y == red.y => (" <", ""),
            Direction::Left => ("  ", ""),
            Direction::Right if y == red.y => ("", " >"),
            _ => ("", ""),
        };
        let cells = (0..layout.width).map(|x| {
            let (label, ink) = cell(board, x, y);
            paint(ink, &format!(" {label:>width$}"))
        });
        rows.push(format!("{before}{}{after}\n", cells.collect::<String>()));
    }
    let column = (red.x as usize + 1) * (width + 1);
    match layout.exit {
        Direction::Up => rows.insert(0, format!("{:>column$}\n", '^')),
        Direction::Down => rows.push(format!("{:>column$}\n", 'v')),
        Direction::Left | Direction::Right => {}
    }
    rows.concat()
}

/// The rows, where each cell has room for a mark beside it.
pub(super) fn draw_marked(board: &Board, marks: &HashMap<Point, char>) -> String {
    let width = label_width(board);
    let marked = |x: u8, y: u8| {
        let mark = marks.get(&(x.into(), y.into())).unwrap_or(&' ');
        format!(" {:>width$}{mark}", cell(board, x, y).0)
    };
    let row = |y| (0..board.layout().width).map(|x| marked(x, y)).collect::<String>() + "\n";
    (0..board.layout().height).map(row).collect()
}

fn label_width(board: &Board) -> usize {
    board.vehicles().iter().map(|vehicle| vehicle.label.len()).max().unwrap_or(1)
}

fn cell(board: &Board, x: u8, y: u8) -> (&str, Ink) {
    match board.vehicle_at(x, y) {
        Some(0) => (&board.vehicles()[0].label, Ink::Hero),
        Some(index) => (&board.vehicles()[index].label, Ink::Piece(index - 1)),
        None if board.walls().any(|wall| wall == (x, y)) => ("x", Ink::Wall),
        None => (".", Ink::Empty),
    }
}
