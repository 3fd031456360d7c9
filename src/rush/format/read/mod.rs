//! Reads boards in any notation. They are told apart line by line, so one file may mix them.
//!
//! `kind` says what one line looks like, and `sniff` which notation the lines ahead are in. Each
//! notation has a parser. A fault that has no line of its own is on the first line of its board.

mod course;
mod drawn;
mod fields;
mod frame;
mod grid;
mod header;
mod itb;
mod kind;
mod line;
mod lines;
mod listed;
mod red;
mod rewrite;
mod settings;
mod sniff;
mod symbols;

use std::collections::VecDeque;

use indexmap::IndexMap;

use super::codingame::parse_count;
use crate::rush::model::{Board, Challenge, Metric};
use crate::text::pack::MOST_FAULTS;
use crate::text::{excerpt, Entry, Fault, Input, Record};
pub(super) use fields::VOCABULARY;
use fields::{could_be_board, could_be_vehicle, fields, is_setting};
use header::Header;
use kind::{Item, Kind};
use lines::Lines;
pub(super) use rewrite::rewrite;
use settings::{Settings, KNOWN};
use sniff::{sniff, Block};

const NOTATIONS: &str = "the notations are a line of cells, a grid, CodinGame's vehicle lines, a course \
    CSV with the header car,orientation,col,row,length, Princeton's jams, and ITB's grids with P and K";

/// The boards of an input, in constant memory.
pub(super) struct Boards<'a> {
    lines: Lines<'a>,
    metric: Metric,
    /// Those that have been read, and not yet given.
    found: VecDeque<Entry<Challenge>>,
    /// The number of vehicles, if the last board was a turn of CodinGame's.
    turn: Option<usize>,
    /// Whether anything but comments has been read, and whether a board has, good or bad.
    is_started: bool,
    has_entry: bool,
    /// The first line, for as long as the whole input may be in no notation of ours. If no board
    /// ever follows it, one message stands for all the faults.
    foreign: Option<Item>,
    /// A line that could not be obeyed. The next board would be misread without it.
    spoilt: Option<Fault>,
}

impl Iterator for Boards<'_> {
    type Item = Entry<Challenge>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.found.is_empty() || self.foreign.is_some() && self.found.len() < MOST_FAULTS {
            if self.lines.peek(0).is_none() {
                self.report_spoilt();
                break;
            }
            self.read_block();
        }
        if let Some(Item { number, text, .. }) = self.foreign.take() {
            let text = excerpt(&text);
            self.lines.input.give_up(format_args!(
                "line {number}: {text:?} is not a board in any notation; {NOTATIONS}"
            ));
            return None;
        }
        self.found.pop_front()
    }
}

impl<'a> Boards<'a> {
    /// `size` is a width and height, for boards that do not state theirs.
    pub fn new(input: Input<'a>, size: Option<(u8, u8)>, metric: Metric) -> Self {
        let (lines, found) = (Lines::new(input, size), VecDeque::new());
        Self {
            lines,
            metric,
            found,
            turn: None,
            is_started: false,
            has_entry: false,
            foreign: None,
            spoilt: None,
        }
    }

    /// Adds the board that starts on this line. One in line notation has its text `verbatim`.
    fn add(&mut self, line: usize, verbatim: Option<String>, parsed: Result<Board, Fault>) {
        self.has_entry = true;
        let entry = match self.spoilt.take().map_or(parsed, Err) {
            Ok(board) => {
                self.foreign = None;
                let renaming = if verbatim.is_none() { renaming(&board) } else { None };
                let text = verbatim.unwrap_or_else(|| board.to_line());
                Entry { renaming, ..Entry::new(line, text, Ok(Challenge::new(board, self.metric))) }
            }
            Err(fault) => {
                let line = fault.line.unwrap_or(line);
                Entry::new(line, verbatim.unwrap_or_default(), Err(fault.on(line)))
            }
        };
        self.found.push_back(entry);
    }

    /// Reports a line that was to spoil a board, since none has come.
    fn report_spoilt(&mut self) {
        if let Some(fault) = self.spoilt.take() {
            self.add(0, None, Err(fault));
        }
    }

    fn suspect(&mut self, first: Item) {
        if !self.has_entry {
            self.foreign.get_or_insert(first);
        }
    }

    fn pass_over(&mut self, Item { number, text, .. }: &Item) {
        if let Some(fault) = VOCABULARY.refusal(text) {
            self.report_spoilt();
            self.spoilt = Some(Fault::new(format!("{fault}; {KNOWN}")).on(*number));
        } else if let Some(doubt) = VOCABULARY.doubt(text) {
            self.lines.input.remark(*number, &doubt);
        } else if could_be_board(text) {
            let why = "is taken for a title, although it looks like part of a board";
            self.lines.input.remark(*number, &format!("{:?} {why}", excerpt(text)));
        }
    }

    /// Reads a board, or some lines that are none.
    fn read_block(&mut self) {
        let line = self.lines.ahead[0].number;
        let turn = self.turn.take();
        let block = sniff(&mut self.lines, self.is_started, !self.has_entry);
        let is_first = !self.is_started;
        // A title may still follow a setting, and a grid may turn out to be a comment.
        self.is_started |= !matches!(block, Block::Grid | Block::Setting);
        let parsed = match block {
            Block::Line => return self.read_line(),
            Block::Grid => return self.read_grid(line),
            Block::Course { above, header } => return self.read_course(above, &header),
            Block::Title | Block::Setting => {
                let title = self.lines.pop();
                self.pass_over(&title);
                if is_first && self.is_started && self.lines.is(0, &Kind::Text) {
                    self.suspect(title);
                }
                return;
            }
            Block::Jam => listed::jam(&mut self.lines),
            Block::Turn => {
                let parsed = listed::turn(&mut self.lines, turn);
                self.turn = turn.or(parsed.as_ref().ok().map(|board| board.vehicles().len()));
                parsed
            }
            Block::CountedTurn => {
                let count = parse_count(&self.lines.pop().text);
                self.turn = count.as_ref().ok().copied();
                count.map_err(Fault::new).and(listed::turn(&mut self.lines, self.turn))
            }
            Block::Itb { rows, columns } => itb::parse(&mut self.lines, (rows, columns)),
            Block::Stray => {
                let stray = self.lines.pop();
                let fault =
                    Fault::new(format!("not a board in any notation: {:?}", excerpt(&stray.text)));
                self.suspect(stray);
                Err(fault)
            }
        };
        self.add(line, None, parsed);
    }

    fn read_line(&mut self) {
        let item = self.lines.pop();
        let Kind::Boards(boards) = &item.kind else { return };
        let rest = line::check_rest(&item, boards, &self.lines);
        let settings = fields(&item.text).filter(|field| is_setting(field));
        let settings: Vec<&str> =
            if item.text.contains('=') { settings.collect() } else { Vec::new() };
        for cells in boards {
            let parsed = rest.clone().and_then(|()| line::parse(&item, cells, &self.lines));
            let name = settings.iter().fold(cells.clone(), |name, setting| name + " " + setting);
            self.add(item.number, Some(name), parsed);
        }
    }

    fn read_grid(&mut self, line: usize) {
        let keeps_blanks = grid::settle_doubts(&mut self.lines);
        // If the first row was a comment after all, what follows is yet to be looked at.
        if self.lines.ahead.front().is_some_and(|first| first.number == line) {
            self.is_started = true;
            let parsed = grid::parse(&mut self.lines, keeps_blanks);
            self.add(line, None, parsed);
        }
    }

    fn read_course(&mut self, above: usize, header: &Header) {
        let (mut rows, titles): (Vec<Item>, Vec<Item>) =
            self.lines.ahead.drain(..above).partition(|item| could_be_vehicle(&item.text));
        titles.iter().for_each(|title| self.pass_over(title));
        if let Some(row) = rows.first() {
            self.lines
                .input
                .remark(row.number, "the rows above the header are read as vehicles too");
        }
        let line = self.lines.pop().number;
        rows.extend(self.lines.take_while(|_, item| header.owns(item)));
        let parsed = Settings::below(&mut self.lines)
            .and_then(|settings| header.parse(line, &rows, &settings, &self.lines));
        self.add(line, None, parsed);
    }
}

/// What tells the vehicles of a board in line notation from its own labels, if those differ.
fn renaming(board: &Board) -> Option<Box<Record>> {
    let labels = board.vehicles().iter().map(|vehicle| vehicle.label.as_str());
    let letters: IndexMap<&str, char> = labels.zip(board.line_letters()?).collect();
    if letters.iter().all(|(label, &letter)| label.parse() == Ok(letter)) {
        return None;
    }
    Some(Box::new(
        Record::default().with("labelled_board", board.to_labelled_line()).with("letters", letters),
    ))
}
