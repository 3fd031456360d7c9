//! The side search that tries to prove that there is no plan, for as long as none has been found.

use super::pace::Pace;
use super::puzzle::LOST;
use super::race::{Findings, SideSearch};
use super::report::Stats;

/// Its time, in parts of the exact search's.
const SHARE: f64 = 0.5;

/// `refute` works for as long as it has credit, which it lowers, and tells whether it has proved that there is no plan.
pub(crate) struct Refuter<F> {
    pub refute: F,
    pub pace: Pace,
}

impl<N: Clone, F: FnMut(&mut i64) -> bool> SideSearch<N> for Refuter<F> {
    fn earn(&mut self, states: u64, _: &Stats, findings: &Findings<N>) -> f64 {
        findings.states_after(self.pace.refuter_after, states) * self.pace.parity * SHARE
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
