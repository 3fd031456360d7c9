//! A state as a list of cells: `R`, the helpers in order, then the boxes in order.
//!
//! Sorting makes helpers interchangeable, and boxes too. Ordinary maps pack into one or two words.
//! With 4 bits a cell, `R` on 9, helpers on 2 and 7 and a box on 5 make:
//!
//! ```text
//! 0101   0111     0010     1001
//! box    helper   helper   R
//! ```

use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Shl, Shr, Sub};

use smallvec::SmallVec;

use super::slide_table::{Cell, SlideTable};
use crate::ice::model::MOST_ROBOTS;

/// The smallest kind of key that holds a map's states.
pub(super) enum KeyKind {
    Word,
    Wide,
    List,
}

impl KeyKind {
    pub fn of(slides: &SlideTable) -> Self {
        match slides.pieces() * slides.cell_bits() as usize {
            ..=64 => Self::Word,
            65..=128 => Self::Wide,
            _ => Self::List,
        }
    }
}

/// Every method is told how many `bits` a cell needs.
pub(super) trait Key: Clone + Eq + Hash + Default + Send {
    fn new(cells: &[Cell], bits: u32) -> Self;

    fn get(&self, index: usize, bits: u32) -> Cell;

    /// The list without the item at `from`, and then with `cell` inserted at `to`.
    fn moved(&self, from: usize, to: usize, cell: Cell, bits: u32) -> Self;

    fn heap_bytes(_count: usize) -> usize {
        0
    }
}

trait Word:
    Copy
    + From<Cell>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Sub<Output = Self>
{
    fn pack(cells: &[Cell], bits: u32) -> Self {
        cells.iter().rev().fold(0.into(), |word: Self, &cell| word << bits | cell.into())
    }

    #[inline(always)]
    fn reinsert(self, from: usize, to: usize, cell: Cell, bits: u32) -> Self {
        let from = from as u32 * bits;
        let to = to as u32 * bits;
        let below = |word: Self, at: u32| word & ((Self::from(1) << at) - 1.into());
        let rest = below(self, from) | self >> from >> bits << from;
        below(rest, to) | (rest >> to << bits | cell.into()) << to
    }
}

impl Word for u64 {}
impl Word for u128 {}

impl Key for u64 {
    fn new(cells: &[Cell], bits: u32) -> Self {
        Self::pack(cells, bits)
    }

    #[inline(always)]
    fn get(&self, index: usize, bits: u32) -> Cell {
        (self >> (index as u32 * bits)) as Cell & ((1 << bits) - 1)
    }

    #[inline(always)]
    fn moved(&self, from: usize, to: usize, cell: Cell, bits: u32) -> Self {
        self.reinsert(from, to, cell, bits)
    }
}

/// A `u128` without its alignment, which would pad every node by a third.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))]
pub(super) struct Wide(u128);

impl Key for Wide {
    fn new(cells: &[Cell], bits: u32) -> Self {
        Self(u128::pack(cells, bits))
    }

    #[inline(always)]
    fn get(&self, index: usize, bits: u32) -> Cell {
        (self.0 >> (index as u32 * bits)) as Cell & ((1 << bits) - 1)
    }

    #[inline(always)]
    fn moved(&self, from: usize, to: usize, cell: Cell, bits: u32) -> Self {
        Self(self.0.reinsert(from, to, cell, bits))
    }
}

/// Any number of pieces. Six robots on the largest map stay off the heap.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct List(SmallVec<[Cell; MOST_ROBOTS]>);

impl Clone for List {
    /// A derived clone would round the capacity up to a power of two.
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Key for List {
    fn new(cells: &[Cell], _: u32) -> Self {
        Self(SmallVec::from_slice(cells))
    }

    fn get(&self, index: usize, _: u32) -> Cell {
        self.0[index]
    }

    fn moved(&self, from: usize, to: usize, cell: Cell, _: u32) -> Self {
        let mut key = self.clone();
        key.0.remove(from);
        key.0.insert(to, cell);
        key
    }

    fn heap_bytes(count: usize) -> usize {
        // The allocator adds a header, and rounds up.
        if count > MOST_ROBOTS {
            (count * size_of::<Cell>() + 8).next_multiple_of(16)
        } else {
            0
        }
    }
}
