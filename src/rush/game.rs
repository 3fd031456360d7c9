//! Rush Hour for the tools.

use std::num::NonZeroUsize;
use std::sync::mpsc::Sender;

use super::model::{BoardError, Challenge, Metric, Move};
use super::solver::{explore, why_unsolvable, Solver};
use crate::game::{Ending, Game, Graph, Piece, Reach};
use crate::search::{Limit, Limits, Report, Watch};

impl Game for Challenge {
    type Move = Move;
    type Illegal = BoardError;
    type Solver = Solver;

    fn legal_moves(&self) -> Vec<Move> {
        self.board.legal_moves(self.metric)
    }

    fn is_won(&self) -> bool {
        self.board.is_won()
    }

    fn make_move(&mut self, played: Move) -> Result<(), BoardError> {
        self.board.play(played)?;
        self.last_slide = None;
        Ok(())
    }

    fn resume(&self, plan: &[Move]) -> Result<Self, (usize, BoardError)> {
        let mut position = self.after(plan)?;
        if self.metric == Metric::Slides {
            position.last_slide = plan.last().copied().or(self.last_slide);
        }
        Ok(position)
    }

    /// The game is won when the red car first touches the exit. It may drive on out, for nothing, and
    /// any other move after that only adds to the length.
    fn play_out(&self, plan: &[Move]) -> Result<Ending, (usize, BoardError)> {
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
        Ok(Ending { is_won: board.is_won(), length: self.length(&counted) })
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
            (
                Piece { name: vehicle.label.clone(), cells },
                Self::new(self.board.without(index), self.metric),
            )
        })
    }

    fn explore(&self, limits: Limits, watch: Watch) -> Result<Reach<Move>, Limit> {
        explore(&self.board, limits, watch)
    }

    fn solver(threads: NonZeroUsize, listener: Option<Sender<Vec<Move>>>) -> Solver {
        Solver::new(threads, listener)
    }

    fn search(&self, solver: &mut Solver, limits: Limits, watch: Watch) -> Report<Move> {
        if self.last_slide.is_some() {
            let mut free = self.legal_moves();
            free.retain(|next| self.is_free(next));
            if !free.is_empty() {
                return solver.solve_going_on(&self.board, &free, limits, watch);
            }
        }
        solver.solve_watched(&self.board, self.metric, limits, watch)
    }

    fn search_all(
        &self,
        solver: &mut Solver,
        limits: Limits,
        watch: Watch,
    ) -> (Report<Move>, Option<Graph<Move>>) {
        solver.shortest_paths(&self.board, self.metric, limits, watch)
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
