//! What a search may spend, and what it reports.

use std::ops::ControlFlow;
use std::time::Instant;

/// Sees the progress of a search, and may cancel it.
pub type Watch<'a> = &'a mut dyn FnMut(&Stats) -> ControlFlow<()>;

/// What a [`Watch`] gives to cancel a search if it is to `stop`.
pub fn break_if(stop: bool) -> ControlFlow<()> {
    if stop {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// What a search may spend.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// When to give up.
    pub deadline: Option<Instant>,
    /// The budget in bytes.
    pub memory: usize,
}

impl Limits {
    pub(crate) fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

impl Default for Limits {
    /// No deadline, and 2 GiB.
    fn default() -> Self {
        Self { deadline: None, memory: 2 << 30 }
    }
}

/// A shortest plan, or `None` if it is proved that there is none.
pub(crate) type Found<M> = Result<Option<Vec<M>>, Limit>;

/// The same, with each move translated.
pub(crate) fn map_moves<M, N>(found: Found<M>, translate: impl FnMut(M) -> N) -> Found<N> {
    Ok(found?.map(|plan| plan.into_iter().map(translate).collect()))
}

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Outcome<M> {
    /// A shortest plan.
    Solved(Vec<M>),
    /// It is proved that no plan exists.
    Unsolvable,
    /// A `limit` came first. No plan is shorter than the `lower_bound`.
    Stopped { limit: Limit, lower_bound: u32 },
}

impl<M> Outcome<M> {
    /// The number of moves, if it is solved.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::Solved(plan) => Some(plan.len()),
            _ => None,
        }
    }
}

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Limit {
    /// The deadline passed.
    Time,
    /// Not even the current path fits the budget.
    Memory,
    /// The watcher asked for it.
    Cancelled,
}

/// The progress of a search.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The bound of the current pass: no plan is shorter.
    pub bound: u32,
    /// The length of the best plan so far, if one has been found.
    pub upper_bound: Option<u32>,
    /// States expanded.
    pub expanded: u64,
    /// The most bytes held at once.
    pub memory: usize,
    /// Whether the budget is spent, so that passes restart from the root.
    pub restarting: bool,
}

impl Stats {
    /// The statistics of this search and the `next`, which holds `tables` bytes beside its own.
    pub(super) fn then(&self, next: &Self, tables: usize) -> Self {
        Self {
            bound: self.bound.max(next.bound),
            upper_bound: next.upper_bound.or(self.upper_bound),
            expanded: self.expanded + next.expanded,
            memory: self.memory.max(next.memory + tables),
            restarting: next.restarting,
        }
    }
}

/// The outcome of a search, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// How it ended.
    pub outcome: Outcome<M>,
    /// The final statistics.
    pub stats: Stats,
    /// If a limit came first, the shortest plan that was seen. It wins, but is not proved shortest.
    pub best: Option<Vec<M>>,
}

impl<M> Report<M> {
    /// The same report, with each move translated: from those of a tuned search, say, to those of the rules.
    pub fn map<N>(self, mut each: impl FnMut(M) -> N) -> Report<N> {
        let mut translate = |plan: Vec<M>| plan.into_iter().map(&mut each).collect();
        let outcome = match self.outcome {
            Outcome::Solved(plan) => Outcome::Solved(translate(plan)),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped { limit, lower_bound } => Outcome::Stopped { limit, lower_bound },
        };
        Report { outcome, stats: self.stats, best: self.best.map(translate) }
    }
}
