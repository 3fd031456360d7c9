//! How the time is shared between IDA* and the side searches. See `race`.

/// The two take one part in this many of the memory: the scout three quarters of it, and the refuter the rest.
const MEMORY_PARTS: usize = 8;

/// Their work is counted in about the time that it takes to look at one state.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The states that the exact search expands before the scout has a turn, and before the refuter has.
    pub scout_after: u64,
    pub refuter_after: u64,
    /// The work that takes as long as one state of the exact search.
    pub parity: f64,
    /// The most that the scout gets for a shorter plan, as a multiple of the exact search's time.
    pub most_share: f64,
}

/// A budget in bytes, shared out.
pub(crate) struct MemoryShares {
    pub exact: usize,
    pub scout: usize,
    pub refuter: usize,
}

impl MemoryShares {
    pub fn of(memory: usize) -> Self {
        let beside = memory / MEMORY_PARTS;
        Self { exact: memory - beside, scout: beside / 4 * 3, refuter: beside / 4 }
    }
}

/// A forecast of the work that a search still has to do, from how fast that has grown with its bound.
#[derive(Default)]
pub(crate) struct Growth {
    /// A bound and the work that was done before it: one of a few passes ago, and a later one.
    marks: [(u32, u64); 2],
}

impl Growth {
    /// Takes note that the search has come to `bound` after so much `work`.
    pub fn note(&mut self, bound: u32, work: u64) {
        let (last_bound, last_work) = self.marks[1];
        if work >= 2 * last_work && bound > last_bound {
            self.marks = [self.marks[1], (bound, work)];
        }
    }

    /// How many times its work so far the search will take to raise its bound by so many `moves`.
    pub fn forecast(&self, moves: u32) -> f64 {
        let [(first, before), (second, after)] = self.marks;
        if before == 0 {
            return 1.0;
        }
        (after as f64 / before as f64).powf(f64::from(moves) / f64::from(second - first))
    }
}
