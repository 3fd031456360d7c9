//! Runs the search core and the SAT solver in turns, until either has the answer.
//!
//! The core is quick on tight boards with long plans, and has rivals of its own. The SAT solver
//! is quick where many vehicles are free to move. Whichever has proved the greater bound gets the
//! greater share. Shares are counted in work, not time, so the answer is the same on every run.

use std::cell::LazyCell;

use super::sat::Prover;
use super::searches;
use super::tracks::Tracks;
use crate::game::shorten::shorten;
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::search::{break_if, Limit, Limits, Outcome, Report, Stats, Watch, LOST};

/// The SAT solver's propagations for each state of the core's: when it leads, and when not.
const LEADING_SHARE: u64 = 12;
const TRAILING_SHARE: u64 = 2;
/// A proof in steps meets no plan before its end, and one in slides cannot show that there is none.
/// So after this much work without a plan, a scout in the other metric gets one part in `SCOUT_PARTS`.
const SCOUT_AFTER: u64 = 1_000_000;
const SCOUT_PARTS: u64 = 3;
/// The SAT solver may take one part in this many of the memory.
const MEMORY_PARTS: usize = 4;

struct Race<'a> {
    board: &'a Board,
    prover: Prover<'a>,
    scout: Option<Prover<'a>>,
    limits: Limits,
    watch: Watch<'a>,
    /// The progress of both together.
    stats: Stats,
    /// The work that the SAT solver has earned so far.
    earned: u64,
    stopped: Option<Limit>,
}

impl Race<'_> {
    fn can_prove(&self) -> bool {
        self.prover.bytes() <= self.limits.memory / MEMORY_PARTS
    }

    fn scout(&mut self) {
        let earned = self.prover.work().saturating_sub(SCOUT_AFTER) / SCOUT_PARTS;
        while let Some(scout) = self.scout.as_mut().filter(|scout| scout.work() < earned) {
            scout.advance();
            if let Some(plan) = &scout.plan {
                let steps =
                    |&slide: &Move| vec![Move { distance: 1, ..slide }; slide.distance.into()];
                let in_steps = Challenge::new(self.board.clone(), Metric::Steps);
                self.prover.offer(shorten(&in_steps, plan.iter().flat_map(steps).collect()));
            } else if scout.bound == LOST {
                self.prover.bound = LOST;
            }
            let is_too_large = scout.bytes() > self.limits.memory / MEMORY_PARTS / 2;
            if self.prover.plan.is_some() || scout.bound == LOST || is_too_large {
                self.scout = None;
            }
        }
    }

    fn is_over(&self) -> bool {
        self.stopped.is_some() || self.stats.bound >= self.stats.upper_bound.unwrap_or(LOST)
    }

    /// Gives the SAT solver its share for what the core has done since it last had one.
    fn take_turn(&mut self, core: &Stats) {
        let share = if self.prover.bound >= core.bound { LEADING_SHARE } else { TRAILING_SHARE };
        self.earned += (core.expanded - self.stats.expanded) * share;
        self.stats =
            Stats { bound: self.stats.bound.max(core.bound), memory: self.stats.memory, ..*core };
        loop {
            let is_due = self.can_prove() && self.prover.work() < self.earned;
            if is_due {
                self.prover.advance();
                self.scout();
            }
            self.stats.bound = self.stats.bound.max(self.prover.bound);
            let best = self.prover.best().min(core.upper_bound.unwrap_or(LOST));
            self.stats.upper_bound = Some(best).filter(|&best| best != LOST);
            self.stats.memory = self.stats.memory.max(core.memory + self.prover.bytes());
            if self.limits.is_late() {
                self.stopped = Some(Limit::Time);
            } else if (self.watch)(&self.stats).is_break() {
                self.stopped = Some(Limit::Cancelled);
            }
            if self.is_over() || !is_due {
                return;
            }
        }
    }
}

pub(super) fn race(
    board: &Board,
    tracks: &Tracks,
    metric: Metric,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    let other = if metric == Metric::Steps { Metric::Slides } else { Metric::Steps };
    // An easy board is solved before the first turn, and sooner than the SAT solvers are set up.
    let mut race = LazyCell::new(|| Race {
        board,
        prover: Prover::new(tracks, metric),
        scout: Some(Prover::new(tracks, other)),
        limits,
        watch,
        stats: Stats::default(),
        earned: 0,
        stopped: None,
    });
    let mut has_begun = false;
    let within = Limits { memory: limits.memory - limits.memory / MEMORY_PARTS, ..limits };
    let core = searches::search(board, tracks, metric, within, &mut |stats| {
        has_begun = true;
        race.take_turn(stats);
        break_if(race.is_over())
    });
    if !has_begun && !matches!(core.outcome, Outcome::Stopped { .. }) {
        return core;
    }
    race.stats.expanded = core.stats.expanded;
    race.stats.bound = race.stats.bound.max(core.stats.bound);
    race.stats.memory = race.stats.memory.max(core.stats.memory);
    let Outcome::Stopped { limit, .. } = core.outcome else {
        return Report::new(core.outcome, race.stats);
    };
    core.best.into_iter().for_each(|plan| race.prover.offer(plan));
    if limit == Limit::Memory {
        race.earned = u64::MAX;
        race.take_turn(&core.stats);
    }
    let lower_bound = race.stats.bound;
    let (outcome, best) = match race.prover.plan.take() {
        _ if lower_bound == LOST => (Outcome::Unsolvable, None),
        Some(plan) if plan.len() == lower_bound as usize => (Outcome::Solved(plan), None),
        plan => (Outcome::Stopped { limit: race.stopped.unwrap_or(limit), lower_bound }, plan),
    };
    Report { best, ..Report::new(outcome, race.stats) }
}
