//! Runs side searches in turns with the exact search, so that a hard puzzle never ends empty-handed.
//!
//! A *side search* looks for any plan, or tries to prove a lower bound, or that there is no plan. All
//! share what they find. The race is over once the best plan is as short as the greatest bound.
//!
//! Turns are earned by the states that the exact search expands, not by time, so the answer is the
//! same on every run. An easy puzzle is over before any side search has earned one.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::mpsc::Sender;

use super::puzzle::LOST;
use super::report::{Limit, Limits, Outcome, Report, Stats, Watch};

/// The most work between two looks at the clock and the watcher.
const TURN: i64 = 20_000;

/// What all the searches have found so far. It outlasts any one form of the puzzle. `N` is the game's own move.
pub(crate) struct Findings<N> {
    /// The shortest plan so far.
    pub best: Option<Vec<N>>,
    /// No plan is shorter. It is `LOST` once it is proved that there is none.
    pub bound: u32,
    /// The states that the exact search has expanded, in all forms of the puzzle.
    pub expanded: u64,
    /// Gets each plan that is the shortest so far.
    pub listener: Option<Sender<Vec<N>>>,
}

impl<N> Default for Findings<N> {
    fn default() -> Self {
        Self { best: None, bound: 0, expanded: 0, listener: None }
    }
}

impl<N> Findings<N> {
    /// The length of the best plan, or `LOST`.
    pub fn length(&self) -> u32 {
        self.best.as_ref().map_or(LOST, |plan| plan.len() as u32)
    }

    /// Keeps a plan if it is the shortest so far.
    pub fn offer(&mut self, plan: Vec<N>)
    where
        N: Clone,
    {
        if plan.len() < self.length() as usize {
            // A listener that has gone is no reason to stop.
            self.listener.iter().for_each(|listener| _ = listener.send(plan.clone()));
            self.best = Some(plan);
        }
    }

    fn is_settled(&self) -> bool {
        self.bound >= self.length()
    }

    /// How many of the latest `states` came after the exact search's first so many.
    pub fn states_after(&self, first: u64, states: u64) -> f64 {
        states.min(self.expanded.saturating_sub(first)) as f64
    }
}

/// A search that takes turns with the exact one. It counts its work in a unit of its own.
pub(crate) trait SideSearch<N> {
    /// Earns credit for so many more `states` of the exact search, which has come as far as `exact` says.
    fn earn(&mut self, states: u64, exact: &Stats, findings: &Findings<N>);

    /// Whether it has credit, and a use for it.
    fn is_due(&self, findings: &Findings<N>) -> bool;

    /// Spends about `most` of its credit, or less.
    fn take_turn(&mut self, most: i64, findings: &mut Findings<N>);

    /// Whether it could prove a plan shortest with no help.
    fn is_exact(&self) -> bool {
        false
    }

    /// The memory that it holds, where it knows.
    fn bytes(&self) -> usize {
        0
    }
}

/// One exact search, and the side searches that take turns with it. The first that is due goes first.
pub(crate) struct Race<'a, 'b, N> {
    findings: &'a mut Findings<N>,
    sides: &'a mut [&'b mut dyn SideSearch<N>],
    limits: Limits,
    watch: Watch<'a>,
    /// The latest progress of the exact search.
    exact: Stats,
    /// The most bytes that all have held at once.
    memory: usize,
    stopped: Option<Limit>,
}

impl<'a, 'b, N: Clone> Race<'a, 'b, N> {
    pub fn new(
        findings: &'a mut Findings<N>,
        sides: &'a mut [&'b mut dyn SideSearch<N>],
        limits: Limits,
        watch: Watch<'a>,
    ) -> Self {
        Self { findings, sides, limits, watch, exact: Stats::default(), memory: 0, stopped: None }
    }

    /// Runs the `exact` search. It need keep no node that takes more moves than the ceiling that it is given.
    pub fn run(mut self, exact: &mut dyn FnMut(&Cell<u32>, Watch) -> Report<N>) -> Report<N> {
        let ceiling = Cell::new(self.findings.length().saturating_sub(1));
        let report = exact(&ceiling, &mut |stats| {
            self.earn(stats.expanded - self.exact.expanded, stats);
            let flow = self.take_turns();
            ceiling.set(self.findings.length().saturating_sub(1));
            flow
        });
        self.note(&report.stats);
        match report.outcome {
            // Nodes from before the ceiling fell may still lead to a plan that is longer than the best.
            Outcome::Solved(plan) => self.findings.offer(plan),
            // There is no plan under the ceiling.
            Outcome::Unsolvable => {}
            Outcome::Stopped { limit, .. } => {
                if limit == Limit::Memory {
                    self.go_on_alone();
                }
                if !self.findings.is_settled() {
                    return self.report_limit(self.stopped.unwrap_or(limit));
                }
            }
        }
        let outcome = self.findings.best.clone().map_or(Outcome::Unsolvable, Outcome::Solved);
        let bound = self.findings.best.as_ref().map_or(self.exact.bound, |plan| plan.len() as u32);
        Report::new(outcome, Stats { bound, ..self.stats() })
    }

    /// Takes note of how far the exact search has come.
    fn note(&mut self, exact: &Stats) {
        self.findings.expanded += exact.expanded - self.exact.expanded;
        self.findings.bound = self.findings.bound.max(exact.bound);
        self.exact = *exact;
    }

    fn earn(&mut self, states: u64, exact: &Stats) {
        self.note(exact);
        for side in self.sides.iter_mut() {
            side.earn(states, exact, self.findings);
        }
    }

    /// Lets the side searches spend their credit. It breaks once the race is over.
    fn take_turns(&mut self) -> ControlFlow<()> {
        self.look()?;
        while let Some(side) = self.next_due() {
            self.sides[side].take_turn(TURN, self.findings);
            self.look()?;
        }
        ControlFlow::Continue(())
    }

    fn next_due(&self) -> Option<usize> {
        self.sides.iter().position(|side| side.is_due(self.findings))
    }

    /// Gives all the time to the side searches that need no help, now that the exact search has none left to use.
    fn go_on_alone(&mut self) {
        /// More states than any search will expand.
        const ENDLESS: u64 = 1 << 48;
        for side in self.sides.iter_mut().filter(|side| side.is_exact()) {
            side.earn(ENDLESS, &self.exact, self.findings);
        }
        let _ = self.take_turns();
    }

    /// Tells the watcher how the race stands, and breaks if it is over.
    fn look(&mut self) -> ControlFlow<()> {
        let beside: usize = self.sides.iter().map(|side| side.bytes()).sum();
        self.memory = self.memory.max(self.exact.memory + beside);
        let stats = self.stats();
        if (self.watch)(&stats).is_break() {
            self.stopped = Some(Limit::Cancelled);
        } else if self.limits.is_late() {
            self.stopped = Some(Limit::Time);
        }
        if self.stopped.is_some() || self.findings.is_settled() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// The progress of all the searches together.
    fn stats(&self) -> Stats {
        let Findings { best, bound, .. } = &*self.findings;
        // A proof that there is no plan has no number of moves to show.
        let bound = if *bound == LOST { self.exact.bound } else { *bound };
        Stats {
            bound: bound.min(self.findings.length()),
            upper_bound: best.as_ref().map(|plan| plan.len() as u32),
            memory: self.memory.max(self.exact.memory),
            ..self.exact
        }
    }

    fn report_limit(&self, limit: Limit) -> Report<N> {
        let outcome = Outcome::Stopped { limit, lower_bound: self.findings.bound };
        Report { best: self.findings.best.clone(), ..Report::new(outcome, self.stats()) }
    }
}
