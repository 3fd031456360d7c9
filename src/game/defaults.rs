//! The searches that any puzzle gets from its plain rules.

use std::collections::HashMap;
use std::fmt;
use std::num::NonZeroUsize;

use rustc_hash::FxBuildHasher;

use super::answers::{Edge, Graph};
use super::interface::Game;
use super::numbered::Numbered;
use super::parts::{Piece, Reach};
use super::positions::Positions;
use super::rules::PlainRules;
use crate::search::{
    self, break_if, search_afresh, AtGoal, Limit, Limits, Meter, Paths, Report, Searcher, Stats,
    Team, Watch,
};

/// Why [`PlainRules`] do not allow a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum IllegalMove {
    /// It is not among the position's [`moves`](PlainRules::moves).
    NotListed,
    /// The puzzle is solved already.
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotListed => "the rules do not allow it here",
            Self::GameOver => "the puzzle is solved already",
        })
    }
}

impl std::error::Error for IllegalMove {}

impl<R: PlainRules> Game for R {
    type Move = R::Move;
    type Illegal = IllegalMove;
    type Solver = ();

    fn legal_moves(&self) -> Vec<R::Move> {
        if self.is_solved() {
            return Vec::new();
        }
        self.moves()
    }

    fn is_won(&self) -> bool {
        self.is_solved()
    }

    fn make_move(&mut self, played: R::Move) -> Result<(), IllegalMove> {
        if self.is_solved() {
            return Err(IllegalMove::GameOver);
        }
        if !self.moves().contains(&played) {
            return Err(IllegalMove::NotListed);
        }
        *self = self.play(played);
        Ok(())
    }

    fn removals(&self) -> impl Iterator<Item = (Piece, Self)> {
        self.without_each_piece().into_iter()
    }

    fn search(&self, (): &mut (), limits: Limits, watch: Watch) -> Report<R::Move> {
        if let Some(report) = self.tuned_search(limits, watch) {
            return report;
        }
        search(self, limits, watch)
    }

    fn search_all(
        &self,
        (): &mut (),
        limits: Limits,
        watch: Watch,
    ) -> (Report<R::Move>, Option<Graph<R::Move>>) {
        let report = self.search(&mut (), limits, watch);
        Graph::after_search(report, limits, self.heap_bytes(), watch, |length, meter| {
            check_room(self, limits)?;
            shortest_paths(self, length, meter)
        })
    }

    fn explore(&self, limits: Limits, watch: Watch) -> Result<Reach<R::Move>, Limit> {
        if self.is_solved() {
            return Ok(Reach::nowhere());
        }
        check_room(self, limits)?;
        let puzzle = Positions(self);
        let meter = &mut Meter::new(limits, self.heap_bytes(), watch);
        let explored = search::explore(&puzzle, Some(puzzle.first()), AtGoal::Stop, meter)?;
        Ok(Reach::of(&explored, &explored.winnable(), |way| puzzle.as_played(way)))
    }
}

/// Refuses a position that is larger than all the memory, so that no sum of sizes can overflow.
fn check_room(position: &impl PlainRules, limits: Limits) -> Result<(), Limit> {
    if position.heap_bytes() > limits.memory {
        return Err(Limit::Memory);
    }
    Ok(())
}

/// Keeps every position for as long as they fit in memory, and then restarts with a table that may forget.
pub(super) fn search<R: PlainRules>(start: &R, limits: Limits, watch: Watch) -> Report<R::Move> {
    /// The core holds only numbers, so it gets one part in this many of the memory.
    const CORE_PARTS: usize = 8;
    if let Err(limit) = check_room(start, limits) {
        return Meter::new(limits, 0, watch).report(Err(limit));
    }
    let positions = Positions(start);
    let numbered = Numbered::new(positions.first());
    let for_core = limits.memory / CORE_PARTS;
    let mut is_full = false;
    let mut watch_memory = |stats: &Stats| {
        is_full = numbered.bytes() > limits.memory - for_core;
        let memory = stats.memory.saturating_add(numbered.bytes());
        break_if(is_full || watch(&Stats { memory, ..*stats }).is_break())
    };
    let mut meter =
        Meter::new(Limits { memory: for_core, ..limits }, start.heap_bytes(), &mut watch_memory);
    let goal = Searcher::default().last_state(&numbered, &mut meter);
    let mut plan = goal.map(|goal| goal.map(|goal| numbered.way_to(goal)));
    let stats =
        Stats { memory: meter.stats.memory.saturating_add(numbered.bytes()), ..meter.stats };
    drop(numbered);

    let mut meter = Meter::new(limits, start.heap_bytes(), watch);
    meter.stats = stats;
    if is_full || matches!(plan, Err(Limit::Memory)) {
        plan = search_afresh(&positions, &mut meter);
    }
    meter.report(plan).map_plans(|plan| positions.as_played(plan))
}

/// Every answer of `length` moves. The core finds their canonical positions, and the actual ones are then walked.
fn shortest_paths<R: PlainRules>(
    start: &R,
    length: u32,
    meter: &mut Meter,
) -> Result<Graph<R::Move>, Limit> {
    let puzzle = Positions(start);
    let team = Team::new(NonZeroUsize::MIN);
    let Paths { states, moves } = team.shortest_paths([&puzzle, &puzzle], length, meter)?;
    // Plain rules have no cells, so two moves take the same route if they are equal.
    let mut routes = HashMap::<R::Move, u32, FxBuildHasher>::default();
    // Each actual position goes with the number of its canonical one.
    Graph::walk(
        (start.clone(), states.len() - 1),
        start.heap_bytes(),
        meter,
        |(position, state), number| {
            let mut edges = Vec::new();
            for played in position.legal_moves() {
                let child = position.play(played);
                let canonical = Some(child.clone().canonical());
                let Some(&(_, next)) =
                    moves[*state].iter().find(|edge| states[edge.1] == canonical)
                else {
                    continue;
                };
                let new_route = routes.len() as u32;
                let route = [*routes.entry(played).or_insert(new_route), 0, 0];
                edges.push(Edge { played, piece: 0, route, next: number((child, next)) });
            }
            edges
        },
    )
}
