//! The CSV of university courses: `car,orientation,col,row,length`, counted from 1.

use super::kind::{Item, Kind};
use super::reader::Parsed;
use crate::rush::format::codingame::{assemble, parse_axis, parse_length};
use crate::rush::model::{BoardError, Vehicle};

const COLUMNS: [&str; 5] = ["car", "orientation", "col", "row", "length"];

#[derive(Clone, PartialEq)]
pub(crate) struct Header {
    delimiter: u8,
    /// Where each of `COLUMNS` is, if it is there.
    places: [Option<usize>; 5],
}

fn split(text: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    let record = builder.from_reader(text.as_bytes()).records().next().and_then(Result::ok);
    record.iter().flatten().map(|field| field.trim_matches('"').into()).collect()
}

impl Header {
    /// A line that names most of the columns.
    pub fn new(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        b",;\t|".iter().filter(|&&d| text.contains(d as char)).find_map(|&delimiter| {
            let names = split(&text, delimiter);
            let places = COLUMNS.map(|column| names.iter().position(|name| name == column));
            (places.iter().flatten().count() >= 3).then_some(Self { delimiter, places })
        })
    }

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
                BoardError(format!("the header has no `{}` column", COLUMNS[missing])),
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
            return Err(BoardError(format!(
                "expected {}, found {:?}",
                COLUMNS.join(","),
                row.excerpt()
            )));
        };
        if car.len() > 8 || !car.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Err(BoardError(format!(
                "a car's name is up to 8 letters or digits, not {car:?}"
            )));
        }
        let place = |name: &str, field: &str| match whole(field).parse::<u8>() {
            Ok(number @ 1..=6) => Ok(number - 1),
            _ => Err(BoardError(format!("{name} must be 1 to 6 on the 6x6 grid, found {field:?}"))),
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
