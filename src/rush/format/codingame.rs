//! The lines that CodinGame sends.

use crate::rush::model::{Axis, Vehicle};

const GREATEST_ID: u8 = 15;

/// Reads the vehicle count.
pub fn parse_count(line: &str) -> Result<usize, String> {
    match line.trim().parse::<u8>() {
        Ok(count) if (1..=GREATEST_ID + 1).contains(&count) => Ok(count as usize),
        _ => Err(format!("expected a vehicle count from 1 to 16, found {line:?}")),
    }
}

/// Reads `id x y length axis`.
pub fn parse_vehicle(line: &str) -> Result<Vehicle, String> {
    let [id, x, y, length, axis] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(format!("expected `id x y length axis`, found {line:?}"));
    };
    let number = |name: &str, field: &str, most: u8| {
        let number = field.parse::<u8>().ok().filter(|&number| number <= most);
        number.ok_or_else(|| format!("{name} must be 0 to {most}, found {field:?}"))
    };
    Ok(Vehicle {
        label: number("the id", id, GREATEST_ID)?.to_string(),
        x: number("x on the 6x6 grid", x, 5)?,
        y: number("y on the 6x6 grid", y, 5)?,
        length: parse_length(length)?,
        axis: parse_axis(axis)?,
    })
}

pub fn parse_length(field: &str) -> Result<u8, String> {
    field.parse().map_err(|_| format!("the length must be a small number, found {field:?}"))
}

pub fn parse_axis(field: &str) -> Result<Axis, String> {
    match field {
        "H" | "h" => Ok(Axis::Horizontal),
        "V" | "v" => Ok(Axis::Vertical),
        _ => Err(format!("the axis must be H or V, found {field:?}")),
    }
}
