//! Rush Hour for the tools that read and write text.

use std::io;

use indexmap::IndexMap;
use serde::Serialize;

use super::plan::write_move;
use super::read::{read_boards, rewrite, Finding, VOCABULARY};
use super::{cards, draw, rules};
use crate::game::Point;
use crate::rush::model::{Board, BoardError, Challenge, Direction, Metric, Move};
use crate::text::claim::Claim;
use crate::text::picture::Diagram;
use crate::text::rules::Rulebook;
use crate::text::{
    excerpt, is_a_way, plural, reading, Entry, Fault, Found, Lines, Notation, Record, Vocabulary,
};

is_a_way!(Direction);

/// What the text of a board does not say of it.
#[doc(hidden)]
#[derive(Clone, Copy, Default)]
pub struct BoardReader {
    /// How moves are counted, whatever a record says. Without either, they are steps.
    pub metric: Option<Metric>,
    /// The size of boards that do not state theirs.
    pub size: Option<(u8, u8)>,
}

/// Whether a word with slashes is more like a board's rows than a path, even if the board is faulty.
fn is_rows_not_path(word: &str) -> bool {
    let rows: Vec<&str> = word.split('/').collect();
    let has_empty_cells = rows.iter().any(|row| row.len() > 2 && row.contains(".."));
    let is_even = rows.len() > 3 && rows.iter().all(|row| row.len() == rows[0].len());
    rows.len() > 1 && (has_empty_cells || is_even)
}

impl Notation for Challenge {
    type Reader = BoardReader;
    const NOUN: &str = "board";
    const FIELDS: &[&str] = &["board"];
    const CELL_GAP: &str = " ";
    const VOCABULARY: Vocabulary = VOCABULARY;
    const LONGEST_LINE: usize = 64 << 10;
    const LONGEST_ANSWER: usize = 4 << 20;

    fn is_puzzle_itself(argument: &str) -> bool {
        /// Most of a 6x6 line, so that a damaged board is not taken for a missing file.
        const LEAST_CELLS: usize = 24;
        let is_cells = |field: &str| {
            let is_file_name =
                field.contains(['/', '\\']) || field.ends_with(".txt") || field.ends_with(".csv");
            field.len() >= LEAST_CELLS && !is_file_name
        };
        argument.contains('\n')
            || argument.split_whitespace().any(is_rows_not_path)
            || argument.split_whitespace().any(is_cells)
            || argument.parse::<Board>().is_ok()
    }

    fn read_puzzles<'a>(
        &BoardReader { metric, size }: &'a Self::Reader,
        lines: Lines<'a>,
    ) -> impl Iterator<Item = io::Result<Found<Self>>> + Send + 'a {
        read_boards(lines, size).map(move |finding| {
            Ok(match finding? {
                Finding::Remark(line, text) => Found::Remark(line, text),
                Finding::Entry(entry) => {
                    let renaming = match &entry.board {
                        Ok(board) if !entry.is_verbatim => renaming(board).map(Box::new),
                        _ => None,
                    };
                    let puzzle =
                        entry.board.map(|board| Self::new(board, metric.unwrap_or(Metric::Steps)));
                    let puzzle = puzzle.map_err(|error| Fault::new(error).on(entry.line));
                    Found::Entry(Entry { renaming, ..Entry::new(entry.line, entry.name, puzzle) })
                }
            })
        })
    }

    fn with_setting(text: &str, name: &str, value: &str) -> Option<String> {
        let text = text.trim_end();
        let gap = if text.contains('\n') { '\n' } else { ' ' };
        VOCABULARY.is_key(name).then(|| format!("{text}{gap}{name}={value}"))
    }

    fn obey(&mut self, reader: &BoardReader, record: &Record) -> Result<Option<String>, Fault> {
        let Some(name) = record.text("metric").filter(|name| name != "null") else {
            return Ok(None);
        };
        let Some(own) = metric_called(&name).or(reader.metric) else {
            let name = excerpt(&name);
            return Err(Fault::new(format!(
                "the `metric` {name:?} is neither steps nor slides: give --metric"
            )));
        };
        self.metric = reader.metric.unwrap_or(own);
        if self.metric == own {
            return Ok(None);
        }
        Ok(Some(format!(
            "--metric {}s overrules the records' own {}s",
            self.metric.unit(),
            own.unit()
        )))
    }

    /// Steps go without saying, unless the record said something else.
    fn stamp(&self, record: &mut Record) {
        let own =
            record.text("metric").filter(|name| name != "null").map(|name| metric_called(&name));
        if own.map_or(self.metric == Metric::Slides, |own| own.is_some()) {
            record.set("metric", format!("{}s", self.metric.unit()));
        }
    }

    fn write_whole(&self) -> String {
        self.board.to_labelled_line()
    }

    fn rewrite(&self, text: &str, next: &Self) -> Option<String> {
        Some(rewrite(text, &self.board, &next.board))
    }

    fn spell(&self, played: Move) -> String {
        write_move(&self.board, played, self.metric)
    }

    fn mover(&self, played: Move) -> String {
        self.board.vehicles()[played.vehicle].label.clone()
    }

    fn unfinished(&self, moves: usize) -> String {
        format!("does not win: it ends after {}", plural(moves, "move"))
    }

    fn task(&self) -> String {
        format!("Drive {} to the arrow.", self.board.vehicles()[0].label)
    }

    fn rulebook(&self) -> Rulebook {
        rules::rulebook(self)
    }

    fn grid(&self) -> String {
        draw::draw(&self.board, |_, cell| cell.into())
    }

    fn answer_form(&self) -> String {
        rules::ANSWER_FORM.into()
    }

    fn diagram(&self) -> Diagram {
        cards::diagram(&self.board)
    }

    fn draw_marked(&self, mark: &dyn Fn(Point) -> Option<char>) -> String {
        draw::draw_marked(&self.board, mark)
    }

    fn unit(&self) -> &'static str {
        self.metric.unit()
    }
}

fn metric_called(name: &str) -> Option<Metric> {
    let name = name.trim().to_lowercase();
    [Metric::Steps, Metric::Slides]
        .into_iter()
        .find(|metric| name.trim_end_matches('s') == metric.unit())
}

/// What tells the vehicles of a board in line notation from its own labels, if those differ.
fn renaming(board: &Board) -> Option<Record> {
    #[derive(Serialize)]
    struct Renaming<'a> {
        labelled_board: String,
        letters: IndexMap<&'a str, char>,
    }
    let labels = board.vehicles().iter().map(|vehicle| vehicle.label.as_str());
    let letters: IndexMap<&str, char> = labels.zip(board.line_letters()?).collect();
    let is_renamed = letters.iter().any(|(label, &letter)| label.parse() != Ok(letter));
    is_renamed.then(|| Record::of(Renaming { labelled_board: board.to_labelled_line(), letters }))
}

/// What someone says of a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Answer {
    /// These moves win.
    Plan(Vec<Move>),
    /// The shortest plan has so many moves.
    Length(usize),
    /// There is no solution.
    Unsolvable,
}

/// Reads whatever `rush-hour solve` prints for one board, and moves such as `B UP 2`, `B,-2` or `B-2`.
///
/// # Errors
///
/// If the text is in none of those forms, or names a vehicle that the board has not. Whether its
/// moves are legal is not looked at.
pub fn read_answer(board: &Board, text: &str) -> Result<Answer, BoardError> {
    let claim = reading::read_answer(&Challenge::new(board.clone(), Metric::Steps), text);
    Ok(match claim.map_err(to_error)? {
        Claim::Plan(script) => Answer::Plan(script.into_plan().map_err(to_error)?),
        Claim::Length(length) => Answer::Length(length),
        Claim::Unsolvable => Answer::Unsolvable,
    })
}

/// Reads the moves of a game so far, in any form of a plan. There may be none.
///
/// # Errors
///
/// As [`read_answer`], and if the text is an answer without moves, such as a length.
pub fn read_played(board: &Board, text: &str) -> Result<Vec<Move>, BoardError> {
    reading::read_played(&Challenge::new(board.clone(), Metric::Steps), text).map_err(to_error)
}

fn to_error(fault: Fault) -> BoardError {
    BoardError::syntax(fault.to_string())
}
