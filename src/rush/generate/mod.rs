//! Seeded boards of a least length, found by hill-climbing on the shortest plan.

mod candidate;

use std::collections::HashSet;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::solver::Solver;
use crate::rush::model::{Board, Metric};
use crate::search::{Limits, Outcome};
pub use candidate::Candidate;

/// Changes tried without progress before a climb starts afresh.
const PATIENCE: u32 = 600;
/// The work, in states expanded, after which the search for one board is given up.
const MOST_WORK: u64 = 400_000_000;

/// What it takes to make a candidate, in the same unit.
const SETUP_WORK: u64 = 200;
/// How many steps below its best a climb may go, to get off local peaks.
const SLACK: usize = 2;

/// An iterator over distinct solvable boards. It ends when the next one is too hard to find.
pub struct Generator {
    rng: ChaCha8Rng,
    solver: Solver,
    seen: HashSet<String>,
    min_steps: usize,
    walls: usize,
}

impl Generator {
    /// Boards that take at least `min_steps`, each with `walls` walls.
    pub fn new(seed: u64, min_steps: usize, walls: usize) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { rng, solver: Solver::default(), seen: HashSet::default(), min_steps, walls }
    }
}

impl Iterator for Generator {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let mut candidate = Candidate::new(&mut self.rng, self.walls);
        let mut best = 0;
        let mut stalled = 0;
        let mut work = 0;
        while work < MOST_WORK {
            stalled += 1;
            work += SETUP_WORK;
            if stalled > PATIENCE {
                candidate = Candidate::new(&mut self.rng, self.walls);
                best = 0;
                stalled = 0;
            }
            let next = candidate.changed(&mut self.rng, 4..40);
            let Some(board) = next.board() else { continue };
            let report = self.solver.solve(&board, Metric::Steps, Limits::default());
            work += report.stats.expanded;
            let Outcome::Solved(plan) = report.outcome else { continue };
            if plan.len() >= self.min_steps && self.seen.insert(board.to_line()) {
                return Some(board);
            }
            if plan.len() > best {
                best = plan.len();
                stalled = 0;
            }
            if plan.len() + SLACK >= best {
                candidate = next;
            }
        }
        None
    }
}
