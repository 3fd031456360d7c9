//! A bitboard of `64 * WORDS` cells. The cell of drowned helpers may lie past its end, and is then
//! in no set.

use std::ops::{BitAnd, BitOr, Sub};

use crate::bitboard::Bits;
use crate::ice::solver::slide_table::Cell;

#[derive(Clone, Copy)]
pub(super) struct CellSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> CellSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.get(cell as usize / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        if let Some(word) = self.0.get_mut(cell as usize / 64) {
            *word |= 1 << (cell % 64);
        }
    }

    /// Visits the cells from the greatest down.
    #[inline]
    pub fn for_each_back(&self, mut visit: impl FnMut(Cell)) {
        for (index, &word) in self.0.iter().enumerate().rev() {
            for bit in Bits(word.reverse_bits()) {
                visit(index as Cell * 64 + 63 - bit);
            }
        }
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(Cell)) {
        for (index, &word) in self.0.iter().enumerate() {
            for bit in Bits(word) {
                visit(index as Cell * 64 + bit);
            }
        }
    }

    #[inline]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const WORDS: usize> FromIterator<Cell> for CellSet<WORDS> {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl<const WORDS: usize> BitOr for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl<const WORDS: usize> BitAnd for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl<const WORDS: usize> Sub for CellSet<WORDS> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
