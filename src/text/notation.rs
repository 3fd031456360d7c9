//! What a game gives the tools that read and write text.

use std::io;

use super::dialect::Dialect;
use super::fault::Fault;
use super::picture::Diagram;
use super::record::Record;
use super::rules::Rulebook;
use super::title::Vocabulary;
use crate::game::Point;

/// A stream of lines. An error is its last item.
pub type Lines<'a> = Box<dyn Iterator<Item = io::Result<String>> + Send + 'a>;

/// One puzzle of an input, or what stands in its place.
#[derive(Clone)]
pub struct Entry<G, E = Fault> {
    /// Where it starts, or where its fault is.
    pub line: usize,
    /// The puzzle as text, or else the line that its fault's column is in.
    pub text: String,
    /// If that text does not call the pieces as the puzzle's moves do, the fields that tell which is which.
    pub renaming: Option<Box<Record>>,
    /// Whether it is known to be all that the input holds.
    pub is_alone: bool,
    /// The other fields, if it came as a record.
    pub record: Option<Record>,
    /// The puzzle of that text, if the record's `played` has taken `puzzle` on from there.
    pub start: Option<Box<G>>,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<G, E>,
}

impl<G, E> Entry<G, E> {
    pub(crate) fn new(line: usize, text: String, puzzle: Result<G, E>) -> Self {
        Self { line, text, renaming: None, is_alone: false, record: None, start: None, puzzle }
    }
}

impl<G: Notation> Entry<G> {
    /// The start of its result in JSON: the record that it came as, or else in a pack the puzzle, if that is good.
    ///
    /// The command's `own` fields would be stale, and so would an earlier error of ours, which has a `line`.
    pub fn start_record(&self, is_good: bool, own: &[&str]) -> Record {
        let mut record = self.record.clone().unwrap_or_default();
        record.remove_all(own);
        if record.get("line").is_some() && record.get("error").is_some() {
            record.remove_all(&["line", "error"]);
        }
        if !self.is_alone && G::FIELDS.iter().all(|name| record.get(name).is_none()) {
            record.set(G::NOUN, is_good.then_some(&self.text));
        }
        if let Ok(puzzle) = &self.puzzle {
            puzzle.stamp(&mut record);
        }
        record
    }
}

/// What a reader finds.
pub enum Found<G, E = Fault> {
    /// A puzzle, good or bad.
    Entry(Entry<G, E>),
    /// Something on this line was guessed, or passed over although it could have been meant.
    Remark(usize, String),
}

impl<G> Found<G> {
    /// The same, where so many lines stand above those that were read.
    pub(super) fn below(self, above: usize) -> Self {
        match self {
            Self::Remark(line, text) => Self::Remark(above + line, text),
            Self::Entry(mut entry) => {
                entry.line += above;
                if let Err(Fault { line: Some(line), .. }) = &mut entry.puzzle {
                    *line += above;
                }
                Self::Entry(entry)
            }
        }
    }
}

/// A game as text.
pub trait Notation: Dialect {
    /// What a text does not say of itself.
    type Reader: Default + Send + Sync;
    /// What a puzzle is called. It is also the field of a record that holds one.
    const NOUN: &str;
    /// All the names that such a field may have.
    const FIELDS: &[&str];
    /// The field in which `solve` repeats a puzzle in the names of its moves, if it has renamed the pieces.
    const LABELLED: &str = "labelled_board";
    /// What stands between two cells of a row.
    const CELL_GAP: &str;
    /// What tells a setting from a title.
    const VOCABULARY: Vocabulary;
    /// The most bytes in a line of input.
    const LONGEST_LINE: usize;
    /// The most bytes in an answer.
    const LONGEST_ANSWER: usize;

    /// Whether a command's argument, which names no file, is meant as a puzzle.
    fn is_puzzle_itself(argument: &str) -> bool;

    /// The puzzles in the game's own notations, in constant memory. An error is the last item.
    fn read_puzzles<'a>(
        reader: &'a Self::Reader,
        lines: Lines<'a>,
    ) -> impl Iterator<Item = io::Result<Found<Self>>> + Send + 'a;

    /// What a record's field adds to the text of its puzzle, if it is a setting.
    fn with_setting(text: &str, name: &str, value: &str) -> Option<String>;

    /// Takes on what a record says of how moves are counted. It gives a remark if a flag overrules that.
    ///
    /// # Errors
    ///
    /// If that is no way to count.
    fn obey(&mut self, _reader: &Self::Reader, _record: &Record) -> Result<Option<String>, Fault> {
        Ok(None)
    }

    /// Adds the fields that [`obey`](Self::obey) reads to a record.
    fn stamp(&self, _record: &mut Record) {}

    /// The puzzle as a text that needs no flag, with its own names for its pieces.
    fn write(&self) -> String;

    /// The text of this puzzle with the pieces where `next` has them, as the start of a new round.
    /// All else stays as it is. The caller must check that it reads as `next` does.
    fn rewrite(&self, text: &str, next: &Self) -> Option<String>;

    /// The start of a new round with the pieces where they are.
    fn new_round(&self) -> Self {
        self.clone()
    }

    /// A move as answers spell it.
    fn spell(&self, played: Self::Move) -> String;

    /// Each of these moves, spelt so.
    fn spell_all(&self, plan: &[Self::Move]) -> Vec<String> {
        plan.iter().map(|&played| self.spell(played)).collect()
    }

    /// The name of the piece that it is made with.
    fn mover(&self, played: Self::Move) -> String;

    /// A move as a sheet tells it to a player.
    fn tell(&self, played: Self::Move) -> String {
        self.spell(played)
    }

    /// Says that so many legal moves do not win.
    fn unfinished(&self, moves: usize) -> String;

    /// What a player is to do, in a sentence.
    fn task(&self) -> String;

    /// The rules that this puzzle uses, and a key to it.
    fn rulebook(&self) -> Rulebook;

    /// The puzzle as rows of text, in the symbols of that key.
    fn grid(&self) -> String;

    /// How to write a move, in a sentence.
    fn answer_form(&self) -> String;

    /// The puzzle without its answer, legible in black and white.
    fn diagram(&self) -> Diagram;

    /// The puzzle as text, where a cell may have a mark beside what it holds.
    fn draw_marked(&self, mark: &dyn Fn(Point) -> Option<char>) -> String;

    /// What one move is called.
    fn unit(&self) -> &'static str;
}
