//! Classic IDA*: every pass restarts from the root, with a table that may forget.
//!
//! The stack is explicit, since plans run to tens of thousands of moves.

use std::hash::Hash;
use std::hint::black_box;
use std::mem::size_of;

use super::fringe::Node;
use super::meter::Meter;
use super::puzzle::{is_reached, Visit, LOST};
use super::report::{Found, Limit};
use super::space::Space;
use super::table::Table;

/// The stack may always take this much, so that no budget is too small for an ordinary plan.
const LEAST_STACK_BYTES: usize = 1 << 18;
/// Large states get room for this many nodes, up to half the budget.
const LEAST_STACK_NODES: usize = 4096;

/// It goes on from the `table` of an earlier search, if there is one. Its first bound is that of the `meter`.
pub(crate) fn search<S: Clone + Eq + Hash + Default, M: Copy>(
    puzzle: &dyn Space<S, M>,
    table: Option<Table<S, M>>,
    meter: &mut Meter,
) -> Found<M> {
    let Some((state, root_estimate)) = puzzle.root() else { return Ok(None) };
    let mut table = table.unwrap_or_else(|| Table::new(1));
    meter.stats.restarting = true;
    let root = Node { state, depth: 0, last: None };
    let heap = puzzle.state_heap_bytes();
    let stack_bytes = heap
        .saturating_mul(LEAST_STACK_NODES)
        .clamp(meter.limits.memory / 16, meter.limits.memory / 2);
    let slots = (meter.limits.memory - stack_bytes) / (Table::<S, M>::SLOT_BYTES + heap);
    if slots > table.slot_count() + table.slot_count() / 8 {
        table.grow(slots);
    } else if heap > 0 && slots < table.slot_count() {
        table = Table::new(slots.max(1));
    }
    let stack_limit =
        stack_bytes.max(LEAST_STACK_BYTES) / (size_of::<(Node<S, M>, u32, usize)>() + heap);

    let mut stack = Vec::new();
    let mut path = Vec::new();
    loop {
        meter.look()?;
        table.age();
        let bound = meter.stats.bound;
        let mut next_bound = LOST;
        stack.push((root.clone(), root_estimate, table.home(&root.state)));
        while let Some((node, estimate, home)) = stack.pop() {
            if !table.improve_or_evict(&node, home) {
                continue;
            }
            path.truncate(node.depth.saturating_sub(1) as usize);
            path.extend(node.last);
            if is_reached(puzzle.is_won(&node.state), bound - node.depth) {
                return Ok(Some(path));
            }
            let mut touched = 0;
            let visit = Visit { state: &node.state, last: node.last, estimate };
            puzzle.children(visit, &mut |last, state, left| {
                let child = Node { state, depth: node.depth + 1, last: Some(last) };
                let cost = child.depth.saturating_add(left);
                if cost == LOST {
                    is_reached(puzzle.is_won(&child.state), left);
                } else if cost <= bound {
                    let home = table.home(&child.state);
                    touched ^= table.depth(home);
                    stack.push((child, left, home));
                } else if cost < next_bound && !table.knows(&child) {
                    next_bound = cost;
                }
            });
            black_box(touched);
            if stack.len() + path.len() > stack_limit {
                return Err(Limit::Memory);
            }
            meter.count(1, table.footprint(heap))?;
        }
        if next_bound == LOST {
            return Ok(None);
        }
        meter.stats.bound = next_bound;
    }
}
