//! One puzzle of an input, and the formats in which `solve` prints its answer.

use super::record::Record;
use crate::fault::Fault;
use crate::game::Game;

/// One puzzle of an input, or what stands in its place.
#[derive(Clone)]
pub struct Entry<G> {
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
    pub puzzle: Result<G, Fault>,
}

impl<G> Entry<G> {
    pub(crate) fn new(line: usize, text: String, puzzle: Result<G, Fault>) -> Self {
        Self { line, text, renaming: None, is_alone: false, record: None, start: None, puzzle }
    }
}

/// What a cell of a drawing in text shows, for a terminal to colour it.
#[derive(Clone, Copy)]
pub enum Ink {
    /// The piece that must reach the goal.
    Hero,
    /// Another piece, by its number.
    Piece(usize),
    /// What never moves.
    Wall,
    /// Nothing.
    Empty,
}

/// Colours a cell.
pub type Paint = fn(Ink, &str) -> String;

/// A puzzle as it was read, and an answer to it.
pub struct Solution<'a, G: Game> {
    /// What was read.
    pub entry: &'a Entry<G>,
    /// The puzzle in that.
    pub game: &'a G,
    /// `None` if there is no solution.
    pub plan: Option<&'a [G::Move]>,
    /// If a drawing of each later position will follow the answer, how those are coloured.
    pub shown: Option<Paint>,
}

/// A value of `solve --format`, besides `length` and `json`.
pub struct Format<G: Game> {
    /// The value.
    pub name: &'static str,
    /// What `--help` says of it.
    pub help: &'static str,
    /// Writes an answer.
    pub write: fn(&Solution<G>) -> String,
    /// Refuses a puzzle whose answer it cannot hold.
    pub accept: fn(&G) -> Result<(), Fault>,
    /// How its answers stand on the page.
    pub layout: Layout,
}

impl<G: Game> Format<G> {
    /// A format that holds any answer.
    pub const fn new(
        name: &'static str,
        help: &'static str,
        layout: Layout,
        write: fn(&Solution<G>) -> String,
    ) -> Self {
        Self { name, help, write, accept: |_| Ok(()), layout }
    }
}

/// How the answers to a pack are told apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// Each is one line.
    Lines,
    /// A blank line parts them.
    Paragraphs,
    /// Each names its puzzle. Where one is missing, its line is named instead.
    Headings,
    /// They are rows for a program, which have no room for drawings.
    Rows,
}
