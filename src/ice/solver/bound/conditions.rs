//! The conditions that patterns are made of, and the row of each pattern in a table.

use super::earliest::{earliest, NEVER};
use crate::ice::solver::slide_table::{Cell, SlideTable};
use crate::sort::sort_by_key;

/// "A helper is on this cell", or "a box is", by its rank from the easiest up. 0 asks for nothing.
pub(super) type Condition = u16;
/// The harder first.
pub(super) type Pattern = [Condition; 2];

pub(super) const HELPER: usize = 0;
pub(super) const BOX: usize = 1;
/// The kind of condition 0.
const NOTHING: usize = 2;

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
            ranks[kind][cell as usize] = rank as Condition;
        }
        Self { ranks, pieces }
    }

    pub fn count(&self) -> Condition {
        self.pieces.len() as Condition
    }
}

/// How many conditions a pattern has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ice::solver) enum PatternSize {
    One,
    Two,
}

impl PatternSize {
    #[inline]
    pub(super) fn row(self, [harder, easier]: Pattern) -> usize {
        let harder = harder as usize;
        let easier = easier as usize;
        match self {
            Self::One => harder,
            Self::Two => harder * (harder + 1) / 2 + easier,
        }
    }

    /// The hardest of these conditions that there is room for.
    #[inline]
    pub(super) fn keep(self, a: Condition, b: Condition, c: Condition) -> Pattern {
        let middle = a.max(b).min(a.min(b).max(c));
        [a.max(b).max(c), if self == Self::Two { middle } else { 0 }]
    }
}
