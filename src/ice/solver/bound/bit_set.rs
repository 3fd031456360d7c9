//! A bitboard of `64 * WORDS` conditions, or cells.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use crate::bitboard::Bits;

#[derive(Clone, Copy)]
pub(super) struct BitSet<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> BitSet<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        let mut any = 0;
        for index in 0..WORDS {
            any |= self.0[index];
        }
        any == 0
    }

    #[inline(always)]
    pub fn contains(&self, bit: usize) -> bool {
        self.0.get(bit / 64).is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, bit: usize) {
        self.0[bit / 64] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub fn remove(&mut self, bit: usize) {
        self.0[bit / 64] &= !(1 << (bit % 64));
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        for index in 0..WORDS {
            self.0[index] |= other.0[index];
        }
    }

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for index in 0..WORDS {
            for bit in Bits(self.0[index]) {
                visit(index * 64 + bit as usize);
            }
        }
    }

    /// This set if it is wanted, and else the empty one. It takes no branch.
    #[inline(always)]
    pub fn when(self, is_wanted: bool) -> Self {
        self & Self([(is_wanted as u64).wrapping_neg(); WORDS])
    }

    /// Makes a square of bits symmetric, by adding its transpose. `scratch` is as large.
    pub fn symmetrise(rows: &mut [Self], scratch: &mut [Self]) {
        scratch.copy_from_slice(rows);
        // Each block of 64 by 64 bits is transposed where it lies, by swapping ever smaller quarters.
        for block in scratch.as_chunks_mut().0 {
            Self::swap_quarters::<32>(block);
            Self::swap_quarters::<16>(block);
            Self::swap_quarters::<8>(block);
            Self::swap_quarters::<4>(block);
            Self::swap_quarters::<2>(block);
            Self::swap_quarters::<1>(block);
        }
        for (y, rows) in rows.as_chunks_mut::<64>().0.iter_mut().enumerate().take(WORDS) {
            for (x, turned) in scratch.as_chunks::<64>().0.iter().enumerate().take(WORDS) {
                for row in 0..64 {
                    rows[row].0[x] |= turned[row].0[y];
                }
            }
        }
    }

    #[inline(always)]
    fn swap_quarters<const SIDE: usize>(block: &mut [Self; 64]) {
        let left_halves = u64::MAX / ((1 << SIDE) + 1);
        for pair in 0..32 {
            let upper = pair / SIDE * 2 * SIDE + pair % SIDE;
            let (above, below) = (block[upper], block[upper + SIDE]);
            let change = above.combine(below, |above, below| (above >> SIDE ^ below) & left_halves);
            block[upper] = above.combine(change, |above, change| above ^ change << SIDE);
            block[upper + SIDE] = below.combine(change, |below, change| below ^ change);
        }
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = operation(self.0[index], other.0[index]);
        }
        self
    }
}

impl<const WORDS: usize> BitOr for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl<const WORDS: usize> BitOrAssign for BitSet<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.add(&other);
    }
}

impl<const WORDS: usize> BitAnd for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl<const WORDS: usize> Sub for BitSet<WORDS> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
