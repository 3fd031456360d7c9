//! Analyses a level for its designer: its length, its idle pieces, its dead ends, and what it needs.

use super::answers::Graph;
use super::interface::Game;
use super::parts::{Ideas, Piece, Reach};
use crate::search::{Limit, Limits, Meter, Outcome, Stats};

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

/// The cheapest questions come first, so that a limit takes the fewest answers away.
pub(super) fn analyse<G: Game>(
    game: &G,
    solver: &mut G::Solver,
    meter: &mut Meter,
) -> Analysis<G::Move> {
    let outcome = game.search(solver, meter).outcome;
    let mut analysis =
        Analysis { outcome, unique: None, needs: None, idle: None, reach: None, limit: None };
    if let Outcome::Stopped { limit, .. } = analysis.outcome {
        return Analysis { limit: Some(limit), ..analysis };
    }
    let length = analysis.outcome.length();
    let mut idle = Vec::new();
    let idleness = game.removals().try_for_each(|(piece, without)| {
        idle.extend(takes(&without, length, solver, meter)?.then_some(piece));
        Ok(())
    });
    let habits = length.map_or(Ok(()), |length| {
        let graph = game.search_all(length, solver, meter)?;
        analysis.needs = Some(graph.needs(game, meter.limits)?.names(G::IDEAS));
        analysis.unique = Some(graph.is_unique());
        Ok(())
    });
    let reach = game.explore(meter);
    let limit = idleness.and(habits).err().or(reach.as_ref().err().copied());
    Analysis { idle: idleness.and(Ok(idle)).ok(), reach: reach.ok(), limit, ..analysis }
}

/// Whether a puzzle's shortest answer takes `length` moves, or with `None` whether it has none.
pub(super) fn takes<G: Game>(
    game: &G,
    length: Option<usize>,
    solver: &mut G::Solver,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    meter.look()?;
    // Either end of what is proved may rule the length out before the search is over.
    let moves = length.map_or(u32::MAX, |length| length as u32);
    let is_ruled_out =
        |stats: &Stats| stats.bound > moves || stats.upper_bound.is_some_and(|most| most < moves);
    let report = meter.part(0, is_ruled_out, |meter| game.search(solver, meter));
    match report.outcome {
        Outcome::Stopped { .. } if is_ruled_out(&report.stats) => Ok(false),
        Outcome::Stopped { limit, .. } => Err(limit),
        outcome => Ok(outcome.length() == length),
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
        if G::IDEAS.is_empty() {
            return Ok(Ideas::default());
        }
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
