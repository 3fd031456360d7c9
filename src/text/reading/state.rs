//! What a reading must remember of the phrases so far.

use super::tokens::{Spelling, Token};

/// Some tokens, and what they say.
pub(super) struct Phrase<'a, M> {
    /// How many tokens it takes.
    pub tokens: usize,
    /// The state after them.
    pub state: State,
    pub moves: Vec<M>,
    /// The name in it, if the puzzle has no such piece.
    pub stranger: Option<Token<'a>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct State {
    pub stage: Stage,
    pub last: Last,
    /// The piece that was named last. Until one is, that is the piece that must win.
    pub mover: usize,
    pub scope: Scope,
    /// Whether that piece has been named, and has not yet moved.
    pub owes_move: bool,
    pub names: Names,
    /// How the last move spelt its direction, if it had one.
    pub spelling: Option<Spelling>,
    /// The last numbering, or 0.
    pub number: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Stage {
    #[default]
    BeforeMoves,
    AmongMoves,
    AfterCount,
}

/// What stands just before.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Last {
    #[default]
    LineStart,
    Break,
    Numbering,
    Name,
    /// A move that has no distance.
    Direction,
    Distance,
}

/// How far the last name holds.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Scope {
    /// There has been none.
    #[default]
    Unnamed,
    /// `aR` holds for that word alone, so the next move needs a name too.
    Word,
    /// `a up` holds for its line.
    Line,
    /// So does `a:`.
    Colon,
    /// A name on a line of its own holds until the next name.
    Heading,
    /// Its line is over.
    Lapsed,
}

/// Whether the answer names its pieces.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Names {
    #[default]
    Unknown,
    Used,
    Unused,
}

impl State {
    pub fn is_after_break(self) -> bool {
        matches!(self.last, Last::LineStart | Last::Break | Last::Numbering)
    }

    pub fn on_next_line(self) -> Self {
        let scope = match self.scope {
            Scope::Line | Scope::Colon if self.owes_move => Scope::Heading,
            Scope::Line | Scope::Colon => Scope::Lapsed,
            scope => scope,
        };
        Self { last: Last::LineStart, scope, ..self }
    }
}
