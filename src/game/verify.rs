//! Checks that plain rules keep their promises.

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

use super::defaults;
use super::interface::Game;
use super::numbered::Numbered;
use super::rules::PlainRules;
use super::shorten::wins;
use crate::search::{self, Coverage, Limits, Meter, Outcome, Violation};

/// See [`Tools::verify`](super::Tools::verify).
pub(super) fn verify<R: PlainRules>(start: &R, most: usize) -> Result<Coverage, Violation<R>> {
    // The other checks rely on the canonical positions.
    check_canonical(start, most)?;
    let numbered = Numbered::new(start.clone().canonical());
    let coverage = search::verify(&numbered, most)
        .map_err(|violation| violation.map(|number| numbered.position(number)))?;
    if coverage == Coverage::Whole {
        check_tuned_search(start)?;
    }
    Ok(coverage)
}

/// All that matters of a position: whether it is won, and where its moves lead.
fn future<R: PlainRules>(position: &R) -> (bool, HashSet<R>) {
    let children = position.legal_moves().into_iter().map(|chosen| position.play(chosen));
    (position.is_solved(), children.map(R::canonical).collect())
}

fn check_canonical<R: PlainRules>(start: &R, most: usize) -> Result<(), Violation<R>> {
    let mut seen = HashSet::new();
    let mut queue = VecDeque::from([start.clone()]);
    while let Some(position) = queue.pop_front() {
        let canonical = position.clone().canonical();
        if canonical != position && future(&canonical) != future(&position) {
            return Err(Violation::NotTheSame { state: position, canonical });
        }
        if seen.len() < most && seen.insert(canonical) {
            queue.extend(position.legal_moves().into_iter().map(|chosen| position.play(chosen)));
        }
    }
    Ok(())
}

fn check_tuned_search<R: PlainRules>(start: &R) -> Result<(), Violation<R>> {
    let limits = Limits { deadline: None, memory: usize::MAX };
    let Some(tuned) = start.tuned_search(limits, &mut |_| ControlFlow::Continue(())) else {
        return Ok(());
    };
    let plain = defaults::search(start, &mut Meter::new(limits, None));
    let shortest = plain.ok().flatten().map(|plan| plan.len() as u32);
    let is_right = match tuned.outcome {
        Outcome::Solved(plan) => wins(start, &plan) && shortest == Some(plan.len() as u32),
        Outcome::Unsolvable => shortest.is_none(),
        Outcome::Stopped { .. } => false,
    };
    if is_right {
        Ok(())
    } else {
        Err(Violation::WrongAnswer { shortest })
    }
}
