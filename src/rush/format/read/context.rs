//! What the reader of each notation is given, and where it says what it guessed.

use crate::rush::model::{Board, BoardError, BoardErrorKind, LONGEST_SIDE};

/// A board, or a fault and its line.
pub(super) type Parsed = Result<Board, (usize, BoardError)>;

pub(super) struct Context {
    /// The width and height that the user gave.
    pub size: Option<(u8, u8)>,
    /// What was guessed or passed over, by line, and is not yet reported.
    pub remarks: Vec<(usize, String)>,
}

impl Context {
    pub fn remark(&mut self, line: usize, text: impl Into<String>) {
        self.remarks.push((line, text.into()));
    }

    /// Checks a size that the notation states against the limit, and against the user's.
    pub fn stated(&self, width: usize, height: usize) -> Result<(u8, u8), BoardError> {
        let fault = |why: String| {
            BoardError(
                BoardErrorKind::Size,
                format!("the grid is {width} wide and {height} high, {why}"),
            )
        };
        if width.max(height) > LONGEST_SIDE.into() {
            return Err(fault("over the limit of 16x16".into()));
        }
        match self.size.filter(|&size| size != (width as u8, height as u8)) {
            Some((width, height)) => {
                Err(fault(format!("but the size was given as {width}x{height}")))
            }
            None => Ok((width as u8, height as u8)),
        }
    }
}
