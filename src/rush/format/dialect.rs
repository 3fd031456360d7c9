//! Rush Hour as a puzzle on a grid: its labels, its moves, and the layouts that plans come in.

use super::columns::Columns;
use crate::rush::model::{Board, Challenge, Direction, Move};
use crate::text::claim::Script;
use crate::text::dialect::{Dialect, Missing, Naming, Plain};
use crate::text::reading::{could_change_plan, spelt_way, without_comments};
use crate::text::{Fault, Notation};

impl Dialect for Challenge {
    fn naming(&self) -> Naming {
        Naming::Labels
    }

    /// Another letter case will do where it leaves no doubt.
    fn piece_called(&self, word: &str) -> Option<usize> {
        let labels = || self.board.vehicles().iter().map(|vehicle| &vehicle.label);
        let mut alike = labels().enumerate().filter(|(_, label)| label.eq_ignore_ascii_case(word));
        labels()
            .position(|label| label == word)
            .or_else(|| alike.next().filter(|_| alike.next().is_none()).map(|(index, _)| index))
            .or_else(|| word.eq_ignore_ascii_case("red").then_some(0))
    }

    /// A word looks like a label if it is made like one of this board, or is one letter among letters.
    fn missing_piece(&self, word: &str) -> Option<Missing> {
        let is_capitals = |word: &str| word.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_like = |label: &str| {
            is_id(label) && is_id(word)
                || label.len() == word.len() && is_capitals(label) && is_capitals(word)
        };
        let has_letters = !is_id(&self.board.vehicles()[0].label);
        let is_letter = has_letters && word.len() == 1 && word.as_bytes()[0].is_ascii_alphabetic();
        let is_label = is_letter || self.board.vehicles().iter().any(|other| is_like(&other.label));
        is_label.then(|| Missing::Unknown(format!("the board has no vehicle {word:?}")))
    }

    fn move_of(&self, vehicle: usize, way: Option<Direction>, cells: i64) -> Option<Move> {
        let along = || Direction::along(self.board.vehicles()[vehicle].axis, cells > 0);
        let distance = cells.unsigned_abs().try_into().ok().filter(|&distance| distance > 0)?;
        Some(Move { vehicle, direction: way.unwrap_or_else(along), distance })
    }

    fn expected(&self) -> String {
        "expected a move such as `B UP 2` or `B,-2`".into()
    }

    /// Takes off a CSV's columns, what `solve` prints round a plan, and a bot's messages.
    fn to_plain<'a>(&self, text: &'a str, _: bool) -> Result<Plain<'a, Move>, Fault> {
        if let Some(columns) = Columns::find(text) {
            return columns.read(self, text).map(Plain::Moves);
        }
        let mut plain = String::new();
        let mut has_heading = false;
        for (number, line) in (1..).zip(without_comments(self, text).lines()) {
            if let Some(claim) = heading(line) {
                if has_heading {
                    let fault = "a second answer starts here, and one is checked at a time";
                    return Err(Fault::new(fault).on(number));
                }
                has_heading = true;
                plain += claim;
            } else if !is_drawing(&self.board, line.trim(), has_heading) {
                plain += without_message(self, line);
            }
            plain += "\n";
        }
        if has_heading && plain.trim().is_empty() {
            return Ok(Plain::Moves(Script::default()));
        }
        Ok(Plain::Text(plain.into()))
    }
}

fn is_id(word: &str) -> bool {
    !word.is_empty() && word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// If a line is `BOARD: 5 steps` or `BOARD: no solution`, what it says of the answer.
fn heading(line: &str) -> Option<&'static str> {
    let (board, result) = line.trim().rsplit_once(": ")?;
    let (count, unit) = result.split_once(' ')?;
    let claim = match unit.to_ascii_lowercase().trim_end_matches('s') {
        "step" | "slide" if count.parse::<u32>().is_ok() => "",
        "solution" if count.eq_ignore_ascii_case("no") => "no solution",
        _ => return None,
    };
    Challenge::is_puzzle_itself(board).then_some(claim)
}

/// Whether a line is a row of `--show`, or the arrow at its exit.
fn is_drawing(board: &Board, line: &str, has_heading: bool) -> bool {
    let is_label = |cell: &str| board.vehicles().iter().any(|vehicle| vehicle.label == cell);
    let cells = || {
        line.split_whitespace()
            .filter(|cell| !["<", ">", "^", "v"].contains(cell) || is_label(cell))
    };
    let is_row = cells().all(|cell| [".", "x"].contains(&cell) || is_label(cell))
        && cells().count() == usize::from(board.layout().width);
    // `B D A R A R` is three moves, even on a board with a `D` and an `R`.
    ["^", "v"].contains(&line) || is_row && (has_heading || !cells().all(is_label))
}

/// A CodinGame bot's line without its message, which is any text after `id DIRECTION`. A message
/// that could be part of a move stays, unless it is our own bot's `12 to go`.
fn without_message<'a>(game: &Challenge, line: &'a str) -> &'a str {
    let mut words = line.split_whitespace();
    let (Some(id), Some(way)) = (words.next(), words.next()) else { return line };
    let Some((_, message)) =
        line.split_once(way).filter(|_| is_id(id) && game.piece_called(id).is_some())
    else {
        return line;
    };
    let is_ours =
        message.trim().strip_suffix(" to go").is_some_and(|left| left.parse::<u32>().is_ok());
    // With a name before it, a number in words is seen to be a distance.
    let is_idle = || {
        !message.contains(char::is_numeric) && !could_change_plan(game, &format!("red {message}"))
    };
    if spelt_way(way).is_some() && (is_ours || message.is_empty() || is_idle()) {
        return &line[..line.len() - message.len()];
    }
    line
}
