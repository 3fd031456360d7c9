//! The same passes on several threads.
//!
//! States are dealt to *shards* by their hash, and each shard has its own table and fringe. In a
//! round, every shard expands a few thousand nodes and addresses each child to its owner. Between
//! rounds the mail changes hands. So no node touches a lock or a shared counter, and nothing
//! depends on timing: a team of one size gives the same plan on every run.

use std::hash::Hash;
use std::mem::take;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::meter::{slowness, Meter};
use super::node::Node;
use super::plan::recover;
use super::puzzle::Puzzle;
use super::report::{Limit, Limits, Report, Stats};
use super::restart;
use super::shard::{owner, Orders, Shard};
use super::table::{Table, BATCH};
use super::workers::Workers;

/// The small nodes that a shard takes in a round: enough that waking the threads costs little.
const QUOTA: usize = 8192;
/// The same for a team of one, whose watcher may as well be called more often.
const LONE_QUOTA: usize = 1024;
/// Memory is checked between rounds, so a round takes one node for each so many bytes of the budget.
const BYTES_PER_NODE: usize = 1 << 14;
/// With fewer nodes than this in the last round, the next is not worth waking the threads for.
const FEW: usize = 256;

/// Runs searches on several threads, and tries the nodes nearest a goal first.
///
/// It pays for searches of tens of thousands of states or more. Without the feature `threads`, its
/// shards take turns on one thread. Once memory is spent, it goes on with one thread too.
pub struct Team(pub(crate) Workers);

impl Team {
    /// A team of so many threads, the caller's included.
    pub fn new(threads: NonZeroUsize) -> Self {
        Self(Workers::new(threads))
    }

    /// Finds a shortest plan, and calls `watch` every few thousand states. It may cancel.
    ///
    /// # Panics
    ///
    /// If it notices that the puzzle breaks the contract of [`Puzzle`].
    pub fn solve_watched<P>(
        &self,
        puzzle: &P,
        limits: Limits,
        watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
    ) -> Report<P::Move>
    where
        P: Puzzle<State: Send, Move: Send> + Sync,
    {
        let mut meter = Meter::new(limits, puzzle.heap_bytes(), watch);
        let mut plan = self.search(puzzle, None, &mut Vec::new(), &mut meter);
        if matches!(plan, Err(Limit::Memory)) {
            plan = restart::search(puzzle, Table::new(1), &mut meter);
        }
        meter.report(plan)
    }

    /// Searches up to `ceiling` moves, if there is one, and leaves what it has seen in `shards`.
    pub(super) fn search<P>(
        &self,
        puzzle: &P,
        ceiling: Option<u32>,
        shards: &mut Vec<Shard<P::State, P::Move>>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<P::Move>>, Limit>
    where
        P: Puzzle<State: Send, Move: Send> + Sync,
    {
        let Some((state, estimate)) = puzzle.start() else { return Ok(None) };
        let count = self.0.count();
        let heap = puzzle.heap_bytes();
        let memory = meter.limits.memory / count;
        let quota = (if count == 1 { LONE_QUOTA } else { QUOTA } / slowness(heap))
            .min(memory / BYTES_PER_NODE)
            .max(1);
        *shards = (0..count).map(|_| Shard::new(count, memory)).collect();
        shards[owner(&state, count)].mail[0].push((Node { state, depth: 0, last: None }, estimate));
        meter.stats.bound = estimate;
        let mut busiest = 0;
        loop {
            let fullest =
                shards.iter().map(|shard| shard.table.used()).max().unwrap_or(0) + quota + BATCH;
            let orders = Orders { bound: meter.stats.bound, quota, fullest, memory, ceiling };
            self.0.each(shards, busiest >= FEW, |shard| shard.work(puzzle, orders));
            let expanded = shards.iter().map(|shard| shard.expanded).sum();
            let counted = meter.count(expanded, shards.iter().map(|shard| shard.bytes(heap)).sum());
            if let Some(goal) = shards.iter_mut().find_map(|shard| shard.end.take()) {
                return Ok(Some(recover(puzzle, goal?, |state| {
                    shards[owner(state, count)].table.get(state)
                })));
            }
            counted?;
            let taken = shards.iter().map(|shard| shard.taken).max().unwrap_or(0);
            if taken > 0 {
                busiest = taken;
                deliver(shards);
            } else {
                // All mail has been read and none written, so the pass is over.
                let Some(rise) = shards.iter().filter_map(Shard::next_pass).min() else {
                    return Ok(None);
                };
                shards.iter_mut().for_each(|shard| shard.advance(rise));
                meter.stats.bound = meter.stats.bound.saturating_add(rise as u32);
                busiest = if meter.stats.expanded > QUOTA as u64 { FEW } else { 0 };
            }
        }
    }
}

/// Hands each shard the letters that are addressed to it.
fn deliver<S: Clone + Eq + Hash + Default, M: Copy>(shards: &mut [Shard<S, M>]) {
    for a in 0..shards.len() {
        for b in 0..a {
            let letters = take(&mut shards[a].mail[b]);
            shards[a].mail[b] = std::mem::replace(&mut shards[b].mail[a], letters);
        }
    }
}
