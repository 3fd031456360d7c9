//! Writes a board on one line.

use std::fmt;

use crate::rush::model::{Board, Direction, Layout, Vehicle};

/// The letters of line notation for vehicles other than the red car.
pub(crate) fn letters() -> impl Iterator<Item = char> {
    ('B'..='Z').chain('a'..='z').filter(|letter| !matches!(letter, 'o' | 'x'))
}

impl Board {
    /// The board in line notation, where the red car is `A`. Labels that it cannot hold are
    /// replaced by free letters. If there are too few letters, it is [`to_labelled_line`](Self::to_labelled_line).
    pub fn to_line(&self) -> String {
        let Some(letters) = self.line_letters() else { return self.to_labelled_line() };
        let labels = Vec::from_iter(letters.iter().map(char::to_string));
        self.write(&Vec::from_iter(labels.iter().map(String::as_str)), ["o", "x"], "")
    }

    /// The board on one line in its own labels, whatever they are: `.,B/X,X red=X`.
    pub fn to_labelled_line(&self) -> String {
        let labels: Vec<&str> =
            self.vehicles().iter().map(|vehicle| vehicle.label.as_str()).collect();
        let is_letter =
            |label: &&str| matches!(label.as_bytes(), [letter] if letter.is_ascii_alphabetic());
        let separator = if labels.iter().all(is_letter) { "" } else { "," };
        let is_unusual = labels.iter().any(|label| matches!(*label, "o" | "x"));
        let cells = self.write(&labels, [".", if is_unusual { "#" } else { "x" }], separator);
        format!("{cells} red={}{}", labels[0], if is_unusual { " symbols=.#" } else { "" })
    }

    /// Each vehicle's letter in [`to_line`](Self::to_line), unless there are too few letters.
    pub fn line_letters(&self) -> Option<Vec<char>> {
        let own = |vehicle: &Vehicle| {
            vehicle.label.parse().ok().filter(|&own| letters().any(|letter| letter == own))
        };
        let kept: Vec<Option<char>> = self.vehicles()[1..].iter().map(own).collect();
        let mut free = letters().filter(|&letter| !kept.contains(&Some(letter)));
        [Some('A')].into_iter().chain(kept.iter().map(|own| own.or_else(|| free.next()))).collect()
    }

    /// What each cell holds, given one of the `labels` for each vehicle.
    pub(super) fn by_rows<T: Copy>(&self, labels: &[T], empty: T, wall: T) -> Vec<T> {
        let Layout { width, height, .. } = self.layout();
        let index = |(x, y): (u8, u8)| usize::from(y) * usize::from(width) + usize::from(x);
        let mut cells = vec![empty; index((0, height))];
        self.walls().for_each(|at| cells[index(at)] = wall);
        for (vehicle, &label) in self.vehicles().iter().zip(labels) {
            vehicle.cells().for_each(|at| cells[index(at)] = label);
        }
        cells
    }

    fn write(&self, labels: &[&str], [empty, wall]: [&str; 2], separator: &str) -> String {
        let Layout { width, height, exit } = self.layout();
        let cells = self.by_rows(labels, empty, wall);
        // The number of cells tells the size only of a square, and small ones could be words.
        let is_plain = width == height && width >= Layout::CLASSIC.width && separator.is_empty();
        let rows: Vec<String> = cells.chunks(width.into()).map(|row| row.join(separator)).collect();
        let cells = rows.join(if is_plain { "" } else { "/" }) + if height == 1 { "/" } else { "" };
        match exit {
            Direction::Right => cells,
            _ => format!("{cells} exit={}", exit.word()),
        }
    }
}

impl fmt::Display for Board {
    /// Writes line notation.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_line())
    }
}
