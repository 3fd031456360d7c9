//! Runs side searches in turns with the exact search, so that a hard puzzle never ends empty-handed.
//!
//! A *side search* looks for any plan, or tries to prove a lower bound, or that there is no plan. All
//! share what they find. The race is over once the best plan is as short as the greatest bound.
//!
//! Turns are earned by the states that the exact search expands, not by time, so the answer is the
//! same on every run. An easy puzzle is over before any side search has earned one.

use std::cell::Cell;
use std::sync::mpsc::Sender;

use super::meter::Meter;
use super::puzzle::LOST;
use super::report::{break_if, Found, Limit, Limits, Report, Stats};

/// Side searches take one part in this many of the memory: the scout three quarters of it, and the refuter the rest.
const MEMORY_PARTS: usize = 8;

/// How the time is shared. The work of side searches is counted in about the time that it takes to look at one state.
#[derive(Clone, Copy)]
pub(crate) struct Pace {
    /// The states that the exact search expands before the scout has a turn, and before the refuter has.
    pub scout_after: u64,
    pub refuter_after: u64,
    /// The work that takes as long as one state of the exact search.
    pub parity: f64,
    /// The most that the scout gets for a shorter plan, as a multiple of the exact search's time.
    pub most_share: f64,
}

/// A budget in bytes, shared out.
pub(crate) struct MemoryShares {
    pub exact: usize,
    pub scout: usize,
    pub refuter: usize,
}

impl MemoryShares {
    pub fn of(memory: usize) -> Self {
        let beside = memory / MEMORY_PARTS;
        Self { exact: memory - beside, scout: beside / 4 * 3, refuter: beside / 4 }
    }
}

/// A forecast of the work that a search still has to do, from how fast that has grown with its bound.
#[derive(Default)]
pub(crate) struct Growth {
    /// A bound and the work that was done before it: one of a few passes ago, and a later one.
    marks: [(u32, u64); 2],
}

impl Growth {
    /// Takes note that the search has come to `bound` after so much `work`.
    pub fn note(&mut self, bound: u32, work: u64) {
        let (last_bound, last_work) = self.marks[1];
        if work >= 2 * last_work && bound > last_bound {
            self.marks = [self.marks[1], (bound, work)];
        }
    }

    /// How many times its work so far the search will take to raise its bound by so many `moves`.
    pub fn forecast(&self, moves: u32) -> f64 {
        let [(first, before), (second, after)] = self.marks;
        if before == 0 {
            return 1.0;
        }
        (after as f64 / before as f64).powf(f64::from(moves) / f64::from(second - first))
    }
}

/// The most work between two looks at the clock and the watcher.
const TURN: i64 = 20_000;

/// Gets each plan that is the shortest so far. `N` is the game's own move.
pub(crate) type Listener<N> = Option<Sender<Vec<N>>>;

/// What all the searches have found so far. It outlasts any one form of the puzzle.
pub(crate) struct Findings<N> {
    /// The shortest plan so far.
    pub best: Option<Vec<N>>,
    /// No plan is shorter. It is `LOST` once it is proved that there is none.
    pub bound: u32,
    /// The states that the exact search has expanded, in all forms of the puzzle.
    expanded: u64,
    /// How many of the scout's searches are over.
    pub(super) attempts: usize,
    listener: Listener<N>,
}

impl<N: Clone> Findings<N> {
    pub fn new(listener: Listener<N>) -> Self {
        Self { best: None, bound: 0, expanded: 0, attempts: 0, listener }
    }

    /// The length of the best plan, or `LOST`.
    pub fn length(&self) -> u32 {
        self.best.as_ref().map_or(LOST, |plan| plan.len() as u32)
    }

    /// Keeps a plan if it is the shortest so far.
    pub fn offer(&mut self, plan: Vec<N>) {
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

    /// The report of a search. If that has met a limit, it has the best plan.
    pub fn report(self, found: Found<N>, meter: &Meter) -> Report<N> {
        let best = if found.is_err() { self.best } else { None };
        Report { best, ..meter.report(found) }
    }
}

/// A search that takes turns with the exact one. It counts its work in a unit of its own.
pub(crate) trait SideSearch<N> {
    /// The work that it earns by so many more `states` of the exact search, which has come as far as `exact` says.
    fn earn(&mut self, states: u64, exact: &Stats, findings: &Findings<N>) -> f64;

    /// Whether it has a use for a turn.
    fn is_wanted(&self, findings: &Findings<N>) -> bool;

    /// Works until it has spent about so much `credit`, which it lowers.
    fn take_turn(&mut self, credit: &mut i64, findings: &mut Findings<N>);

    /// Whether it could prove a plan shortest with no help.
    fn is_exact(&self) -> bool {
        false
    }

    /// The memory that it holds, where it knows.
    fn bytes(&self) -> usize {
        0
    }
}

/// One exact search, and the side searches that take turns with it.
struct Race<'a, 'b, 'c, N> {
    findings: &'a mut Findings<N>,
    /// Each has its credit. The first that is due goes first.
    sides: Vec<(&'b mut dyn SideSearch<N>, i64)>,
    meter: &'a mut Meter<'c>,
    /// The latest progress of the exact search.
    exact: Stats,
}

/// Runs the `exact` search within so much `memory`. It need keep no node that takes more moves than the
/// ceiling that it is given.
pub(crate) fn race<N: Clone>(
    findings: &mut Findings<N>,
    sides: Vec<&mut dyn SideSearch<N>>,
    meter: &mut Meter,
    memory: usize,
    exact: &mut dyn FnMut(&Cell<u32>, &mut Meter) -> Found<N>,
) -> Found<N> {
    let limits = Limits { memory, ..meter.limits };
    let ceiling = Cell::new(findings.length().saturating_sub(1));
    let sides = sides.into_iter().map(|side| (side, 0)).collect();
    let mut race = Race { findings, sides, meter, exact: Stats::default() };
    let mut watch = |stats: &Stats| {
        race.earn(stats);
        let is_over = race.take_turns() != Ok(false);
        ceiling.set(race.findings.length().saturating_sub(1));
        break_if(is_over)
    };
    let mut own = Meter::new(limits, Some(&mut watch));
    let found = exact(&ceiling, &mut own);
    let stats = own.stats;
    race.note(&stats);
    race.finish(found)
}

impl<N: Clone> Race<'_, '_, '_, N> {
    /// Takes note of how far the exact search has come.
    fn note(&mut self, exact: &Stats) {
        self.findings.expanded += exact.expanded - self.exact.expanded;
        self.findings.bound = self.findings.bound.max(exact.bound);
        self.exact = *exact;
    }

    fn earn(&mut self, exact: &Stats) {
        let states = exact.expanded - self.exact.expanded;
        self.note(exact);
        for (side, credit) in &mut self.sides {
            *credit += side.earn(states, exact, self.findings) as i64;
        }
    }

    /// Lets the side searches spend their credit, and tells whether the puzzle is settled.
    fn take_turns(&mut self) -> Result<bool, Limit> {
        loop {
            self.meter.stats = self.stats();
            self.meter.look()?;
            let mut sides = self.sides.iter_mut();
            let due = sides.find(|(side, credit)| *credit > 0 && side.is_wanted(self.findings));
            let (Some((side, credit)), false) = (due, self.findings.is_settled()) else {
                return Ok(self.findings.is_settled());
            };
            let mut turn = TURN.min(*credit);
            *credit -= turn;
            side.take_turn(&mut turn, self.findings);
            *credit += turn;
        }
    }

    /// What the race comes to, now that the exact search has ended so.
    fn finish(&mut self, found: Found<N>) -> Found<N> {
        let end = match found {
            Ok(plan) => {
                // Nodes from before the ceiling fell may still lead to a plan that is longer than the best.
                plan.into_iter().for_each(|plan| self.findings.offer(plan));
                self.findings.bound = self.findings.length();
                Ok(())
            }
            Err(limit) => self.go_on_alone().and(Err(limit)),
        };
        self.meter.stats = self.stats();
        match end {
            Err(limit) if !self.findings.is_settled() => Err(limit),
            _ => Ok(self.findings.best.clone()),
        }
    }

    /// Gives all the time that is left to the side searches that need no help.
    fn go_on_alone(&mut self) -> Result<bool, Limit> {
        for (_, credit) in self.sides.iter_mut().filter(|(side, _)| side.is_exact()) {
            *credit = i64::MAX;
        }
        self.take_turns()
    }

    /// The progress of all the searches together.
    fn stats(&self) -> Stats {
        let beside: usize = self.sides.iter().map(|side| side.0.bytes()).sum();
        let bound = self.findings.bound.min(self.findings.length());
        Stats {
            // A proof that there is no plan has no number of moves to show.
            bound: if bound == LOST { self.exact.bound } else { bound },
            upper_bound: self.findings.best.as_ref().map(|plan| plan.len() as u32),
            memory: self.meter.stats.memory.max(self.exact.memory + beside),
            ..self.exact
        }
    }
}

/// The refuter's time, in parts of the exact search's.
const REFUTER_SHARE: f64 = 0.5;

/// The side search that tries to prove that there is no plan, for as long as none has been found.
/// `refute` works for as long as it has credit, which it lowers, and tells whether it has proved that there is no plan.
pub(crate) struct Refuter<F> {
    pub refute: F,
    pub pace: Pace,
}

impl<N: Clone, F: FnMut(&mut i64) -> bool> SideSearch<N> for Refuter<F> {
    fn earn(&mut self, states: u64, _: &Stats, findings: &Findings<N>) -> f64 {
        findings.states_after(self.pace.refuter_after, states) * self.pace.parity * REFUTER_SHARE
    }

    fn is_wanted(&self, findings: &Findings<N>) -> bool {
        findings.best.is_none()
    }

    fn take_turn(&mut self, credit: &mut i64, findings: &mut Findings<N>) {
        if (self.refute)(credit) {
            findings.bound = LOST;
        }
    }
}
