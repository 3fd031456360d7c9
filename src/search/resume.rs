//! Passes that resume from the last cut-off: the fringe form of IDA*.
//!
//! A node meets the table only when its pass comes, so those still waiting at the end never cost
//! a probe. Nodes are taken a batch at a time, so that their cache misses overlap.

use std::hash::Hash;

use super::fringe::Fringe;
use super::meter::{slowness, Meter};
use super::node::Node;
use super::plan::recover;
use super::puzzle::{is_reached, Puzzle, Visit, LOST};
use super::report::Limit;
use super::table::{Table, BATCH, FIRST_SLOTS, SPARSE_SLOTS};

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
                let Some(rise) = self.fringe.next_pass() else { return Ok(None) };
                self.fringe.advance(rise);
                meter.stats.bound = meter.stats.bound.saturating_add(rise as u32);
                continue;
            }
            let memory = self.table.bytes(heap) + self.fringe.bytes(heap);
            let spare = meter.limits.memory.checked_sub(memory).ok_or(Limit::Memory)?;
            if self.table.used() + waiting > room {
                room = self.table.make_room(waiting, spare)?;
            }
            let fresh = self.table.sift(self.fringe.newest(waiting), &mut batch);
            self.fringe.discard(waiting);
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
}
