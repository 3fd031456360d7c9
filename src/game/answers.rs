//! Lists the shortest answers, given the graph that holds them all.
//!
//! The graph may have astronomically many paths, but most of them make the same moves in another
//! order. Two paths that have made the same moves and reached the same position can go on in the same
//! ways, so we follow only the first. A position is then visited at most once for each answer in the list.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::search::{Limit, Meter, Outcome, Stats};
use crate::sort::sort_by_key;

/// What makes two answers different. The order of their moves never does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distinct {
    /// Who moves, and which way: `RU RL` and `RL RU` are one answer.
    #[default]
    Moves,
    /// That, and the cells on which each move starts and ends: `RU RL` and `RL RU` are two.
    Routes,
}

/// The shortest answers to a puzzle. [`Tools::answers`](crate::Tools::answers) has an example.
/// `M` is the game's move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answers<M> {
    /// Each different answer once. If a limit came first, there is at most one.
    pub plans: Vec<Vec<M>>,
    /// Whether those are all.
    pub extent: Extent,
    /// Whether the list is complete, but [`Distinct::Routes`] would make it longer.
    pub has_other_routes: bool,
    /// What the search took.
    pub stats: Stats,
}

/// How a list of answers ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Extent {
    /// There is no other. An empty list means that there is no solution.
    Complete,
    /// There are more than were asked for.
    Truncated,
    /// A `limit` came first. No answer is shorter than the `lower_bound`.
    Stopped { limit: Limit, lower_bound: u32 },
}

/// A move of a shortest answer.
pub struct Edge<M> {
    /// The move.
    pub played: M,
    /// The number of the piece that it is made with.
    pub piece: usize,
    /// What it does on the board, whatever its piece is called: its kind of piece, where it starts and ends, and which way.
    pub route: [u32; 3],
    /// The number of the position that it leads to.
    pub next: usize,
}

/// The edges from each position of a shortest answer. The start is the first position.
pub struct Graph<M>(pub Vec<Vec<Edge<M>>>);

impl<M: Copy> Graph<M> {
    /// Walks from `start` along the `edges` of each position, which is given a way to number those
    /// that it leads to.
    pub(crate) fn walk<P: Clone + Eq + Hash>(
        start: P,
        meter: &mut Meter,
        mut edges: impl FnMut(&P, &mut dyn FnMut(P) -> usize) -> Vec<Edge<M>>,
    ) -> Result<Self, Limit> {
        /// What a position takes with a few edges, beside its two copies.
        const POSITION_BYTES: usize = 192;
        let each = POSITION_BYTES + 2 * (size_of::<P>() + meter.heap_bytes);
        let mut positions = vec![start];
        let mut numbers = HashMap::<P, usize, FxBuildHasher>::default();
        let mut graph = Self(Vec::new());
        while let Some(position) = positions.get(graph.0.len()).cloned() {
            meter.spend(1, positions.len() * each)?;
            graph.0.push(edges(&position, &mut |next| {
                *numbers.entry(next.clone()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            }));
        }
        Ok(graph)
    }

    /// The graph of one answer, whose routes are not needed.
    #[cfg(feature = "generate")]
    pub(super) fn of_plan(plan: &[M]) -> Self {
        let edges = (1..)
            .zip(plan)
            .map(|(next, &played)| vec![Edge { played, piece: 0, route: [0; 3], next }]);
        Self(edges.chain([Vec::new()]).collect())
    }

    /// Whether all walks take the same routes, in whatever order. Two that meet go on alike, so they
    /// must have done so by then. Every edge leads to a later position.
    pub(super) fn is_unique(&self) -> bool {
        let mut made = vec![None; self.0.len()];
        let mut whole = None;
        self.0.iter().enumerate().all(|(position, edges)| {
            let so_far: Multiset = made[position].unwrap_or_default();
            let agrees = |known: &mut Option<Multiset>, other| *known.get_or_insert(other) == other;
            edges.iter().all(|edge| agrees(&mut made[edge.next], so_far.with(edge.route)))
                && (!edges.is_empty() || agrees(&mut whole, so_far))
        })
    }
}

/// Some moves without their order, as the sum of their hashes. In 128 bits, the chance that any
/// two of a billion such sums agree by accident is below 1 in 10^18.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Multiset(u128);

impl Multiset {
    fn with(self, item: impl Hash) -> Self {
        let half = |salt: u8| BuildHasherDefault::<DefaultHasher>::new().hash_one((salt, &item));
        Self(self.0.wrapping_add(u128::from(half(0)) << 64 | u128::from(half(1))))
    }
}

/// All of a walk that matters for its future.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Walk {
    position: usize,
    made: Multiset,
}

impl<M: Copy + Hash> Answers<M> {
    /// What the search for one answer came to, as a list.
    pub(crate) fn of_one(outcome: Outcome<M>, stats: Stats) -> Self {
        let (plans, extent) = match outcome {
            Outcome::Solved(plan) => (vec![plan], Extent::Complete),
            Outcome::Unsolvable => (Vec::new(), Extent::Complete),
            Outcome::Stopped { limit, lower_bound } => {
                (Vec::new(), Extent::Stopped { limit, lower_bound })
            }
        };
        Self { plans, extent, has_other_routes: false, stats }
    }
}

impl<M: Copy + Hash> Graph<M> {
    /// Up to `most` of its walks that are `distinct`.
    pub(super) fn answers(
        &self,
        distinct: Distinct,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Answers<M>, Limit> {
        let mut plans = self.walks(distinct, most.saturating_add(1), meter)?;
        let is_complete = plans.len() <= most;
        plans.truncate(most);
        let has_other_routes = is_complete
            && distinct == Distinct::Moves
            && self.walks(Distinct::Routes, plans.len() + 1, meter)?.len() > plans.len();
        let extent = if is_complete { Extent::Complete } else { Extent::Truncated };
        Ok(Answers { plans, extent, has_other_routes, stats: meter.stats })
    }

    /// Depth first, with a stack of its own, since answers run to tens of thousands of moves.
    fn walks(
        &self,
        distinct: Distinct,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<M>>, Limit> {
        let mut ways_in = vec![0_u32; self.0.len()];
        self.0.iter().flatten().for_each(|edge| ways_in[edge.next] += 1);
        let mut passed = HashSet::<Walk, FxBuildHasher>::default();
        let mut listed = HashSet::<Multiset, FxBuildHasher>::default();
        let mut plans: Vec<Vec<M>> = Vec::new();
        let mut plan = Vec::new();
        // Each entry has the number of moves before its own.
        let mut stack = vec![(0, None::<&Edge<M>>, Walk::default())];
        while let Some((before, last, walk)) = stack.pop().filter(|_| plans.len() < most) {
            let each = plans.first().map_or(0, |plan| size_of_val(plan.as_slice()));
            meter.spend(1, 2 * passed.capacity() * size_of::<Walk>() + plans.len() * each)?;
            if ways_in[walk.position] > 1 && !passed.insert(walk) {
                continue;
            }
            plan.truncate(before);
            plan.extend(last.map(|last| last.played));
            let mut onward = Vec::from_iter(&self.0[walk.position]);
            if onward.is_empty() && listed.insert(walk.made) {
                plans.push(plan.clone());
            }
            // The piece that has just moved goes on if it can, which makes for few, long runs.
            sort_by_key(&mut onward, |edge| {
                (last.is_none_or(|last| last.piece != edge.piece), edge.piece)
            });
            stack.extend(onward.into_iter().rev().map(|edge| {
                let route = (distinct == Distinct::Routes).then_some(edge.route);
                let made = walk.made.with((edge.played, route));
                (plan.len(), Some(edge), Walk { position: edge.next, made })
            }));
        }
        Ok(plans)
    }
}
