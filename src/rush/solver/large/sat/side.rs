//! The SAT solver as a side search of the core's.
//!
//! The core is quick on tight boards with long plans, and the SAT solver where many vehicles are free
//! to move. We forecast how long the core would take to reach the length that the SAT solver expects.
//! The further off that is, the greater is the SAT solver's share of the time.

use super::proof::{Progress, Proof};
use crate::rush::model::{Challenge, Metric, Move};
use crate::rush::solver::large::tracks::Tracks;
use crate::search::{race::Growth, Findings, Found, SideSearch, Stats};

/// The SAT solver may take one part in this many of the memory.
const MEMORY_PARTS: usize = 4;

/// A share is the SAT solver's propagations for each state of the core's. At about 12, both take equal time.
const EVEN_SHARE: f64 = 12.0;
const LEAST_SHARE: f64 = 2.0;
/// On tight boards the bound in steps leads early and then stalls, so the core keeps a third of the time.
const MOST_SHARE_IN_STEPS: f64 = 24.0;
const MOST_SHARE_IN_SLIDES: f64 = 300.0;
/// The shares are even if the core is forecast to need this many times its work so far.
const EVEN_FORECAST: f64 = 10.0;

/// Gives the core's `race` the SAT solver, and the memory that this may take. It may run ahead on a thread of its own.
pub(in crate::rush::solver::large) fn beside(
    &Challenge { ref board, metric, .. }: &Challenge,
    tracks: &Tracks,
    memory: usize,
    has_second_thread: bool,
    mut race: impl FnMut((&mut dyn SideSearch<Move>, usize)) -> Found<Move>,
) -> Found<Move> {
    let memory = memory / MEMORY_PARTS;
    let proof = || Proof::new(board, tracks, metric, memory);
    let mut race = |reports: &mut dyn Iterator<Item = Progress>| {
        let (latest, growth) = Default::default();
        race((&mut SatSearch { reports, latest, has_ended: false, metric, growth }, memory))
    };
    if !has_second_thread {
        return race(&mut proof());
    }
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        // Sending fails once the race is over, which ends the thread.
        let run_ahead = move || proof().all(|progress| sender.send(progress).is_ok());
        match std::thread::Builder::new().spawn_scoped(scope, run_ahead) {
            Ok(_) => race(&mut receiver.into_iter()),
            Err(_) => race(&mut proof()),
        }
    })
}

struct SatSearch<'a> {
    reports: &'a mut dyn Iterator<Item = Progress>,
    latest: Progress,
    has_ended: bool,
    metric: Metric,
    /// That of the core.
    growth: Growth,
}

impl SideSearch<Move> for SatSearch<'_> {
    fn earn(&mut self, states: u64, core: &Stats, _: &Findings<Move>) -> f64 {
        self.growth.note(core.bound, core.expanded);
        let most = match self.metric {
            Metric::Steps => MOST_SHARE_IN_STEPS,
            Metric::Slides => MOST_SHARE_IN_SLIDES,
        };
        let forecast = self.growth.forecast(self.latest.outlook.saturating_sub(core.bound));
        states as f64 * (EVEN_SHARE * forecast / EVEN_FORECAST).clamp(LEAST_SHARE, most)
    }

    fn is_wanted(&self, _: &Findings<Move>) -> bool {
        !self.has_ended
    }

    fn take_turn(&mut self, credit: &mut i64, findings: &mut Findings<Move>) {
        let Some(mut progress) = self.reports.next() else {
            self.has_ended = true;
            return;
        };
        *credit -= (progress.work - self.latest.work) as i64;
        findings.bound = findings.bound.max(progress.bound);
        if let Some(plan) = progress.plan.take() {
            findings.offer(plan);
        }
        self.latest = progress;
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn bytes(&self) -> usize {
        self.latest.bytes
    }
}
