//! One thread's part of a team's search: the states whose hash falls to it.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::fringe::Fringe;
use super::meter::slowness;
use super::node::Node;
use super::puzzle::{is_reached, Puzzle, Visit, LOST};
use super::report::Limit;
use super::table::{Table, BATCH, FIRST_SLOTS};

/// Nodes of one pass are taken by their estimates, up to this many different ones.
const LANES: usize = 32;

/// A node on its way to its owner, with its estimate.
pub(super) type Letter<S, M> = (Node<S, M>, u32);

/// The shard that owns a state. The table's slots go by other bits of the hash.
#[inline(always)]
pub(super) fn owner(state: &impl Hash, shards: usize) -> usize {
    const MIXER: u64 = 0xD6E8_FEB8_6659_FD93;
    (((FxBuildHasher.hash_one(state).wrapping_mul(MIXER) >> 32) * shards as u64) >> 32) as usize
}

/// What every shard is told for a round.
#[derive(Clone, Copy)]
pub(super) struct Orders {
    pub bound: u32,
    /// The most nodes to take.
    pub quota: usize,
    /// The most states that any shard's table may hold after it. Growing a table takes long, so all
    /// grow in the same round, and none waits for another.
    pub fullest: usize,
    /// Each shard's budget in bytes.
    pub memory: usize,
    /// The length of a shortest plan, if that is known. Nodes that would need more are not kept.
    pub ceiling: Option<u32>,
}

/// Aligned, so that no two threads write to one cache line.
#[repr(align(128))]
pub(super) struct Shard<S, M> {
    pub table: Table<S, M>,
    /// How many nodes the table may hold before it must grow.
    room: usize,
    /// The nodes that wait, by estimate. The last pass ends sooner if those near a goal go first.
    lanes: [Fringe<Node<S, M>>; LANES],
    /// For each shard: during a round the letters to it, and between rounds those from it.
    pub mail: Vec<Vec<Letter<S, M>>>,
    /// The nodes that were taken in the last round, and those of them that were expanded.
    pub taken: usize,
    pub expanded: u64,
    /// How the search ends, if this shard knows: with a goal, or out of memory.
    pub end: Option<Result<Node<S, M>, Limit>>,
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Shard<S, M> {
    pub fn new(shards: usize, memory: usize) -> Self {
        Self {
            table: Table::new((memory / 2 / Table::<S, M>::SLOT_BYTES).clamp(16, FIRST_SLOTS)),
            room: 0,
            lanes: Default::default(),
            mail: vec![Vec::new(); shards],
            taken: 0,
            expanded: 0,
            end: None,
        }
    }

    pub fn bytes(&self, heap_bytes: usize) -> usize {
        let letters: usize = self.mail.iter().map(Vec::capacity).sum();
        let waiting: usize = self.lanes.iter().map(|lane| lane.bytes(heap_bytes)).sum();
        self.table.bytes(heap_bytes) + waiting + letters * (size_of::<Letter<S, M>>() + heap_bytes)
    }

    pub fn next_pass(&self) -> Option<usize> {
        self.lanes.iter().filter_map(Fringe::next_pass).min()
    }

    pub fn advance(&mut self, delay: usize) {
        self.lanes.iter_mut().for_each(|lane| lane.advance(delay));
    }

    #[inline(always)]
    fn file(lanes: &mut [Fringe<Node<S, M>>; LANES], (node, estimate): Letter<S, M>, bound: u32) {
        let delay = node.depth.saturating_add(estimate).saturating_sub(bound);
        lanes[(estimate as usize).min(LANES - 1)].push(delay as usize, node);
    }

    /// Reads the mail, and expands some of this pass's nodes.
    pub fn work(&mut self, puzzle: &impl Puzzle<State = S, Move = M>, orders: Orders) {
        for letters in &mut self.mail {
            letters.drain(..).for_each(|letter| Self::file(&mut self.lanes, letter, orders.bound));
        }
        self.taken = 0;
        self.expanded = 0;
        self.end = self.expand(puzzle, orders).transpose();
    }

    /// Fills `nodes` from this pass, the least estimates first, and returns how many there were.
    fn take(&mut self, nodes: &mut [Node<S, M>]) -> usize {
        let mut count = 0;
        for lane in &mut self.lanes {
            let newest = lane.newest(nodes.len() - count);
            let taken = newest.len();
            if taken > 0 {
                newest.swap_with_slice(&mut nodes[count..count + taken]);
                lane.discard(taken);
                count += taken;
                if count == nodes.len() {
                    break;
                }
            }
        }
        count
    }

    fn expand(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        orders: Orders,
    ) -> Result<Option<Node<S, M>>, Limit> {
        let heap = puzzle.heap_bytes();
        let batch_size = (BATCH / slowness(heap)).max(1);
        let mut batch: [Node<S, M>; BATCH] = std::array::from_fn(|_| Node::default());
        let mut incoming = batch.clone();
        let spare = orders.memory.checked_sub(self.bytes(heap)).ok_or(Limit::Memory)?;
        let slots = self.table.slots();
        if orders.fullest > self.room && self.table.used() > orders.quota {
            self.room = self.table.make_room(orders.fullest - self.table.used(), spare)?;
        }
        while self.taken < orders.quota {
            let waiting = self.take(&mut incoming[..batch_size]);
            if waiting == 0 {
                break;
            }
            if self.table.used() + waiting > self.room {
                let grown = (self.table.slots() - slots) * Table::<S, M>::SLOT_BYTES;
                self.room = self.table.make_room(waiting, spare.saturating_sub(grown))?;
            }
            let fresh = self.table.sift(&mut incoming[..waiting], &mut batch);
            self.taken += waiting;
            self.expanded += fresh as u64;
            for node in &batch[..fresh] {
                if is_reached(puzzle, &node.state, orders.bound - node.depth) {
                    return Ok(Some(node.clone()));
                }
                self.send_children(puzzle, node, orders);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    fn send_children(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        node: &Node<S, M>,
        Orders { bound, ceiling, .. }: Orders,
    ) {
        let too_far = ceiling.map_or(LOST, |ceiling| ceiling - node.depth);
        let shards = self.mail.len();
        let visit = Visit { state: &node.state, last: node.last, estimate: bound - node.depth };
        puzzle.expand(visit, |last, state, left| {
            if left >= too_far {
                is_reached(puzzle, &state, left);
                return;
            }
            let letter = (Node { state, depth: node.depth + 1, last: Some(last) }, left);
            if shards == 1 {
                Self::file(&mut self.lanes, letter, bound);
            } else {
                self.mail[owner(&letter.0.state, shards)].push(letter);
            }
        });
    }
}
