//! Seeded boards of a least length, found by hill-climbing on the shortest plan.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::board::{Axis, Board, Vehicle, EXIT, RED_ROW, SIDE};
use super::steps::StepSolver;
use crate::search::{Limits, Outcome};

/// Changes tried without progress before a climb starts afresh.
const PATIENCE: u32 = 600;
/// The work, in states expanded, after which the search for one board is given up.
const EFFORT: u64 = 400_000_000;
/// CodinGame has ids 0 to 15.
const MOST_OTHERS: usize = 15;

/// An iterator over distinct solvable boards. It ends when the next one is too hard to find.
pub struct Generator {
    rng: ChaCha8Rng,
    solver: StepSolver,
    seen: HashSet<String>,
    min_steps: usize,
    walls: usize,
}

#[derive(Clone)]
struct Draft {
    red_x: u8,
    others: Vec<Vehicle>,
    walls: Vec<(u8, u8)>,
}

impl Draft {
    /// Letters follow the cells, so that equal boards are spelt alike.
    fn board(&self) -> Option<Board> {
        let mut others = self.others.clone();
        others.sort_by_key(|vehicle| (vehicle.y, vehicle.x));
        others.iter_mut().zip('B'..).for_each(|(vehicle, letter)| vehicle.label = letter.into());
        let red = Vehicle {
            label: "A".into(),
            x: self.red_x,
            y: RED_ROW,
            length: 2,
            axis: Axis::Horizontal,
        };
        Board::new(red, others, &self.walls).ok()
    }
}

impl Generator {
    /// Boards that take at least `min_steps`, each with `walls` walls.
    pub fn new(seed: u64, min_steps: usize, walls: usize) -> Self {
        let rng = ChaCha8Rng::seed_from_u64(seed);
        Self { rng, solver: StepSolver::default(), seen: HashSet::default(), min_steps, walls }
    }

    fn cell(&mut self) -> (u8, u8) {
        (self.rng.random_range(0..SIDE), self.rng.random_range(0..SIDE))
    }

    fn fresh(&mut self) -> Draft {
        let mut walls = Vec::new();
        while walls.len() < self.walls.min(30) {
            let cell = self.cell();
            if cell.1 != RED_ROW && !walls.contains(&cell) {
                walls.push(cell);
            }
        }
        Draft { red_x: self.rng.random_range(0..EXIT), others: Vec::new(), walls }
    }

    /// Takes away up to two vehicles, tries to add some, and may move the red car or a wall.
    fn change(&mut self, draft: &Draft) -> Draft {
        let mut next = draft.clone();
        for _ in 0..self.rng.random_range(0..=2).min(next.others.len()) {
            next.others.swap_remove(self.rng.random_range(0..next.others.len() as u8) as usize);
        }
        match self.rng.random_range(0..8u8) as usize {
            0 => next.red_x = self.rng.random_range(0..EXIT),
            1 if self.walls > 0 => {
                let cell = self.cell();
                if !next.walls.contains(&cell) {
                    next.walls.rotate_left(1);
                    next.walls[0] = cell;
                }
            }
            _ => {}
        }
        let red = 0b11 << (RED_ROW * SIDE + next.red_x);
        let fixed = next.walls.iter().fold(red, |cells, (x, y)| cells | 1 << (y * SIDE + x));
        let mut taken = next.others.iter().fold(fixed, |cells, other| cells | other.body());
        for _ in 0..self.rng.random_range(4..40u8) {
            let length = if self.rng.random_ratio(1, 4) { 3 } else { 2 };
            let axis = if self.rng.random() { Axis::Horizontal } else { Axis::Vertical };
            let (x, y) = self.cell();
            let vehicle = Vehicle { label: String::new(), x, y, length, axis };
            let fits = vehicle.lane_and_offset().1 + length <= SIDE
                && (axis, y) != (Axis::Horizontal, RED_ROW)
                && vehicle.body() & taken == 0;
            if fits && next.others.len() < MOST_OTHERS {
                taken |= vehicle.body();
                next.others.push(vehicle);
            }
        }
        next
    }
}

impl Iterator for Generator {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let (mut draft, mut best, mut stalled, mut effort) = (self.fresh(), 0, 0, 0);
        while effort < EFFORT {
            (stalled, effort) = (stalled + 1, effort + 200);
            if stalled > PATIENCE {
                (draft, best, stalled) = (self.fresh(), 0, 0);
            }
            let next = self.change(&draft);
            let Some(board) = next.board() else { continue };
            let report = self.solver.solve(&board, Limits::default());
            effort += report.stats.expanded;
            let Outcome::Solved(plan) = report.outcome else { continue };
            if plan.len() >= self.min_steps && self.seen.insert(board.to_line()) {
                return Some(board);
            }
            if plan.len() > best {
                (best, stalled) = (plan.len(), 0);
            }
            // A little downhill is allowed, to get off local peaks.
            if plan.len() + 2 >= best {
                draft = next;
            }
        }
        None
    }
}
