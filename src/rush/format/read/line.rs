//! Line notation: all the cells in one field, by rows.

use super::context::Context;
use super::drawn::Drawing;
use super::fields::{could_be_board, fields, is_setting, VOCABULARY};
use super::kind::Item;
use super::settings::{Settings, KNOWN};
use crate::rush::format::cells::characters;
use crate::rush::model::{Board, BoardError, SIDE};
use crate::text::excerpt;

/// Reads one of an item's fields.
pub(super) fn parse(item: &Item, cells: &str, context: &mut Context) -> Result<Board, BoardError> {
    let split = |row| {
        if cells.contains(',') {
            str::split(row, ',').collect()
        } else {
            characters(row).collect()
        }
    };
    let rows: Vec<Vec<&str>> = cells.trim_end_matches('/').split('/').map(split).collect();
    let symbols = rows.concat();
    let count = symbols.len();
    let width = match context.size {
        _ if rows.iter().any(|row| row.len() != rows[0].len() || row.is_empty()) => {
            return Err(BoardError::syntax("the rows between the slashes differ in width".into()));
        }
        _ if cells.contains('/') => rows[0].len(),
        Some((width, height)) if count == usize::from(width) * usize::from(height) => width.into(),
        Some((width, height)) => {
            return Err(BoardError::syntax(format!(
                "the board has {count} cells, which is not {width}x{height}"
            )));
        }
        None if count.isqrt().pow(2) == count => count.isqrt(),
        None => {
            let fault = format!("the board has {count} cells, but 6x6 makes 36; a board that is no square needs --size");
            return Err(BoardError::syntax(fault));
        }
    };
    let settings = Settings::new(&item.text)?;
    let board =
        Drawing { line: item.number, symbols, width, is_line: true, settings }.board(context)?;
    if width < SIDE.into() && context.size.is_none() && !cells.contains('/') {
        context.remark(
            item.number,
            format!("its {count} cells are taken for {width}x{width}; --size overrides that"),
        );
    }
    Ok(board)
}

/// Says which of the other fields on a line could have meant something, and refuses those that surely did.
pub(super) fn check_rest(
    item: &Item,
    boards: &[String],
    context: &mut Context,
) -> Result<(), BoardError> {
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
        return Err(BoardError::syntax(format!("{rest:?} looks like a setting; {KNOWN}")));
    }
    context.remarks.extend(VOCABULARY.doubt(&rest.join(" ")).map(|doubt| (item.number, doubt)));
    let others = || rest.iter();
    if let Some(field) = others().find(|field| is_fuel(field)) {
        let fault = format!("{field:?} looks like a limit on fuel, which is not played: take it out to solve without");
        return Err(BoardError::syntax(fault));
    }
    if let Some(field) = others().find(|field| could_be_board(field)) {
        context.remark(
            item.number,
            format!("ignored the field {:?}, which looks like cells", excerpt(field)),
        );
    }
    Ok(())
}
