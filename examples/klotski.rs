//! Klotski, from its plain rules: bring the 2x2 block to the bottom of the tray, in the middle.
//!
//! ```sh
//! echo BAAC/BAAC/DEEF/DGHF/I..J | cargo run --example klotski
//! ```
//!
//! Each line of input is a tray, with its rows joined by `/`. The move `I b5` takes the top left
//! cell of block `I` to column b of row 5. `--help` lists the subcommands.

use black_ice::{Notation, PlainRules, Shared};

const WIDTH: usize = 4;
const CELLS: usize = 20;
/// A set of cells. Bit `n` is cell `n`, counted in reading order.
type Cells = u32;
const LEFT_COLUMN: Cells = 0b0001_0001_0001_0001_0001;
const RIGHT_COLUMN: Cells = LEFT_COLUMN << (WIDTH - 1);
const TOP_ROW: Cells = 0b1111;
const BOTTOM_ROW: Cells = TOP_ROW << (CELLS - WIDTH);

/// The shapes, each in the top left corner: 1x1, 2x1, 1x2 and 2x2.
const SHAPES: [Cells; 4] = [0b1, 0b11, 0b1_0001, 0b11_0011];
/// The cells of the 2x2 block when the puzzle is won.
const EXIT: Cells = SHAPES[3] << 13;

/// The cells of each block, and its letter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tray {
    blocks: Vec<Cells>,
    letters: Shared<Vec<char>>,
}

/// A block goes any distance, round corners too, until its top left cell is on `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    block: usize,
    to: u32,
}

/// Where a block would be after one step each way, unless that is off the tray.
fn steps(block: Cells) -> impl Iterator<Item = Cells> {
    let up = (block & TOP_ROW == 0).then_some(block >> WIDTH);
    let down = (block & BOTTOM_ROW == 0).then_some(block << WIDTH);
    let left = (block & LEFT_COLUMN == 0).then_some(block >> 1);
    let right = (block & RIGHT_COLUMN == 0).then_some(block << 1);
    [up, down, left, right].into_iter().flatten()
}

/// A block, moved to the top left corner.
fn shape(block: Cells) -> Cells {
    block >> block.trailing_zeros()
}

impl PlainRules for Tray {
    type Move = Move;

    fn moves(&self) -> Vec<Move> {
        let taken: Cells = self.blocks.iter().sum();
        let mut moves = Vec::new();
        let mut reached = Vec::new();
        for (block, &start) in self.blocks.iter().enumerate() {
            let others = taken - start;
            // A walk through the empty cells finds every place that the block can get to.
            reached.clear();
            reached.push(start);
            let mut done = 0;
            while done < reached.len() {
                for place in steps(reached[done]) {
                    if place & others == 0 && !reached.contains(&place) {
                        reached.push(place);
                        moves.push(Move { block, to: place.trailing_zeros() });
                    }
                }
                done += 1;
            }
        }
        moves
    }

    fn play(&self, Move { block, to }: Move) -> Self {
        let mut next = self.clone();
        next.blocks[block] = shape(self.blocks[block]) << to;
        next
    }

    fn is_solved(&self) -> bool {
        self.blocks.contains(&EXIT)
    }

    /// The 2x2 block must move, and so must each other block that lies on the exit.
    fn lower_bound(&self) -> u32 {
        let must_move = |&&block: &&Cells| block & EXIT != 0 || shape(block) == shape(EXIT);
        self.blocks.iter().filter(must_move).count() as u32
    }

    /// Blocks of one shape are interchangeable, so the order of the list does not matter.
    fn canonical(mut self) -> Self {
        self.blocks.sort_unstable();
        self
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.blocks.as_slice())
    }
}

impl Notation for Tray {
    type Reader = ();
    const NOUN: &str = "tray";

    /// Whatever follows the tray on its line, such as its length, is passed over.
    fn read(line: &str) -> Result<Self, String> {
        let text = line.split_whitespace().next().unwrap_or_default();
        let cells: Vec<char> = text.split('/').flat_map(str::chars).collect();
        if cells.len() != CELLS || text.split('/').any(|row| row.chars().count() != WIDTH) {
            return Err("a tray is 5 rows of 4 cells, joined by `/`".into());
        }
        let mut letters = cells.clone();
        letters.retain(|&letter| letter != '.');
        letters.sort_unstable();
        letters.dedup();

        let mut blocks = Vec::new();
        for &letter in &letters {
            let block: Cells = (0..CELLS).filter(|&at| cells[at] == letter).map(|at| 1 << at).sum();
            let wraps_round = block & LEFT_COLUMN != 0 && block & RIGHT_COLUMN != 0;
            if !letter.is_alphabetic() || !SHAPES.contains(&shape(block)) || wraps_round {
                let block = "a letter on 1x1, 2x1, 1x2 or 2x2 cells";
                return Err(format!("{letter:?} is no block: that is {block}"));
            }
            blocks.push(block);
        }
        if blocks.iter().filter(|&&block| shape(block) == shape(EXIT)).count() != 1 {
            return Err("a tray has exactly one 2x2 block".into());
        }
        Ok(Self { blocks, letters: Shared::new(letters) })
    }

    fn write(&self) -> String {
        let block_at = |at| self.blocks.iter().position(|block| block >> at & 1 == 1);
        let letter_at = |at| block_at(at).map_or('.', |block| self.letters[block]);
        let cells: Vec<char> = (0..CELLS).map(letter_at).collect();
        cells.chunks(WIDTH).map(String::from_iter).collect::<Vec<_>>().join("/")
    }

    fn read_move(&self, text: &str) -> Result<Move, String> {
        let expected = "expected a block's letter and a cell, as in `I b5`";
        let (letter, cell) = text.split_once(' ').ok_or(expected)?;
        let block = self.letters.iter().position(|&own| letter.parse() == Ok(own));
        let to = (0..CELLS as u32).find(|&at| cell_name(at).eq_ignore_ascii_case(cell.trim()));
        Ok(Move { block: block.ok_or(expected)?, to: to.ok_or(expected)? })
    }

    fn spell(&self, Move { block, to }: Move) -> String {
        format!("{} {}", self.letters[block], cell_name(to))
    }

    fn mover(&self, played: Move) -> String {
        self.letters[played.block].into()
    }
}

fn cell_name(at: u32) -> String {
    format!("{}{}", ['a', 'b', 'c', 'd'][at as usize % WIDTH], at as usize / WIDTH + 1)
}

fn main() -> std::process::ExitCode {
    black_ice::run::<Tray>()
}
