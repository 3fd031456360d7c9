//! The notations that list vehicles by their numbers, with spaces between.

use super::context::{Context, Parsed};
use super::kind::{Item, Kind};
use super::lines::Lines;
use crate::rush::format::cells::take_red;
use crate::rush::format::codingame::{parse_axis, parse_length, parse_vehicle};
use crate::rush::model::{Board, BoardError, Layout, Vehicle, SIDE};
use crate::text::plural;

fn id(item: &Item) -> Option<&str> {
    item.text.split_whitespace().next()
}

/// Reads one turn of CodinGame's lines. It goes on past `count`, if any, until an id comes again.
pub(super) fn turn(
    lines: &mut Lines,
    line: usize,
    count: Option<usize>,
    context: &Context,
) -> Parsed {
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
    let vehicles = items.iter().map(|item| {
        parse_vehicle(&item.text).map_err(|fault| (item.number, BoardError::syntax(fault)))
    });
    let mut vehicles = vehicles.collect::<Result<Vec<_>, _>>()?;
    if count.is_some_and(|count| count != vehicles.len()) {
        let found = plural(vehicles.len(), "vehicle line");
        return Err((
            line,
            BoardError::syntax(format!("the count is {least}, but it has {found}")),
        ));
    }
    context
        .stated(SIDE.into(), SIDE.into())
        .and_then(|_| Board::new(take_red(&mut vehicles, "0")?, vehicles, &[]))
        .map_err(|fault| (line, fault))
}

/// Reads a jam of Princeton's course: its size, then `x y h|v length`, the red car first, then `.`.
pub(super) fn jam(lines: &mut Lines, context: &Context) -> Parsed {
    let size = lines.pop();
    let items =
        lines.take_while(|_, item| matches!(item.kind, Kind::Jam | Kind::Vehicle | Kind::Size(..)));
    let is_ended = !lines.take_while(|index, item| index == 0 && item.text == ".").is_empty();
    let vehicles = items
        .iter()
        .enumerate()
        .map(|(index, item)| jam_vehicle(index, &item.text).map_err(|fault| (item.number, fault)));
    let mut vehicles = vehicles.collect::<Result<Vec<_>, _>>()?;
    let board = || {
        if !is_ended {
            return Err(BoardError::syntax("this jam does not end with a line `.`".into()));
        }
        let side = size
            .text
            .parse()
            .map_err(|_| BoardError::syntax("a jam's size is a whole number".into()))?;
        let (width, height) = context.stated(side, side)?;
        Board::with_layout(
            Layout { width, height, ..Layout::CLASSIC },
            vehicles.remove(0),
            vehicles,
            &[],
        )
    };
    board().map_err(|fault| (size.number, fault))
}

fn jam_vehicle(index: usize, text: &str) -> Result<Vehicle, BoardError> {
    let fault = || BoardError::syntax("expected `x y h|v length`".into());
    let [x, y, axis, length] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return Err(fault());
    };
    let [x, y] = [x, y].map(|field| field.parse().map_err(|_| fault()));
    Ok(Vehicle {
        label: index.to_string(),
        x: x?,
        y: y?,
        length: parse_length(length).map_err(BoardError::syntax)?,
        axis: parse_axis(axis).map_err(BoardError::syntax)?,
    })
}
