//! Line notation: all the cells in one field, by rows.

use super::drawn::Drawing;
use super::fields::{could_be_board, fields, is_setting, VOCABULARY};
use super::kind::Item;
use super::lines::Lines;
use super::settings::{Settings, KNOWN};
use crate::rush::format::cells::characters;
use crate::rush::model::{Board, SIDE};
use crate::text::{excerpt, Fault};

/// Reads one of an item's fields.
pub(super) fn parse(item: &Item, cells: &str, lines: &Lines) -> Result<Board, Fault> {
    let split = |row| match cells.contains(',') {
        true => str::split(row, ',').collect(),
        false => characters(row).collect(),
    };
    let rows: Vec<Vec<&str>> = cells.trim_end_matches('/').split('/').map(split).collect();
    let symbols = rows.concat();
    let count = symbols.len();
    let width = match lines.size {
        _ if rows.iter().any(|row| row.len() != rows[0].len() || row.is_empty()) => {
            return Err("the rows between the slashes differ in width".into());
        }
        _ if cells.contains('/') => rows[0].len(),
        Some((width, height)) if count == usize::from(width) * usize::from(height) => width.into(),
        Some((width, height)) => {
            let fault = format!("the board has {count} cells, which is not {width}x{height}");
            return Err(Fault::new(fault));
        }
        None if count.isqrt().pow(2) == count => count.isqrt(),
        None => {
            let fault = format!("the board has {count} cells, but 6x6 makes 36; a board that is no square needs --size");
            return Err(Fault::new(fault));
        }
    };
    let settings = Settings::new(&item.text)?;
    let board =
        Drawing { line: item.number, symbols, width, is_line: true, settings }.board(lines)?;
    if width < SIDE.into() && lines.size.is_none() && !cells.contains('/') {
        lines.assume_size(item.number, &format!("its {count} cells are taken for {width}x{width}"));
    }
    Ok(board)
}

/// Says which of the other fields on a line could have meant something, and refuses those that surely did.
pub(super) fn check_rest(item: &Item, boards: &[String], lines: &Lines) -> Result<(), Fault> {
    if item.text == boards[0] {
        return Ok(());
    }
    let is_fuel = |field: &str| {
        field.split_at_checked(1).is_some_and(|(label, amount)| {
            label.starts_with(char::is_uppercase)
                && boards[0].contains(label)
                && amount.parse::<u8>().is_ok()
        })
    };
    let is_other = |field: &&str| {
        !is_setting(field) && !boards.iter().any(|cells| cells.contains(field) && field.len() > 1)
    };
    let rest: Vec<&str> = fields(&item.text).filter(is_other).collect();
    if !rest.iter().any(|field| field.contains(char::is_alphabetic)) {
        return Ok(());
    }
    if VOCABULARY.has_setting(&rest) {
        let rest = excerpt(&rest.join(" "));
        return Err(format!("{rest:?} looks like a setting; {KNOWN}").into());
    }
    if let Some(doubt) = VOCABULARY.doubt(&rest.join(" ")) {
        lines.input.remark(item.number, &doubt);
    }
    if let Some(field) = rest.iter().find(|field| is_fuel(field)) {
        let fault = format!("{field:?} looks like a limit on fuel, which is not played: take it out to solve without");
        return Err(Fault::new(fault));
    }
    if let Some(field) = rest.iter().find(|field| could_be_board(field)) {
        let remark = format!("ignored the field {:?}, which looks like cells", excerpt(field));
        lines.input.remark(item.number, &remark);
    }
    Ok(())
}
