//! The CSV of university courses: `car,orientation,col,row,length`, counted from 1.

use super::fields::could_be_vehicle;
use super::header::{Header, COLUMNS};
use super::kind::{Item, Kind};
use super::lines::Lines;
use super::settings::Settings;
use crate::rush::format::cells::take_red;
use crate::rush::format::codingame::{parse_axis, parse_length};
use crate::rush::format::rows::{split, whole};
use crate::rush::model::{Board, Direction, Layout, Vehicle, LONGEST_SIDE, RED_ROW, SIDE};
use crate::text::{excerpt, Fault};

const LONGEST_NAME: usize = 8;

/// The red car's label, and where it leaves.
type Goal<'a> = (&'a str, Direction);

impl Header {
    /// A damaged row must spoil the board, not end it early.
    pub fn owns(&self, item: &Item) -> bool {
        let delimiters = item.text.matches(self.delimiter as char).count();
        match item.kind {
            Kind::Header(_) | Kind::Settings => false,
            Kind::Boards(_) => delimiters >= COLUMNS.len() - 1,
            _ => !item.after_gap || delimiters > 0,
        }
    }

    pub fn parse(
        &self,
        line: usize,
        rows: &[Item],
        settings: &Settings,
        lines: &Lines,
    ) -> Result<Board, Fault> {
        if let Some(missing) = self.places.iter().position(Option::is_none) {
            return Err(format!("the header has no `{}` column", COLUMNS[missing]).into());
        }
        let mut vehicles = Vec::new();
        for row in rows {
            if !row.is_doubtful() {
                vehicles.push(self.vehicle(row).map_err(|fault| fault.on(row.number))?);
            }
        }
        let has = |label: &&str| vehicles.iter().any(|vehicle| vehicle.label == *label);
        let red = settings.red.as_deref().or(["X", "x", "0"].into_iter().find(has)).unwrap_or("X");
        let is_on_red_row = |vehicle: &Vehicle| vehicle.label == red && vehicle.y == RED_ROW;
        if vehicles.iter().any(|vehicle| vehicle.x.min(vehicle.y) == 0) {
            lines.input.remark(line, "a row or column is 0, so they are counted from 0");
        } else if self.is_cartesian && vehicles.iter().any(is_on_red_row) {
            lines.input.remark(line, "the red car has y = 2, so x and y are counted from 0");
        } else {
            if self.is_cartesian {
                lines.input.remark(line, "no x or y is 0, so they are counted from 1");
            }
            for vehicle in &mut vehicles {
                (vehicle.x, vehicle.y) = (vehicle.x - 1, vehicle.y - 1);
            }
        }
        let exit = settings.exit.unwrap_or(Direction::Right);
        guess_size(vehicles, (red, exit), line, lines)
    }

    fn vehicle(&self, row: &Item) -> Result<Vehicle, Fault> {
        let fields = split(&row.text, self.delimiter);
        let values = self.places.map(|place| fields.get(place?).filter(|field| !field.is_empty()));
        let [Some(car), Some(axis), Some(col), Some(line), Some(length)] = values else {
            let found = excerpt(&row.text);
            return Err(format!("expected {}, found {found:?}", COLUMNS.join(",")).into());
        };
        let rest =
            fields.iter().enumerate().filter(|(index, _)| !self.places.contains(&Some(*index)));
        let rest = rest.map(|(_, field)| field.as_str()).collect::<Vec<_>>().join(",");
        if could_be_vehicle(&rest) {
            let why = "look like a second vehicle: give it a row of its own";
            return Err(format!("the other fields, {:?}, {why}", excerpt(&rest)).into());
        }
        if car.len() > LONGEST_NAME || !car.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            let rule = format!("a car's name is up to {LONGEST_NAME} letters or digits");
            return Err(format!("{rule}, not {car:?}").into());
        }
        let place = |name: &str, field: &str| match whole(field).parse() {
            Ok(number @ ..=LONGEST_SIDE) => Ok(number),
            _ => {
                Err(format!("{name} must be a whole number up to {LONGEST_SIDE}, found {field:?}"))
            }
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

/// The board at this size, or else at 6x6 if the red car is then on its row, or at the least square.
fn assemble(
    mut vehicles: Vec<Vehicle>,
    (label, exit): Goal,
    size: Option<(u8, u8)>,
) -> Result<Board, Fault> {
    let cells = vehicles.iter().flat_map(Vehicle::cells);
    let least = cells.map(|(x, y)| x.max(y).saturating_add(1)).max().unwrap_or(0);
    let red = take_red(&mut vehicles, label)?;
    let side = if red.y == RED_ROW { least.max(SIDE) } else { least };
    let (width, height) = size.unwrap_or((side, side));
    Board::with_layout(Layout { width, height, exit }, red, vehicles, &[])
}

fn guess_size(
    vehicles: Vec<Vehicle>,
    goal: Goal,
    line: usize,
    lines: &Lines,
) -> Result<Board, Fault> {
    let swap = |vehicle: &Vehicle| Vehicle { x: vehicle.y, y: vehicle.x, ..vehicle.clone() };
    let swapped = vehicles.iter().map(swap).collect();
    let board = assemble(vehicles, goal, lines.size);
    if lines.size.is_some() || board.as_ref().is_ok_and(Board::is_classic) {
        return board;
    }
    // With the red car free to lie anywhere, the wrong columns could make a board too.
    let side = |board: &Board| board.layout().width;
    let is_likelier = |other: &Board| {
        board.as_ref().map_or(true, |board| other.is_classic() || side(other) < side(board))
    };
    if let Some(other) = assemble(swapped, goal, None).ok().filter(is_likelier) {
        let fault =
            board.map_or_else(|fault| fault.to_string(), |_| "--size reads it as it stands".into());
        let side = side(&other);
        let doubt = format!("`col` and `row` seem swapped, as they would then fit {side}x{side}");
        return Err(format!("{doubt}; {fault}").into());
    }
    let side = side(board.as_ref().map_err(Clone::clone)?);
    lines.assume_size(
        line,
        &format!("the size is taken to be {side}x{side}, the least square that holds it"),
    );
    board
}
