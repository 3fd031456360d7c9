//! Analyses a level for its designer: its length, its idle pieces, its dead ends, and what it needs.

use super::answers::Graph;
use super::interface::Game;
use super::parts::{Ideas, Piece, Reach};
use crate::search::{break_if, Limit, Limits, Outcome, Watch};

/// All that was found out about a level. [`Tools::analyse`](crate::Tools::analyse) has an example.
/// What a limit kept from being known is `None`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis<M> {
    /// A shortest answer, or that there is none.
    pub outcome: Outcome<M>,
    /// Whether every shortest answer makes the same moves, in whatever order. A move is the same if
    /// the same kind of piece makes it, from the same cell, the same way and as far. It is `None`
    /// without a solution too.
    pub unique: Option<bool>,
    /// The ideas that every shortest answer uses. On ice they are among `push`, `door`, `backstop` and
    /// `drown`, and other puzzles have none. It is `None` without a solution too.
    pub needs: Option<Vec<&'static str>>,
    /// Each piece whose removal alone leaves the length as it is.
    pub idle: Option<Vec<Piece>>,
    /// Where play can get to.
    pub reach: Option<Reach<M>>,
    /// The first limit that was met.
    pub limit: Option<Limit>,
}

/// The searches that look into a level. Each gives the limit that it meets.
pub(super) struct Analyst<'a, 'b, G: Game> {
    pub solver: &'a mut G::Solver,
    pub limits: Limits,
    pub watch: Watch<'b>,
}

impl<G: Game> Analyst<'_, '_, G> {
    /// The cheapest questions come first, so that a limit takes the fewest answers away.
    pub fn analyse(&mut self, game: &G) -> Analysis<G::Move> {
        let outcome = game.search(self.solver, self.limits, self.watch).outcome;
        let length = match &outcome {
            Outcome::Solved(plan) => Ok(Some(plan.len())),
            Outcome::Unsolvable => Ok(None),
            Outcome::Stopped { limit, .. } => Err(*limit),
        };
        let idle = length.and_then(|length| self.idle(game, length));
        let habits = length.and_then(|length| length.map(|_| self.habits(game)).transpose());
        let reach = length.and_then(|_| game.explore(self.limits, self.watch));
        let limit = [idle.as_ref().err(), habits.as_ref().err(), reach.as_ref().err()]
            .into_iter()
            .flatten()
            .next()
            .copied();
        let (unique, needs) = habits.ok().flatten().unzip();
        Analysis { outcome, unique, needs, idle: idle.ok(), reach: reach.ok(), limit }
    }

    /// Whether a puzzle's shortest answer takes `length` moves, or with `None` whether it has none.
    pub fn takes(&mut self, game: &G, length: Option<usize>) -> Result<bool, Limit> {
        if self.limits.is_late() {
            return Err(Limit::Time);
        }
        // Either end of what is proved may rule the length out before the search is over.
        let mut is_ruled_out = false;
        let report = game.search(self.solver, self.limits, &mut |stats| {
            let length = length.map_or(u32::MAX, |length| length as u32);
            is_ruled_out =
                stats.bound > length || stats.upper_bound.is_some_and(|most| most < length);
            break_if((self.watch)(stats).is_break() || is_ruled_out)
        });
        match report.outcome {
            Outcome::Solved(plan) => Ok(length == Some(plan.len())),
            Outcome::Unsolvable => Ok(length.is_none()),
            Outcome::Stopped { .. } if is_ruled_out => Ok(false),
            Outcome::Stopped { limit, .. } => Err(limit),
        }
    }

    fn idle(&mut self, game: &G, length: Option<usize>) -> Result<Vec<Piece>, Limit> {
        let mut idle = Vec::new();
        for (piece, without) in game.removals() {
            idle.extend(self.takes(&without, length)?.then_some(piece));
        }
        Ok(idle)
    }

    /// Whether the shortest answer is unique, and what it needs.
    fn habits(&mut self, game: &G) -> Result<(bool, Vec<&'static str>), Limit> {
        let graph = self.graph(game)?;
        let mut needs = Vec::new();
        if !G::IDEAS.is_empty() {
            needs = graph.needs(game, self.limits)?.names(G::IDEAS);
        }
        Ok((graph.is_unique(), needs))
    }

    /// All the shortest answers to a puzzle that has a solution.
    pub fn graph(&mut self, game: &G) -> Result<Graph<G::Move>, Limit> {
        let (report, graph) = game.search_all(self.solver, self.limits, self.watch);
        match report.outcome {
            Outcome::Stopped { limit, .. } => Err(limit),
            _ => Ok(graph.expect("the puzzle has a solution")),
        }
    }
}

/// What all the shortest answers have in common.
impl<M: Copy + PartialEq> Graph<M> {
    /// The ideas that every walk uses. Every edge leads to a later position.
    pub(super) fn needs<G: Game<Move = M>>(
        &self,
        start: &G,
        limits: Limits,
    ) -> Result<Ideas, Limit> {
        // Each position that has been reached, and the ideas that every way to it uses.
        let mut reached: Vec<Option<Box<(G, u32)>>> = vec![None; self.0.len()];
        reached[0] = Some(Box::new((start.clone(), 0)));
        let mut needs = u32::MAX;
        for (index, edges) in self.0.iter().enumerate() {
            if limits.is_late() {
                return Err(Limit::Time);
            }
            let Some((position, so_far)) = reached[index].take().map(|both| *both) else {
                continue;
            };
            if edges.is_empty() {
                needs &= so_far;
            }
            for edge in edges {
                let used = so_far | position.ideas(edge.played).0;
                let next = reached[edge.next].get_or_insert_with(|| {
                    let next = position.after(&[edge.played]).expect("an edge is a legal move");
                    Box::new((next, used))
                });
                next.1 &= used;
            }
        }
        Ok(Ideas(needs))
    }

    /// The most times in a row that any walk makes one move.
    #[cfg(feature = "generate")]
    pub(super) fn longest_repeat(&self) -> usize {
        // For each position and each of its edges, how often that move can be made from there on.
        let mut runs = vec![Vec::new(); self.0.len()];
        for (index, edges) in self.0.iter().enumerate().rev() {
            let run = |edge: &super::answers::Edge<M>| {
                let mut onward = self.0[edge.next].iter().zip(&runs[edge.next]);
                1 + onward.find(|(next, _)| next.played == edge.played).map_or(0, |(_, &run)| run)
            };
            runs[index] = edges.iter().map(run).collect();
        }
        runs.into_iter().flatten().max().unwrap_or(0)
    }
}
