//! One thread of a team. It searches the states whose hash assigns them to it.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::chunks::Chunks;
use super::fringe::{Fringe, Node};
use super::meter::batch_size;
use super::puzzle::{Puzzle, LOST};
use super::report::Limit;
use super::shard::{Budget, Shard};
use super::table::{Table, FIRST_SLOTS};

/// Nodes of one pass are taken by their estimates, up to this many different ones.
const BUCKETS: usize = 32;

/// The member that owns a state. The table's slots go by other bits of the hash.
#[inline]
pub(super) fn owner(state: &impl Hash, members: usize) -> usize {
    const MIXER: u64 = 0xD6E8_FEB8_6659_FD93;
    let mut hasher = FxHasher::default();
    state.hash(&mut hasher);
    let mixed = hasher.finish().wrapping_mul(MIXER) >> 32;
    ((mixed * members as u64) >> 32) as usize
}

/// A fringe that gives the nodes with the least estimates first, since the last pass then ends
/// sooner. In a team of several, it sends each new node to its owner.
pub(super) struct Buckets<S, M> {
    by_estimate: [Chunks<Node<S, M>>; BUCKETS],
    /// The nodes that have been taken out of those for the next batch.
    next: Vec<Node<S, M>>,
    /// Nodes and their estimates, for each member: during a round those on their way to it, and
    /// between rounds those that came from it.
    pub mail: Vec<Vec<(Node<S, M>, u32)>>,
    ceiling: u32,
}

impl<S, M> Buckets<S, M> {
    fn bytes(&self, heap_bytes: usize) -> usize {
        let mail: usize = self.mail.iter().map(Vec::capacity).sum();
        let waiting: usize = self.by_estimate.iter().map(|bucket| bucket.bytes(heap_bytes)).sum();
        waiting + mail * (size_of::<(Node<S, M>, u32)>() + heap_bytes)
    }

    fn read_mail(&mut self, bound: u32) {
        for (node, estimate) in self.mail.iter_mut().flat_map(|mail| mail.drain(..)) {
            let delay = node.depth.saturating_add(estimate).saturating_sub(bound);
            self.by_estimate[bucket(estimate)].push(node, estimate, delay as usize);
        }
    }
}

#[inline]
fn bucket(estimate: u32) -> usize {
    (estimate as usize).min(BUCKETS - 1)
}

impl<S: Hash + Default, M> Fringe<Node<S, M>> for Buckets<S, M> {
    #[inline]
    fn push(&mut self, node: Node<S, M>, estimate: u32, delay: usize) {
        if node.depth.saturating_add(estimate) > self.ceiling {
            return;
        }
        match self.mail.len() {
            1 => self.by_estimate[bucket(estimate)].push(node, estimate, delay),
            members => self.mail[owner(&node.state, members)].push((node, estimate)),
        }
    }

    fn peek(&mut self, most: usize) -> &mut [Node<S, M>] {
        for bucket in &mut self.by_estimate {
            if self.next.len() >= most {
                break;
            }
            let nodes = bucket.peek(most - self.next.len());
            if let count @ 1.. = nodes.len() {
                self.next.extend(nodes.iter_mut().map(std::mem::take));
                bucket.discard(count);
            }
        }
        &mut self.next
    }

    fn discard(&mut self, _count: usize) {
        self.next.clear();
    }

    fn next_pass(&self) -> Option<usize> {
        self.by_estimate.iter().filter_map(Chunks::next_pass).min()
    }

    fn advance(&mut self, delay: usize) {
        self.by_estimate.iter_mut().for_each(|bucket| bucket.advance(delay));
    }
}

/// What every member is told for a round.
#[derive(Clone, Copy)]
pub(crate) struct Orders {
    /// The most nodes to take.
    pub quota: usize,
    /// The most states that any member's table may hold after it. Growing a table takes long, so
    /// all grow in the same round, and none waits for another.
    pub fullest: usize,
    /// Each member's budget in bytes.
    pub memory: usize,
    /// Nodes that could not win in this many moves are not kept.
    pub ceiling: u32,
}

/// What a member may still do in a round, and what it has done.
#[derive(Default)]
pub(super) struct Round {
    quota: usize,
    batch_size: usize,
    /// The bytes that the table may take.
    for_table: usize,
    pub taken: usize,
    pub expanded: u64,
}

impl<S: Clone + Eq + Hash + Default, M: Copy, F> Budget<S, M, F> for Round {
    type Stop = Limit;

    fn batch_size(&self) -> usize {
        if self.taken < self.quota {
            self.batch_size
        } else {
            0
        }
    }

    fn make_room(&mut self, shard: &mut Shard<S, M, F>, nodes: usize) -> Result<(), Limit> {
        self.taken += nodes;
        shard.table.reserve_within(nodes, self.for_table.saturating_sub(shard.table.footprint(0)))
    }

    fn count(&mut self, expanded: usize) -> Result<(), Limit> {
        self.expanded += expanded as u64;
        Ok(())
    }
}

/// Aligned, so that no two threads write to one cache line.
#[repr(align(128))]
pub(crate) struct Member<S, M> {
    pub(super) shard: Shard<S, M, Buckets<S, M>>,
    pub(super) round: Round,
    /// How the search ends, if this member knows: with a goal, or out of memory.
    pub end: Option<Result<Node<S, M>, Limit>>,
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Member<S, M> {
    pub fn new(members: usize, memory: usize, bound: u32) -> Self {
        let table = Table::new((memory / 2 / Table::<S, M>::SLOT_BYTES).clamp(16, FIRST_SLOTS));
        let mail = vec![Vec::new(); members];
        let by_estimate = std::array::from_fn(|_| Chunks::default());
        let fringe = Buckets { by_estimate, next: Vec::new(), mail, ceiling: LOST };
        Self { shard: Shard { table, fringe, bound }, round: Round::default(), end: None }
    }

    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.shard.table.footprint(heap_bytes) + self.shard.fringe.bytes(heap_bytes)
    }

    /// Reads the mail, and expands some of this pass's nodes.
    pub fn play_round(&mut self, puzzle: &impl Puzzle<State = S, Move = M>, orders: Orders) {
        self.shard.fringe.read_mail(self.shard.bound);
        let started = self.start_round(puzzle.heap_bytes(), orders);
        self.end = started.and_then(|()| self.shard.work(puzzle, &mut self.round)).transpose();
    }

    fn start_round(&mut self, heap_bytes: usize, orders: Orders) -> Result<(), Limit> {
        let Orders { quota, fullest, memory, ceiling } = orders;
        self.shard.fringe.ceiling = ceiling;
        self.round = Round { quota, batch_size: batch_size(heap_bytes), ..Round::default() };
        let spare = memory.checked_sub(self.bytes(heap_bytes)).ok_or(Limit::Memory)?;
        let table = &mut self.shard.table;
        self.round.for_table = spare + table.footprint(0);
        if table.node_count() > quota {
            table.reserve_within(fullest - table.node_count(), spare)?;
        }
        Ok(())
    }
}
