//! Every shortest plan at once, as a graph.
//!
//! Partial-order reduction drops plans, but it still reaches each state at its least depth. So the
//! last pass is run to its end, past the first goal, and its table then holds every state of every
//! shortest plan. These are picked out from the deepest up, with no move left out: a state is on a
//! shortest plan if it is a goal, or has a move to such a state one deeper.

use std::cmp::Reverse;
use std::collections::HashMap;

use rustc_hash::FxBuildHasher;

use super::meter::Meter;
use super::node::Node;
use super::puzzle::{Puzzle, Visit};
use super::report::Limit;
use super::team::Team;

/// The states that lie on shortest plans. Each walk from the last one to a dead end is such a plan.
pub(crate) struct Paths<S, M> {
    pub states: Vec<S>,
    /// For each state, its moves and the index of the state that each leads to.
    pub moves: Vec<Vec<(M, usize)>>,
}

/// A puzzle whose goals are mere dead ends, so that a search does not stop at the first.
struct Unending<'a, P>(&'a P);

impl<P: Puzzle> Puzzle for Unending<'_, P> {
    type State = P::State;
    type Move = P::Move;

    fn start(&self) -> Option<(P::State, u32)> {
        self.0.start()
    }

    fn is_goal(&self, _: &P::State) -> bool {
        false
    }

    #[inline(always)]
    fn expand(&self, from: Visit<P::State, P::Move>, child: impl FnMut(P::Move, P::State, u32)) {
        if !self.0.is_goal(from.state) {
            self.0.expand(from, child);
        }
    }

    fn undo(&self, state: &P::State, last: P::Move) -> P::State {
        self.0.undo(state, last)
    }

    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}

impl Team {
    /// All the plans of a puzzle whose shortest take `length` moves.
    ///
    /// The puzzle may prune by partial-order reduction, and in no way that drops a state of a
    /// shortest plan. `blind` is the same puzzle, and its estimates are not needed.
    pub(crate) fn shortest_paths<P>(
        &self,
        [puzzle, blind]: [&P; 2],
        length: u32,
        meter: &mut Meter,
    ) -> Result<Paths<P::State, P::Move>, Limit>
    where
        P: Puzzle<State: Send, Move: Send> + Sync,
    {
        let mut members = Vec::new();
        self.search(&Unending(puzzle), &length.into(), &mut members, meter)?;
        let mut tables = members.into_iter().map(|member| member.shard.table.into_nodes());
        let mut nodes = tables.next().unwrap_or_default();
        nodes.extend(tables.flatten());
        nodes.shrink_to_fit();
        nodes.sort_unstable_by_key(|node| Reverse(node.depth));
        pick_out(blind, nodes, meter)
    }
}

fn pick_out<P: Puzzle>(
    puzzle: &P,
    deepest_first: Vec<Node<P::State, P::Move>>,
    meter: &mut Meter,
) -> Result<Paths<P::State, P::Move>, Limit> {
    /// What a state of the graph takes, with a few moves, beside its own heap.
    const GRAPH_BYTES: usize = 192;
    let heap = puzzle.heap_bytes();
    let held = size_of_val(deepest_first.as_slice()) + deepest_first.len() * heap;
    let mut paths = Paths { states: Vec::new(), moves: Vec::new() };
    let mut deeper = HashMap::<P::State, usize, FxBuildHasher>::default();
    for layer in deepest_first.chunk_by(|a, b| a.depth == b.depth) {
        let first = paths.states.len();
        for Node { state, .. } in layer {
            meter.spend(held + paths.states.len() * (GRAPH_BYTES + 2 * heap))?;
            let mut moves = Vec::new();
            let is_goal = puzzle.is_goal(state);
            if !is_goal {
                puzzle.expand(Visit { state, last: None, estimate: 0 }, |played, child, _| {
                    moves.extend(deeper.get(&child).map(|&index| (played, index)));
                });
            }
            if is_goal || !moves.is_empty() {
                paths.states.push(state.clone());
                paths.moves.push(moves);
            }
        }
        deeper = paths.states[first..].iter().cloned().zip(first..).collect();
    }
    Ok(paths)
}
