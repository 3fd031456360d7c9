//! The CSV of university courses: `car,orientation,col,row,length`, counted from 1.

use super::header::{split, Header, COLUMNS};
use super::kind::{Item, Kind, Parsed};
use crate::rush::format::codingame::{assemble, parse_axis, parse_length};
use crate::rush::model::{BoardError, Vehicle};

impl Header {
    /// A damaged row must spoil the board, not end it early.
    pub fn owns(&self, item: &Item) -> bool {
        match item.kind {
            Kind::Header(_) => false,
            Kind::Board(_) => item.text.matches(self.delimiter as char).count() >= 4,
            _ => !item.after_gap || item.text.contains(self.delimiter as char),
        }
    }

    pub fn parse(&self, line: usize, rows: &[Item]) -> Parsed {
        if let Some(missing) = self.places.iter().position(Option::is_none) {
            return Err((
                line,
                BoardError::syntax(format!("the header has no `{}` column", COLUMNS[missing])),
            ));
        }
        let vehicles =
            rows.iter().map(|row| self.vehicle(row).map_err(|error| (row.number, error)));
        let vehicles: Vec<Vehicle> = vehicles.collect::<Result<_, _>>()?;
        let is_lower_case =
            vehicles.iter().all(|v| v.label != "X") && vehicles.iter().any(|v| v.label == "x");
        assemble(vehicles, if is_lower_case { "x" } else { "X" }, &[])
            .map_err(|error| (line, error))
    }

    fn vehicle(&self, row: &Item) -> Result<Vehicle, BoardError> {
        let fields = split(&row.text, self.delimiter);
        let values = self.places.map(|place| fields.get(place?).filter(|field| !field.is_empty()));
        let [Some(car), Some(axis), Some(col), Some(line), Some(length)] = values else {
            return Err(BoardError::syntax(format!(
                "expected {}, found {:?}",
                COLUMNS.join(","),
                row.excerpt()
            )));
        };
        if car.len() > 8 || !car.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(BoardError::syntax(format!(
                "a car's name is up to 8 letters or digits, not {car:?}"
            )));
        }
        let place = |name: &str, field: &str| match whole(field).parse::<u8>() {
            Ok(number @ 1..=6) => Ok(number - 1),
            _ => Err(BoardError::syntax(format!(
                "{name} must be 1 to 6 on the 6x6 grid, found {field:?}"
            ))),
        };
        Ok(Vehicle {
            label: car.clone(),
            x: place("col", col)?,
            y: place("row", line)?,
            length: parse_length(whole(length))?,
            axis: parse_axis(axis)?,
        })
    }
}

/// Spreadsheets may write 2 as `2.0` or `2,00`.
fn whole(field: &str) -> &str {
    match field.split_once(['.', ',']) {
        Some((number, "0" | "00")) => number,
        _ => field,
    }
}
