//! Finds every shortest plan at once, as a graph.
//!
//! Trying commuting moves in one order loses plans, but it still reaches each state at its least depth.
//! So we run the last pass to its end, past the first win. Its table then holds every state of every
//! shortest plan. We pick those out from the deepest up, and this time try every move: a state is on a
//! shortest plan if it is won, or if a move leads to such a state one deeper.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use rustc_hash::FxBuildHasher;

use super::fringe::Node;
use super::member::Member;
use super::meter::Meter;
use super::puzzle::{Puzzle, Visit};
use super::report::Limit;
use super::space::Space;
use super::team::Team;

/// The states that lie on shortest plans. Each walk from the last one to a dead end is such a plan.
pub(crate) struct Paths<S, M> {
    pub states: Vec<S>,
    /// For each state, its moves and the index of the state that each leads to.
    pub moves: Vec<Vec<(M, usize)>>,
}

/// A puzzle whose goals are mere dead ends, so that a search does not stop at the first.
struct Unending<'a, S, M>(&'a (dyn Space<S, M> + Sync));

impl<S: Clone + Eq + Hash + Default, M: Copy> Puzzle for Unending<'_, S, M> {
    type State = S;
    type Move = M;

    fn start(&self) -> Option<(S, u32)> {
        self.0.root()
    }

    fn is_goal(&self, _: &S) -> bool {
        false
    }

    fn expand(&self, from: Visit<S, M>, mut child: impl FnMut(M, S, u32)) {
        if !self.0.is_won(from.state) {
            self.0.children(from, &mut child);
        }
    }

    fn undo(&self, _: &S, _: M) -> S {
        unreachable!("without a goal, there is no plan to trace back")
    }

    fn heap_bytes(&self) -> usize {
        self.0.state_heap_bytes()
    }
}

impl Team {
    /// All the plans of a puzzle whose shortest take `length` moves.
    ///
    /// The puzzle may prune by partial-order reduction, and in no way that drops a state of a
    /// shortest plan. `blind` is the same puzzle, and its estimates are not needed.
    pub(crate) fn shortest_paths<S: Clone + Eq + Hash + Default + Send, M: Copy + Send>(
        &self,
        [puzzle, blind]: [&(dyn Space<S, M> + Sync); 2],
        length: u32,
        meter: &mut Meter,
    ) -> Result<Paths<S, M>, Limit> {
        let mut members = Vec::new();
        let puzzle = &Unending(puzzle);
        let play_round = |member: &mut Member<S, M>, orders| member.play_round(puzzle, orders);
        let search = |meter: &mut Meter| {
            self.search(puzzle, &play_round, &length.into(), &mut members, meter)
        };
        meter.part(0, |_| false, search)?;
        meter.heap_bytes = blind.state_heap_bytes();
        let mut tables = members.into_iter().map(|member| member.shard.table.into_nodes());
        let mut nodes = tables.next().unwrap_or_default();
        nodes.extend(tables.flatten());
        nodes.shrink_to_fit();
        nodes.sort_unstable_by_key(|node| Reverse(node.depth));
        pick_out(blind, nodes, meter)
    }
}

fn pick_out<S: Clone + Eq + Hash, M>(
    puzzle: &dyn Space<S, M>,
    deepest_first: Vec<Node<S, M>>,
    meter: &mut Meter,
) -> Result<Paths<S, M>, Limit> {
    /// What a state of the graph takes, with a few moves, beside its own heap.
    const GRAPH_BYTES: usize = 192;
    let heap = puzzle.state_heap_bytes();
    let held = size_of_val(deepest_first.as_slice()) + deepest_first.len() * heap;
    let mut paths = Paths { states: Vec::new(), moves: Vec::new() };
    let mut deeper = HashMap::<S, usize, FxBuildHasher>::default();
    for layer in deepest_first.chunk_by(|a, b| a.depth == b.depth) {
        let first = paths.states.len();
        for Node { state, .. } in layer {
            meter.spend(1, held + paths.states.len() * (GRAPH_BYTES + 2 * heap))?;
            let mut moves = Vec::new();
            let is_goal = puzzle.is_won(state);
            if !is_goal {
                let from = Visit { state, last: None, estimate: 0 };
                puzzle.children(from, &mut |played, child, _| {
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
