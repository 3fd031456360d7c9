//! Lets the analysis visit every position of a puzzle with plain rules. Each state is a whole position.

use super::rules::PlainRules;
use crate::search::{Space, Visit};

/// The puzzle that starts at this position. A state is `None` only in an empty slot of a table.
pub(super) struct Positions<'a, R>(pub &'a R);

/// A position that is not solved needs a move. Saying so ends the search as soon as a move wins.
pub(super) fn estimate(position: &impl PlainRules) -> u32 {
    if position.is_solved() {
        0
    } else {
        position.lower_bound().max(1)
    }
}

impl<R: PlainRules> Positions<'_, R> {
    pub fn first(&self) -> R {
        self.0.clone().canonical()
    }

    /// Turns a plan on the canonical positions into the same plan on the actual ones.
    pub fn as_played(&self, plan: Vec<R::Move>) -> Vec<R::Move> {
        let mut actual = self.0.clone();
        let mut canonical = actual.clone().canonical();
        let mut moves = Vec::new();
        for mut chosen in plan {
            let next = canonical.play(chosen).canonical();
            if actual != canonical {
                let leads_there = |&own: &R::Move| actual.play(own).canonical() == next;
                let own = actual.moves().into_iter().find(leads_there);
                chosen = own.expect("PlainRules::canonical joins positions whose moves differ");
            }
            moves.push(chosen);
            actual = actual.play(chosen);
            canonical = next;
        }
        moves
    }
}

impl<R: PlainRules> Space<Option<R>, R::Move> for Positions<'_, R> {
    fn root(&self) -> Option<(Option<R>, u32)> {
        let first = self.first();
        let estimate = estimate(&first);
        Some((Some(first), estimate))
    }

    fn is_won(&self, state: &Option<R>) -> bool {
        state.as_ref().is_some_and(R::is_solved)
    }

    fn children(
        &self,
        from: Visit<Option<R>, R::Move>,
        child: &mut dyn FnMut(R::Move, Option<R>, u32),
    ) {
        let Some(position) = from.state else { return };
        for chosen in position.moves() {
            let next = position.play(chosen).canonical();
            let estimate = estimate(&next);
            child(chosen, Some(next), estimate);
        }
    }

    fn before(&self, _: &Option<R>, _: R::Move) -> Option<R> {
        unreachable!("the searches of whole positions keep their paths")
    }

    fn state_heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }
}
