//! A place among the tokens. It never moves: each method gives a new place.

use super::tokens::{Job, Kind, Token};

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    tokens: &'a [Token<'a>],
    /// How many of them lie behind.
    pub taken: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        Self { tokens, taken: 0 }
    }

    /// The token at this place.
    pub fn token(self) -> Token<'a> {
        self.tokens[self.taken.min(self.tokens.len() - 1)]
    }

    pub fn kind(self) -> Kind {
        self.token().kind
    }

    pub fn next(self) -> Self {
        Self { taken: self.taken + 1, ..self }
    }

    /// Whether the token is a small word that can do this job.
    pub fn does(self, job: Job) -> bool {
        matches!(self.kind(), Kind::Small(jobs) if jobs.contains(&job))
    }

    /// The place after an optional small word.
    pub fn past_word(self, job: Job) -> Self {
        Self { taken: self.taken + usize::from(self.does(job)), ..self }
    }

    /// The place after any marks of these kinds.
    pub fn past_marks(mut self, kinds: &[Kind]) -> Self {
        while self.taken < self.tokens.len() && kinds.contains(&self.kind()) {
            self = self.next();
        }
        self
    }

    pub fn is_at_line_end(self) -> bool {
        matches!(self.kind(), Kind::LineEnd | Kind::End)
    }
}
