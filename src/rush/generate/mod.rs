//! Seeded boards of a chosen difficulty, found by hill-climbing on the shortest plan.

mod candidate;

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;

use super::model::{Board, Challenge, Layout, Metric, LONGEST_SIDE};
use crate::fault::Fault;
use crate::game::design::{design, Drafter, Effort, Flaw, Seen, Wishes};
use crate::game::Tools;
use crate::search::{break_if, Limits, Outcome};
use candidate::{in_reading_order, Candidate};

const CLASSIC_EFFORT: Effort =
    Effort { setup: 200, each: u64::MAX, in_all: 400_000_000, memory: 0 };
/// A state of another layout takes about twenty times as long, with the SAT solver's share.
const LARGE_EFFORT: Effort = Effort { setup: 10, each: 20_000, in_all: 20_000_000, memory: 0 };
const SHORTEST_SIDE: u8 = 3;

/// An iterator over distinct solvable boards. It ends when the next one is too hard to find.
///
/// ```
/// use black_ice::rush::{Generator, Metric};
///
/// let mut boards = Generator::new(1).size(7, 7)?.length(Metric::Slides, 8..=10);
/// assert_eq!(boards.next().map(|board| board.layout().width), Some(7));
/// # Ok::<(), black_ice::rush::BoardError>(())
/// ```
#[must_use]
pub struct Generator {
    seed: u64,
    made: u64,
    seen: Seen,
    layout: Layout,
    walls: usize,
    /// The lengths that are wanted, in steps and in slides.
    lengths: [RangeInclusive<usize>; 2],
}

const ANY_LENGTH: RangeInclusive<usize> = 0..=usize::MAX;

impl Generator {
    /// Classic boards of any length, without walls. The same seed and options give the same boards.
    pub fn new(seed: u64) -> Self {
        let (seen, layout) = (Seen::default(), Layout::CLASSIC);
        Self { seed, made: 0, seen, layout, walls: 0, lengths: [ANY_LENGTH; 2] }
    }

    /// The size of the grid.
    ///
    /// # Errors
    ///
    /// If a side is not 3 to 16.
    pub fn size(self, width: u8, height: u8) -> Result<Self, Fault> {
        if width.min(height) < SHORTEST_SIDE || width.max(height) > LONGEST_SIDE {
            let fault = format!("a generated board has sides of {SHORTEST_SIDE} to {LONGEST_SIDE}");
            return Err(fault.into());
        }
        Ok(Self { layout: Layout { width, height, ..Layout::CLASSIC }, ..self })
    }

    /// The number of walls on each board.
    pub fn walls(self, walls: usize) -> Self {
        Self { walls, ..self }
    }

    /// The lengths that a shortest plan may have in one metric. Both metrics may be given.
    pub fn length(mut self, metric: Metric, lengths: RangeInclusive<usize>) -> Self {
        self.lengths[metric as usize] = lengths;
        self
    }

    /// The metric that wishes go by, which is slides if only those are bounded.
    fn metric(&self) -> Metric {
        if self.lengths[0] == ANY_LENGTH && self.lengths[1] != ANY_LENGTH {
            return Metric::Slides;
        }
        Metric::Steps
    }

    /// Holds a board of the right length in steps against the lengths in slides.
    fn check_slides(&self, board: &Board) -> Result<(), Flaw> {
        let wanted = &self.lengths[Metric::Slides as usize];
        if self.metric() == Metric::Slides || *wanted == ANY_LENGTH {
            return Ok(());
        }
        let game = Challenge::new(board.clone(), Metric::Slides);
        let most = self.effort().each;
        let report = Tools::new(&game).watch(&mut |stats| break_if(stats.expanded > most)).solve();
        let Outcome::Solved(plan) = report.outcome else { return Err(Flaw::Unchecked) };
        match plan.len().abs_diff(plan.len().min(*wanted.end()).max(*wanted.start())) {
            0 => Ok(()),
            miss => Err(Flaw::Lacks(miss, "had the length in slides too")),
        }
    }
}

impl Iterator for Generator {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        let mut seen = std::mem::take(&mut self.seen);
        let seed = |attempt| [self.seed, self.made, attempt];
        let draw = |attempt| design(self, &self.wishes(), seed(attempt), Limits::default());
        let game = draw(0).and_then(|game| seen.first_new(game, draw));
        self.seen = seen;
        self.made += 1;
        Some(game.ok()?.board)
    }
}

impl Drafter for Generator {
    type Game = Challenge;
    type Draft = Candidate;
    const PATIENCE: u32 = 600;
    const SLACK: usize = 2;

    fn wishes(&self) -> Wishes {
        Wishes::of_lengths(self.lengths[self.metric() as usize].clone())
    }

    fn effort(&self) -> Effort {
        match self.layout {
            Layout::CLASSIC => CLASSIC_EFFORT,
            _ => LARGE_EFFORT,
        }
    }

    fn fresh(&self, rng: &mut ChaCha8Rng) -> Candidate {
        Candidate::new(rng, self.layout, self.walls).changed(rng)
    }

    fn change(&self, draft: &Candidate, rng: &mut ChaCha8Rng) -> Candidate {
        draft.changed(rng)
    }

    fn build(&self, draft: &Candidate) -> Option<Challenge> {
        Some(Challenge::new(draft.board()?, self.metric()))
    }

    fn finish(&self, Challenge { board, metric, .. }: Challenge) -> Result<Challenge, Flaw> {
        self.check_slides(&board)?;
        let [red, others @ ..] = board.vehicles() else { unreachable!("a board has its red car") };
        let walls = Vec::from_iter(board.walls());
        let board = in_reading_order(board.layout(), red.clone(), others.into(), &walls);
        Ok(Challenge::new(board.expect("only the labels change"), metric))
    }
}
