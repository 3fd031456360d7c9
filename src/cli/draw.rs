//! A board as text, with colours that `cli::print` drops unless a terminal wants them.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::rush::{Board, RED_ROW, SIDE};

/// Light backgrounds, none of them red.
const COLOURS: [u8; 17] =
    [117, 150, 222, 183, 116, 216, 147, 187, 79, 225, 75, 228, 108, 180, 159, 141, 250];

/// Draws the six rows, with an arrow at the exit.
pub fn draw(board: &Board) -> String {
    let mut cells = [(".", Style::new().dimmed()); 36];
    for (x, y) in board.walls() {
        cells[(y * SIDE + x) as usize] = ("x", Style::new().invert());
    }
    for (index, vehicle) in board.vehicles().iter().enumerate() {
        let style = match index {
            0 => AnsiColor::BrightWhite.on(AnsiColor::Red).bold(),
            _ => AnsiColor::Black.on(Ansi256Color(COLOURS[index - 1])),
        };
        vehicle.cells().for_each(|(x, y)| cells[(y * SIDE + x) as usize] = (&vehicle.label, style));
    }
    let width = cells.iter().map(|(label, _)| label.len()).max().unwrap_or(1);
    let mut text = String::new();
    for (y, row) in (0..).zip(cells.chunks(SIDE as usize)) {
        for (label, style) in row {
            let _ = write!(text, "{style} {label:>width$}{style:#}");
        }
        text += if y == RED_ROW { " >\n" } else { "\n" };
    }
    text
}
