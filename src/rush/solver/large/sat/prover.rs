//! From the cheapest model of a formula to the shortest plan of a board.
//!
//! In steps the two are the same. In slides the formula has only so many rounds, and a plan of `n`
//! slides fits in `n` of them. So the cheapest plan in `n - 1` rounds or more is shortest: few
//! rounds find a plan quickly, and its length says how many the proof needs.

use super::cores::Cores;
use super::formula::Formula;
use super::slides::Slides;
use super::steps::Steps;
use crate::rush::model::{Metric, Move};
use crate::rush::solver::large::tracks::Tracks;
use crate::search::LOST;

const FIRST_ROUNDS: u32 = 8;
/// How hard to try for a smaller core. In slides, a brief try is the better bargain.
const LONG_SHRINK: u64 = 400;
const BRIEF_SHRINK: u64 = 50;

pub(in crate::rush::solver::large) struct Prover<'a> {
    tracks: &'a Tracks,
    cores: Cores<'a>,
    /// The formula has every plan of up to this many moves.
    horizon: u32,
    /// The work that went into earlier formulas.
    spent: u64,
    /// No plan is shorter. It is `LOST` once it is proved that there is none.
    pub bound: u32,
    /// A guess at the shortest length: the most moves that any formula so far has been shown to need.
    pub outlook: u32,
    /// The shortest plan so far.
    pub plan: Option<Vec<Move>>,
}

fn slides(tracks: &Tracks, rounds: u32) -> Cores<'_> {
    let mut formula = Formula::new();
    let slides = Slides::new(tracks, rounds as usize, &mut formula);
    Cores::new(formula, Box::new(slides), BRIEF_SHRINK)
}

impl<'a> Prover<'a> {
    pub fn new(tracks: &'a Tracks, metric: Metric) -> Self {
        let (cores, horizon) = match metric {
            Metric::Slides => (slides(tracks, FIRST_ROUNDS), FIRST_ROUNDS),
            Metric::Steps => {
                let mut formula = Formula::new();
                let steps = Steps::new(tracks, &mut formula);
                (Cores::new(formula, Box::new(steps), LONG_SHRINK), LOST)
            }
        };
        Self { tracks, cores, horizon, spent: 0, bound: 0, outlook: 0, plan: None }
    }

    /// The work so far, in the solver's propagations.
    pub fn work(&self) -> u64 {
        self.spent + self.cores.formula.work()
    }

    pub fn bytes(&self) -> usize {
        self.cores.formula.bytes()
    }

    /// The length of the shortest plan so far, or `LOST`.
    pub fn best(&self) -> u32 {
        self.plan.as_ref().map_or(LOST, |plan| plan.len() as u32)
    }

    /// Keeps a plan if it is the shortest so far.
    pub fn offer(&mut self, plan: Vec<Move>) {
        if plan.len() < self.best() as usize {
            self.plan = Some(plan);
        }
    }

    /// Does a little more. The plan is shortest, or there is none, once `bound` is `best`.
    pub fn advance(&mut self) {
        if let Some(plan) = self.cores.advance() {
            self.offer(plan);
        }
        self.bound = self.bound.max(self.cores.bound.min(self.horizon.saturating_add(1)));
        if self.cores.bound != LOST {
            self.outlook = self.outlook.max(self.cores.bound).min(self.best());
        }
        if self.cores.bound >= self.best() && self.bound < self.best() {
            self.horizon = match self.plan {
                None => self.horizon * 3 / 2,
                Some(_) => self.best() - 1,
            };
            self.spent = self.work();
            self.cores = slides(self.tracks, self.horizon);
        }
    }
}
