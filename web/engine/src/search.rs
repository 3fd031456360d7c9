//! The requests that search, and so run in a worker.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc;

use black_ice::search::{break_if, Limits, Outcome, Stats};
use black_ice::text::analysis::findings;
use black_ice::text::dialect::Dialect;
use black_ice::text::picture::{marks, Mark};
use black_ice::{Notation, Tools};
use serde::Serialize;

use crate::game::{Move, Point, Replay};

/// An analysis gives up after so many positions.
const PATIENCE: u64 = 2_000_000;

/// What is known of the way on from a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Finding {
    /// The best answer that was found.
    plan: Option<Vec<Move>>,
    /// What that adds to the count.
    length: Option<usize>,
    /// Whether no answer is shorter, or without a plan that there is none.
    proved: bool,
    /// No answer is shorter than this.
    bound: u32,
}

/// Sees the bound of a search as it goes, and each answer that is better than the last.
pub type Watch<'a> = &'a mut dyn FnMut(u32, Option<Finding>);

pub fn solve<G: Dialect>(replay: &Replay<G>, limits: Limits, watch: Watch) -> Finding {
    let position = &replay.position;
    // One that is not proved has a bound.
    let finding = |plan: Option<Vec<_>>, bound: Option<u32>| {
        let length = plan.as_ref().map(|plan| position.length(plan));
        Finding {
            plan: plan.map(|plan| replay.describe(&plan)),
            length,
            proved: bound.is_none(),
            bound: bound.unwrap_or(length.unwrap_or(0) as u32),
        }
    };
    let (sender, better_plans) = mpsc::channel();
    let solver = &mut G::solver(NonZeroUsize::MIN, Some(sender));
    let watch = &mut |stats: &Stats| {
        // In the middle of a slide, some searches start from other positions.
        let wins = |plan: &Vec<_>| position.after(plan).is_ok_and(|end| end.is_won());
        let best = better_plans.try_iter().last().filter(wins);
        watch(stats.bound, best.map(|plan| finding(Some(plan), Some(stats.bound))));
        ControlFlow::Continue(())
    };
    let report = Tools::new(position).solver(solver).limits(limits).watch(watch).solve();
    match report.outcome {
        Outcome::Solved(plan) => finding(Some(plan), None),
        Outcome::Unsolvable => finding(None, None),
        Outcome::Stopped { lower_bound, .. } => finding(report.best, Some(lower_bound)),
    }
}

/// What the editor tells of a draft, in the words of `analyse`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    findings: Vec<String>,
    /// The cells of the idle pieces, and those from which `R` can never win once it rests there.
    idle: Vec<Point>,
    traps: Vec<Point>,
}

pub fn review<G: Notation>(puzzle: &G, limits: Limits) -> Review {
    let watch = &mut |stats: &Stats| break_if(stats.expanded >= PATIENCE);
    let analysis = Tools::new(puzzle).limits(limits).watch(watch).analyse();
    let marks = marks(&analysis);
    let cells = |wanted| marks.iter().filter(|it| it.1 == wanted).map(|it| it.0).collect();
    Review {
        findings: findings(puzzle, &analysis),
        idle: cells(Mark::Idle),
        traps: cells(Mark::Trap),
    }
}
