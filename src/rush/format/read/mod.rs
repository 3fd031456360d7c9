//! Reads boards in any notation. They are told apart line by line, so one file may mix them.
//!
//! `kind` says what one line looks like, and `sniff` which notation the lines ahead are in. Each
//! notation has a parser, and `report` decides what is said of the results.

mod context;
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
mod report;
mod rewrite;
mod settings;
mod sniff;
mod symbols;

use std::io;
use std::str::FromStr;

use super::codingame::parse_count;
use crate::rush::model::{Board, BoardError};
use crate::text::{excerpt, Found};
use context::{Context, Parsed};
pub(super) use fields::VOCABULARY;
use fields::{could_be_board, could_be_vehicle, fields, is_setting};
use header::Header;
use kind::{Item, Kind};
use lines::Lines;
use report::Report;
pub(super) use rewrite::rewrite;
use settings::{Settings, KNOWN};
use sniff::{sniff, Block};

/// The boards in a stream of lines, in constant memory. `size` is a width and height, for boards
/// that do not state theirs.
///
/// An `Err` is the last item: the lines cannot be read, are past a limit, or are in no notation.
pub(super) fn read_boards<'a>(
    lines: impl IntoIterator<Item = io::Result<String>, IntoIter: Send + 'a>,
    size: Option<(u8, u8)>,
) -> impl Iterator<Item = io::Result<Found<Board, BoardError>>> + Send + 'a {
    let mut reader = Reader {
        lines: Lines::new(frame::unframed(lines.into_iter())),
        context: Context { size, remarks: Vec::new() },
        report: Report::default(),
        turn: None,
        is_started: false,
        is_over: false,
    };
    std::iter::from_fn(move || reader.next())
}

impl FromStr for Board {
    type Err = BoardError;

    /// Reads exactly one board, in any notation.
    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut boards =
            read_boards(text.lines().map(|line| Ok(line.into())), None).filter_map(|found| {
                match found {
                    Ok(Found::Entry(entry)) => Some(entry.puzzle),
                    Ok(Found::Remark(..)) => None,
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
    report: Report,
    /// The number of vehicles, if the last board was a turn of CodinGame's.
    turn: Option<usize>,
    /// Whether anything but comments has been read.
    is_started: bool,
    is_over: bool,
}

impl Reader<'_> {
    fn next(&mut self) -> Option<io::Result<Found<Board, BoardError>>> {
        while !self.is_over && !self.report.is_ready() {
            self.is_over = self.report.has_given_up() || self.lines.peek(0).is_none();
            if self.is_over {
                self.report.settle();
            } else {
                self.read_block();
            }
            self.report_remarks();
        }
        self.report.next(&mut self.lines.failure)
    }

    fn report_remarks(&mut self) {
        self.report.remark(self.lines.remarks.drain(..).chain(self.context.remarks.drain(..)));
    }

    fn add(&mut self, line: usize, verbatim: Option<String>, parsed: Parsed) {
        self.report_remarks();
        self.report.add(line, verbatim, parsed);
    }

    fn pass_over(&mut self, title: &Item) {
        if let Some(fault) = VOCABULARY.refusal(&title.text) {
            self.report.spoil(title.number, BoardError::syntax(format!("{fault}; {KNOWN}")));
        } else if let Some(doubt) = VOCABULARY.doubt(&title.text) {
            self.context.remark(title.number, doubt);
        } else if could_be_board(&title.text) {
            let remark = format!(
                "{:?} is taken for a title, although it looks like part of a board",
                excerpt(&title.text)
            );
            self.context.remark(title.number, remark);
        }
    }

    /// Reads a board, or some lines that are none.
    fn read_block(&mut self) {
        let line = self.lines.ahead[0].number;
        let turn = self.turn.take();
        let block = sniff(&mut self.lines, self.is_started, self.report.is_empty());
        let is_first = !self.is_started;
        self.is_started |= !matches!(block, Block::Grid);
        let parsed = match block {
            Block::Line => return self.read_line(),
            Block::Grid => return self.read_grid(line),
            Block::Course { above, header } => return self.read_course(above, &header),
            Block::Title => {
                let title = self.lines.pop();
                self.pass_over(&title);
                if is_first && self.lines.is(0, &Kind::Text) {
                    self.report.suspect(title);
                }
                return;
            }
            Block::Setting => {
                let setting = self.lines.pop();
                // It is no board, so a title may still follow.
                self.is_started = !is_first;
                return self.pass_over(&setting);
            }
            Block::Jam => listed::jam(&mut self.lines, &self.context),
            Block::Turn => {
                let parsed = listed::turn(&mut self.lines, line, turn, &self.context);
                self.turn = turn.or(parsed.as_ref().ok().map(|board| board.vehicles().len()));
                parsed
            }
            Block::CountedTurn => {
                let count = parse_count(&self.lines.pop().text);
                self.turn = count.as_ref().ok().copied();
                let parsed = listed::turn(&mut self.lines, line, self.turn, &self.context);
                count.map_err(|fault| (line, BoardError::syntax(fault))).and(parsed)
            }
            Block::Itb { rows, columns } => {
                itb::parse(&mut self.lines, (rows, columns), &mut self.context)
            }
            Block::Stray => {
                let stray = self.lines.pop();
                let fault = format!("not a board in any notation: {:?}", excerpt(&stray.text));
                self.report.suspect(stray);
                Err((line, BoardError::syntax(fault)))
            }
        };
        self.add(line, None, parsed);
    }

    fn read_line(&mut self) {
        let item = self.lines.pop();
        let Kind::Boards(boards) = &item.kind else { return };
        let rest = line::check_rest(&item, boards, &mut self.context);
        let settings = fields(&item.text).filter(|field| is_setting(field));
        let settings: Vec<&str> =
            if item.text.contains('=') { settings.collect() } else { Vec::new() };
        for cells in boards {
            let parsed = rest.clone().and_then(|()| line::parse(&item, cells, &mut self.context));
            let parsed = parsed.map_err(|fault| (item.number, fault));
            let name = settings.iter().fold(cells.clone(), |name, setting| name + " " + setting);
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

    fn read_course(&mut self, above: usize, header: &Header) {
        let (mut rows, titles): (Vec<Item>, Vec<Item>) =
            self.lines.ahead.drain(..above).partition(|item| could_be_vehicle(&item.text));
        titles.iter().for_each(|title| self.pass_over(title));
        if let Some(row) = rows.first() {
            self.context.remark(row.number, "the rows above the header are read as vehicles too");
        }
        let line = self.lines.pop().number;
        rows.extend(self.lines.take_while(|_, item| header.owns(item)));
        let parsed = Settings::below(&mut self.lines)
            .and_then(|settings| header.parse(line, &rows, &settings, &mut self.context));
        self.add(line, None, parsed);
    }
}
