//! [`Solver`], which hands each board to the search that fits its size and metric.

use std::num::NonZeroUsize;

use super::large;
use super::six::{Position, Slide, Slides, StepId, StepTable, Steps};
use crate::game::shorten::assert_wins;
use crate::game::Game;
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::search::{map_moves, Findings, Limits, Listener, Meter, Outcome, Report, Searcher};

/// Solves boards. Keep one for a batch: it reuses its buffers.
#[derive(Default)]
pub struct Solver {
    steps: Searcher<Position, StepId>,
    slides: Searcher<Position, Slide>,
    /// Whether the SAT solver has a thread of its own. The answer is the same either way.
    has_second_thread: bool,
    listener: Listener<Move>,
}

impl Solver {
    /// A solver that may give one board so many threads. A board larger than 6x6 uses up to two.
    /// The answers are the same for any number.
    pub fn with_threads(threads: NonZeroUsize) -> Self {
        Self::new(threads, None)
    }

    /// See `Game::solver`.
    pub(crate) fn new(threads: NonZeroUsize, listener: Listener<Move>) -> Self {
        Self { has_second_thread: threads.get() > 1, listener, ..Self::default() }
    }

    /// Finds a plan with the fewest moves in `metric`.
    pub fn solve(&mut self, board: &Board, metric: Metric, limits: Limits) -> Report<Move> {
        self.search(&Challenge::new(board.clone(), metric), &mut Meter::new(limits, None))
    }

    pub(crate) fn search(&mut self, game: &Challenge, meter: &mut Meter) -> Report<Move> {
        let Challenge { board, metric, .. } = game;
        let stretch = |vehicle: &_| board.stretch(vehicle);
        let mut findings = Findings::new(self.listener.clone());
        let found = match metric {
            _ if !board.is_classic() => {
                large::solve(game, self.has_second_thread, &mut findings, meter)
            }
            Metric::Steps => {
                let puzzle = Steps(StepTable::new(board.vehicles(), stretch));
                map_moves(self.steps.find(&puzzle, meter), |step| puzzle.0.to_move(step, 1))
            }
            Metric::Slides => {
                let puzzle = Slides(StepTable::new(board.vehicles(), stretch));
                let found = self.slides.find(&puzzle, meter);
                map_moves(found, |slide| puzzle.0.to_move(slide.first, slide.distance))
            }
        };
        assert_wins(game, findings.report(found, meter))
    }

    /// In the middle of a slide, going on with it counts for nothing. So this makes a report's plan start
    /// with such a move, if any shortest plan does.
    pub(crate) fn prefer_free_move(
        &mut self,
        game: &Challenge,
        mut report: Report<Move>,
        meter: &mut Meter,
    ) -> Report<Move> {
        let mut free = game.legal_moves();
        free.retain(|next| game.is_free(next));
        if let Outcome::Stopped { lower_bound, .. } = &mut report.outcome {
            *lower_bound = lower_bound.saturating_sub(u32::from(!free.is_empty()));
        }
        let Outcome::Solved(plan) = report.outcome.clone() else { return report };
        if plan.first().is_none_or(|first| free.contains(first)) {
            return report;
        }
        for first in free {
            let next = game.after(&[first]).expect("the move is legal");
            match meter.part(0, |_| false, |meter| self.search(&next, meter)).outcome {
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
