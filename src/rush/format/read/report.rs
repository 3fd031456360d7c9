//! What is said of an input: its boards, its faults, and when to give up on it.

use std::collections::VecDeque;
use std::io;

use indexmap::IndexMap;

use super::context::Parsed;
use super::kind::Item;
use crate::rush::model::{Board, BoardError};
use crate::text::{excerpt, Entry, Found, Record};

/// An endless input of nonsense must end too.
const MOST_FAULTS: usize = 10_000;
const NOTATIONS: &str = "the notations are a line of cells, a grid, CodinGame's vehicle lines, a course \
    CSV with the header car,orientation,col,row,length, Princeton's jams, and ITB's grids with P and K";

#[derive(Default)]
pub(super) struct Report {
    found: VecDeque<Found<Board, BoardError>>,
    entries: usize,
    /// How many entries in a row were no board.
    faults: usize,
    /// The first line, for as long as the whole input may be in no notation of ours.
    foreign: Option<Item>,
    /// A line that could not be obeyed. The next board would be misread without it.
    spoilt: Option<(usize, BoardError)>,
}

impl Report {
    /// Whether there has been no entry yet.
    pub fn is_empty(&self) -> bool {
        self.entries == 0
    }

    /// Whether there is something to say that no later line can take back.
    pub fn is_ready(&self) -> bool {
        !self.found.is_empty() && self.foreign.is_none()
    }

    pub fn has_given_up(&self) -> bool {
        self.faults >= MOST_FAULTS
    }

    /// If no board ever follows this first line, one message will stand for all the faults.
    pub fn suspect(&mut self, first: Item) {
        if self.is_empty() {
            self.foreign.get_or_insert(first);
        }
    }

    /// Refuses the next board for a line above it.
    pub fn spoil(&mut self, line: usize, fault: BoardError) {
        self.settle();
        self.spoilt = Some((line, fault));
    }

    /// Reports a line that was to spoil a board, if none came.
    pub fn settle(&mut self) {
        if let Some(fault) = self.spoilt.take() {
            self.add(fault.0, None, Err(fault));
        }
    }

    pub fn remark(&mut self, remarks: impl Iterator<Item = (usize, String)>) {
        self.found.extend(remarks.map(|(line, text)| Found::Remark(line, text)));
    }

    pub fn add(&mut self, line: usize, verbatim: Option<String>, parsed: Parsed) {
        let parsed = self.spoilt.take().map_or(parsed, Err);
        self.entries += 1;
        self.faults = if parsed.is_ok() { 0 } else { self.faults + 1 };
        self.foreign.take_if(|_| parsed.is_ok());
        let line = parsed.as_ref().map_or_else(|fault| fault.0, |_| line);
        let board = parsed.map_err(|fault| fault.1);
        let renaming = board.as_ref().ok().filter(|_| verbatim.is_none()).and_then(renaming);
        let text = verbatim.or_else(|| board.as_ref().ok().map(Board::to_line)).unwrap_or_default();
        let entry = Entry { renaming: renaming.map(Box::new), ..Entry::new(line, text, board) };
        self.found.push_back(Found::Entry(entry));
    }

    /// The next finding, or else why the input ended, of which `failure` is the first cause.
    pub fn next(
        &mut self,
        failure: &mut Option<io::Error>,
    ) -> Option<io::Result<Found<Board, BoardError>>> {
        let gave_up =
            self.has_given_up().then(|| format!("gave up after {MOST_FAULTS} bad boards in a row"));
        let foreign = self.foreign.take().filter(|_| failure.is_none()).map(|first| {
            self.found.clear();
            format!(
                "line {}: {:?} is not a board in any notation; {NOTATIONS}",
                first.number,
                excerpt(&first.text)
            )
        });
        self.found.pop_front().map(Ok).or_else(|| {
            self.faults = 0;
            let causes: Vec<String> = foreign.into_iter().chain(gave_up).collect();
            failure
                .take()
                .or_else(|| (!causes.is_empty()).then(|| io::Error::other(causes.join("; "))))
                .map(Err)
        })
    }
}

/// What tells the vehicles of a board in line notation from its own labels, if those differ.
fn renaming(board: &Board) -> Option<Record> {
    #[derive(serde::Serialize)]
    struct Renaming<'a> {
        labelled_board: String,
        letters: IndexMap<&'a str, char>,
    }
    let labels = board.vehicles().iter().map(|vehicle| vehicle.label.as_str());
    let letters: IndexMap<&str, char> = labels.zip(board.line_letters()?).collect();
    let is_renamed = letters.iter().any(|(label, &letter)| label.parse() != Ok(letter));
    is_renamed.then(|| Record::of(Renaming { labelled_board: board.to_labelled_line(), letters }))
}
