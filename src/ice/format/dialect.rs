//! Ice as a puzzle on a grid: its robots' names, its moves, and answers that are drawn on the map.

use super::route;
use crate::direction::Direction;
use crate::ice::model::{Map, Move, Robot};
use crate::text::claim::Script;
use crate::text::dialect::{Dialect, Missing, Naming, Plain};
use crate::text::reading::without_comments;
use crate::text::Fault;

/// What robots with names are usually called. Any other word that is not on the map is just a word.
const COLOURS: [&str; 12] = [
    "red", "green", "blue", "yellow", "silver", "black", "white", "grey", "gray", "pink", "orange",
    "purple",
];

impl Dialect for Map {
    fn naming(&self) -> Naming {
        if self.names.is_empty() {
            Naming::Letters { has_others: self.has_helpers() }
        } else {
            Naming::Words
        }
    }

    fn piece_called(&self, word: &str) -> Option<usize> {
        let is_called = |robot: &Robot| {
            word.chars().eq([robot.letter().to_ascii_lowercase()])
                || word.chars().eq([robot.letter().to_ascii_uppercase()])
        };
        let robot = match self.naming() {
            Naming::Words => self.robot_called(word),
            // This spares a text for each robot and word, in answers of millions of moves.
            _ => self.robots().map(|(robot, _)| robot).find(is_called),
        };
        robot.map(Robot::index)
    }

    fn missing_piece(&self, word: &str) -> Option<Missing> {
        if self.naming() == Naming::Words {
            let is_colour = COLOURS.iter().any(|colour| colour.eq_ignore_ascii_case(word));
            let why = || format!("the map has no robot {word}; {}", self.expected());
            return is_colour.then(|| Missing::Unknown(why()));
        }
        let letter = word.parse::<char>().ok()?.to_ascii_lowercase();
        if let Some(robot) = Robot::ALL.into_iter().find(|robot| robot.letter() == letter) {
            return Some(Missing::Absent(robot.index()));
        }
        let is_name = letter.is_ascii_alphabetic() && !"ulnsw".contains(letter);
        is_name.then(|| Missing::Unknown(format!("the map has no robot {word}")))
    }

    fn move_of(&self, piece: usize, way: Option<Direction>, _: i64) -> Option<Move> {
        Some(Move { robot: Robot::every().nth(piece)?, direction: way? })
    }

    fn expected(&self) -> String {
        if self.naming() == Naming::Words {
            let name = self.name(Robot::R);
            return format!("expected a robot's name and then U, D, L or R, as in `{name} U`");
        }
        "expected U, D, L or R".into()
    }

    fn to_plain<'a>(&self, text: &'a str, may_stop_short: bool) -> Result<Plain<'a, Move>, Fault> {
        match route::rows(text) {
            Some(rows) => {
                let moves = route::read(self, &rows, may_stop_short)?;
                Ok(Plain::Moves(Script { moves, unknown_piece: None }))
            }
            None => Ok(Plain::Text(without_comments(self, text))),
        }
    }
}
