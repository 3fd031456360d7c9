//! The numbered lines of an input, as every reader gets them.
//!
//! A game's reader sees only text in its own notations. Its lines end at a record, and wherever the
//! input cannot be read or is past a limit. The reader of the pack then takes over.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use super::record::Record;
use crate::wording::is_padding;

/// An endless input of blank lines must end too.
pub(crate) const LONGEST_GAP: usize = 100_000;

/// A line's number, from 1, and its text.
pub type Line = (usize, String);
/// Hears what a reader has guessed or passed over on a line.
pub type Remarks<'a> = Arc<dyn Fn(usize, &str) + Send + Sync + 'a>;

/// An input. Its clones all take their lines from the one source.
#[derive(Clone)]
pub struct Input<'a> {
    state: Arc<Mutex<State<'a>>>,
    remarks: Remarks<'a>,
}

struct State<'a> {
    /// It is dropped at its end, and at a failure.
    source: Option<Box<dyn Iterator<Item = io::Result<String>> + Send + 'a>>,
    /// The lines that have been looked at, and not yet taken.
    ahead: VecDeque<Line>,
    /// The numbers of the last line that was read, of the last with text, and of the last blank one that was taken.
    number: usize,
    last_text: usize,
    last_gap: usize,
    failure: Option<io::Error>,
}

impl State<'_> {
    fn peek(&mut self, index: usize) -> Option<&str> {
        while self.ahead.len() <= index {
            match self.source.as_mut()?.next() {
                Some(Ok(line)) => self.add(line),
                Some(Err(error)) => self.fail(error),
                None => self.source = None,
            }
        }
        Some(&self.ahead[index].1)
    }

    fn add(&mut self, line: String) {
        self.number += 1;
        if !is_padding(&line) {
            self.last_text = self.number;
        }
        self.ahead.push_back((self.number, line));
        if self.number - self.last_text > LONGEST_GAP {
            let fault = format!("line {}: over {LONGEST_GAP} lines are blank", self.number);
            self.fail(io::Error::other(fault));
        }
    }

    fn fail(&mut self, error: io::Error) {
        self.source = None;
        self.failure.get_or_insert(error);
    }

    /// The index of the first line with text, from this one on.
    fn find_text(&mut self, mut index: usize) -> Option<usize> {
        while is_padding(self.peek(index)?) {
            index += 1;
        }
        Some(index)
    }
}

impl<'a> Input<'a> {
    /// The first error among the `lines` ends them.
    pub fn new(
        lines: impl Iterator<Item = io::Result<String>> + Send + 'a,
        remarks: Remarks<'a>,
    ) -> Self {
        let (source, ahead) = (Some(Box::new(lines) as _), VecDeque::new());
        let state = State { source, ahead, number: 0, last_text: 0, last_gap: 0, failure: None };
        Self { state: Arc::new(Mutex::new(state)), remarks }
    }

    /// A text whose remarks nobody hears.
    pub fn of(text: &'a str) -> Self {
        Self::new(text.lines().map(|line| Ok(line.into())), Arc::new(|_, _| {}))
    }

    /// A text that stands on one `line` of this input, in a record.
    pub(super) fn within<'b>(&self, line: usize, text: &'b str) -> Input<'b>
    where
        'a: 'b,
    {
        let remarks = self.remarks.clone();
        Input { remarks: Arc::new(move |_, text| remarks(line, text)), ..Input::of(text) }
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().expect("no reader panics")
    }

    /// Says what was guessed on a line, or passed over although it could have been meant.
    pub fn remark(&self, line: usize, text: &str) {
        (self.remarks)(line, text);
    }

    /// Ends the input with an error.
    pub fn give_up(&self, why: impl Display) {
        let mut state = self.state();
        state.fail(io::Error::other(why.to_string()));
        state.ahead.clear();
    }

    /// The next line, whatever it holds, if it passes the `test`.
    pub(crate) fn next_if(&self, test: impl Fn(&str) -> bool) -> Option<Line> {
        let mut state = self.state();
        if !test(state.peek(0)?) {
            return None;
        }
        let (number, line) = state.ahead.pop_front()?;
        if is_padding(&line) {
            state.last_gap = number;
        }
        Some((number, line))
    }

    /// The next line that is not blank, whatever it holds.
    pub(crate) fn next_text(&self) -> Option<Line> {
        while self.next_if(is_padding).is_some() {}
        self.next_if(|_| true)
    }

    pub(super) fn is_over(&self) -> bool {
        self.state().peek(0).is_none()
    }

    /// Whether a puzzle that starts on this line may have lost its end to a failure.
    pub(super) fn may_cut_off(&self, line: usize) -> bool {
        let state = self.state();
        state.failure.is_some() && line > state.last_gap
    }

    /// Why the input has ended early, if it has.
    pub(crate) fn take_failure(&self) -> Option<io::Error> {
        self.state().failure.take()
    }

    /// Whether the first line is a record, or a title above one. It takes no line.
    ///
    /// A first line that `stands_alone` is answered before the next is asked for, which someone may still be typing.
    pub(crate) fn starts_with_record(&self, stands_alone: impl Fn(&str) -> bool) -> bool {
        let mut state = self.state();
        let Some(index) = state.find_text(0) else { return false };
        let first = &state.ahead[index].1;
        if Record::is_meant(first) || first.trim_start().starts_with('[') || stands_alone(first) {
            return Record::is_meant(first);
        }
        state.find_text(index + 1).is_some_and(|second| Record::is_meant(&state.ahead[second].1))
    }
}

impl Iterator for Input<'_> {
    type Item = Line;

    /// The next line, unless it is a record.
    fn next(&mut self) -> Option<Line> {
        self.next_if(|line| !is_record(line))
    }
}

/// Whether a line is surely a record, even among puzzles in other notations.
pub(super) fn is_record(line: &str) -> bool {
    line.trim_start().starts_with("{\"")
}
