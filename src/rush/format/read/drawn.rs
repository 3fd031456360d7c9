//! What all notations that draw the cells share: their symbols, their settings, and the red car.

use super::context::Context;
use super::kind::is_setting;
use crate::rush::format::cells::{pieces, take_red, Content, Pieces};
use crate::rush::model::{
    Axis, Board, BoardError, BoardErrorKind, Direction, Layout, Vehicle, RED_ROW,
};

/// What people call the red car.
const RED_LABELS: [&str; 4] = ["X", "R", "r", "A"];

/// What `red=X`, `exit=left` and `symbols=.#` say.
#[derive(Default)]
pub(super) struct Settings {
    pub red: Option<String>,
    pub exit: Option<Direction>,
    /// Whether `o` and `x` are vehicles like any other letter.
    pub only_marks: bool,
}

impl Settings {
    pub fn new(text: &str) -> Result<Self, BoardError> {
        let mut settings = Self::default();
        for (name, value) in text
            .split_whitespace()
            .filter(|word| is_setting(word))
            .filter_map(|word| word.split_once('='))
        {
            let exit = Direction::ALL
                .into_iter()
                .find(|exit| exit.to_string().eq_ignore_ascii_case(value));
            match &*name.to_lowercase() {
                "red" => settings.red = Some(value.into()),
                "exit" if exit.is_some() => settings.exit = exit,
                "symbols" if value == ".#" => settings.only_marks = true,
                _ => {
                    let known = "red=LABEL, exit=left|right|up|down and symbols=.#";
                    return Err(BoardError::syntax(format!(
                        "{name} cannot be {value:?}: the settings are {known}"
                    )));
                }
            }
        }
        Ok(settings)
    }
}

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
    pub fn board(&self, context: &mut Context) -> Result<Board, BoardError> {
        let (width, height) = context.stated(self.width, self.symbols.len() / self.width)?;
        let layout = Layout { width, height, exit: self.settings.exit.unwrap_or(Direction::Right) };
        let has_other_empties = self
            .symbols
            .iter()
            .any(|&symbol| symbol != "o" && Content::of(symbol) == Some(Content::Empty));
        let mut letters =
            Vec::from_iter((has_other_empties && self.is_vehicle("o")).then_some("o"));
        let (mut vehicles, mut walls) = self.pieces(&letters)?;
        let mut red = self.red(&vehicles, layout);
        if self.is_vehicle("x") && (red.is_err() || self.settings.red.as_deref() == Some("x")) {
            letters.push("x");
            (vehicles, walls) = self.pieces(&letters)?;
            let is_red = vehicles.iter().any(|x| x.label == "x" && x.axis == layout.exit.axis());
            red = red.or_else(|fault| {
                if is_red && !self.symbols.contains(&"o") {
                    Ok(("x".into(), true))
                } else {
                    Err(fault)
                }
            });
        }
        let (red, is_guess) = red?;
        if !self.settings.only_marks {
            letters.iter().for_each(|letter| {
                context.remark(self.line, format!("`{letter}` is read as a vehicle"))
            });
        }
        let red = take_red(&mut vehicles, &red)?;
        if is_guess {
            let Vehicle { label, x, y, .. } = &red;
            context.remark(
                self.line,
                format!("{label}, at ({x},{y}), is taken for the red car; red=LABEL names another"),
            );
        }
        Board::with_layout(layout, red, vehicles, &walls)
    }

    /// The pieces, with these `letters` as vehicles although they usually are none.
    fn pieces(&self, letters: &[&str]) -> Result<Pieces, BoardError> {
        pieces(&self.symbols, self.width, |symbol| {
            let is_letter = letters.contains(&symbol)
                || self.settings.only_marks && matches!(symbol, "o" | "x");
            if is_letter {
                Some(Content::Vehicle(symbol))
            } else {
                Content::of(symbol)
            }
        })
    }

    /// Whether the cells that hold `letter` make one vehicle.
    fn is_vehicle(&self, letter: &str) -> bool {
        let alone =
            |symbol| Some(if symbol == letter { Content::Vehicle(symbol) } else { Content::Empty });
        self.symbols.contains(&letter) && pieces(&self.symbols, self.width, alone).is_ok()
    }

    /// The red car's label, and whether it is a guess and not the notation's own rule.
    fn red(&self, vehicles: &[Vehicle], layout: Layout) -> Result<(String, bool), BoardError> {
        if let Some(red) = &self.settings.red {
            return Ok((red.clone(), false));
        }
        let fault = |why: &str| {
            Err(BoardError(BoardErrorKind::RedCar, format!("{why}; red=LABEL names it")))
        };
        let find = |label: &str| vehicles.iter().find(|vehicle| vehicle.label == label);
        let is_usual = |vehicle: &&Vehicle| RED_LABELS.contains(&&*vehicle.label);
        let is_classic = layout == Layout::CLASSIC;
        let on_row = || {
            vehicles.iter().filter(|v| is_classic && (v.axis, v.y) == (Axis::Horizontal, RED_ROW))
        };
        match (
            &on_row().collect::<Vec<_>>()[..],
            &on_row().filter(is_usual).collect::<Vec<_>>()[..],
        ) {
            (all, _) if self.is_line && all.iter().any(|vehicle| vehicle.label == "A") => {
                return Ok(("A".into(), false))
            }
            (_, [red]) => return Ok((red.label.clone(), self.is_line)),
            ([red], _) if !self.is_line => return Ok((red.label.clone(), true)),
            ([_, _, ..], _) if !self.is_line => {
                return fault("it is unclear which car along the third row is the red car")
            }
            _ => {}
        }
        // A letter that does not follow on from the one before it was chosen for its meaning.
        let is_chosen =
            |red: &&Vehicle| find(&char::from(red.label.as_bytes()[0] - 1).to_string()).is_none();
        let named = || RED_LABELS.into_iter().filter_map(find).filter(is_chosen);
        let facing = |red: &&Vehicle| red.axis == layout.exit.axis();
        let red = match find("A").filter(facing) {
            Some(red)
                if self.is_line
                    && !is_classic
                    && find("X").filter(is_chosen).filter(facing).is_none() =>
            {
                Some(red)
            }
            _ => named().find(facing).or(find("X").filter(facing)).or(named().next()),
        };
        match red {
            Some(red) => Ok((red.label.clone(), !self.is_line || is_classic || red.label != "A")),
            None => fault("the red car is missing: no vehicle is called A, X or R"),
        }
    }
}
