//! What all notations that draw the cells share: their symbols, and the red car.

use super::lines::Lines;
use super::red;
use super::settings::Settings;
use crate::rush::format::cells::{pieces, take_red, Content, Pieces};
use crate::rush::model::{Board, Direction, Layout, Vehicle};
use crate::text::Fault;

/// Cells by rows, on the line where they start.
pub(super) struct Drawing<'a> {
    pub line: usize,
    pub symbols: Vec<&'a str>,
    pub width: usize,
    /// Line notation calls the red car `A`. In a grid it goes by its row.
    pub is_line: bool,
    pub settings: Settings,
}

impl Drawing<'_> {
    pub fn board(mut self, lines: &Lines) -> Result<Board, Fault> {
        let (width, height) = lines.stated(self.width, self.symbols.len() / self.width)?;
        let layout = Layout { width, height, exit: self.settings.exit.unwrap_or(Direction::Right) };
        let is_empty = |symbol| Content::of(symbol) == Some(Content::Empty);
        let has_other_empties =
            self.symbols.iter().any(|&symbol| symbol != "o" && is_empty(symbol));
        if !self.symbols.iter().copied().any(is_empty) && !self.is_vehicle("0") {
            self.symbols.iter_mut().filter(|symbol| **symbol == "0").for_each(|zero| *zero = ".");
        }
        let mut letters =
            Vec::from_iter((has_other_empties && self.is_vehicle("o")).then_some("o"));
        let (mut vehicles, mut walls) = self.pieces(&letters)?;
        let mut red = match &self.settings.red {
            Some(red) => Ok((red.clone(), false)),
            None => red::find(&vehicles, layout, self.is_line),
        };
        if self.is_vehicle("x") && (red.is_err() || self.settings.red.as_deref() == Some("x")) {
            letters.push("x");
            (vehicles, walls) = self.pieces(&letters)?;
            let is_red = vehicles.iter().any(|x| x.label == "x" && x.axis == layout.exit.to_axis());
            if red.is_err() && is_red && !self.symbols.contains(&"o") {
                red = Ok(("x".into(), true));
            }
        }
        let (red, is_guess) = red?;
        for letter in if self.settings.only_marks { &[] } else { &letters[..] } {
            lines.input.remark(self.line, &format!("`{letter}` is read as a vehicle"));
        }
        let red = take_red(&mut vehicles, &red)?;
        if is_guess {
            let Vehicle { label, x, y, .. } = &red;
            let guess = format!("{label}, at ({x},{y}), is taken for the red car");
            lines.input.remark(self.line, &format!("{guess}; red=LABEL names another"));
        }
        Board::with_layout(layout, red, vehicles, &walls)
    }

    /// The pieces, with these `letters` as vehicles although they usually are none.
    fn pieces(&self, letters: &[&str]) -> Result<Pieces, Fault> {
        pieces(&self.symbols, self.width, |symbol| {
            let is_letter = letters.contains(&symbol)
                || self.settings.only_marks && matches!(symbol, "o" | "x");
            is_letter.then_some(Content::Vehicle(symbol)).or_else(|| Content::of(symbol))
        })
    }

    /// Whether the cells that hold `letter` make one vehicle.
    fn is_vehicle(&self, letter: &str) -> bool {
        let alone =
            |symbol| Some(if symbol == letter { Content::Vehicle(symbol) } else { Content::Empty });
        self.symbols.contains(&letter) && pieces(&self.symbols, self.width, alone).is_ok()
    }
}
