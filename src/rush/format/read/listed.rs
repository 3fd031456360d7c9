//! The notations that list vehicles by their numbers, with spaces between.

use super::kind::{Item, Kind};
use super::lines::Lines;
use crate::rush::format::cells::take_red;
use crate::rush::format::codingame::{parse_axis, parse_length, parse_vehicle};
use crate::rush::model::{Board, Layout, Vehicle, SIDE};
use crate::text::{plural, Fault};

fn id(item: &Item) -> Option<&str> {
    item.text.split_whitespace().next()
}

/// Reads one turn of CodinGame's lines. It goes on past `count`, if any, until an id comes again.
pub(super) fn turn(lines: &mut Lines, count: Option<usize>) -> Result<Board, Fault> {
    let least = count.unwrap_or(0);
    let mut items = lines.take_while(|index, item| {
        index < least && matches!(item.kind, Kind::Vehicle | Kind::Text | Kind::Jam)
    });
    while lines.peek(0).is_some_and(|next| {
        next.kind == Kind::Vehicle && items.iter().all(|item| id(item) != id(next))
    }) && items.len() < Lines::LONGEST_BLOCK
    {
        items.extend(lines.ahead.pop_front());
    }
    let parse =
        |item: &Item| parse_vehicle(&item.text).map_err(|why| Fault::new(why).on(item.number));
    let mut vehicles = items.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
    if count.is_some_and(|count| count != vehicles.len()) {
        let found = plural(vehicles.len(), "vehicle line");
        return Err(format!("the count is {least}, but it has {found}").into());
    }
    lines.stated(SIDE.into(), SIDE.into())?;
    Board::new(take_red(&mut vehicles, "0")?, vehicles, &[])
}

/// Reads a jam of Princeton's course: its size, then `x y h|v length`, the red car first, then `.`.
pub(super) fn jam(lines: &mut Lines) -> Result<Board, Fault> {
    let size = lines.pop();
    let items =
        lines.take_while(|_, item| matches!(item.kind, Kind::Jam | Kind::Vehicle | Kind::Size(..)));
    let is_ended = !lines.take_while(|index, item| index == 0 && item.text == ".").is_empty();
    let mut vehicles = Vec::new();
    for item in items {
        vehicles.push(jam_vehicle(vehicles.len(), &item.text).map_err(|it| it.on(item.number))?);
    }
    if !is_ended {
        return Err("this jam does not end with a line `.`".into());
    }
    let side = size.text.parse().map_err(|_| Fault::new("a jam's size is a whole number"))?;
    let (width, height) = lines.stated(side, side)?;
    let layout = Layout { width, height, ..Layout::CLASSIC };
    Board::with_layout(layout, vehicles.remove(0), vehicles, &[])
}

fn jam_vehicle(index: usize, text: &str) -> Result<Vehicle, Fault> {
    let fault = || Fault::new("expected `x y h|v length`");
    let [x, y, axis, length] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(fault());
    };
    let [x, y] = [x, y].map(|field| field.parse().map_err(|_| fault()));
    let (label, x, y) = (index.to_string(), x?, y?);
    Ok(Vehicle { label, x, y, length: parse_length(length)?, axis: parse_axis(axis)? })
}
