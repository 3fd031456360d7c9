//! What the judge sends: the number of vehicles, and then a line for each of them on every turn.

use std::io::{BufRead, Read};

use crate::rush::format::codingame::parse_vehicle;
use crate::rush::model::{Axis, Vehicle, RED_ROW, SIDE};

/// The most bytes read in search of one line, blank lines included.
const LONGEST_LINE: u64 = 4096;

/// Each read gives `None` once the input has ended, and an error as a message.
pub struct Input<R> {
    pub reader: R,
    pub line: usize,
}

impl<R: BufRead> Input<R> {
    fn fault(&self, cause: impl std::fmt::Display) -> String {
        format!("line {}: {cause}", self.line)
    }

    /// Parses the next line that is not blank.
    pub fn parse<T>(&mut self, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, String> {
        let mut left = LONGEST_LINE;
        loop {
            let mut bytes = Vec::new();
            let read = self.reader.by_ref().take(left).read_until(b'\n', &mut bytes);
            if read.map_err(|error| self.fault(error))? == 0 {
                return Ok(None);
            }
            self.line += 1;
            left -= bytes.len() as u64;
            if left == 0 {
                return Err(self.fault(format!("no complete line in {LONGEST_LINE} bytes")));
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                return parse(text).map(Some).map_err(|error| self.fault(error));
            }
        }
    }

    /// The vehicles of the next turn, in the order of their ids.
    pub fn turn(&mut self, count: usize) -> Result<Option<Vec<Vehicle>>, String> {
        let mut vehicles = Vec::new();
        while vehicles.len() < count {
            match (self.parse(parse_vehicle)?, vehicles.len()) {
                (Some(vehicle), _) => vehicles.push(vehicle),
                (None, 0) => return Ok(None),
                (None, read) => {
                    return Err(
                        self.fault(format!("the input ends after {read} of {count} vehicles"))
                    );
                }
            }
        }
        vehicles.sort_by_key(|vehicle| vehicle.label.parse::<u8>().ok());
        validate(&vehicles).map_err(|error| self.fault(error))?;
        Ok(Some(vehicles))
    }
}

/// Refuses what is no board of CodinGame's. The library's `Board` allows much more.
fn validate(vehicles: &[Vehicle]) -> Result<(), String> {
    let red = &vehicles[0];
    if red.label != "0" {
        return Err("the red car is missing: no vehicle is called 0".into());
    }
    if (red.axis, red.y, red.length) != (Axis::Horizontal, RED_ROW, 2) {
        return Err("the red car 0 must be horizontal, 2 long and on the third row (y = 2)".into());
    }
    for (index, vehicle) in vehicles.iter().enumerate() {
        let fault = |what: &str| Err(format!("vehicle {} {what}", vehicle.label));
        if !matches!(vehicle.length, 2 | 3) {
            return fault(&format!("has length {}, but vehicles are 2 or 3 long", vehicle.length));
        }
        if vehicle.lane_and_offset().1 + vehicle.length > SIDE {
            return fault("does not fit on the 6x6 grid");
        }
        for other in &vehicles[..index] {
            if other.label == vehicle.label {
                return fault("is listed twice");
            }
            if let Some((x, y)) = vehicle.cells().find(|&cell| other.covers(cell)) {
                return fault(&format!("overlaps {} at ({x},{y})", other.label));
            }
        }
    }
    Ok(())
}
