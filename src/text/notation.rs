//! What a game gives the tools that read and write text.

use super::claim::{Context, Said};
use super::entry::{Entry, Format, Layout, Paint};
use super::input::Input;
use super::picture::Art;
use super::plain;
use super::record::Record;
use crate::fault::Fault;
use crate::game::Game;
use crate::title::Vocabulary;
use crate::wording::{plural, printable};

/// How a puzzle and a move are read and written. That is all that [`run`](crate::run) needs beside the rules.
///
/// The first six members are enough, and its example has them. The others are for richer notations.
pub trait Notation: Game {
    /// What a text does not say of itself, and flags must: `()`, or your own `clap::Args`.
    type Reader: Default + Send + Sync;
    /// What a puzzle is called. It is also the field of a record that holds one.
    const NOUN: &str;

    /// Reads one puzzle.
    ///
    /// # Errors
    ///
    /// What is wrong with the text. The commands add its place.
    fn read(text: &str) -> Result<Self, String>;

    /// The puzzle as a text that [`read`](Self::read) takes.
    fn write(&self) -> String;

    /// Reads one move of a game that starts here. It need not be legal.
    ///
    /// # Errors
    ///
    /// What a move looks like, if the text is none.
    fn read_move(&self, text: &str) -> Result<Self::Move, String>;

    /// A move of a game that starts here, as [`read_move`](Self::read_move) takes it. It has no comma.
    fn spell(&self, played: Self::Move) -> String;

    /// Whether a puzzle takes several lines, and ends at an empty one. If not, each line is a puzzle.
    const SPANS_LINES: bool = false;
    /// All the names that a record's field with the puzzle may have.
    const FIELDS: &[&str] = &[Self::NOUN];
    /// The field in which `solve` repeats a puzzle in the names of its moves, if it has renamed the pieces.
    const LABELLED: &str = "labelled_board";
    /// What stands between two cells of a row.
    const CELL_GAP: &str = "";
    /// What tells a setting from a title.
    const VOCABULARY: Vocabulary = Vocabulary { keys: &[], values: &[], flags: &[] };
    /// The most bytes in a line of input.
    const LONGEST_LINE: usize = 64 << 10;
    /// The most bytes in an answer.
    const LONGEST_ANSWER: usize = 4 << 20;

    /// The formats of `solve`, besides `length` and `json`. The first is the default.
    const FORMATS: &[Format<Self>] = &[Format::new(
        "moves",
        "One line: the moves, or `no solution`",
        Layout::Lines,
        |solution| {
            let moves = solution.plan.map(|plan| solution.game.spell_all(plan).join(", "));
            printable(moves.as_deref().unwrap_or("no solution")) + "\n"
        },
    )];
    /// How it is drawn and explained, for pictures, sheets and prompts.
    const ART: Option<Art<Self>> = None;

    /// Whether a command's argument, which names no file, is meant as a puzzle.
    fn is_puzzle_itself(argument: &str) -> bool {
        Self::read(argument).is_ok()
    }

    /// The puzzles in the game's own notations, in constant memory.
    fn read_puzzles<'a>(
        _reader: &'a Self::Reader,
        mut input: Input<'a>,
    ) -> impl Iterator<Item = Entry<Self>> + Send + 'a {
        std::iter::from_fn(move || {
            let (line, text) = plain::block(&mut input, Self::SPANS_LINES)?;
            let puzzle = Self::read(&text).map_err(|why| Fault::new(why).on(line));
            Some(Entry::new(line, text, puzzle))
        })
    }

    /// What an answer claims, unless it is a record. `None` if it says nothing.
    ///
    /// # Errors
    ///
    /// If it cannot be read, or can in two ways.
    fn read_claim(&self, text: &str, _: Context) -> Said<Self::Move> {
        plain::claim(text, &|text| self.read_move(text))
    }

    /// What a record's field adds to the text of its puzzle, if it is a setting.
    fn with_setting(_text: &str, _name: &str, _value: &str) -> Option<String> {
        None
    }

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

    /// The text of this puzzle with the pieces where `next` has them, as the start of a new round.
    /// All else stays as it is. The caller must check that it reads as `next` does.
    fn rewrite(&self, text: &str, next: &Self) -> Option<String> {
        Some(text.replacen(&self.write(), &next.write(), 1))
    }

    /// The start of a new round with the pieces where they are.
    fn new_round(&self) -> Self {
        self.clone()
    }

    /// A position of a game that starts here, for a terminal.
    fn draw(&self, position: &Self, _paint: Paint) -> String {
        position.write().lines().map(|line| printable(line) + "\n").collect()
    }

    /// Each of these moves, spelt.
    fn spell_all(&self, plan: &[Self::Move]) -> Vec<String> {
        plan.iter().map(|&played| self.spell(played)).collect()
    }

    /// The name of the piece that it is made with.
    fn mover(&self, played: Self::Move) -> String {
        self.spell(played)
    }

    /// A move as a sheet tells it to a player.
    fn tell(&self, played: Self::Move) -> String {
        self.spell(played)
    }

    /// What the goal is called, where a puzzle has several to choose from.
    fn goal_name(&self) -> Option<String> {
        None
    }

    /// Says that so many legal moves do not win.
    fn unfinished(&self, moves: usize) -> String {
        format!("does not win: it ends after {}", plural(moves, "move"))
    }

    /// What one move is called.
    fn unit(&self) -> &'static str {
        "move"
    }
}
