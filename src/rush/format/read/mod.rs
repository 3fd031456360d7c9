//! Reads boards in any of the four notations, told apart line by line.

use std::collections::VecDeque;
use std::io;
use std::iter::{Enumerate, Fuse};
use std::str::FromStr;

use super::cells;
use super::kind::{self, Item, Kind, Parsed};
use crate::rush::format::codingame::{assemble, parse_count, parse_vehicle};
use crate::rush::model::{Board, BoardError};
use crate::text::plural;

/// No board takes more lines than this, so reading never looks further ahead.
const LONGEST_BLOCK: usize = 64;
/// An endless input of blank lines, or of nonsense, must end too.
const LONGEST_GAP: usize = 100_000;
const MOST_FAULTS: usize = 10_000;

/// One board of the input, or what stands in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it starts, or where its fault is.
    pub line: usize,
    /// The board as given if it was one line, and otherwise in line notation.
    pub name: String,
    /// The board, or what is wrong with it.
    pub board: Result<Board, BoardError>,
}

/// The boards in a stream of lines, in any notations, in constant memory.
///
/// A bad board is an [`Entry`] too. An `Err` is the last item: the lines could not be read, or are
/// past a limit.
pub fn read_boards(
    lines: impl IntoIterator<Item = io::Result<String>>,
) -> impl Iterator<Item = io::Result<Entry>> {
    let lines = lines.into_iter().fuse().enumerate();
    Reader { lines, ahead: VecDeque::new(), failure: None, started: false, faults: 0 }
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads exactly one board, in any notation.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut entries = read_boards(text.lines().map(|line| Ok(line.into())));
        let first = entries.next().ok_or_else(|| BoardError::syntax("there is no board".into()))?;
        let board = first.map_err(|error| BoardError::syntax(error.to_string()))?.board?;
        match entries.next() {
            None => Ok(board),
            Some(_) => Err(BoardError::syntax("more follows the first board".into())),
        }
    }
}

struct Reader<I> {
    lines: Enumerate<Fuse<I>>,
    ahead: VecDeque<Item>,
    failure: Option<io::Error>,
    started: bool,
    /// How many entries in a row were no board.
    faults: usize,
}

impl<I: Iterator<Item = io::Result<String>>> Iterator for Reader<I> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        if !std::mem::replace(&mut self.started, true) {
            let title = self.title_lines();
            self.ahead.drain(..title);
        }
        if self.faults >= MOST_FAULTS {
            self.faults += 1;
            let error =
                io::Error::other(format!("gave up after {MOST_FAULTS} bad boards in a row"));
            return (self.faults == MOST_FAULTS + 1).then_some(Err(error));
        }
        if self.peek(0).is_none() {
            return self.failure.take().map(Err);
        }
        let first = self.ahead.pop_front()?;
        let line = first.number;
        let mut name = None;
        let fault = |message: String| Err((line, BoardError::syntax(message)));
        let parsed = match &first.kind {
            Kind::Board(cells) => {
                name = Some(cells.clone());
                Board::from_line(cells).map_err(|error| (line, error))
            }
            Kind::Row(_) => self.grid(first),
            Kind::Count => self.codingame(&first),
            Kind::Header(header) => {
                let rows = self.take_while(|_, item| header.owns(item));
                header.parse(line, &rows)
            }
            Kind::Vehicle => {
                self.take_while(|_, item| item.kind == Kind::Vehicle);
                fault("vehicle lines must follow a line with their count".into())
            }
            Kind::Text => fault(format!("not a board in any notation: {:?}", first.excerpt())),
        };
        self.faults = if parsed.is_ok() { 0 } else { self.faults + 1 };
        Some(Ok(match parsed {
            Ok(board) => {
                Entry { line, name: name.unwrap_or_else(|| board.to_line()), board: Ok(board) }
            }
            Err((line, error)) => Entry { line, name: name.unwrap_or_default(), board: Err(error) },
        }))
    }
}

impl<I: Iterator<Item = io::Result<String>>> Reader<I> {
    fn read(&mut self) -> io::Result<Option<Item>> {
        for (gap, (index, line)) in self.lines.by_ref().enumerate() {
            let number = index + 1;
            if gap == LONGEST_GAP {
                return Err(io::Error::other(format!(
                    "line {number}: over {LONGEST_GAP} lines without a board"
                )));
            }
            if let Some(item) = Item::new(number, &line?, gap > 0) {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }

    fn peek(&mut self, index: usize) -> Option<&Item> {
        while self.ahead.len() <= index && self.failure.is_none() {
            match self.read() {
                Ok(item) => self.ahead.push_back(item?),
                Err(error) => self.failure = Some(error),
            }
        }
        self.ahead.get(index)
    }

    /// How many of the next items pass `test`, which also gets their index.
    fn count_while(&mut self, test: impl Fn(usize, &Item) -> bool) -> usize {
        (0..LONGEST_BLOCK).take_while(|&i| self.peek(i).is_some_and(|item| test(i, item))).count()
    }

    fn take_while(&mut self, test: impl Fn(usize, &Item) -> bool) -> Vec<Item> {
        let count = self.count_while(test);
        self.ahead.drain(..count).collect()
    }

    /// A title is one line of prose, or any prose above a CSV header.
    fn title_lines(&mut self) -> usize {
        let prose = self.count_while(|_, item| item.kind == Kind::Text);
        match self.peek(prose).map(|item| item.kind.clone()) {
            Some(Kind::Header(_)) => prose,
            Some(_) if prose > 0 => 1,
            Some(Kind::Row(word)) => {
                self.peek(1).is_some_and(|below| kind::is_word(&word, &below.kind)) as usize
            }
            _ => (prose > 1) as usize,
        }
    }

    fn grid(&mut self, first: Item) -> Parsed {
        let line = first.number;
        let mut rows = vec![first];
        loop {
            // Rows up to the next blank line. Blank lines may lie inside a grid as well as between.
            let run = self.count_while(|i, item| {
                i < 12 && matches!(item.kind, Kind::Row(_)) && (i == 0 || !item.after_gap)
            });
            let joined = run > 0 && !self.ahead[0].after_gap;
            let take = match rows.len() + run {
                12.. if joined => 6 - rows.len(),
                7.. if !joined => 0,
                _ => run,
            };
            rows.extend(self.ahead.drain(..take));
            if take == 0 || rows.len() >= 6 {
                break;
            }
        }
        let rows = rows.iter().filter_map(|item| match &item.kind {
            Kind::Row(cells) => Some(cells.as_str()),
            _ => None,
        });
        cells::parse_grid(&rows.collect::<Vec<_>>()).map_err(|error| (line, error))
    }

    fn codingame(&mut self, first: &Item) -> Parsed {
        let count = parse_count(&first.text);
        let wanted = *count.as_ref().unwrap_or(&0);
        let lines = self.take_while(|i, item| {
            item.kind == Kind::Vehicle || (i < wanted && item.kind == Kind::Text)
        });
        let here = |error| (first.number, error);
        count.map_err(here)?;
        let vehicles =
            lines.iter().map(|item| parse_vehicle(&item.text).map_err(|e| (item.number, e)));
        let vehicles = vehicles.collect::<Result<Vec<_>, _>>()?;
        if vehicles.len() != wanted {
            let found = plural(vehicles.len(), "vehicle line");
            return Err(here(BoardError::syntax(format!(
                "the count is {wanted}, but it has {found}"
            ))));
        }
        assemble(vehicles, "0", &[]).map_err(here)
    }
}
