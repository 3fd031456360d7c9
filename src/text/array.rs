//! Turns a JSON array of records into records on lines of their own, as the bytes come.
//!
//! A JSON parser would give up at the first damaged record. This only counts brackets, so a bad
//! record keeps its place like any other, and an array of any length takes no memory.

use std::collections::VecDeque;
use std::io::{self, Read};

/// An array may stand under a title and a fence. After so many lines with text, none is looked for.
const MOST_LINES_ABOVE: usize = 3;
/// Between `[` and `{`.
const LONGEST_GAP: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// No array has started, and this line has had only spaces.
    LineStart,
    /// It has had other text.
    InLine,
    /// After a `[` that starts a line. A `{` next makes it an array of records.
    Opening,
    /// So many brackets inside an item.
    Items { depth: usize },
    /// In a JSON string there.
    Text { depth: usize, is_escaped: bool },
    /// The input is no such array.
    Elsewhere,
}

/// The bytes of an input, where an array of records has become one record a line. Each record keeps
/// the number of the line that it starts on, unless it shares that line.
pub struct Unwrapped<R> {
    input: R,
    output: VecDeque<u8>,
    place: Place,
    /// What was read since `Opening`.
    held: Vec<u8>,
    lines_above: usize,
    /// How many line ends the output is behind the input.
    owed: isize,
    is_item_open: bool,
}

impl<R> Unwrapped<R> {
    /// Any other input comes through as it is.
    pub fn new(input: R) -> Self {
        let (output, held) = Default::default();
        Self {
            input,
            output,
            place: Place::LineStart,
            held,
            lines_above: 0,
            owed: 0,
            is_item_open: false,
        }
    }

    fn take(&mut self, byte: u8) {
        self.place = match (self.place, byte) {
            (Place::LineStart, b'[') => return self.hold(byte),
            (Place::Opening, _) if byte.is_ascii_whitespace() && self.held.len() < LONGEST_GAP => {
                return self.hold(byte)
            }
            (Place::Opening, b'{') => {
                self.owed += self.held.drain(..).filter(|&byte| byte == b'\n').count() as isize;
                self.in_items(0, byte)
            }
            (Place::Items { depth }, _) => self.in_items(depth, byte),
            (Place::Text { depth, is_escaped }, _) => {
                self.put_in_item(byte);
                match byte {
                    // A text cannot go on over a line end, so that is where a damaged one stops.
                    b'"' | b'\n' if !is_escaped => Place::Items { depth },
                    _ => Place::Text { depth, is_escaped: byte == b'\\' && !is_escaped },
                }
            }
            _ => self.outside(byte),
        };
    }

    fn hold(&mut self, byte: u8) {
        self.held.push(byte);
        self.place = Place::Opening;
    }

    fn outside(&mut self, byte: u8) -> Place {
        self.output.extend(self.held.drain(..).chain([byte]));
        match (self.place, byte) {
            (Place::Elsewhere, _) | (Place::LineStart, b'{') => Place::Elsewhere,
            (Place::LineStart, _) if byte.is_ascii_whitespace() => Place::LineStart,
            (_, b'\n' | b'\r') if self.lines_above == MOST_LINES_ABOVE => Place::Elsewhere,
            (_, b'\n' | b'\r') => {
                self.lines_above += 1;
                Place::LineStart
            }
            _ => Place::InLine,
        }
    }

    fn in_items(&mut self, depth: usize, byte: u8) -> Place {
        if depth == 0 && matches!(byte, b',' | b']') {
            self.end_item();
            return if byte == b']' { Place::LineStart } else { Place::Items { depth } };
        }
        self.put_in_item(byte);
        let depth = match byte {
            b'"' => return Place::Text { depth, is_escaped: false },
            b'{' | b'[' => depth + 1,
            b'}' | b']' => depth.saturating_sub(1),
            _ => depth,
        };
        if depth == 0 && byte == b'}' {
            self.end_item();
        }
        Place::Items { depth }
    }

    fn put_in_item(&mut self, byte: u8) {
        self.owed += isize::from(byte == b'\n');
        if !self.is_item_open && !byte.is_ascii_whitespace() {
            self.output.extend((0..self.owed).map(|_| b'\n'));
            self.owed = self.owed.min(0);
            self.is_item_open = true;
        }
        if self.is_item_open {
            self.output.push_back(if matches!(byte, b'\n' | b'\r') { b' ' } else { byte });
        }
    }

    fn end_item(&mut self) {
        if std::mem::take(&mut self.is_item_open) {
            self.output.push_back(b'\n');
            self.owed -= 1;
        }
    }

    fn finish(&mut self) -> io::Result<()> {
        self.output.extend(self.held.drain(..));
        match self.place {
            Place::Items { .. } | Place::Text { .. } if self.is_item_open => self.end_item(),
            Place::Items { .. } | Place::Text { .. } => {
                return Err(io::Error::other("the JSON array is cut short: it has no `]`"))
            }
            _ => {}
        }
        Ok(())
    }
}

impl<R: Read> Read for Unwrapped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.output.is_empty() {
            let length = self.input.read(buffer)?;
            if self.place == Place::Elsewhere {
                return Ok(length);
            }
            if length == 0 {
                self.finish()?;
                break;
            }
            buffer[..length].iter().for_each(|&byte| self.take(byte));
        }
        self.output.read(buffer)
    }
}
