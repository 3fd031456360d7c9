//! What a written answer claims: some moves, a length, or that there is no solution.

use crate::fault::Fault;

/// The moves of an answer, as they are read.
pub struct Script<M> {
    /// A move of a piece that is not there is one of another piece here, so that it still counts.
    pub moves: Vec<M>,
    /// The index of the first such move, and what is wrong with it.
    pub unknown_piece: Option<(usize, Fault)>,
}

impl<M> Default for Script<M> {
    fn default() -> Self {
        Self { moves: Vec::new(), unknown_piece: None }
    }
}

impl<M> Script<M> {
    /// The moves.
    ///
    /// # Errors
    ///
    /// If one names a piece that is not there.
    pub fn into_plan(self) -> Result<Vec<M>, Fault> {
        self.unknown_piece.map_or(Ok(self.moves), |(_, fault)| Err(fault))
    }
}

/// What someone says of a puzzle.
pub enum Claim<M> {
    /// These moves win.
    Plan(Script<M>),
    /// A shortest answer has so many moves.
    Length(usize),
    /// There is no solution.
    Unsolvable,
}

impl<M> Claim<M> {
    /// The moves, or `None` for the claim that there is no solution.
    ///
    /// # Errors
    ///
    /// If it is only a length.
    pub fn into_script(self) -> Result<Option<Script<M>>, Fault> {
        match self {
            Self::Plan(script) => Ok(Some(script)),
            Self::Length(_) => Err("this is a length, and holds no moves".into()),
            Self::Unsolvable => Ok(None),
        }
    }
}

/// Where the text of an answer comes from.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// Whether the moves are only the start of an answer.
    pub(super) may_stop_short: bool,
    /// How many records lie round the text.
    pub(super) depth: usize,
}

/// What a text claims, or `None` if it says nothing.
pub type Said<M> = Result<Option<Claim<M>>, Fault>;
