//! A state is stored as a *key*, which is a list of cells: `R`, the helpers in order, then the boxes in order.
//!
//! Sorting makes boxes interchangeable, and helpers too, unless a mirror tells them apart. Ordinary maps pack into a few words, with
//! `R` in the highest bits and the others from the lowest up. With 4 bits a cell, `R` on 9, helpers
//! on 2 and 7 and a box on 5 make:
//!
//! ```text
//! 1001   0 ... 0   0101   0111     0010
//! R                box    helper   helper
//! ```

use std::hash::Hash;

use smallvec::SmallVec;

use super::slide_table::{Cell, SlideTable};
use crate::search::Words;

/// What the keys of one map have in common.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub robots: usize,
    pub pieces: usize,
    pub sorts_helpers: bool,
    /// What a cell takes.
    bits: u32,
    /// The bits of the helpers, if all of them lie in the first word, and otherwise 0.
    helpers: u64,
}

impl Packing {
    pub fn new(slides: &SlideTable) -> Self {
        let bits = slides.held_bits();
        let count = slides.helpers().count();
        let unused = u64::BITS.checked_sub(bits * count as u32);
        let helpers = unused.map_or(0, |unused| u64::MAX.unbounded_shr(unused));
        let sorts_helpers = slides.mirrors.iter().all(|mirror| mirror.owner.unwrap_or(0) == 0);
        Self { robots: 1 + count, pieces: slides.pieces(), sorts_helpers, bits, helpers }
    }

    /// The words that a key needs.
    pub fn words(&self) -> usize {
        (self.pieces * self.bits as usize).div_ceil(64)
    }
}

pub(super) trait Key: Clone + Eq + Hash + Default + Send + Sync {
    fn pack(cells: &[Cell], packing: &Packing) -> Self;

    /// Fills `cells` with as many of the pieces as it has room for.
    fn unpack(&self, cells: &mut [Cell], packing: &Packing);

    fn robot(&self, packing: &Packing) -> Cell;

    fn with_robot(&self, cell: Cell, packing: &Packing) -> Self;

    /// Its `cells` without the helper or box at `from`, and then with `cell` inserted at `to`.
    fn with_other(
        &self,
        cells: &[Cell],
        from: usize,
        to: usize,
        cell: Cell,
        packing: &Packing,
    ) -> Self;

    fn heap_bytes(_pieces: usize) -> usize {
        0
    }
}

impl<const W: usize> Words<W> {
    /// Flips bits of the helper or box at `index`, whose cell may lie across two words.
    #[inline]
    fn flip(&mut self, index: usize, change: Cell, bits: u32) {
        let at = (index - 1) * bits as usize;
        let change = u128::from(change) << (at % 64);
        self.0[at / 64 % W] ^= change as u64;
        self.0[(at / 64 + 1) % W] ^= (change >> 64) as u64;
    }
}

impl<const W: usize> Key for Words<W> {
    fn pack(cells: &[Cell], packing: &Packing) -> Self {
        let mut key = Self::default().with_robot(cells[0], packing);
        (1..cells.len()).for_each(|index| key.flip(index, cells[index], packing.bits));
        key
    }

    #[inline]
    fn unpack(&self, cells: &mut [Cell], packing: &Packing) {
        let bits = packing.bits % 32;
        let mut words = self.0;
        cells[0] = self.robot(packing);
        for cell in &mut cells[1..] {
            *cell = words[0] as Cell & ((1 << bits) - 1);
            for word in 0..W {
                let above = words.get(word + 1).copied().unwrap_or(0);
                words[word] = ((u128::from(above) << 64 | u128::from(words[word])) >> bits) as u64;
            }
        }
    }

    #[inline]
    fn robot(&self, packing: &Packing) -> Cell {
        (self.0[W - 1] >> (64 - packing.bits)) as Cell
    }

    #[inline]
    fn with_robot(&self, cell: Cell, packing: &Packing) -> Self {
        let mut key = *self;
        key.0[W - 1] ^= u64::from(self.robot(packing) ^ cell) << (64 - packing.bits);
        key
    }

    #[inline]
    fn with_other(
        &self,
        cells: &[Cell],
        from: usize,
        to: usize,
        cell: Cell,
        packing: &Packing,
    ) -> Self {
        let Packing { bits, helpers, robots, .. } = *packing;
        let mut key = *self;
        if from < robots && (W == 1 || helpers != 0) {
            // Nearly every move is one of these, so it takes a few shifts and no branch.
            let from = (from as u32 - 1) * bits;
            let to = (to as u32 - 1) * bits;
            let above = |word: u64, at: u32| word >> at << at;
            let old = key.0[0] & helpers;
            let rest = old ^ above(old, from) | above(old >> bits, from);
            let new = rest ^ above(rest, to) | above(rest, to) << bits | u64::from(cell) << to;
            key.0[0] ^= old ^ new;
            return key;
        }
        // The pieces between the two places each move over by one.
        let mut index = from;
        while index != to {
            let next = if index < to { index + 1 } else { index - 1 };
            key.flip(index, cells[index] ^ cells[next], bits);
            index = next;
        }
        key.flip(to, cells[to] ^ cell, bits);
        key
    }
}

/// So many pieces of a list stay off the heap: the statement's robots, on the largest map.
const INLINE: usize = 6;

/// Any number of pieces.
#[derive(Default, PartialEq, Eq, Hash)]
pub(super) struct List(SmallVec<[Cell; INLINE]>);

impl Clone for List {
    /// A derived clone would round the capacity up to a power of two.
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl Key for List {
    fn pack(cells: &[Cell], _: &Packing) -> Self {
        Self(SmallVec::from_slice(cells))
    }

    fn unpack(&self, cells: &mut [Cell], _: &Packing) {
        cells.copy_from_slice(&self.0[..cells.len()]);
    }

    fn robot(&self, _: &Packing) -> Cell {
        self.0[0]
    }

    fn with_robot(&self, cell: Cell, _: &Packing) -> Self {
        let mut key = self.clone();
        key.0[0] = cell;
        key
    }

    fn with_other(&self, _: &[Cell], from: usize, to: usize, cell: Cell, _: &Packing) -> Self {
        let mut key = self.clone();
        key.0.remove(from);
        key.0.insert(to, cell);
        key
    }

    fn heap_bytes(pieces: usize) -> usize {
        // The allocator adds a header, and rounds up.
        if pieces > INLINE {
            (pieces * size_of::<Cell>() + 8).next_multiple_of(16)
        } else {
            0
        }
    }
}
