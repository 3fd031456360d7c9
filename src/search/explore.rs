//! Visits every state that can be reached, breadth first, and finds those that can no longer be won.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;

use rustc_hash::FxBuildHasher;

use super::meter::Meter;
use super::puzzle::Visit;
use super::report::Limit;
use super::space::Space;

/// The states that play can reach, nearest first.
pub(crate) struct Explored<S, M> {
    pub states: Vec<S>,
    /// For each but the first, the state and the move that it was first reached by.
    parents: Vec<(u32, M)>,
    /// Each move between two of them, as where it ends and where it starts.
    edges: Vec<[u32; 2]>,
    /// Those from which one move wins.
    pub winners: Vec<u32>,
}

/// What is done at a goal.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum AtGoal {
    /// Play ends there, so the goal is not among the states.
    Stop,
    /// Play goes on. Every move can be taken back, so no edges need be kept.
    GoOn,
}

/// `puzzle` must leave out no move, and so needs no estimates.
pub(crate) fn explore<S: Clone + Eq + Hash, M>(
    puzzle: &dyn Space<S, M>,
    start: S,
    at_goal: AtGoal,
    meter: &mut Meter,
) -> Result<Explored<S, M>, Limit> {
    let mut numbers = HashMap::<_, u32, FxBuildHasher>::from_iter([(start.clone(), 0)]);
    let (parents, edges, winners) = Default::default();
    let mut all = Explored { states: vec![start], parents, edges, winners };
    meter.heap_bytes = puzzle.state_heap_bytes();
    // A state stands in a list and in a map, either of which may be half empty or growing.
    let each = 5 * (size_of::<S>() + size_of::<(u32, M)>()) + 2 * meter.heap_bytes;
    let mut children = Vec::new();
    let mut from = 0;
    while let Some(state) = all.states.get(from as usize) {
        meter.spend(1, all.states.len() * each + all.edges.capacity() * 12)?;
        if all.edges.len().max(all.states.len()) > (u32::MAX / 2) as usize {
            return Err(Limit::Memory);
        }
        puzzle.children(Visit { state, last: None, estimate: 0 }, &mut |last, child, _| {
            children.push((last, child))
        });
        for (last, child) in children.drain(..) {
            if puzzle.is_won(&child) {
                all.winners.push(from);
                if at_goal == AtGoal::Stop {
                    continue;
                }
            }
            let to = match numbers.entry(child) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    all.states.push(new.key().clone());
                    all.parents.push((from, last));
                    *new.insert(all.parents.len() as u32)
                }
            };
            if at_goal == AtGoal::Stop {
                all.edges.push([to, from]);
            }
        }
        from += 1;
    }
    Ok(all)
}

impl<S, M: Copy> Explored<S, M> {
    /// For each state, whether it can still be won. Play must stop at goals.
    pub fn winnable(&self) -> Vec<bool> {
        // A counting sort puts the edges that end on each state side by side.
        let mut starts = vec![0_u32; self.states.len() + 1];
        self.edges.iter().for_each(|&[to, _]| starts[to as usize] += 1);
        (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);
        let mut sources = vec![0; self.edges.len()];
        for &[to, from] in &self.edges {
            starts[to as usize] -= 1;
            sources[starts[to as usize] as usize] = from;
        }
        let mut winnable = vec![false; self.states.len()];
        let mut stack = self.winners.clone();
        while let Some(state) = stack.pop().map(|state| state as usize) {
            if !std::mem::replace(&mut winnable[state], true) {
                let sources = &sources[starts[state] as usize..starts[state + 1] as usize];
                stack.extend(sources.iter().filter(|&&source| !winnable[source as usize]));
            }
        }
        winnable
    }

    /// The fewest moves that lead to a state.
    pub fn way_to(&self, mut state: usize) -> Vec<M> {
        let mut moves = Vec::new();
        while state > 0 {
            let (parent, last) = self.parents[state - 1];
            moves.push(last);
            state = parent as usize;
        }
        moves.reverse();
        moves
    }
}
