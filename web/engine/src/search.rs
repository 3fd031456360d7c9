//! The requests that search, and so run in a worker.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc;

use black_ice::search::{Limits, Outcome, Stats};
use black_ice::text::dialect::Dialect;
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

/// What the editor tells of a draft. What would take too long to know is `None`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    unique: Option<bool>,
    /// The name and the cells of each piece that the length does not depend on.
    idle: Option<Vec<(String, Vec<Point>)>>,
    reach: Option<Reach>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reach {
    positions: usize,
    dead_ends: usize,
    /// The quickest way into one.
    way_in: Vec<String>,
    /// The cells from which `R` can never win, once it rests there.
    traps: Vec<Point>,
}

pub fn review<G: Notation>(puzzle: &G, limits: Limits) -> Review {
    let mut watch = |stats: &Stats| match stats.expanded {
        ..PATIENCE => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let analysis = Tools::new(puzzle).limits(limits).watch(&mut watch).analyse();
    let idle = analysis.idle.map(|idle| idle.into_iter().map(|it| (it.name, it.cells)).collect());
    let reach = analysis.reach.map(|mut reach| {
        reach.rests.retain(|_, can_win| !*can_win);
        Reach {
            positions: reach.positions,
            dead_ends: reach.dead_ends,
            way_in: reach.trap.into_iter().flatten().map(|played| puzzle.tell(played)).collect(),
            traps: reach.rests.into_keys().collect(),
        }
    });
    Review { unique: analysis.unique, idle, reach }
}
