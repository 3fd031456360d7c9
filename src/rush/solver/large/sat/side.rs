//! The SAT solver as a side search of the core's.
//!
//! The core is quick on tight boards with long plans, and the SAT solver where many vehicles are free
//! to move. We forecast how long the core would take to reach the length that the SAT solver expects.
//! The further off that is, the greater is the SAT solver's share of the time.

use super::proof::Progress;
use crate::rush::model::{Metric, Move};
use crate::search::{Findings, Growth, SideSearch, Stats};

/// A share is the SAT solver's propagations for each state of the core's. At about 12, both take equal time.
const EVEN_SHARE: f64 = 12.0;
const LEAST_SHARE: f64 = 2.0;
/// On tight boards the bound in steps leads early and then stalls, so the core keeps a third of the time.
const MOST_SHARE_IN_STEPS: f64 = 24.0;
const MOST_SHARE_IN_SLIDES: f64 = 300.0;
/// The shares are even if the core is forecast to need this many times its work so far.
const EVEN_FORECAST: f64 = 10.0;

pub(in crate::rush::solver::large) struct SatSearch<'a> {
    reports: &'a mut dyn Iterator<Item = Progress>,
    latest: Option<Progress>,
    has_ended: bool,
    metric: Metric,
    /// The work that it has earned in all.
    earned: u64,
    /// That of the core.
    growth: Growth,
}

impl<'a> SatSearch<'a> {
    pub fn new(reports: &'a mut dyn Iterator<Item = Progress>, metric: Metric) -> Self {
        let growth = Growth::default();
        Self { reports, latest: None, has_ended: false, metric, earned: 0, growth }
    }

    fn share(&self, sat: &Progress, core: &Stats) -> f64 {
        let most = match self.metric {
            Metric::Steps => MOST_SHARE_IN_STEPS,
            Metric::Slides => MOST_SHARE_IN_SLIDES,
        };
        let forecast = self.growth.forecast(sat.outlook.saturating_sub(core.bound));
        (EVEN_SHARE * forecast / EVEN_FORECAST).clamp(LEAST_SHARE, most)
    }
}

impl SideSearch<Move> for SatSearch<'_> {
    fn earn(&mut self, states: u64, exact: &Stats, _: &Findings<Move>) {
        self.growth.note(exact.bound, exact.expanded);
        if self.latest.is_none() {
            self.latest = self.reports.next();
        }
        let share = self.latest.as_ref().map_or(0.0, |latest| self.share(latest, exact));
        self.earned += (states as f64 * share) as u64;
    }

    fn is_due(&self, _: &Findings<Move>) -> bool {
        !self.has_ended && self.latest.as_ref().is_some_and(|latest| latest.work < self.earned)
    }

    fn take_turn(&mut self, _: i64, findings: &mut Findings<Move>) {
        let Some(mut progress) = self.reports.next() else {
            self.has_ended = true;
            return;
        };
        findings.bound = findings.bound.max(progress.bound);
        if let Some(plan) = progress.plan.take() {
            findings.offer(plan);
        }
        self.latest = Some(progress);
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.latest.as_ref().map_or(0, |latest| latest.bytes)
    }
}
