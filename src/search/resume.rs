//! Passes that resume from the last cut-off: the fringe form of IDA*.
//!
//! A node meets the table only when its pass comes, so those still waiting at the end never cost
//! a probe. Nodes are taken a batch at a time, so that their cache misses overlap.

use std::hash::Hash;
use std::hint::black_box;
use std::mem::take;

use super::fringe::Fringe;
use super::meter::{slowness, Meter};
use super::node::Node;
use super::plan::recover;
use super::puzzle::{is_reached, Puzzle, Visit, LOST};
use super::report::Limit;
use super::table::Table;

const BATCH: usize = 64;
const FIRST_SLOTS: usize = 1 << 9;
/// Up to here a table lives in the cache, where a sparse one is the fastest.
const SPARSE_SLOTS: usize = 1 << 15;

/// The states that have been expanded, and those that wait.
///
/// The bot searches with this alone: it never spends its memory, so its bundle can do without restarts.
pub(crate) struct Frontier<S, M> {
    pub(super) table: Table<S, M>,
    fringe: Fringe<Node<S, M>>,
}

impl<S, M> Default for Frontier<S, M> {
    fn default() -> Self {
        Self { table: Table::default(), fringe: Fringe::default() }
    }
}

impl<S: Clone + Eq + Hash + Default, M: Copy> Frontier<S, M> {
    /// Searches until the answer is known or a limit is met, the memory budget included.
    pub fn search(
        &mut self,
        puzzle: &impl Puzzle<State = S, Move = M>,
        meter: &mut Meter,
    ) -> Result<Option<Vec<M>>, Limit> {
        let Some((state, estimate)) = puzzle.start() else { return Ok(None) };
        meter.stats.bound = estimate;
        let heap = puzzle.heap_bytes();
        let affordable = (meter.limits.memory / 2 / Table::<S, M>::SLOT_BYTES).max(16);
        self.table.clear(affordable.min(SPARSE_SLOTS));
        if self.table.slots() == 0 {
            self.table = Table::new(affordable.min(FIRST_SLOTS));
        }
        self.fringe.clear();
        self.fringe.push(0, Node { state, depth: 0, last: None });

        let batch_size = (BATCH / slowness(heap)).max(1);
        let mut batch: [Node<S, M>; BATCH] = std::array::from_fn(|_| Node::default());
        let mut room = 0;
        loop {
            let waiting = self.fringe.newest(batch_size).len();
            if waiting == 0 {
                let Some(rise) = self.fringe.advance() else { return Ok(None) };
                meter.stats.bound = meter.stats.bound.saturating_add(rise);
                continue;
            }
            let memory = self.table.bytes(heap) + self.fringe.bytes(heap);
            let spare = meter.limits.memory.checked_sub(memory).ok_or(Limit::Memory)?;
            if self.table.used() + waiting > room {
                room = self.make_room(waiting, spare)?;
            }
            let fresh = self.sift(waiting, &mut batch);
            meter.count(fresh as u64, memory)?;

            for node in &batch[..fresh] {
                let estimate = meter.stats.bound - node.depth;
                if is_reached(puzzle, &node.state, estimate) {
                    return Ok(Some(recover(puzzle, node.clone(), |state| self.table.get(state))));
                }
                let visit = Visit { state: &node.state, last: node.last, estimate };
                puzzle.expand(visit, |last, state, left| {
                    if left == LOST {
                        is_reached(puzzle, &state, left);
                    } else {
                        let delay = (left + 1).saturating_sub(estimate) as usize;
                        self.fringe
                            .push(delay, Node { state, depth: node.depth + 1, last: Some(last) });
                    }
                });
            }
        }
    }

    /// Takes `count` nodes from the fringe, and leaves those that the table accepts in `batch`.
    fn sift(&mut self, count: usize, batch: &mut [Node<S, M>; BATCH]) -> usize {
        let table = &mut self.table;
        let nodes = self.fringe.newest(count);
        let count = nodes.len();
        let mut homes = [0; BATCH];
        let mut touched = 0;
        let mut fresh = 0;
        // Indices, since the judge may not optimise, and iterators are slow then.
        let mut i = 0;
        while i < count {
            homes[i] = table.home(&nodes[i].state);
            touched ^= table.depth(homes[i]);
            i += 1;
        }
        black_box(touched);
        i = 0;
        while i < count {
            let accepted = table.improve(&nodes[i], homes[i]);
            batch[fresh] = take(&mut nodes[i]);
            fresh += accepted as usize;
            i += 1;
        }
        self.fringe.discard(count);
        fresh
    }

    /// Grows the table, if `spare` bytes allow, and returns how many nodes it may now hold.
    #[cold]
    fn make_room(&mut self, incoming: usize, spare: usize) -> Result<usize, Limit> {
        let room = |slots: usize| if slots < SPARSE_SLOTS { slots / 4 } else { slots / 2 };
        let needed = self.table.used() + incoming;
        let old = self.table.slots();
        let wanted = if old < SPARSE_SLOTS { old * 4 } else { old * 2 };
        if needed > room(old) && (wanted - old) * Table::<S, M>::SLOT_BYTES <= spare {
            self.table.grow(wanted);
        }
        let slots = self.table.slots();
        let room = if needed > room(slots) { slots / 8 * 7 } else { room(slots) };
        if needed > room {
            return Err(Limit::Memory);
        }
        Ok(room)
    }
}
