//! What is wrong with a text, with the parts of a puzzle, or with a move.

use std::fmt;

/// A cause, and its place as far as that is known.
///
/// ```
/// let fault = "####\n#R!#\n####".parse::<black_ice::ice::Map>().unwrap_err();
/// assert_eq!((fault.line, fault.column), (Some(2), Some(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Fault {
    /// The cause.
    pub message: String,
    /// Its line, from 1. From a builder, it is the row of the map.
    pub line: Option<usize>,
    /// Its column in that line, from 1.
    pub column: Option<usize>,
    /// The cause, to match on.
    pub kind: FaultKind,
}

/// The cause of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// None of those below. The message tells.
    Other,
    /// It is meant as JSON, but is cut short or damaged.
    BadJson,
    /// The map is too small or too large, or something lies outside it.
    Size,
    /// A cell on the edge is neither an obstacle nor water.
    OpenEdge,
    /// `R` or `G` is missing.
    Missing,
    /// A door has no twin, or two.
    Door,
    /// The map has several targets, and none of them was picked.
    Target,
}

impl Fault {
    /// A fault that has no place yet.
    pub fn new(message: impl ToString) -> Self {
        Self::of(FaultKind::Other, message)
    }

    pub(crate) fn of(kind: FaultKind, message: impl ToString) -> Self {
        Self { message: message.to_string(), line: None, column: None, kind }
    }

    pub(crate) fn on(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(crate) fn at(self, line: usize, column: usize) -> Self {
        Self { column: Some(column), ..self.on(line) }
    }

    /// The same fault where `translate` puts its line and column, if it has both.
    pub(crate) fn moved(self, translate: impl FnOnce(usize, usize) -> (usize, usize)) -> Self {
        let Some((line, column)) = self.line.zip(self.column) else { return self };
        let (line, column) = translate(line, column);
        self.at(line, column)
    }
}

impl From<String> for Fault {
    fn from(message: String) -> Self {
        Self::new(message)
    }
}

impl From<&str> for Fault {
    fn from(message: &str) -> Self {
        Self::new(message)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.line, self.column) {
            (Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (Some(line), None) => write!(f, "line {line}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
