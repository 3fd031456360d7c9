//! The entry to the search: passes that resume, and then, if memory is spent, passes that restart.

use std::hash::Hash;
use std::mem::take;
use std::ops::ControlFlow;

use super::meter::Meter;
use super::puzzle::Puzzle;
use super::report::{Limit, Limits, Report, Stats};
use super::restart;
use super::resume::Frontier;

/// Runs searches. It keeps its buffers from one to the next, but nothing that it has learnt.
pub struct Searcher<S, M>(Frontier<S, M>);

impl<S, M> Default for Searcher<S, M> {
    fn default() -> Self {
        Self(Frontier::default())
    }
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Searcher<S, M> {
    /// Finds a shortest plan.
    ///
    /// # Panics
    ///
    /// If it notices that the puzzle breaks the contract of [`Puzzle`].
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
        let mut meter = Meter::new(limits, puzzle.heap_bytes(), watch);
        let mut plan = self.0.search(puzzle, &mut meter);
        if matches!(plan, Err(Limit::Memory)) {
            let Frontier { table, .. } = take(&mut self.0);
            plan = restart::search(puzzle, table, &mut meter);
        }
        meter.report(plan)
    }
}
