//! A state in one to three words, laid out so that a slide changes one of them.
//!
//! ```text
//! the last word                        the first word, or two
//! ... helper   helper   helper         ... box   box   R
//! ```
//!
//! Helpers and boxes are each sorted, the least lowest. If all fit in one word, they share it.

use crate::ice::solver::slide_table::{Cell, SlideTable};
use crate::search::Words;

pub(in crate::ice::solver) type Key<const W: usize> = Words<W>;

/// The words of a key for this map, if it has one.
pub(in crate::ice::solver) fn words_needed(slides: &SlideTable) -> Option<usize> {
    let bits = |pieces: usize| pieces * slides.cell_bits() as usize;
    match (bits(slides.helpers().count()), bits(1 + slides.boxes.len())) {
        (64.., _) | (_, 129..) => None,
        (helpers, rest) if helpers + rest < 64 => Some(1),
        (_, rest) => Some(1 + rest.div_ceil(64)),
    }
}

/// Where the pieces of one map lie in its keys. Lists of cells are `R`, the helpers, then the boxes.
pub(super) struct Packing<const W: usize> {
    bits: u32,
    robots: usize,
    /// The lowest bit of the first helper.
    base: u32,
}

impl<const W: usize> Packing<W> {
    pub fn new(slides: &SlideTable) -> Self {
        let bits = slides.cell_bits();
        let base = if W == 1 { bits * (1 + slides.boxes.len() as u32) } else { 0 };
        Self { bits, robots: 1 + slides.helpers().count(), base }
    }

    /// Sorts the cells, and packs them.
    pub fn pack(&self, cells: &mut [Cell]) -> Key<W> {
        cells[1..self.robots].sort_unstable();
        cells[self.robots..].sort_unstable();
        let pack = |cells: &[Cell]| {
            cells.iter().rfold(0u128, |word, &cell| word << self.bits | u128::from(cell))
        };
        let rest = pack(&cells[self.robots..]) << self.bits | u128::from(cells[0]);
        let mut words = std::array::from_fn(|word| rest.unbounded_shr(64 * word as u32) as u64);
        words[W - 1] |= (pack(&cells[1..self.robots]) as u64) << self.base;
        Words(words)
    }

    #[inline(always)]
    pub fn robot(&self, key: &Key<W>) -> Cell {
        key.0[0] as Cell & ((1 << self.bits) - 1)
    }

    #[inline(always)]
    pub fn unpack(&self, key: &Key<W>, cells: &mut [Cell]) {
        let mask = (1 << self.bits) - 1;
        cells[0] = self.robot(key);
        let mut helpers = key.0[W - 1] >> self.base;
        for cell in &mut cells[1..self.robots] {
            *cell = helpers as Cell & mask;
            helpers >>= self.bits;
        }
        let mut rest = u128::from(key.0[0]) | if W == 3 { u128::from(key.0[1]) << 64 } else { 0 };
        for cell in &mut cells[self.robots..] {
            rest >>= self.bits % 64;
            *cell = rest as Cell & mask;
        }
    }

    #[inline(always)]
    pub fn move_robot(&self, mut key: Key<W>, from: Cell, to: Cell) -> Key<W> {
        key.0[0] ^= u64::from(from ^ to);
        key
    }

    /// Takes out the helper at index `from`, and puts one on `cell` at index `to`.
    #[inline(always)]
    pub fn move_helper(&self, mut key: Key<W>, from: usize, to: usize, cell: Cell) -> Key<W> {
        let [from, to] = [from, to].map(|index| self.base + (index as u32 - 1) * self.bits);
        let above = |word: u64, at: u32| word >> at << at;
        let word = key.0[W - 1];
        let rest = word ^ above(word, from) | above(word >> self.bits, from);
        key.0[W - 1] =
            rest ^ above(rest, to) | above(rest, to) << self.bits | u64::from(cell) << to;
        key
    }
}
