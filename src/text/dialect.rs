//! What a puzzle on a grid adds to its notation, for answers in people's words.

use std::borrow::Cow;

use super::claim::Script;
use super::notation::Notation;
use crate::direction::Direction;
use crate::fault::Fault;

/// How moves say which piece makes them.
#[derive(Clone, Copy, PartialEq)]
pub enum Naming {
    /// By a label, and each move has a distance: `B UP 2`.
    Labels,
    /// By a letter, which the first piece may leave out: `aR UL`.
    Letters { has_others: bool },
    /// By a word, which holds until the next: `blue U L`.
    Words,
}

/// A piece that a puzzle lacks.
pub enum Missing {
    /// The game has it. A move with it can be made up, and the rules then refuse that.
    Absent(usize),
    /// The game has not. This says so.
    Unknown(String),
}

/// An answer without the layout that is its game's own.
pub enum Plain<'a, M> {
    /// Text for the grammar. Each line keeps its number.
    Text(Cow<'a, str>),
    /// The layout itself gave the moves.
    Moves(Script<M>),
}

/// A game's pieces, by name, and what a move is. Pieces are numbered, and 0 is the one that must win.
pub trait Dialect: Notation {
    /// How its moves name their pieces.
    fn naming(&self) -> Naming;

    /// The piece that a word names.
    fn piece_called(&self, word: &str) -> Option<usize>;

    /// What a word names, if it looks like a piece's name and the puzzle has no such piece.
    fn missing_piece(&self, word: &str) -> Option<Missing>;

    /// The move of a piece. Without a way, `cells` is positive for right and down.
    fn move_of(&self, piece: usize, way: Option<Direction>, cells: i64) -> Option<Self::Move>;

    /// Says what a move looks like, to someone who wrote something else.
    fn expected(&self) -> String;

    /// Takes off a layout of the game's own, such as a CSV or a drawing. With `may_stop_short`, the
    /// text is only the start of an answer.
    ///
    /// # Errors
    ///
    /// If the text has such a layout, and that is at fault.
    fn to_plain<'a>(
        &self,
        text: &'a str,
        may_stop_short: bool,
    ) -> Result<Plain<'a, Self::Move>, Fault>;
}
