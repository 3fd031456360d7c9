//! Rush Hour for the tools that read and write text.

use std::str::FromStr;

use super::draw::{draw, draw_marked};
use super::plan::{write_move, FORMATS};
use super::read::{rewrite, Boards, VOCABULARY};
use super::{cards, rules};
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::text::claim::{Context, Said};
use crate::text::entry::{Format, Paint};
use crate::text::pack::read_one;
use crate::text::picture::Art;
use crate::text::{excerpt, reading, Entry, Fault, Input, Notation, Record, Vocabulary};

/// What the text of a board does not say of it.
#[derive(Clone, Copy, Default)]
pub struct BoardReader {
    /// How moves are counted, whatever a record says. Without either, they are steps.
    pub metric: Option<Metric>,
    /// The size of boards that do not state theirs.
    pub size: Option<(u8, u8)>,
}

/// Whether a word with slashes is more like a board's rows than a path, even if the board is faulty.
fn is_rows_not_path(word: &str) -> bool {
    let rows: Vec<&str> = word.split('/').collect();
    let has_empty_cells = rows.iter().any(|row| row.len() > 2 && row.contains(".."));
    let is_even = rows.len() > 3 && rows.iter().all(|row| row.len() == rows[0].len());
    rows.len() > 1 && (has_empty_cells || is_even)
}

impl FromStr for Board {
    type Err = Fault;

    /// Reads exactly one board, in any notation.
    fn from_str(text: &str) -> Result<Self, Fault> {
        read_one::<Challenge>(&BoardReader::default(), text).map(|game| game.board)
    }
}

impl Notation for Challenge {
    type Reader = BoardReader;
    const NOUN: &str = "board";
    const CELL_GAP: &str = " ";
    const VOCABULARY: Vocabulary = VOCABULARY;
    const FORMATS: &[Format<Self>] = FORMATS;
    const ART: Option<Art<Self>> = Some(Art {
        rulebook: rules::rulebook,
        diagram: |game| cards::diagram(&game.board),
        draw_marked: |game, marks| draw_marked(&game.board, marks),
        picture: cards::cards,
    });

    fn read(text: &str) -> Result<Self, String> {
        text.parse().map(|board| Self::new(board, Metric::Steps)).map_err(|why| why.message)
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        reading::one_move(self, text)
    }

    fn read_claim(&self, text: &str, context: Context) -> Said<Move> {
        reading::in_words(self, text, context)
    }

    fn is_puzzle_itself(argument: &str) -> bool {
        /// Most of a 6x6 line, so that a damaged board is not taken for a missing file.
        const LEAST_CELLS: usize = 24;
        let is_cells = |field: &str| {
            let is_file_name =
                field.contains(['/', '\\']) || field.ends_with(".txt") || field.ends_with(".csv");
            field.len() >= LEAST_CELLS && !is_file_name
        };
        argument.contains('\n')
            || argument.split_whitespace().any(is_rows_not_path)
            || argument.split_whitespace().any(is_cells)
            || argument.parse::<Board>().is_ok()
    }

    fn read_puzzles<'a>(
        reader: &'a BoardReader,
        input: Input<'a>,
    ) -> impl Iterator<Item = Entry<Self>> + Send + 'a {
        Boards::new(input, reader.size, reader.metric.unwrap_or(Metric::Steps))
    }

    fn with_setting(text: &str, name: &str, value: &str) -> Option<String> {
        let text = text.trim_end();
        let gap = if text.contains('\n') { '\n' } else { ' ' };
        VOCABULARY.is_key(name).then(|| format!("{text}{gap}{name}={value}"))
    }

    fn obey(&mut self, reader: &BoardReader, record: &Record) -> Result<Option<String>, Fault> {
        let Some(name) = record.text("metric").filter(|name| name != "null") else {
            return Ok(None);
        };
        let Some(own) = metric_called(&name).or(reader.metric) else {
            let name = excerpt(&name);
            return Err(Fault::new(format!(
                "the `metric` {name:?} is neither steps nor slides: give --metric"
            )));
        };
        self.metric = reader.metric.unwrap_or(own);
        let (flag, own) = (self.metric.unit(), own.unit());
        Ok((flag != own).then(|| format!("--metric {flag}s overrules the records' own {own}s")))
    }

    /// Steps go without saying, unless the record said something else.
    fn stamp(&self, record: &mut Record) {
        let own =
            record.text("metric").filter(|name| name != "null").map(|name| metric_called(&name));
        if own.map_or(self.metric == Metric::Slides, |own| own.is_some()) {
            record.set("metric", format!("{}s", self.metric.unit()));
        }
    }

    fn write(&self) -> String {
        self.board.to_labelled_line()
    }

    fn rewrite(&self, text: &str, next: &Self) -> Option<String> {
        Some(rewrite(text, &self.board, &next.board))
    }

    fn draw(&self, position: &Self, paint: Paint) -> String {
        draw(&position.board, paint)
    }

    fn spell(&self, played: Move) -> String {
        write_move(&self.board, played, self.metric)
    }

    fn mover(&self, played: Move) -> String {
        self.board.vehicles()[played.vehicle].label.clone()
    }

    fn unit(&self) -> &'static str {
        self.metric.unit()
    }
}

fn metric_called(name: &str) -> Option<Metric> {
    let name = name.trim().to_lowercase();
    [Metric::Steps, Metric::Slides]
        .into_iter()
        .find(|metric| name.trim_end_matches('s') == metric.unit())
}
