//! The main loop of the search: IDA* that resumes from a fringe.
//!
//! A node is looked up in the transposition table only when its pass comes. Those that still wait
//! in the fringe at the end cost no lookup.
//!
//! A *shard* is a table and a fringe. Each thread of a search has one.

use std::hash::Hash;

use super::fringe::{Fringe, Node};
use super::puzzle::{is_reached, Puzzle, Visit, LOST};
use super::table::Table;

/// What holds a search to its limits. `F` is the kind of fringe.
pub(super) trait Budget<S, M, F> {
    /// Why it stops a search.
    type Stop;

    /// The most nodes to take next, up to `BATCH`.
    fn batch_size(&self) -> usize;

    /// Lets the shard's table take so many more nodes.
    fn make_room(&mut self, shard: &mut Shard<S, M, F>, nodes: usize) -> Result<(), Self::Stop>;

    /// Is told how many of those are to be expanded.
    fn count(&mut self, _expanded: usize) -> Result<(), Self::Stop> {
        Ok(())
    }
}

pub(super) struct Shard<S, M, F> {
    pub table: Table<S, M>,
    pub fringe: F,
    /// The bound of this pass: no plan is shorter.
    pub bound: u32,
}

impl<S: Clone + Eq + Hash + Default, M: Copy, F: Fringe<Node<S, M>>> Shard<S, M, F> {
    /// Runs pass after pass. It gives the goal at the end of a shortest plan, or `None` if there is none.
    pub fn search<B: Budget<S, M, F>>(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        budget: &mut B,
    ) -> Result<Option<Node<S, M>>, B::Stop> {
        let Some((state, estimate)) = puzzle.start() else { return Ok(None) };
        self.bound = estimate;
        self.fringe.push(Node { state, depth: 0, last: None }, estimate, 0);
        loop {
            if let Some(goal) = self.work(puzzle, budget)? {
                return Ok(Some(goal));
            }
            let Some(delay) = self.fringe.next_pass() else { return Ok(None) };
            self.advance(delay);
        }
    }

    pub fn advance(&mut self, delay: usize) {
        self.fringe.advance(delay);
        self.bound = self.bound.saturating_add(delay as u32);
    }

    /// Expands the nodes of this pass, a batch at a time, until one of them is a goal.
    pub fn work<B: Budget<S, M, F>>(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        budget: &mut B,
    ) -> Result<Option<Node<S, M>>, B::Stop> {
        let bound = self.bound;
        loop {
            let waiting = self.fringe.peek(budget.batch_size()).len();
            if waiting == 0 {
                return Ok(None);
            }
            budget.make_room(self, waiting)?;
            let fresh = self.table.sift(self.fringe.peek(waiting));
            self.fringe.discard(waiting);
            budget.count(fresh.len())?;

            for node in fresh {
                let estimate = bound - node.depth;
                if is_reached(puzzle.is_goal(&node.state), estimate) {
                    return Ok(Some(node.clone()));
                }
                let visit = Visit { state: &node.state, last: node.last, estimate };
                let depth = node.depth + 1;
                puzzle.expand(visit, |last, state, left| {
                    if left == LOST {
                        is_reached(puzzle.is_goal(&state), left);
                    } else {
                        let child = Node { state, depth, last: Some(last) };
                        let delay = (left + 1).saturating_sub(estimate);
                        self.fringe.push(child, left, delay as usize);
                    }
                });
            }
        }
    }
}
