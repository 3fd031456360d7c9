//! Moves the pieces in the text of a map, and leaves the rest of that text as it is.

use super::drawn;
use super::facts::{self, is_facts};
use super::rows::Rows;
use super::settings::is_setting;
use super::symbols::Legend;
use super::table;
use crate::ice::model::Map;
use crate::text::FaultKind;

/// A text with the pieces of the `new` map. The rules that flags gave are not written into it.
pub(super) fn rewrite(text: &str, new: &Map) -> Option<String> {
    if table::is_table(text) {
        return Some(table::rewrite(text, new));
    }
    if is_facts(text) {
        return facts::rewrite(text, new);
    }
    // It must be in our own letters and have its edge. Only its target may be left to a flag.
    if text.parse::<Map>().is_err_and(|fault| fault.kind != FaultKind::Target) {
        return None;
    }
    let rows = Rows::new(text, &Legend::default(), true).ok()?;
    let block = rows.first_line - 1..rows.first_line - 1 + rows.rows.len();
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };

    // A robot on its goal or on a door hides that, which only a drawn map can show.
    let drawn = drawn::write(new);
    let cells = match new.to_grid() {
        Some(grid) if !rows.rows[0].starts_with('+') => {
            let ice = if rows.rows.concat().contains('.') { "." } else { " " };
            grid.replace(' ', ice)
        }
        _ => drawn.clone(),
    };
    let settings = drawn.lines().filter(|line| is_setting(line) && is_position(line));
    let indent = &lines[block.start][..lines[block.start].find(rows.rows[0])?];
    let mut rewritten =
        lines[..block.start].iter().filter(|line| stays(line)).copied().collect::<String>();
    for row in cells.lines().filter(|line| !is_setting(line)).chain(settings) {
        rewritten.extend([indent, row, ending]);
    }
    rewritten.extend(lines[block.end..].iter().filter(|line| stays(line)).copied());
    Some(rewritten)
}

/// Whether a setting goes with the cells. Those say which target is played, and by whom.
fn is_position(setting: &str) -> bool {
    !setting.trim_start().to_lowercase().starts_with("rules")
}

fn stays(line: &str) -> bool {
    !is_setting(line) || !is_position(line)
}
