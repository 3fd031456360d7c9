//! The conditions that patterns are made of.

use super::bit_set::BitSet;
use super::earliest::{earliest, NEVER};
use crate::ice::solver::slide_table::{Cell, SlideTable};
use crate::sort::sort_by_key;

/// "A helper is on this cell", or "a box is", by its rank from the easiest up. 0 asks for nothing.
pub(super) type Condition = usize;

pub(super) const HELPER: usize = 0;
pub(super) const BOX: usize = 1;
/// The kind of condition 0.
pub(super) const NOTHING: usize = 2;

/// Every condition that could ever be met.
pub(super) struct Conditions {
    /// The condition that a helper, or a box, meets on each cell.
    pub ranks: [Vec<Condition>; 2],
    /// The kind and cell of each condition.
    pub pieces: Vec<(usize, Cell)>,
}

impl Conditions {
    pub fn new(slides: &SlideTable) -> Self {
        let earliest = earliest(slides);
        let mut pieces: Vec<_> = [HELPER, BOX]
            .into_iter()
            .flat_map(|kind| (0..slides.size()).map(move |cell| (kind, cell)))
            .filter(|&(kind, cell)| earliest[kind][cell as usize] != NEVER)
            .collect();
        sort_by_key(&mut pieces, |&(kind, cell)| earliest[kind][cell as usize]);
        pieces.insert(0, (NOTHING, slides.size()));
        let mut ranks = [HELPER, BOX].map(|_| vec![0; slides.size() as usize + 1]);
        for (rank, &(kind, cell)) in pieces.iter().enumerate().skip(1) {
            ranks[kind][cell as usize] = rank;
        }
        Self { ranks, pieces }
    }

    #[inline]
    pub fn kind(&self, condition: Condition) -> usize {
        self.pieces[condition].0
    }

    /// Takes those that a piece on this cell would meet out of a set.
    #[inline(always)]
    pub fn clear<const W: usize>(&self, set: &mut BitSet<W>, cell: usize) {
        for ranks in self.ranks.iter().filter(|ranks| ranks[cell] != 0) {
            set.remove(ranks[cell]);
        }
    }

    pub fn count(&self) -> Condition {
        self.pieces.len()
    }
}

/// How many conditions a pattern has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ice::solver) enum PatternSize {
    One,
    Two,
}
