//! Lists the walks through the graph of shortest answers, each different one once.
//!
//! There may be astronomically many walks, most of them the same moves in another order. But two
//! that have made the same moves and reached the same position have the same futures, so only the
//! first goes on. No position is then passed more often than there are answers in the list.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::slide_table::Cell;
use crate::ice::model::{Direction, Move, Robot, MOST_ROBOTS};
use crate::search::{Limit, Meter, Stats};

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

/// The shortest answers to a map.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answers {
    /// Each different answer once. If a limit came first, there is at most one.
    pub plans: Vec<Vec<Move>>,
    /// Whether those are all.
    pub extent: Extent,
    /// Whether the list is complete, but [`Distinct::Routes`] would make it longer.
    pub has_other_routes: bool,
    /// What the search took.
    pub stats: Stats,
}

/// How a list of answers ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extent {
    /// There is no other. An empty list means that there is no solution.
    Complete,
    /// There are more than were asked for.
    Truncated,
    /// A limit came first.
    Stopped {
        /// Which one.
        limit: Limit,
        /// No answer is shorter than this.
        lower_bound: u32,
    },
}

/// A move of whichever robot is on `from`, which is on `to` afterwards.
pub(super) struct Edge {
    pub from: Cell,
    pub direction: Direction,
    pub to: Cell,
    pub next: usize,
}

/// The edges from each state of a shortest answer. The start is the last state.
pub(super) struct Graph {
    /// Where the robots start. States forget which helper is which, so each walk keeps track.
    pub robots: [Option<Cell>; MOST_ROBOTS],
    pub edges: Vec<Vec<Edge>>,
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
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Walk {
    state: usize,
    robots: [Option<Cell>; MOST_ROBOTS],
    made: Multiset,
}

impl Walk {
    fn along(mut self, edge: &Edge, distinct: Distinct) -> (Move, Self) {
        let index = self.robots.iter().position(|&cell| cell == Some(edge.from));
        let index = index.expect("a robot is where an edge starts");
        let played = Move { robot: Robot::ALL[index], direction: edge.direction };
        let route = (distinct == Distinct::Routes).then_some((edge.from, edge.to));
        self.robots[index] = Some(edge.to);
        (played, Self { state: edge.next, made: self.made.with((played, route)), ..self })
    }
}

impl Graph {
    pub fn answers(
        &self,
        distinct: Distinct,
        most: usize,
        meter: &mut Meter,
    ) -> Result<Answers, Limit> {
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
    ) -> Result<Vec<Vec<Move>>, Limit> {
        let mut ways_in = vec![0_u32; self.edges.len()];
        self.edges.iter().flatten().for_each(|edge| ways_in[edge.next] += 1);
        let start =
            Walk { state: self.edges.len() - 1, robots: self.robots, made: Multiset::default() };
        let mut passed = HashSet::<Walk, FxBuildHasher>::default();
        let mut listed = HashSet::<Multiset, FxBuildHasher>::default();
        let mut plans: Vec<Vec<Move>> = Vec::new();
        let mut plan = Vec::new();
        // Each entry has the number of moves before its own.
        let mut stack = vec![(0, None, start)];
        while let Some((before, last, walk)) = stack.pop().filter(|_| plans.len() < most) {
            let each = plans.first().map_or(0, |plan| size_of_val(plan.as_slice()));
            meter.spend(2 * passed.capacity() * size_of::<Walk>() + plans.len() * each)?;
            if ways_in[walk.state] > 1 && !passed.insert(walk) {
                continue;
            }
            plan.truncate(before);
            plan.extend(last);
            let edges = &self.edges[walk.state];
            if edges.is_empty() && listed.insert(walk.made) {
                plans.push(plan.clone());
            }
            let mut onward: Vec<_> = edges.iter().map(|edge| walk.along(edge, distinct)).collect();
            // The robot that has just moved goes on if it can, which makes for few, long runs.
            onward.sort_by_key(|&(Move { robot, direction }, _)| {
                (last.is_none_or(|last: Move| last.robot != robot), robot.index(), direction as u8)
            });
            stack.extend(
                onward.into_iter().rev().map(|(played, walk)| (plan.len(), Some(played), walk)),
            );
        }
        Ok(plans)
    }
}
