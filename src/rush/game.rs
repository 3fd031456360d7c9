//! Rush Hour for the tools.

use std::num::NonZeroUsize;
use std::sync::mpsc::Sender;

use super::model::{Challenge, Metric, Move};
use super::solver::{explore, shortest_paths, why_unsolvable, Solver};
use crate::fault::Fault;
use crate::game::{Game, Graph, Piece, Reach};
use crate::search::{Limit, Limits, Meter, Report};

impl Game for Challenge {
    type Move = Move;
    type Solver = Solver;

    fn legal_moves(&self) -> Vec<Move> {
        self.board.legal_moves(self.metric)
    }

    fn is_won(&self) -> bool {
        self.board.is_won()
    }

    fn make_move(&mut self, played: Move) -> Result<(), Fault> {
        self.board.play(played)?;
        self.last_slide = None;
        Ok(())
    }

    fn resume(&self, plan: &[Move]) -> Result<Self, (usize, Fault)> {
        let mut position = self.after(plan)?;
        if self.metric == Metric::Slides {
            position.last_slide = plan.last().copied().or(self.last_slide);
        }
        Ok(position)
    }

    /// The game is won when the red car first touches the exit. It may drive on out, for nothing, and
    /// any other move after that only adds to the length.
    fn play_out(&self, plan: &[Move]) -> Result<(bool, usize), (usize, Fault)> {
        let mut board = self.board.clone();
        let mut counted = Vec::with_capacity(plan.len());
        for (index, &(mut played)) in plan.iter().enumerate() {
            if played.vehicle == 0 && played.direction == board.layout().exit {
                let (_, offset) = board.vehicles()[0].lane_and_offset();
                played.distance = played.distance.min(offset.abs_diff(board.goal()));
            }
            if !board.is_won() {
                board.play(played).map_err(|why| (index, why))?;
            }
            if played.distance > 0 {
                counted.push(played);
            }
        }
        Ok((board.is_won(), self.length(&counted)))
    }

    fn length(&self, plan: &[Move]) -> usize {
        let starts_free = plan.first().is_some_and(|first| self.is_free(first));
        plan_length(plan, self.metric) - usize::from(starts_free)
    }

    fn why_unsolvable(&self, _: Limits) -> Option<String> {
        why_unsolvable(&self.board)
    }

    fn removals(&self) -> impl Iterator<Item = (Piece, Self)> {
        self.board.vehicles().iter().enumerate().skip(1).map(|(index, vehicle)| {
            let cells = vehicle.cells().map(|(x, y)| (x.into(), y.into())).collect();
            (Piece::new(&vehicle.label, cells), Self::new(self.board.without(index), self.metric))
        })
    }

    fn explore(&self, meter: &mut Meter) -> Result<Reach<Move>, Limit> {
        explore(&self.board, meter)
    }

    fn solver(threads: NonZeroUsize, listener: Option<Sender<Vec<Move>>>) -> Solver {
        Solver::new(threads, listener)
    }

    fn search(&self, solver: &mut Solver, meter: &mut Meter) -> Report<Move> {
        let report = solver.search(self, meter);
        if self.last_slide.is_none() {
            return report;
        }
        solver.prefer_free_move(self, report, meter)
    }

    /// The 6x6 solver will not do here, since it drops some shortest plans.
    fn search_all(
        &self,
        length: usize,
        _: &mut Solver,
        meter: &mut Meter,
    ) -> Result<Graph<Move>, Limit> {
        shortest_paths(self, length as u32, meter)
    }
}

/// The length of a plan. In steps, a move counts for its distance. In slides, moves that take one
/// vehicle on in the same direction count as one.
pub fn plan_length(plan: &[Move], metric: Metric) -> usize {
    match metric {
        Metric::Steps => plan.iter().map(|played| played.distance as usize).sum(),
        Metric::Slides => {
            plan.chunk_by(|a, b| (a.vehicle, a.direction) == (b.vehicle, b.direction)).count()
        }
    }
}
