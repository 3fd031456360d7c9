//! The same search on several threads, which we call a *team*.
//!
//! Each state belongs to one *member* of the team, chosen by its hash, and each member has a shard of its
//! own. In a round, every member expands a few thousand nodes, and sorts their children by owner.
//! Between rounds the members hand those children over. So no node needs a lock, and nothing depends
//! on timing: a team of one size gives the same plan on every run.

use std::cell::Cell;
use std::hash::Hash;
use std::mem::swap;
use std::num::NonZeroUsize;

use super::fringe::{Fringe, Node};
use super::member::{owner, Member, Orders};
use super::meter::{slowness, Meter};
use super::plan::recover;
use super::puzzle::{Puzzle, LOST};
use super::report::{Found, Limit, Limits, Report, Watch};
use super::restart;
use super::space::Space;
use super::table::BATCH;
use super::workers::Workers;

/// The small nodes that a member takes in a round: enough that waking the threads costs little.
const QUOTA: usize = 8192;
/// The same for a team of one, whose watcher may as well be called more often.
const LONE_QUOTA: usize = 1024;
/// Memory is checked between rounds, so a round takes one node for each so many bytes of the budget.
const BYTES_PER_NODE: usize = 1 << 14;
/// With fewer nodes than this in the last round, the next is not worth waking the threads for.
const FEW: usize = 256;

/// A search that has spent its memory restarts with at least one part in this many of it.
const LEAST_RESTART_PARTS: usize = 8;
/// It gets this much if the limit allows. So little hardly shows in a process, and less would thrash.
const LEAST_RESTART_BYTES: usize = 1 << 20;

/// Lets a member play a round. It is all of a team's search that is compiled anew for each type of puzzle.
pub(super) type PlayRound<'a, S, M> = &'a (dyn Fn(&mut Member<S, M>, Orders) + Sync);

/// Runs searches on several threads, and tries the nodes nearest a goal first.
///
/// It pays for searches of tens of thousands of states or more. Without the feature `threads`, its
/// members take turns on one thread. Once memory is spent, it goes on with one thread too.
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
    pub fn solve_watched<P>(&self, puzzle: &P, limits: Limits, watch: Watch) -> Report<P::Move>
    where
        P: Puzzle<State: Send, Move: Send> + Sync,
    {
        let meter = &mut Meter::new(limits, Some(watch));
        let found = self.find(puzzle, &Cell::new(LOST), meter);
        meter.report(found)
    }

    /// The same, but a plan of more moves than `ceiling` may be missed. The watcher may lower that.
    pub(crate) fn find<P>(
        &self,
        puzzle: &P,
        ceiling: &Cell<u32>,
        meter: &mut Meter,
    ) -> Found<P::Move>
    where
        P: Puzzle<State: Send, Move: Send> + Sync,
    {
        self.solve(puzzle, &|member, orders| member.play_round(puzzle, orders), ceiling, meter)
    }

    fn solve<S: Clone + Eq + Hash + Default + Send, M: Copy + Send>(
        &self,
        puzzle: &dyn Space<S, M>,
        play_round: PlayRound<S, M>,
        ceiling: &Cell<u32>,
        meter: &mut Meter,
    ) -> Found<M> {
        let mut members = Vec::new();
        let found = self.search(puzzle, play_round, ceiling, &mut members, meter);
        if !matches!(found, Err(Limit::Memory)) {
            return found;
        }
        // The allocator keeps small blocks when they are freed, and no large table fits in them.
        // So the restart grows one member's table, and all else still counts against the budget.
        let heap = puzzle.state_heap_bytes();
        let held: usize = members.iter().map(|member| member.bytes(heap)).sum();
        let table = members.swap_remove(0).shard.table;
        drop(members);
        let memory = meter.limits.memory;
        let left = (memory + table.footprint(heap)).saturating_sub(held);
        meter.limits.memory =
            left.max(LEAST_RESTART_BYTES).max(memory / LEAST_RESTART_PARTS).min(memory);
        restart::search(puzzle, Some(table), meter)
    }

    /// Searches up to `ceiling` moves, and leaves what it has seen in `members`.
    pub(super) fn search<S: Clone + Eq + Hash + Default + Send, M: Copy + Send>(
        &self,
        puzzle: &dyn Space<S, M>,
        play_round: PlayRound<S, M>,
        ceiling: &Cell<u32>,
        members: &mut Vec<Member<S, M>>,
        meter: &mut Meter,
    ) -> Found<M> {
        let Some((state, estimate)) = puzzle.root() else { return Ok(None) };
        let count = self.0.count();
        let heap = puzzle.state_heap_bytes();
        meter.heap_bytes = heap;
        let memory = meter.limits.memory / count;
        let quota = (if count == 1 { LONE_QUOTA } else { QUOTA } / slowness(heap))
            .min(memory / BYTES_PER_NODE)
            .max(1);
        *members = (0..count).map(|_| Member::new(count, memory, estimate)).collect();
        let first = &mut members[owner(&state, count)].shard.fringe;
        first.mail[0].push((Node { state, depth: 0, last: None }, estimate));
        meter.stats.bound = estimate;
        let mut busiest = 0;
        loop {
            let used =
                members.iter().map(|member| member.shard.table.node_count()).max().unwrap_or(0);
            let orders =
                Orders { quota, fullest: used + quota + BATCH, memory, ceiling: ceiling.get() };
            self.0.each(members, busiest >= FEW, |member| play_round(member, orders));
            let expanded = members.iter().map(|member| member.round.expanded).sum();
            let held = members.iter().map(|member| member.bytes(heap)).sum();
            let counted = meter.count(expanded, held);
            if let Some(goal) = members.iter_mut().find_map(|member| member.end.take()) {
                let find = |state: &_| members[owner(state, count)].shard.table.get(state);
                return Ok(Some(recover(&puzzle, goal?, find)));
            }
            counted?;
            let taken = members.iter().map(|member| member.round.taken).max().unwrap_or(0);
            if taken > 0 {
                busiest = taken;
                deliver(members);
            } else {
                // All mail has been read and none written, so the pass is over.
                let delays = members.iter().filter_map(|member| member.shard.fringe.next_pass());
                let Some(delay) = delays.min() else { return Ok(None) };
                members.iter_mut().for_each(|member| member.shard.advance(delay));
                meter.stats.bound = members[0].shard.bound;
                busiest = if meter.stats.expanded > QUOTA as u64 { FEW } else { 0 };
            }
        }
    }
}

/// Hands each member the nodes that are addressed to it.
fn deliver<S, M>(members: &mut [Member<S, M>]) {
    for a in 0..members.len() {
        let (earlier, later) = members.split_at_mut(a);
        for (b, other) in earlier.iter_mut().enumerate() {
            swap(&mut later[0].shard.fringe.mail[b], &mut other.shard.fringe.mail[a]);
        }
    }
}
