//! The entry to the search: passes that resume, and then, if memory is spent, passes that restart.

use std::hash::Hash;
use std::ops::ControlFlow;

use super::chunks::Chunks;
use super::fringe::Node;
use super::meter::{batch_size, Meter};
use super::plan::recover;
use super::puzzle::Puzzle;
use super::report::{Found, Limit, Limits, Report, Watch};
use super::restart;
use super::shard::{Budget, Shard};
use super::space::Space;
use super::table::{Table, BATCH, FIRST_SLOTS, SPARSE_SLOTS};

type LoneShard<S, M> = Shard<S, M, Chunks<Node<S, M>>>;

/// Runs searches. It keeps its buffers from one to the next, but nothing that it has learnt.
pub struct Searcher<S, M>(Option<LoneShard<S, M>>);

impl<S, M> Default for Searcher<S, M> {
    fn default() -> Self {
        Self(None)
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
        watch: Watch,
    ) -> Report<M> {
        let meter = &mut Meter::new(limits, Some(watch));
        let found = self.find(puzzle, meter);
        meter.report(found)
    }

    pub(crate) fn find<P: Puzzle<State = S, Move = M>>(
        &mut self,
        puzzle: &P,
        meter: &mut Meter,
    ) -> Found<M> {
        meter.heap_bytes = puzzle.heap_bytes();
        let goal = self.find_goal(puzzle, meter, Recall::All);
        let Some(shard) = &self.0 else { unreachable!("the search has made its shard") };
        let shared: &dyn Space<S, M> = puzzle;
        if !matches!(goal, Err(Limit::Memory)) {
            return Ok(goal?.map(|goal| recover(&shared, goal, |state| shard.table.get(state))));
        }
        restart::search(shared, self.0.take().map(|shard| shard.table), meter)
    }

    /// The goal at the end of a shortest plan, for a puzzle that keeps its own record of the states
    /// that it has met, and of the way to each. It does not restart.
    pub(crate) fn last_state(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        meter: &mut Meter,
    ) -> Result<Option<S>, Limit> {
        Ok(self.find_goal(puzzle, meter, Recall::OneBatch)?.map(|goal| goal.state))
    }

    fn find_goal(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        meter: &mut Meter,
        recall: Recall,
    ) -> Result<Option<Node<S, M>>, Limit> {
        let heap = puzzle.heap_bytes();
        let affordable = (meter.limits.memory / 2 / Table::<S, M>::SLOT_BYTES).max(16);
        let shard = self.0.get_or_insert_with(|| Shard {
            table: Table::new(affordable.min(FIRST_SLOTS)),
            fringe: Chunks::default(),
            bound: 0,
        });
        shard.table.clear(affordable.min(SPARSE_SLOTS));
        shard.fringe.clear();
        let budget = &mut Metered { meter, recall, heap, batch_size: batch_size(heap), memory: 0 };
        shard.search(puzzle, budget)
    }
}

/// Which states the table must remember.
#[derive(PartialEq)]
enum Recall {
    All,
    /// The puzzle leaves out those that it has met, so the table can stay small enough for the cache.
    OneBatch,
}

/// Holds a shard to all the limits, batch by batch.
struct Metered<'a, 'b> {
    meter: &'a mut Meter<'b>,
    recall: Recall,
    /// What each state owns on the heap.
    heap: usize,
    batch_size: usize,
    /// What the shard held before this batch.
    memory: usize,
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Budget<S, M, Chunks<Node<S, M>>> for Metered<'_, '_> {
    type Stop = Limit;

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    #[inline]
    fn make_room(&mut self, shard: &mut LoneShard<S, M>, nodes: usize) -> Result<(), Limit> {
        self.meter.stats.bound = shard.bound;
        if self.recall == Recall::OneBatch && shard.table.node_count() > BATCH {
            shard.table = Table::new(shard.table.slot_count());
        }
        self.memory = shard.table.footprint(self.heap) + shard.fringe.bytes(self.heap);
        let spare = self.meter.limits.memory.checked_sub(self.memory).ok_or(Limit::Memory)?;
        shard.table.reserve_within(nodes, spare)
    }

    #[inline]
    fn count(&mut self, expanded: usize) -> Result<(), Limit> {
        self.meter.count(expanded as u64, self.memory)
    }
}
