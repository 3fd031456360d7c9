//! The lines of an input, with as many of them held as a board can take.

use std::collections::VecDeque;

use super::fields::{could_be_board, tidy, VOCABULARY};
use super::frame::unframed;
use super::kind::{Item, Kind};
use crate::rush::model::LONGEST_SIDE;
use crate::text::input::{Line, LONGEST_GAP};
use crate::text::{excerpt, Fault, Input};

pub(super) struct Lines<'a> {
    pub input: Input<'a>,
    /// The width and height that the user gave.
    pub size: Option<(u8, u8)>,
    source: Box<dyn Iterator<Item = Line> + Send + 'a>,
    /// The blank lines, comments and empty rows since the last line that held something.
    idle: usize,
    pub ahead: VecDeque<Item>,
}

impl<'a> Lines<'a> {
    /// No board takes more lines than this.
    pub const LONGEST_BLOCK: usize = 160;

    pub fn new(input: Input<'a>, size: Option<(u8, u8)>) -> Self {
        let source = Box::new(unframed(input.clone()));
        Self { input, size, source, idle: 0, ahead: VecDeque::new() }
    }

    /// Checks a size that the notation states against the limit, and against the user's.
    pub fn stated(&self, width: usize, height: usize) -> Result<(u8, u8), Fault> {
        let why = match self.size {
            _ if width.max(height) > LONGEST_SIDE.into() => "over the limit of 16x16".into(),
            Some((x, y)) if (x.into(), y.into()) != (width, height) => {
                format!("but the size was given as {x}x{y}")
            }
            _ => return Ok((width as u8, height as u8)),
        };
        Err(format!("the grid is {width} wide and {height} high, {why}").into())
    }

    /// Says what size a board was given where neither its notation nor the user states one.
    pub fn assume_size(&self, line: usize, assumption: &str) {
        self.input.remark(line, &format!("{assumption}; --size overrides that"));
    }

    fn read(&mut self) -> Option<Item> {
        let mut after_gap = false;
        loop {
            let (number, line) = self.source.next()?;
            self.idle += 1;
            if self.idle > LONGEST_GAP {
                self.input.give_up(format_args!(
                    "line {number}: over {LONGEST_GAP} lines without a board"
                ));
            }
            let line = tidy(&line);
            let (item, comment) = Item::new(number, &line, after_gap);
            if !comment.is_empty() {
                self.check_comment(number, comment);
            }
            if let Some(item) = item {
                self.idle *= item.is_doubtful() as usize;
                return Some(item);
            }
            after_gap = true;
        }
    }

    /// Speaks up if a comment looks like more than that.
    fn check_comment(&self, number: usize, comment: &str) {
        let quoted = excerpt(comment.trim());
        if VOCABULARY.is_mentioned(comment) {
            let why = "is a setting in a comment: take out either the mark or the setting";
            return self.input.give_up(format_args!("line {number}: {quoted:?} {why}"));
        }
        if let Some(doubt) = VOCABULARY.doubt(comment) {
            self.input.remark(number, &doubt);
        }
        if could_be_board(comment.trim_start_matches([' ', '#', '/'])) {
            let remark =
                format!("ignored the comment {quoted:?}, which looks like part of a board");
            self.input.remark(number, &remark);
        }
    }

    pub fn peek(&mut self, index: usize) -> Option<&Item> {
        while self.ahead.len() <= index {
            let item = self.read()?;
            self.ahead.push_back(item);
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
