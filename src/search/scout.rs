//! The *scout*: a side search that finds some plan quickly, and then shorter ones.
//!
//! It runs `width` again and again, and lets each run expand more states than the last.

use std::hash::Hash;

use super::race::{Findings, Growth, Pace, SideSearch};
use super::report::Stats;
use super::space::Space;
use super::width::{Facts, Progress, Settings, WidthSearch};

/// Shares are in parts of the exact search's time. The scout's is never less than this.
const LEAST_SHARE: f64 = 0.03;
/// It gets an even share if the proof is forecast to take this many times the work so far.
const EVEN_FORECAST: f64 = 1000.0;
/// With more facts than this, the pairs are too many to get through, so it starts with single facts.
const MANY_FACTS: usize = 20_000;

const fn attempt(width: u8, turns: u8, weight: u32) -> Settings {
    Settings { width, turns, weight: Some(weight) }
}

/// It finds long plans that need more facts at once than any width has room for.
const GREEDY: Settings = Settings { width: 2, turns: 1, weight: None };
/// Each takes two to four times as long as the one before. The weights vary, as the best one does by puzzle.
const ATTEMPTS: [Settings; 9] = [
    attempt(2, 1, 2),
    attempt(2, 4, 3),
    attempt(2, 16, 3),
    attempt(2, 64, 4),
    attempt(3, 1, 4),
    attempt(2, 255, 3),
    attempt(3, 4, 3),
    attempt(3, 16, 4),
    attempt(3, 64, 3),
];

pub(crate) struct Scout<'a, S, M, N> {
    puzzle: &'a dyn Space<S, M>,
    facts: &'a dyn Facts<S, M>,
    /// Makes a plan of the puzzle's moves into one of the game's.
    translate: &'a dyn Fn(Vec<M>) -> Vec<N>,
    memory: usize,
    pace: Pace,
    /// That of the exact search.
    growth: Growth,
    search: Option<WidthSearch<'a, S, M>>,
}

impl<'a, S, M, N> Scout<'a, S, M, N> {
    pub fn new(
        puzzle: &'a dyn Space<S, M>,
        facts: &'a dyn Facts<S, M>,
        translate: &'a dyn Fn(Vec<M>) -> Vec<N>,
        memory: usize,
        pace: Pace,
    ) -> Self {
        Self { puzzle, facts, translate, memory, pace, growth: Growth::default(), search: None }
    }

    /// Those of the search that is under way or next, unless all are over.
    fn settings(&self, findings: &Findings<N>) -> Option<Settings> {
        let narrow = (self.facts.count() > MANY_FACTS).then_some(attempt(1, 1, 2));
        let mut attempts = narrow.into_iter().chain(ATTEMPTS);
        let first = attempts.next().into_iter().chain(self.facts.distance(0).and(Some(GREEDY)));
        first.chain(attempts).nth(findings.attempts)
    }
}

impl<S: Clone + Eq + Hash + Default, M: Copy, N: Clone> SideSearch<N> for Scout<'_, S, M, N> {
    fn earn(&mut self, states: u64, exact: &Stats, findings: &Findings<N>) -> f64 {
        let Pace { scout_after, parity, most_share, .. } = self.pace;
        self.growth.note(exact.bound, exact.expanded);
        let share = if findings.best.is_some() {
            // The further off the proof is, the less does it lose by sharing.
            let forecast = self.growth.forecast(findings.length().saturating_sub(exact.bound));
            (forecast / EVEN_FORECAST).clamp(LEAST_SHARE, most_share)
        } else {
            // Each search that finds nothing makes it likelier that there is nothing to find.
            0.5_f64.powi(findings.attempts.saturating_sub(1) as i32).max(LEAST_SHARE)
        };
        findings.states_after(scout_after, states) * parity * share
    }

    fn is_wanted(&self, findings: &Findings<N>) -> bool {
        self.settings(findings).is_some()
    }

    fn take_turn(&mut self, credit: &mut i64, findings: &mut Findings<N>) {
        let Some(settings) = self.settings(findings) else { return };
        let start = || WidthSearch::new(self.puzzle, self.facts, settings, self.memory);
        match self.search.get_or_insert_with(start).advance(findings.length(), credit) {
            Progress::Paused => return,
            Progress::Found(plan) => findings.offer((self.translate)(plan)),
            Progress::Exhausted => {}
        }
        self.search = None;
        findings.attempts += 1;
    }
}
