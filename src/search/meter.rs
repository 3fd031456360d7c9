//! Counts the work that a search has done, and stops it at the limits.

use std::ops::ControlFlow;

use super::report::{Limit, Limits, Outcome, Report, Stats, Watch};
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

/// Is called now and then by work that is no search, and fails once that must stop.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Limit>;

pub(crate) struct Meter<'a> {
    pub stats: Stats,
    pub limits: Limits,
    pub watch: Watch<'a>,
    interval: u64,
    next_look: u64,
}

impl<'a> Meter<'a> {
    pub fn new(limits: Limits, heap_bytes: usize, watch: Watch<'a>) -> Self {
        // Large states are slow to expand, so the clock is read after fewer of them.
        let interval = INTERVAL / slowness(heap_bytes) as u64;
        Self { stats: Stats::default(), limits, watch, interval, next_look: interval }
    }

    #[inline]
    pub fn count(&mut self, expanded: u64, memory: usize) -> Result<(), Limit> {
        self.stats.expanded += expanded;
        self.stats.memory = self.stats.memory.max(memory);
        if self.stats.expanded < self.next_look {
            return Ok(());
        }
        self.next_look = self.stats.expanded + self.interval;
        self.look()
    }

    /// Counts one state of work that cannot go on once it needs more `memory` than the budget.
    pub fn spend(&mut self, memory: usize) -> Result<(), Limit> {
        self.spend_on(1, memory)
    }

    /// The same, for so many states.
    #[inline]
    pub fn spend_on(&mut self, states: u64, memory: usize) -> Result<(), Limit> {
        if memory > self.limits.memory {
            return Err(Limit::Memory);
        }
        self.count(states, memory)
    }

    pub fn report<M>(self, plan: Result<Option<Vec<M>>, Limit>) -> Report<M> {
        Report::new(Outcome::of(plan, self.stats.bound), self.stats)
    }

    #[cold]
    pub fn look(&mut self) -> Result<(), Limit> {
        if self.limits.is_late() {
            return Err(Limit::Time);
        }
        match (self.watch)(&self.stats) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Limit::Cancelled),
        }
    }
}
