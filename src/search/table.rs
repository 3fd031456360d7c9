//! The transposition table: the least depth at which each state was expanded, and the move that led there.
//!
//! - A slot holds its node directly, so a lookup costs one cache miss.
//! - Slots are in the order of their hashes, so the table can grow in place, to any size.
//! - A depth is stored as an offset from a base. A slot below the base counts as empty.

use std::hash::{Hash, Hasher};
use std::hint::{black_box, select_unpredictable};
use std::mem::{size_of, take};

use rustc_hash::FxHasher;

use super::fringe::Node;
use super::report::Limit;

/// Nodes are probed for so many at a time, so that their cache misses overlap.
pub(super) const BATCH: usize = 64;
pub(super) const FIRST_SLOTS: usize = 1 << 9;
/// Up to here a table lives in the cache, where a sparse one is the fastest.
pub(super) const SPARSE_SLOTS: usize = 1 << 15;

/// From here on, fresh memory costs more than longer probes.
const DENSE_SLOTS: usize = 1 << 18;
/// A slot below the base reads as at least this deep.
const VACANT: u32 = 1 << 31;
/// How many slots a state may choose from once the table is bounded.
const WAYS: usize = 4;
/// 2^64 divided by the golden ratio, the multiplier of Fibonacci hashing.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

pub(crate) struct Table<S, M> {
    slots: Vec<Node<S, M>>,
    used: usize,
    base: u32,
    /// Where `sift` leaves its nodes.
    batch: [Node<S, M>; BATCH],
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Table<S, M> {
    pub const SLOT_BYTES: usize = size_of::<Node<S, M>>();

    pub fn new(slots: usize) -> Self {
        let batch = std::array::from_fn(|_| Node::default());
        Self { slots: vec![Node::default(); slots], used: 0, base: 1, batch }
    }

    /// Empties the table, and keeps its size up to `most` slots. It must hold the whole path to each
    /// of its nodes, so it can be neither a team member's table nor one that has evicted.
    ///
    /// It raises the base, and so writes to no slot, unless the base has grown too high.
    pub fn clear(&mut self, most: usize) {
        // So no depth exceeds the number of states.
        let base = self.base as usize + self.used + 1;
        if base >= VACANT as usize / 2 {
            *self = Self::new(FIRST_SLOTS.min(most));
        } else {
            self.slots.truncate(most);
            self.base = base as u32;
            self.used = 0;
        }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn node_count(&self) -> usize {
        self.used
    }

    /// The memory in use, if each state owns `heap_bytes` more.
    pub fn footprint(&self, heap_bytes: usize) -> usize {
        self.slots.len() * Self::SLOT_BYTES + self.used * heap_bytes
    }

    /// The slot at which the probe for `state` starts.
    #[inline(always)]
    pub fn home(&self, state: &S) -> usize {
        let mut hasher = FxHasher::default();
        state.hash(&mut hasher);
        // Fx leaves its best bits low, and the slot is taken from the high ones.
        let hash = hasher.finish().wrapping_mul(GOLDEN_RATIO);
        ((hash as u128 * self.slots.len() as u128) >> 64) as usize
    }

    /// The depth in a slot. Reading it early brings the slot into the cache.
    #[inline(always)]
    pub fn depth(&self, slot: usize) -> u32 {
        self.slots[slot].depth.wrapping_sub(self.base)
    }

    #[inline(always)]
    fn find(&self, state: &S, mut at: usize) -> usize {
        // One branch, seldom taken: whether a state is new cannot be predicted.
        while select_unpredictable(self.slots[at].state == *state, VACANT, self.depth(at)) < VACANT
        {
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
        at
    }

    /// Records `node` unless its state is known at no greater depth. A slot must be vacant.
    #[inline(always)]
    pub fn improve(&mut self, node: &Node<S, M>, home: usize) -> bool {
        let at = self.find(&node.state, home);
        let known = self.depth(at);
        self.used += (known >= VACANT) as usize;
        let slot = &mut self.slots[at];
        let mut nowhere = Node::default();
        *select_unpredictable(node.depth < known, slot, &mut nowhere) =
            Node { state: node.state.clone(), depth: node.depth + self.base, last: node.last };
        node.depth < known
    }

    /// The node that was recorded for `state`. A slot must be vacant.
    pub fn get(&self, state: &S) -> Option<Node<S, M>> {
        let at = self.find(state, self.home(state));
        let depth = self.depth(at);
        (depth < VACANT).then(|| Node { depth, ..self.slots[at].clone() })
    }

    /// Every node that was recorded, in the table's own memory.
    pub fn into_nodes(mut self) -> Vec<Node<S, M>> {
        self.slots.retain_mut(|slot| {
            slot.depth = slot.depth.wrapping_sub(self.base);
            slot.depth < VACANT
        });
        self.slots
    }

    /// Takes up to a batch of `nodes`, and gives those that are worth expanding.
    pub fn sift(&mut self, nodes: &mut [Node<S, M>]) -> &[Node<S, M>] {
        let count = nodes.len();
        let mut homes = [0; BATCH];
        let is_sparse = self.slots.len() <= SPARSE_SLOTS;
        let ahead = 64 / Self::SLOT_BYTES;
        let mut touched = 0;
        let mut fresh = 0;
        // Indices, since the judge may not optimise, and iterators are slow then.
        let mut i = 0;
        while i < count {
            homes[i] = self.home(&nodes[i].state);
            if is_sparse {
                touched ^= self.depth(homes[i]);
            } else {
                // Here a probe often goes on into the next cache line, so that is read too.
                let further =
                    if homes[i] + ahead < self.slots.len() { homes[i] + ahead } else { 0 };
                touched ^=
                    self.depth(further) ^ (self.slots[homes[i]].state == nodes[i].state) as u32;
            }
            i += 1;
        }
        black_box(touched);
        i = 0;
        while i < count {
            let accepted = self.improve(&nodes[i], homes[i]);
            self.batch[fresh] = take(&mut nodes[i]);
            fresh += accepted as usize;
            i += 1;
        }
        &self.batch[..fresh]
    }

    /// How many nodes it holds before it should grow: from a quarter to three quarters of its slots.
    fn room(&self) -> usize {
        let slots = self.slots.len();
        slots / 4 * (1 + (slots >= SPARSE_SLOTS) as usize + (slots >= DENSE_SLOTS) as usize)
    }

    fn next_size(&self) -> usize {
        self.slots.len() * if self.slots.len() < SPARSE_SLOTS { 4 } else { 2 }
    }

    /// Makes room for a batch of so many nodes.
    pub fn reserve(&mut self, nodes: usize) {
        if self.used + nodes > self.room() {
            self.grow(self.next_size());
        }
    }

    /// As `reserve`, but if `spare` bytes do not let it grow, it fills up instead.
    #[inline]
    pub fn reserve_within(&mut self, nodes: usize, spare: usize) -> Result<(), Limit> {
        if (self.next_size() - self.slots.len()) * Self::SLOT_BYTES <= spare {
            self.reserve(nodes);
        }
        if self.used + nodes > self.slots.len() / 8 * 7 {
            return Err(Limit::Memory);
        }
        Ok(())
    }

    /// Grows in place. Nodes move up, so from the top down each lands among those already moved.
    #[cold]
    pub fn grow(&mut self, slots: usize) {
        let old = self.slots.len();
        self.slots.reserve_exact(slots - old);
        self.slots.resize_with(slots, Node::default);
        let mut strays = Vec::new();
        for from in (0..old).rev() {
            if self.depth(from) >= VACANT {
                continue;
            }
            let node = take(&mut self.slots[from]);
            let mut to = self.home(&node.state);
            let moves_up = to >= from;
            while to < slots && self.depth(to) < VACANT {
                to += 1;
            }
            if moves_up && to < slots {
                self.slots[to] = node;
            } else {
                strays.push(node);
            }
        }
        for node in strays {
            let to = self.find(&node.state, self.home(&node.state));
            self.slots[to] = node;
        }
    }

    /// Lets each state be expanded once more at its known depth, but at no greater one.
    pub fn age(&mut self) {
        for slot in &mut self.slots {
            slot.depth += (slot.depth >= self.base) as u32;
        }
    }

    /// The slot near `home` that holds `state`, or else the deepest one.
    #[inline]
    fn way(&self, state: &S, home: usize) -> Result<usize, usize> {
        let mut deepest = home;
        for at in home..self.slots.len().min(home + WAYS) {
            if self.slots[at].state == *state {
                return Ok(at);
            }
            if self.depth(at) > self.depth(deepest) {
                deepest = at;
            }
        }
        Err(deepest)
    }

    /// As `improve`, for a table that may be full.
    #[inline]
    pub fn improve_or_evict(&mut self, node: &Node<S, M>, home: usize) -> bool {
        let at = match self.way(&node.state, home) {
            Ok(at) if self.depth(at) <= node.depth => return false,
            Ok(at) | Err(at) => at,
        };
        self.used += (self.depth(at) >= VACANT) as usize;
        self.slots[at] = Node { depth: node.depth + self.base, ..node.clone() };
        true
    }

    /// Whether `improve_or_evict` would turn `node` down.
    pub fn knows(&self, node: &Node<S, M>) -> bool {
        self.way(&node.state, self.home(&node.state)).is_ok_and(|at| self.depth(at) <= node.depth)
    }
}
