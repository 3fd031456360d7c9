//! The searches that any puzzle gets from its plain rules.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use rustc_hash::FxBuildHasher;

use super::answers::{Edge, Graph};
use super::interface::Game;
use super::numbered::Numbered;
use super::parts::{Piece, Reach};
use super::positions::Positions;
use super::rules::PlainRules;
use crate::fault::Fault;
use crate::search::{
    self, break_if, restart, AtGoal, Found, Limit, Limits, Meter, Paths, Report, Searcher, Stats,
    Team,
};

impl<R: PlainRules> Game for R {
    type Move = R::Move;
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

    fn make_move(&mut self, played: R::Move) -> Result<(), Fault> {
        if self.is_solved() {
            return Err("the puzzle is solved already".into());
        }
        if !self.moves().contains(&played) {
            return Err("the rules do not allow it here".into());
        }
        *self = self.play(played);
        Ok(())
    }

    fn removals(&self) -> impl Iterator<Item = (Piece, Self)> {
        self.without_each_piece().into_iter()
    }

    fn search(&self, (): &mut (), meter: &mut Meter) -> Report<R::Move> {
        if let Some(report) = meter.lend(|limits, watch| self.tuned_search(limits, watch)) {
            meter.stats = report.stats;
            return report;
        }
        let found = search(self, meter);
        meter.report(found)
    }

    /// The core finds the canonical positions of the answers, and the actual ones are then walked.
    fn search_all(
        &self,
        length: usize,
        (): &mut (),
        meter: &mut Meter,
    ) -> Result<Graph<R::Move>, Limit> {
        check_room(self, meter)?;
        let puzzle = Positions(self);
        let team = Team::new(NonZeroUsize::MIN);
        let Paths { states, moves } =
            team.shortest_paths([&puzzle, &puzzle], length as u32, meter)?;
        // Plain rules have no cells, so two moves take the same route if they are equal.
        let mut routes = HashMap::<R::Move, u32, FxBuildHasher>::default();
        // Each actual position goes with the number of its canonical one.
        Graph::walk((self.clone(), states.len() - 1), meter, |(position, state), number| {
            let mut edges = Vec::new();
            for played in position.legal_moves() {
                let child = position.play(played);
                let canonical = Some(child.clone().canonical());
                if let Some(&(_, next)) =
                    moves[*state].iter().find(|edge| states[edge.1] == canonical)
                {
                    let new_route = routes.len() as u32;
                    let route = [*routes.entry(played).or_insert(new_route), 0, 0];
                    edges.push(Edge { played, piece: 0, route, next: number((child, next)) });
                }
            }
            edges
        })
    }

    fn explore(&self, meter: &mut Meter) -> Result<Reach<R::Move>, Limit> {
        if self.is_solved() {
            return Ok(Reach::nowhere());
        }
        check_room(self, meter)?;
        let puzzle = Positions(self);
        let explored = search::explore(&puzzle, Some(puzzle.first()), AtGoal::Stop, meter)?;
        Ok(Reach::of(&explored, &explored.winnable(), |way| puzzle.as_played(way)))
    }
}

/// Refuses a position that is larger than all the memory, so that no sum of sizes can overflow.
fn check_room(position: &impl PlainRules, meter: &mut Meter) -> Result<(), Limit> {
    meter.heap_bytes = position.heap_bytes();
    meter.spend(0, meter.heap_bytes)
}

/// Keeps every position for as long as they fit in memory, and then restarts with a table that may forget.
pub(super) fn search<R: PlainRules>(start: &R, meter: &mut Meter) -> Found<R::Move> {
    /// The core holds only numbers, so it gets one part in this many of the memory.
    const CORE_PARTS: usize = 8;
    check_room(start, meter)?;
    let positions = Positions(start);
    let numbered = Numbered::new(positions.first());
    let Meter { limits, heap_bytes, .. } = *meter;
    let for_core = limits.memory / CORE_PARTS;
    let with_positions =
        |stats: &Stats| Stats { memory: stats.memory.saturating_add(numbered.bytes()), ..*stats };
    let is_full = || numbered.bytes() > limits.memory - for_core;
    let mut watch =
        |stats: &Stats| break_if(is_full() || meter.show(with_positions(stats)).is_break());
    let mut core = Meter::new(Limits { memory: for_core, ..limits }, Some(&mut watch));
    core.heap_bytes = heap_bytes;
    let goal = Searcher::default().last_state(&numbered, &mut core);
    meter.stats = with_positions(&core.stats);
    let found = match goal {
        Err(limit) if limit == Limit::Memory || is_full() => {
            drop(numbered);
            restart::search(&positions, None, meter)
        }
        _ => goal.map(|goal| goal.map(|goal| numbered.way_to(goal))),
    };
    Ok(found?.map(|plan| positions.as_played(plan)))
}
