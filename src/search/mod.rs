//! IDA*: depth-first passes under a rising bound on `depth + estimate`.
//!
//! Each pass resumes from the nodes that the last one cut off, so no state is expanded twice.
//! Once those no longer fit the memory budget, each pass restarts from the root with a bounded
//! table: slower, and still shortest.

mod fringe;
mod meter;
mod restart;
mod resume;
mod table;

use std::hash::Hash;
use std::ops::ControlFlow;
use std::time::Instant;

use fringe::Fringe;
use meter::Meter;
use table::Table;

/// A puzzle in which every move costs one.
///
/// Estimates must be admissible: never more than the moves still needed, and so 0 at a goal.
pub trait Puzzle {
    /// A position. The default value only fills empty table slots.
    type State: Clone + Eq + Hash + Default;
    /// A move, with enough in it to be undone.
    type Move: Copy;

    /// The first position and its estimate, or `None` if it is known to be lost.
    fn start(&self) -> Option<(Self::State, u32)>;

    /// Whether the puzzle is solved in `state`.
    fn is_goal(&self, state: &Self::State) -> bool;

    /// Calls `child` with each move, the state it leads to and that state's estimate.
    ///
    /// It may leave out lost states, and moves that no shortest plan makes after `from.last`.
    /// It may also fix any order on moves, and leave out a move that sorts before `from.last` if
    /// the two commute. That is safe with transpositions: of the moves that end a shortest path
    /// to a state, the greatest is never left out, since a greater one would end such a path too.
    fn expand(
        &self,
        from: Visit<'_, Self::State, Self::Move>,
        child: impl FnMut(Self::Move, Self::State, u32),
    );

    /// The state from which `last` led to `state`.
    fn undo(&self, state: &Self::State, last: Self::Move) -> Self::State;

    /// The heap memory that one state owns, to be counted against the budget.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// A state to expand.
#[derive(Debug)]
#[non_exhaustive]
pub struct Visit<'a, S, M> {
    /// The position.
    pub state: &'a S,
    /// The move that led here, unless this is the start.
    pub last: Option<M>,
    /// The estimate given for this state, provided that no move lowers an estimate by over one.
    pub estimate: u32,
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

/// How a search ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<M> {
    /// A shortest plan.
    Solved(Vec<M>),
    /// It is proved that no plan exists.
    Unsolvable,
    /// A limit came first.
    Stopped {
        /// Which one.
        limit: Limit,
        /// No plan is shorter than this.
        lower_bound: u32,
    },
}

/// Why a search stopped early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// States expanded.
    pub expanded: u64,
    /// The most bytes held at once.
    pub memory: usize,
    /// Whether the budget is spent, so that passes restart from the root.
    pub restarting: bool,
}

/// The outcome of a search, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report<M> {
    /// How it ended.
    pub outcome: Outcome<M>,
    /// The final statistics.
    pub stats: Stats,
}

impl<M> Report<M> {
    pub(crate) fn map<N>(self, translate: impl FnMut(M) -> N) -> Report<N> {
        let outcome = match self.outcome {
            Outcome::Solved(plan) => Outcome::Solved(plan.into_iter().map(translate).collect()),
            Outcome::Unsolvable => Outcome::Unsolvable,
            Outcome::Stopped { limit, lower_bound } => Outcome::Stopped { limit, lower_bound },
        };
        Report { outcome, stats: self.stats }
    }
}

#[derive(Clone)]
struct Node<S, M> {
    state: S,
    depth: u32,
    last: Option<M>,
}

impl<S: Default, M> Default for Node<S, M> {
    #[inline(always)]
    fn default() -> Self {
        Self { state: S::default(), depth: 0, last: None }
    }
}

/// Runs searches. It keeps its buffers from one to the next, but nothing that it has learnt.
pub struct Searcher<S, M> {
    table: Table<S, M>,
    fringe: Fringe<Node<S, M>>,
}

impl<S, M> Default for Searcher<S, M> {
    fn default() -> Self {
        Self { table: Table::default(), fringe: Fringe::default() }
    }
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Searcher<S, M> {
    /// Finds a shortest plan.
    pub fn solve(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        limits: Limits,
    ) -> Report<M> {
        self.solve_watched(puzzle, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), and calls `watch` every thousand or so states. It may cancel.
    pub fn solve_watched(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        limits: Limits,
        watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
    ) -> Report<M> {
        let Some((state, estimate)) = puzzle.start() else {
            return Report { outcome: Outcome::Unsolvable, stats: Stats::default() };
        };
        let root = Node { state, depth: 0, last: None };
        let mut meter = Meter::new(limits, puzzle.heap_bytes(), watch);
        meter.stats.bound = estimate;

        let mut plan = self.resume(puzzle, root.clone(), &mut meter);
        if matches!(plan, Err(Limit::Memory)) {
            let Self { table, .. } = std::mem::take(self);
            meter.stats.restarting = true;
            plan = restart::search(puzzle, (root, estimate), table, &mut meter);
        }
        let outcome = match plan {
            Ok(Some(plan)) => Outcome::Solved(plan),
            Ok(None) => Outcome::Unsolvable,
            Err(limit) => Outcome::Stopped { limit, lower_bound: meter.stats.bound },
        };
        Report { outcome, stats: meter.stats }
    }
}
