//! All that the SAT solver does for one board, as a series of reports on its progress.
//!
//! It takes nothing from the other searches. So its reports are the same whether it works between
//! the core's turns, or runs ahead on a thread of its own.

use super::prover::Prover;
use crate::game::shorten::shorten;
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::rush::solver::large::tracks::Tracks;
use crate::search::LOST;

/// A proof in steps meets no plan before its end, and one in slides cannot show that there is none.
/// So after this much work without a plan, a prover in the other metric gets one part in `OTHER_PARTS`.
const OTHER_AFTER: u64 = 1_000_000;
const OTHER_PARTS: u64 = 3;

/// How far the proof has come. [`Prover`] explains the fields.
#[derive(Default)]
pub(super) struct Progress {
    pub work: u64,
    pub bytes: usize,
    pub bound: u32,
    pub outlook: u32,
    pub plan: Option<Vec<Move>>,
}

pub(super) struct Proof<'a> {
    board: &'a Board,
    tracks: &'a Tracks,
    metric: Metric,
    memory: usize,
    /// An easy board is solved before the first report is asked for, and sooner than this is set up.
    prover: Option<Prover<'a>>,
    /// The prover in the other metric, from its first turn until it is of no more use.
    other: Option<Prover<'a>>,
    is_other_done: bool,
}

impl<'a> Proof<'a> {
    pub fn new(board: &'a Board, tracks: &'a Tracks, metric: Metric, memory: usize) -> Self {
        let (prover, other) = (None, None);
        Self { board, tracks, metric, memory, prover, other, is_other_done: false }
    }

    fn advance_other(&mut self, prover: &mut Prover) {
        let earned = prover.work().saturating_sub(OTHER_AFTER) / OTHER_PARTS;
        let metric = if self.metric == Metric::Steps { Metric::Slides } else { Metric::Steps };
        while earned > 0 && !self.is_other_done {
            let other = self.other.get_or_insert_with(|| Prover::new(self.tracks, metric));
            if other.work() >= earned {
                return;
            }
            other.advance();
            let is_refuted = other.bound == LOST;
            let is_too_large = other.bytes() > self.memory / 2;
            if let Some(plan) = &other.plan {
                prover.offer(in_steps(self.board, plan));
            } else if is_refuted {
                prover.bound = LOST;
            }
            self.is_other_done = prover.plan.is_some() || is_refuted || is_too_large;
        }
        self.other = None;
    }
}

/// The reports end when the board is settled, or the memory is spent.
impl Iterator for Proof<'_> {
    type Item = Progress;

    fn next(&mut self) -> Option<Progress> {
        let is_over =
            |prover: &Prover| prover.bound >= prover.best() || prover.bytes() > self.memory;
        if self.prover.as_ref().is_some_and(is_over) {
            return None;
        }
        let prover = match self.prover.take() {
            None => Prover::new(self.tracks, self.metric),
            Some(mut prover) => {
                prover.advance();
                self.advance_other(&mut prover);
                prover
            }
        };
        let prover = self.prover.insert(prover);
        Some(Progress {
            work: prover.work(),
            bytes: prover.bytes(),
            bound: prover.bound,
            outlook: prover.outlook,
            plan: prover.plan.clone(),
        })
    }
}

/// A plan of single steps, which is one in either metric.
fn in_steps(board: &Board, plan: &[Move]) -> Vec<Move> {
    let steps = |&slide: &Move| vec![Move { distance: 1, ..slide }; slide.distance.into()];
    let game = Challenge::new(board.clone(), Metric::Steps);
    shorten(&game, plan.iter().flat_map(steps).collect(), |played| played.vehicle)
}
