//! Counts the work that has gone into a question, and stops it at the limits.

use std::ops::ControlFlow;

use super::report::{break_if, Found, Limit, Limits, Outcome, Report, Stats, Watch};
use super::table::BATCH;

/// How many small states are expanded between two looks at the clock and the watcher.
const INTERVAL: u64 = 1024;

/// Roughly how many times as long a state takes to expand, if it owns `heap_bytes`.
pub(super) fn slowness(heap_bytes: usize) -> usize {
    1 + heap_bytes / 256
}

/// Large states go in small batches, so that the limits are looked at as often.
pub(super) fn batch_size(heap_bytes: usize) -> usize {
    (BATCH / slowness(heap_bytes)).max(1)
}

/// The limits and the watcher of one question, and the work so far. Every search of a
/// [`Game`](crate::Game) is given one.
#[derive(Default)]
pub struct Meter<'a> {
    pub(crate) limits: Limits,
    pub(crate) watch: Option<Watch<'a>>,
    pub(crate) stats: Stats,
    /// What a state owns on the heap. Large ones are slow, so the clock is read after fewer of them.
    pub(crate) heap_bytes: usize,
    /// The work since the last look, in small states.
    unseen: u64,
    is_cancelled: bool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(limits: Limits, watch: Option<Watch<'a>>) -> Self {
        Self { limits, watch, ..Self::default() }
    }

    /// Lends the limits and the watcher to a search such as [`solve_watched`](super::Searcher::solve_watched).
    pub fn lend<T>(&mut self, search: impl FnOnce(Limits, Watch) -> T) -> T {
        search(self.limits, &mut |stats| self.show(*stats))
    }

    /// Does a part of the work, with a meter of its own that starts from nothing. That stops it also
    /// once it `is_over`. So many bytes are `held` beside it.
    pub(crate) fn part<T>(
        &mut self,
        held: usize,
        is_over: impl Fn(&Stats) -> bool,
        work: impl FnOnce(&mut Meter) -> T,
    ) -> T {
        let before = self.stats;
        let limits = Limits { memory: self.limits.memory.saturating_sub(held), ..self.limits };
        let mut watch = |stats: &Stats| {
            self.show(before.then(stats, held))?;
            break_if(is_over(stats))
        };
        let mut part = Meter::new(limits, Some(&mut watch));
        let result = work(&mut part);
        self.stats = before.then(&part.stats, held);
        result
    }

    #[inline]
    pub(crate) fn count(&mut self, expanded: u64, memory: usize) -> Result<(), Limit> {
        self.stats.expanded += expanded;
        self.stats.memory = self.stats.memory.max(memory);
        self.unseen += expanded.saturating_mul(slowness(self.heap_bytes) as u64);
        if self.unseen < INTERVAL {
            return Ok(());
        }
        self.unseen = 0;
        self.look()
    }

    /// Counts so many `states` of work that cannot go on once it needs more `memory` than the budget.
    #[inline]
    pub(crate) fn spend(&mut self, states: u64, memory: usize) -> Result<(), Limit> {
        if memory > self.limits.memory {
            return Err(Limit::Memory);
        }
        self.count(states, memory)
    }

    /// Looks at the clock, and asks the watcher.
    #[cold]
    pub(crate) fn look(&mut self) -> Result<(), Limit> {
        if self.limits.is_late() {
            return Err(Limit::Time);
        }
        if self.show(self.stats).is_break() {
            return Err(Limit::Cancelled);
        }
        Ok(())
    }

    /// Shows the watcher how far the work has come. Once it has cancelled, it is not asked again.
    pub(crate) fn show(&mut self, stats: Stats) -> ControlFlow<()> {
        self.stats = stats;
        if let (Some(watch), false) = (&mut self.watch, self.is_cancelled) {
            self.is_cancelled = watch(&stats).is_break();
        }
        break_if(self.is_cancelled)
    }

    pub(crate) fn report<M>(&self, found: Found<M>) -> Report<M> {
        let outcome = match found {
            Ok(plan) => plan.map_or(Outcome::Unsolvable, Outcome::Solved),
            Err(limit) => Outcome::Stopped { limit, lower_bound: self.stats.bound },
        };
        Report { outcome, stats: self.stats, best: None }
    }
}
