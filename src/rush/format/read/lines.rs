//! The lines of an input, with as many of them held as a board can take.

use std::collections::VecDeque;
use std::io;

use super::fields::{could_be_board, tidy, VOCABULARY};
use super::kind::{Item, Kind};
use crate::text::excerpt;

/// An endless input of blank lines must end too.
const LONGEST_GAP: usize = 100_000;

pub(super) struct Lines<'a> {
    source: Box<dyn Iterator<Item = io::Result<String>> + Send + 'a>,
    number: usize,
    /// The blank lines, comments and empty rows since the last line that held something.
    idle: usize,
    pub ahead: VecDeque<Item>,
    /// Why the input ended early.
    pub failure: Option<io::Error>,
    /// The comments that look like more than comments.
    pub remarks: Vec<(usize, String)>,
}

impl<'a> Lines<'a> {
    /// No board takes more lines than this.
    pub const LONGEST_BLOCK: usize = 160;

    pub fn new(source: impl Iterator<Item = io::Result<String>> + Send + 'a) -> Self {
        let source = Box::new(source.fuse());
        Self {
            source,
            number: 0,
            idle: 0,
            ahead: VecDeque::new(),
            failure: None,
            remarks: Vec::new(),
        }
    }

    fn read(&mut self) -> io::Result<Option<Item>> {
        for (gap, line) in self.source.by_ref().enumerate() {
            let line = line?;
            self.number += 1;
            self.idle += 1;
            if self.idle > LONGEST_GAP {
                return Err(io::Error::other(format!(
                    "line {}: over {LONGEST_GAP} lines without a board",
                    self.number
                )));
            }
            let line = tidy(&line);
            let (item, comment) = Item::new(self.number, &line, gap > 0);
            if !comment.is_empty() {
                if VOCABULARY.is_mentioned(comment) {
                    let (number, comment) = (self.number, excerpt(comment.trim()));
                    let fault = format!("line {number}: {comment:?} is a setting in a comment: take out either the mark or the setting");
                    return Err(io::Error::other(fault));
                }
                self.remarks.extend(VOCABULARY.doubt(comment).map(|doubt| (self.number, doubt)));
            }
            if could_be_board(comment.trim_start_matches([' ', '#', '/'])) {
                self.remarks.push((
                    self.number,
                    format!(
                        "ignored the comment {:?}, which looks like part of a board",
                        excerpt(comment)
                    ),
                ));
            }
            if let Some(item) = item {
                self.idle *= item.is_doubtful() as usize;
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    pub fn peek(&mut self, index: usize) -> Option<&Item> {
        while self.ahead.len() <= index && self.failure.is_none() {
            match self.read() {
                Ok(item) => self.ahead.push_back(item?),
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(index)
    }

    /// Takes the line that has been looked at.
    pub fn pop(&mut self) -> Item {
        self.ahead.pop_front().expect("a block is sniffed before it is read")
    }

    pub fn is(&mut self, index: usize, kind: &Kind) -> bool {
        self.peek(index).is_some_and(|item| item.kind == *kind)
    }

    /// How many items pass `test`, from `start` on. It also gets their index, counted from there.
    pub fn count_while(&mut self, start: usize, test: impl Fn(usize, &Item) -> bool) -> usize {
        (0..Self::LONGEST_BLOCK)
            .take_while(|&i| self.peek(start + i).is_some_and(|item| test(i, item)))
            .count()
    }

    pub fn take_while(&mut self, test: impl Fn(usize, &Item) -> bool) -> Vec<Item> {
        let count = self.count_while(0, test);
        self.ahead.drain(..count).collect()
    }

    /// How many rows there are from `start` up to the next blank line.
    pub fn run_of_rows(&mut self, start: usize) -> usize {
        self.count_while(start, |index, item| {
            matches!(item.kind, Kind::Row(_)) && (index == 0 || !item.after_gap)
        })
    }
}
