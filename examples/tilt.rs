//! Tilt, from its plain rules: tilt the board until each green disc, and no blue one, is in the hole.
//!
//! ```sh
//! echo '#.b../...../..O../g..../..b#.' | cargo run --example tilt
//! ```
//!
//! Each line of input is a board, with its rows joined by `/`. A move is the side that goes down:
//! `up`, `down`, `left` or `right`. `--help` lists the subcommands.

use black_ice::{Direction, Notation, Piece, PlainRules};

const SIDE: usize = 5;

/// By rows: `.` is empty, `#` a fixed block, `O` the hole, and `g` and `b` are green and blue discs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board([u8; SIDE * SIDE]);

/// The cell of a row or column that is at this `height` above the low side.
fn cell(tilt: Direction, line: usize, height: usize) -> usize {
    match tilt {
        Direction::Up => height * SIDE + line,
        Direction::Down => (SIDE - 1 - height) * SIDE + line,
        Direction::Left => line * SIDE + height,
        Direction::Right => line * SIDE + SIDE - 1 - height,
    }
}

impl Board {
    fn count(&self, symbol: u8) -> usize {
        self.0.iter().filter(|&&other| other == symbol).count()
    }
}

impl PlainRules for Board {
    type Move = Direction;

    fn moves(&self) -> Vec<Direction> {
        let mut tilts = Direction::ALL.to_vec();
        tilts.retain(|&tilt| self.play(tilt).count(b'b') == self.count(b'b'));
        tilts
    }

    fn play(&self, tilt: Direction) -> Self {
        let mut cells = self.0;
        for line in 0..SIDE {
            // The lowest disc goes first, so that the others can come to rest on it.
            for mut height in 1..SIDE {
                while height > 0 && b"gb".contains(&cells[cell(tilt, line, height)]) {
                    let here = cell(tilt, line, height);
                    let below = cell(tilt, line, height - 1);
                    match cells[below] {
                        b'.' => cells.swap(here, below),
                        b'O' => cells[here] = b'.',
                        _ => break,
                    }
                    height -= 1;
                }
            }
        }
        Self(cells)
    }

    fn is_solved(&self) -> bool {
        self.count(b'g') == 0
    }

    fn without_each_piece(&self) -> Vec<(Piece, Self)> {
        let mut all = Vec::new();
        for at in (0..SIDE * SIDE).filter(|&at| b"b#".contains(&self.0[at])) {
            let mut board = self.clone();
            board.0[at] = b'.';
            let (x, y) = (at % SIDE, at / SIDE);
            all.push((
                Piece::new(format!("{} at ({x},{y})", self.0[at] as char), vec![(x, y)]),
                board,
            ));
        }
        all
    }
}

impl Notation for Board {
    type Reader = ();
    const NOUN: &str = "board";

    /// Whatever follows the board on its line, such as its length, is passed over.
    fn read(line: &str) -> Result<Self, String> {
        let text = line.split_whitespace().next().unwrap_or_default();
        if let Some(symbol) = text.chars().find(|&symbol| !".#Ogb/".contains(symbol)) {
            return Err(format!("{symbol:?} is none of . # O g b"));
        }
        match text.replace('/', "").as_bytes().try_into() {
            Ok(cells) if text.split('/').all(|row| row.len() == SIDE) => Ok(Self(cells)),
            _ => Err("a board is 5 rows of 5 cells, joined by `/`".into()),
        }
    }

    fn write(&self) -> String {
        self.0.chunks(SIDE).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/")
    }

    fn read_move(&self, text: &str) -> Result<Direction, String> {
        Direction::from_word(text).ok_or("expected up, down, left or right".into())
    }

    fn spell(&self, tilt: Direction) -> String {
        tilt.word().into()
    }
}

fn main() -> std::process::ExitCode {
    black_ice::run::<Board>()
}
