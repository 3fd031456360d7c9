//! Tells which notation the lines ahead are in. It takes none of them.
//!
//! Most notations are known by the kinds of their first two lines. Only a line that could be text
//! needs more, and it is the first of these that fits:
//!
//! | The line | Is |
//! |---|---|
//! | Has only text between it and a CSV's header | Part of that CSV |
//! | Holds a setting, or a slip for one | A setting that is out of place |
//! | Has a jam's size and first vehicle below it | The name of that jam |
//! | Is prose, and the first line or the head of a board | A title |

use super::fields::{could_be_board, could_be_vehicle, VOCABULARY};
use super::header::Header;
use super::kind::{Item, Kind};
use super::lines::Lines;

/// What the lines ahead start with.
pub(super) enum Block {
    /// Prose that is passed over.
    Title,
    /// A setting, or a slip for one, where none is read.
    Setting,
    /// Whole boards on one line.
    Line,
    /// A row of cells on each line.
    Grid,
    /// A course CSV. A spreadsheet may have sorted some rows `above` its header.
    Course { above: usize, header: Header },
    /// CodinGame's vehicle lines.
    Turn,
    /// The same, below their count.
    CountedTurn,
    /// Princeton's list of vehicles.
    Jam,
    /// ITB's grid, below its size.
    Itb { rows: usize, columns: usize },
    /// A line that starts no board.
    Stray,
}

/// There must be a line ahead.
pub(super) fn sniff(lines: &mut Lines, is_started: bool, is_first_board: bool) -> Block {
    // A line is answered before the next is asked for, which someone may still be typing.
    if matches!(lines.ahead[0].kind, Kind::Boards(_)) {
        return Block::Line;
    }
    if let Some(course) = course(lines, is_first_board) {
        return course;
    }
    let first = &lines.ahead[0];
    if matches!(first.kind, Kind::Settings | Kind::Text) && VOCABULARY.has_setting(&[&first.text]) {
        return Block::Setting;
    }
    if names_a_jam(lines) || is_title(lines, is_started) {
        return Block::Title;
    }
    match lines.ahead[0].kind.clone() {
        Kind::Row(_) => Block::Grid,
        Kind::Vehicle => Block::Turn,
        Kind::Count if lines.is(1, &Kind::Jam) => Block::Jam,
        Kind::Count if lines.is(1, &Kind::Vehicle) || lines.is(2, &Kind::Vehicle) => {
            Block::CountedTurn
        }
        Kind::Size(rows, columns) if lines.is(1, &Kind::Count) || has_row(lines, 2) => {
            Block::Itb { rows, columns }
        }
        _ => Block::Stray,
    }
}

fn course(lines: &mut Lines, may_have_title: bool) -> Option<Block> {
    let is_above = |item: &Item| {
        item.is_doubtful()
            || item.kind == Kind::Text && (may_have_title || could_be_vehicle(&item.text))
    };
    let above = lines.count_while(0, |_, item| is_above(item));
    let Kind::Header(header) = &lines.peek(above)?.kind else { return None };
    Some(Block::Course { above, header: header.clone() })
}

fn names_a_jam(lines: &mut Lines) -> bool {
    let could_be_name = matches!(lines.ahead[0].kind, Kind::Text | Kind::Row(_) | Kind::Count);
    could_be_name && lines.is(1, &Kind::Count) && lines.is(2, &Kind::Jam)
}

fn is_title(lines: &mut Lines, is_started: bool) -> bool {
    let Some(below) = lines.peek(1).map(|item| item.kind.clone()) else { return false };
    let line = &lines.ahead[0];
    let is_prose = line.kind == Kind::Text || line.is_word(&below);
    let heads_a_board = line.after_gap && matches!(below, Kind::Row(_) | Kind::Header(_));
    is_prose && (!is_started || heads_a_board && !could_be_board(&line.text))
}

fn has_row(lines: &mut Lines, index: usize) -> bool {
    lines.peek(index).is_some_and(|item| matches!(item.kind, Kind::Row(_)))
}
