//! The grids of the Bandung Institute of Technology's course: `P` is the red car, and `K`, just
//! outside the grid, is the exit. The size and the number of other vehicles come first.

use super::drawn::Drawing;
use super::grid::cells;
use super::kind::Kind;
use super::lines::Lines;
use super::settings::Settings;
use crate::rush::model::{Axis, Board, Direction};
use crate::text::{excerpt, Fault};

const OUT_OF_LINE: &str = "the exit `K` is not in line with P";

/// Reads the board whose size is ahead.
pub(super) fn parse(lines: &mut Lines, (height, width): (usize, usize)) -> Result<Board, Fault> {
    let line = lines.pop().number;
    let count = lines.pop();
    let items = lines.take_while(|_, item| matches!(item.kind, Kind::Row(_)));
    if count.kind != Kind::Count {
        let fault =
            format!("expected the number of vehicles besides P, found {:?}", excerpt(&count.text));
        return Err(Fault::new(fault).on(count.number));
    }
    let rows = items.iter().map(|item| cells(item, false)).collect();
    let board = board(rows, line, (width, height), lines)?;
    let red = &board.vehicles()[0];
    // A space for each column may come before an exit above or below.
    if let Some(exit) = items
        .iter()
        .find(|item| item.text == "K" && item.indent > 0 && item.indent != usize::from(red.x))
    {
        return Err(Fault::new(OUT_OF_LINE).on(exit.number));
    }
    let others = board.vehicles().len() - 1;
    if count.text.parse() != Ok(others) {
        let fault =
            format!("the count is {}, but the grid has {others} vehicles besides P", count.text);
        return Err(Fault::new(fault).on(count.number));
    }
    Ok(board)
}

fn board(
    mut rows: Vec<Vec<&str>>,
    line: usize,
    (width, height): (usize, usize),
    lines: &Lines,
) -> Result<Board, Fault> {
    lines.stated(width, height)?;
    if let exits @ 2.. = rows.iter().flatten().filter(|&&cell| cell == "K").count() {
        let fault = format!("there are {exits} `K`, but a board has one exit");
        return Err(Fault::new(fault));
    }
    let is_exit = |row: Option<&Vec<&str>>| row.is_some_and(|row| row[..] == ["K"]);
    let longer = rows.iter().position(|row| row.len() == width + 1);
    let exit = match longer {
        Some(y) if !rows[y].contains(&"P") => None,
        Some(y) if rows[y][width] == "K" => rows[y].pop().map(|_| Direction::Right),
        Some(y) if rows[y][0] == "K" => rows[y].drain(..1).next().map(|_| Direction::Left),
        None if is_exit(rows.first()) => rows.drain(..1).next().map(|_| Direction::Up),
        None if is_exit(rows.last()) => rows.pop().map(|_| Direction::Down),
        _ => None,
    };
    if exit.is_none() {
        return Err("the exit `K` must be just outside the grid, in line with P".into());
    }
    if rows.len() != height || width * height == 0 || rows.iter().any(|row| row.len() != width) {
        return Err(
            format!("the grid has not {height} rows of {width} cells, as this line says").into()
        );
    }
    let is_level = rows.iter().filter(|row| row.contains(&"P")).count() == 1;
    if rows.concat().contains(&"P")
        && exit.is_some_and(|exit| (exit.to_axis() == Axis::Horizontal) != is_level)
    {
        return Err(Fault::new(OUT_OF_LINE));
    }
    let settings = Settings { red: Some("P".into()), exit, only_marks: true };
    Drawing { line, symbols: rows.concat(), width, is_line: false, settings }.board(lines)
}
