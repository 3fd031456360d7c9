//! Seeded maps of a least length, found by hill-climbing on the shortest answer.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::solver::solve_watched;
use crate::ice::model::{join_rows, Map};
use crate::search::{break_if, Limits, Outcome};

/// The work after which the request is given up, in states expanded. Setting up a cell counts as one.
const MOST_WORK: u64 = 100_000_000;
/// A candidate that takes more states than this is passed over.
const MOST_WORK_EACH: u64 = 500_000;
/// Changes tried without progress before a climb starts afresh.
const PATIENCE: u32 = 500;

/// What to generate.
pub struct Recipe {
    /// The same recipe gives the same map.
    pub seed: u64,
    /// 1: obstacles. 2: also water, boxes and doors. 3: also helpers.
    pub part: u8,
    /// With the edge.
    pub size: (usize, usize),
    /// Up to five, in part 3.
    pub helpers: usize,
    /// The least length of a shortest answer.
    pub min_moves: usize,
}

impl Recipe {
    fn inner(&self) -> usize {
        (self.size.0 - 2) * (self.size.1 - 2)
    }

    /// The robots and the goal, which must all fit.
    pub fn fits(&self) -> bool {
        self.inner() >= 2 + self.helpers
    }

    fn cell(&self, rng: &mut ChaCha8Rng) -> usize {
        let mut within = |side: usize| rng.random_range(1..side as u32 - 1) as usize;
        within(self.size.1) * self.size.0 + within(self.size.0)
    }

    fn fresh(&self, rng: &mut ChaCha8Rng) -> Vec<u8> {
        let ((width, height), inner) = (self.size, self.inner());
        let mut symbols = vec![if self.part == 1 { b'#' } else { b'W' }; width * height];
        (1..height - 1).for_each(|y| symbols[y * width + 1..(y + 1) * width - 1].fill(b' '));
        let mut pieces = b"RGabcde"[..2 + self.helpers].to_vec();
        if self.part > 1 && inner >= 16 {
            pieces.extend(if inner >= 120 { &b"B11BW22W"[..] } else { b"B11" });
        }
        pieces.extend(std::iter::repeat_n(b'#', (inner - pieces.len()) / 6));
        for piece in pieces {
            let free =
                std::iter::repeat_with(|| self.cell(rng)).find(|&cell| symbols[cell] == b' ');
            symbols[free.expect("the draws never end")] = piece;
        }
        symbols
    }
}

/// A map that meets the recipe, or else the greatest length that was found.
pub fn generate(recipe: &Recipe, limits: Limits) -> Result<Map, usize> {
    let mut rng = ChaCha8Rng::seed_from_u64(recipe.seed);
    let mut current = Vec::new();
    let (mut length, mut record, mut stalled, mut work) = (0, 0, 0, 0);
    while work < MOST_WORK && !limits.is_late() {
        stalled += 1;
        if stalled > PATIENCE {
            length = 0;
        }
        let mut symbols = if length == 0 { recipe.fresh(&mut rng) } else { current.clone() };
        for _ in 0..=recipe.inner() / 100 {
            // Swapping two cells that differ moves a piece, and keeps the map valid.
            let mut pairs = (0..20).map(|_| (recipe.cell(&mut rng), recipe.cell(&mut rng)));
            if let Some((a, b)) = pairs.find(|&(a, b)| symbols[a] != symbols[b]) {
                symbols.swap(a, b);
            }
        }
        let map: Map =
            join_rows(&symbols, recipe.size.0).parse().expect("a recipe makes valid maps");
        let report =
            solve_watched(&map, limits, &mut |stats| break_if(stats.expanded >= MOST_WORK_EACH));
        work += report.stats.expanded + symbols.len() as u64 + 100;
        let Outcome::Solved(plan) = report.outcome else { continue };
        if plan.len() >= recipe.min_moves {
            return Ok(map);
        }
        if plan.len() > length {
            stalled = 0;
        }
        if plan.len() >= length {
            (current, length, record) = (symbols, plan.len(), record.max(plan.len()));
        }
    }
    Err(record)
}
