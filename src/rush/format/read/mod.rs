//! Reads boards in any notation. They are told apart line by line, so one file may mix them.

mod context;
mod course;
mod drawn;
mod grid;
mod header;
mod itb;
mod kind;
mod line;
mod lines;
mod listed;

use std::collections::VecDeque;
use std::io;
use std::str::FromStr;

use super::codingame::parse_count;
use crate::rush::model::{Board, BoardError};
use crate::text::excerpt;
use context::{Context, Parsed};
use kind::{could_be_board, could_be_vehicle, Item, Kind};
use lines::Lines;

/// An endless input of nonsense must end too.
const MOST_FAULTS: usize = 10_000;
const NOTATIONS: &str = "the notations are a line of cells, a grid, CodinGame's vehicle lines, a course \
    CSV with the header car,orientation,col,row,length, Princeton's jams, and ITB's grids with P and K";

/// One board of the input, or what stands in its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Where it starts, or where its fault is.
    pub line: usize,
    /// The board as given if it was one line, and otherwise in line notation.
    pub name: String,
    /// Whether `name` has the labels of the input, and so of `board`.
    pub is_verbatim: bool,
    /// The board, or what is wrong with it.
    pub board: Result<Board, BoardError>,
}

/// What [`read_boards`] finds.
#[derive(Clone, Debug)]
pub enum Finding {
    /// A board, good or bad.
    Entry(Entry),
    /// Something on this line was guessed, or passed over although it could be part of a board.
    Remark(usize, String),
}

/// The boards in a stream of lines, in constant memory. `size` is a width and height, for boards
/// that do not state theirs.
///
/// An `Err` is the last item: the lines cannot be read, are past a limit, or are in no notation.
pub fn read_boards<'a>(
    lines: impl IntoIterator<Item = io::Result<String>, IntoIter: Send + 'a>,
    size: Option<(u8, u8)>,
) -> impl Iterator<Item = io::Result<Finding>> + Send + 'a {
    let mut reader = Reader {
        lines: Lines::new(lines.into_iter()),
        context: Context { size, remarks: Vec::new() },
        found: VecDeque::new(),
        entries: 0,
        faults: 0,
        foreign: None,
        turn: None,
        is_started: false,
        is_over: false,
    };
    std::iter::from_fn(move || reader.next())
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads exactly one board, in any notation. [`read_boards`] also tells what it has guessed.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut boards =
            read_boards(text.lines().map(|line| Ok(line.into())), None).filter_map(|found| {
                match found {
                    Ok(Finding::Entry(entry)) => Some(entry.board),
                    Ok(Finding::Remark(..)) => None,
                    Err(error) => Some(Err(BoardError::syntax(error.to_string()))),
                }
            });
        let board =
            boards.next().ok_or_else(|| BoardError::syntax("there is no board".into()))??;
        boards
            .next()
            .map_or(Ok(board), |_| Err(BoardError::syntax("more follows the first board".into())))
    }
}

struct Reader<'a> {
    lines: Lines<'a>,
    context: Context,
    found: VecDeque<Finding>,
    entries: usize,
    /// How many entries in a row were no board.
    faults: usize,
    /// The first line, for as long as the whole input may be in no notation of ours.
    foreign: Option<Item>,
    /// The number of vehicles, if the last board was a turn of CodinGame's.
    turn: Option<usize>,
    is_started: bool,
    is_over: bool,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<io::Result<Finding>> {
        while !self.is_over && (self.found.is_empty() || self.foreign.is_some()) {
            self.is_over = self.faults >= MOST_FAULTS || self.lines.peek(0).is_none();
            if !self.is_over {
                self.read_block();
            }
            self.report_remarks();
        }
        let gave_up = (self.faults >= MOST_FAULTS)
            .then(|| format!("gave up after {MOST_FAULTS} bad boards in a row"));
        let foreign = self.foreign.take().filter(|_| self.lines.failure.is_none()).map(|first| {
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
            self.lines
                .failure
                .take()
                .or_else(|| (!causes.is_empty()).then(|| io::Error::other(causes.join("; "))))
                .map(Err)
        })
    }

    fn report_remarks(&mut self) {
        let remarks = self.lines.remarks.drain(..).chain(self.context.remarks.drain(..));
        self.found.extend(remarks.map(|(line, text)| Finding::Remark(line, text)));
    }

    fn add(&mut self, line: usize, verbatim: Option<String>, parsed: Parsed) {
        self.report_remarks();
        self.entries += 1;
        self.faults = if parsed.is_ok() { 0 } else { self.faults + 1 };
        self.foreign.take_if(|_| parsed.is_ok());
        let line = parsed.as_ref().map_or_else(|fault| fault.0, |_| line);
        let board = parsed.map_err(|fault| fault.1);
        let is_verbatim = verbatim.is_some();
        let name = verbatim.or_else(|| board.as_ref().ok().map(Board::to_line)).unwrap_or_default();
        self.found.push_back(Finding::Entry(Entry { line, name, is_verbatim, board }));
    }

    fn pass_over(&mut self, title: &Item) {
        if could_be_board(&title.text) {
            let remark = format!(
                "{:?} is taken for a title, although it looks like part of a board",
                excerpt(&title.text)
            );
            self.context.remark(title.number, remark);
        }
    }

    /// Whether the line ahead is a title: the first line if it is prose, or the name of a jam.
    fn is_at_title(&mut self) -> bool {
        let below = self.lines.peek(1).map(|item| item.kind.clone());
        let first = &self.lines.ahead[0];
        let is_prose =
            below.as_ref().is_some_and(|below| first.kind == Kind::Text || first.is_word(below));
        let is_name = matches!(first.kind, Kind::Text | Kind::Row(_) | Kind::Count)
            && below == Some(Kind::Count);
        is_prose && !self.is_started || is_name && self.lines.is(2, &Kind::Jam)
    }

    /// Reads a board, or some lines that are none.
    fn read_block(&mut self) {
        let line = self.lines.ahead[0].number;
        let is_line = matches!(self.lines.ahead[0].kind, Kind::Boards(_));
        let turn = self.turn.take();
        // A line is answered before the next is asked for, which someone may still be typing.
        if !is_line && self.read_course() {
            self.is_started = true;
            return;
        }
        let is_title = !is_line && self.is_at_title();
        if matches!(self.lines.ahead[0].kind, Kind::Row(_)) && !is_title {
            return self.read_grid(line);
        }
        let is_first = !std::mem::replace(&mut self.is_started, true);
        if self.lines.ahead[0].kind == Kind::Vehicle {
            let parsed = listed::turn(&mut self.lines, line, turn, &self.context);
            self.turn = turn.or(parsed.as_ref().ok().map(|board| board.vehicles().len()));
            return self.add(line, None, parsed);
        }
        let Some(first) = self.lines.ahead.pop_front() else { return };
        let parsed = match &first.kind {
            _ if is_title => {
                self.pass_over(&first);
                self.foreign = self
                    .foreign
                    .take()
                    .or(Some(first).filter(|_| is_first && self.lines.is(0, &Kind::Text)));
                return;
            }
            Kind::Boards(boards) => return self.read_line(&first, boards),
            Kind::Count if self.lines.is(0, &Kind::Jam) => {
                listed::jam(&mut self.lines, &first, &self.context)
            }
            Kind::Count => {
                let count = parse_count(&first.text);
                self.turn = count.as_ref().ok().copied();
                let parsed = listed::turn(&mut self.lines, line, self.turn, &self.context);
                count.map_err(|fault| (line, BoardError::syntax(fault))).and(parsed)
            }
            &Kind::Size(rows, columns) if self.lines.is(0, &Kind::Count) => {
                itb::parse(&mut self.lines, line, (rows, columns), &mut self.context)
            }
            _ => {
                let fault = format!("not a board in any notation: {:?}", excerpt(&first.text));
                self.foreign = self.foreign.take().or(Some(first).filter(|_| self.entries == 0));
                Err((line, BoardError::syntax(fault)))
            }
        };
        self.add(line, None, parsed);
    }

    fn read_line(&mut self, item: &Item, boards: &[String]) {
        line::remark_on_rest(item, boards, &mut self.context);
        let settings = item.text.split_whitespace().filter(|word| kind::is_setting(word));
        for cells in boards {
            let parsed =
                line::parse(item, cells, &mut self.context).map_err(|fault| (item.number, fault));
            let name = settings.clone().fold(cells.clone(), |name, setting| name + " " + setting);
            self.add(item.number, Some(name), parsed);
        }
    }

    fn read_grid(&mut self, line: usize) {
        let keeps_blanks = grid::settle_doubts(&mut self.lines, &mut self.context);
        // If the first row was a comment after all, what follows is yet to be looked at.
        if self.lines.ahead.front().is_some_and(|first| first.number == line) {
            self.is_started = true;
            let parsed = grid::parse(&mut self.lines, keeps_blanks, &mut self.context);
            self.add(line, None, parsed);
        }
    }

    /// Reads a course CSV, if its header is ahead. A spreadsheet may have sorted rows above that.
    fn read_course(&mut self) -> bool {
        let may_have_title = self.entries == 0;
        let is_above = |item: &Item| {
            item.is_doubtful()
                || item.kind == Kind::Text && (may_have_title || could_be_vehicle(&item.text))
        };
        let above = self.lines.count_while(0, |_, item| is_above(item));
        let Some(Item { kind: Kind::Header(header), number, .. }) = self.lines.peek(above) else {
            return false;
        };
        let header = header.clone();
        let line = *number;
        let (mut rows, titles): (Vec<Item>, Vec<Item>) =
            self.lines.ahead.drain(..above).partition(|item| could_be_vehicle(&item.text));
        titles.iter().for_each(|title| self.pass_over(title));
        if let Some(row) = rows.first() {
            self.context.remark(row.number, "the rows above the header are read as vehicles too");
        }
        self.lines.ahead.pop_front();
        rows.extend(self.lines.take_while(|_, item| header.owns(item)));
        let parsed = header.parse(line, &rows, &mut self.context);
        self.add(line, None, parsed);
        true
    }
}
