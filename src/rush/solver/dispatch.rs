//! [`Solver`], which hands each board to the search that fits its size and metric.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc::Sender;

use super::large::{self, Effort};
use super::six::{Position, Slide, Slides, StepId, StepTable, Steps};
use crate::game::Graph;
use crate::rush::model::{Board, Metric, Move};
use crate::search::{Limits, Outcome, Report, Searcher, Watch};

/// Solves boards. Keep one for a batch: it reuses its buffers.
#[derive(Default)]
pub struct Solver {
    steps: Searcher<Position, StepId>,
    slides: Searcher<Position, Slide>,
    effort: Effort,
}

impl Solver {
    /// A solver that may give one board so many threads. A board larger than 6x6 uses up to two.
    /// The answers are the same for any number.
    pub fn with_threads(threads: NonZeroUsize) -> Self {
        Self::new(threads, None)
    }

    /// See `Game::solver`.
    pub(crate) fn new(threads: NonZeroUsize, listener: Option<Sender<Vec<Move>>>) -> Self {
        Self {
            effort: Effort { has_second_thread: threads.get() > 1, listener },
            ..Self::default()
        }
    }

    /// Finds a plan with the fewest moves in `metric`.
    pub fn solve(&mut self, board: &Board, metric: Metric, limits: Limits) -> Report<Move> {
        self.solve_watched(board, metric, limits, &mut |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), and calls `watch` now and then. It may cancel.
    pub(crate) fn solve_watched(
        &mut self,
        board: &Board,
        metric: Metric,
        limits: Limits,
        watch: Watch,
    ) -> Report<Move> {
        let stretch = |vehicle: &_| board.stretch(vehicle);
        let report = match metric {
            _ if !board.is_classic() => large::solve(board, metric, &self.effort, limits, watch),
            Metric::Steps => {
                let puzzle = Steps(StepTable::new(board.vehicles(), stretch));
                let report = self.steps.solve_watched(&puzzle, limits, watch);
                report.map(|step| puzzle.0.to_move(step, 1))
            }
            Metric::Slides => {
                let puzzle = Slides(StepTable::new(board.vehicles(), stretch));
                let report = self.slides.solve_watched(&puzzle, limits, watch);
                report.map(|slide| puzzle.0.to_move(slide.first, slide.distance))
            }
        };
        report.best.iter().for_each(|plan| replay(board, plan));
        if let Outcome::Solved(plan) = &report.outcome {
            replay(board, plan);
        }
        report
    }

    /// See `Game::search_all`. The 6x6 solver will not do here, since it drops some shortest plans.
    pub(crate) fn shortest_paths(
        &mut self,
        board: &Board,
        metric: Metric,
        limits: Limits,
        watch: Watch,
    ) -> (Report<Move>, Option<Graph<Move>>) {
        let report = self.solve_watched(board, metric, limits, watch);
        Graph::after_search(report, limits, 0, watch, |length, meter| {
            large::shortest_paths(board, metric, length, meter)
        })
    }

    /// A shortest plan in slides, in the middle of a game. Each of the `free` moves only goes on with
    /// the last slide, so the plan starts with one of them if any shortest plan does.
    pub(crate) fn solve_going_on(
        &mut self,
        board: &Board,
        free: &[Move],
        limits: Limits,
        watch: Watch,
    ) -> Report<Move> {
        let mut report = self.solve_watched(board, Metric::Slides, limits, watch);
        if let Outcome::Stopped { lower_bound, .. } = &mut report.outcome {
            *lower_bound = lower_bound.saturating_sub(1);
        }
        let Outcome::Solved(plan) = report.outcome.clone() else { return report };
        if plan.first().is_none_or(|first| free.contains(first)) {
            return report;
        }
        for &first in free {
            let next = board.after(first).expect("the move is legal");
            match self.solve_watched(&next, Metric::Slides, limits, watch).outcome {
                Outcome::Solved(rest) if rest.len() < plan.len() => {
                    let outcome = Outcome::Solved([vec![first], rest].concat());
                    return Report { outcome, ..report };
                }
                Outcome::Stopped { limit, .. } => {
                    let outcome = Outcome::Stopped { limit, lower_bound: plan.len() as u32 - 1 };
                    return Report { outcome, best: Some(plan), ..report };
                }
                Outcome::Solved(_) | Outcome::Unsolvable => {}
            }
        }
        report
    }
}

/// No plan leaves the solver unless the plain rules agree that it wins.
fn replay(board: &Board, plan: &[Move]) {
    let mut board = board.clone();
    let is_legal = plan.iter().all(|&played| board.play(played).is_ok());
    assert!(is_legal && board.is_won(), "the solver made a plan that does not win");
}
