//! Checks a puzzle against its contract, by a plain breadth-first search.

use std::collections::{HashMap, VecDeque};
use std::fmt;

use rustc_hash::FxBuildHasher;

use super::puzzle::{Puzzle, Visit};
use super::report::{Limits, Outcome};
use super::searcher::Searcher;

/// A way in which a puzzle breaks the contract of [`Puzzle`], or of [`PlainRules`](crate::PlainRules).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant explains its fields")]
pub enum Violation<S> {
    /// `undo` did not lead from this state back to its parent.
    WrongUndo(S),
    /// A `state` was given an `estimate` that exceeds the `moves` which lead from there to a goal.
    Overestimate { state: S, estimate: u32, moves: u32 },
    /// What `expand` leaves out after a move drops every shortest plan. Those have so many `moves`.
    LostPlan { moves: u32 },
    /// A `state` and its `canonical` one are not won alike, or their moves lead to different positions.
    NotTheSame { state: S, canonical: S },
    /// The tuned search does not give an answer as long as the `shortest` by the plain rules, if there is one.
    WrongAnswer { shortest: Option<u32> },
}

impl<S> Violation<S> {
    pub(crate) fn map<T>(self, translate: impl Fn(S) -> T) -> Violation<T> {
        match self {
            Self::WrongUndo(state) => Violation::WrongUndo(translate(state)),
            Self::Overestimate { state, estimate, moves } => {
                Violation::Overestimate { state: translate(state), estimate, moves }
            }
            Self::LostPlan { moves } => Violation::LostPlan { moves },
            Self::NotTheSame { state, canonical } => {
                Violation::NotTheSame { state: translate(state), canonical: translate(canonical) }
            }
            Self::WrongAnswer { shortest } => Violation::WrongAnswer { shortest },
        }
    }
}

impl<S: fmt::Debug> fmt::Display for Violation<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongUndo(state) => write!(f, "undo does not take back the move to {state:?}"),
            Self::Overestimate { state, estimate, moves } => {
                write!(f, "{state:?} is estimated at {estimate}, but can be won in {moves}")
            }
            Self::LostPlan { moves } => write!(f, "expand leaves out every plan of {moves} moves"),
            Self::NotTheSame { state, canonical } => {
                write!(f, "{canonical:?} stands for {state:?}, but does not play the same")
            }
            Self::WrongAnswer { shortest: Some(moves) } => {
                write!(f, "the tuned search does not win in {moves} moves, as the plain rules do")
            }
            Self::WrongAnswer { shortest: None } => {
                write!(f, "the tuned search does not say that there is no solution")
            }
        }
    }
}

impl<S: fmt::Debug> std::error::Error for Violation<S> {}

/// How much of a puzzle [`verify`] saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Coverage {
    /// Every state that can be reached.
    Whole,
    /// Only those nearest the start. A fault may lie beyond.
    Partial,
}

/// A state that was reached. Numbers are indices in the order of discovery.
struct Vertex<S> {
    state: S,
    /// The greatest that it was given.
    estimate: u32,
    parents: Vec<usize>,
}

/// Expands up to `most_states` states, nearest first, and checks the contract of [`Puzzle`] on them.
///
/// Each is expanded with no `last` move, which must turn off any pruning that depends on one. A
/// move that is left out even then cannot be missed here.
///
/// # Errors
///
/// The first [`Violation`] that is found.
pub fn verify<P: Puzzle>(puzzle: &P, most_states: usize) -> Result<Coverage, Violation<P::State>> {
    let Some((state, estimate)) = puzzle.start() else { return Ok(Coverage::Whole) };
    let graph = explore(puzzle, Vertex { state, estimate, parents: Vec::new() }, most_states)?;
    let distances = distances_to_goals(puzzle, &graph);
    for (Vertex { state, estimate, .. }, distance) in graph.iter().zip(&distances) {
        if let Some(moves) = distance.filter(|moves| moves < estimate) {
            let state = state.clone();
            return Err(Violation::Overestimate { state, estimate: *estimate, moves });
        }
    }
    if graph.len() > most_states {
        return Ok(Coverage::Partial);
    }
    if let Some(moves) = distances[0] {
        let limits = Limits { deadline: None, memory: usize::MAX };
        let outcome = Searcher::default().solve(puzzle, limits).outcome;
        if !matches!(outcome, Outcome::Solved(plan) if plan.len() == moves as usize) {
            return Err(Violation::LostPlan { moves });
        }
    }
    Ok(Coverage::Whole)
}

/// Builds the graph of states, and checks `undo` on each of its edges.
fn explore<P: Puzzle>(
    puzzle: &P,
    start: Vertex<P::State>,
    most_states: usize,
) -> Result<Vec<Vertex<P::State>>, Violation<P::State>> {
    let mut numbers: HashMap<_, _, FxBuildHasher> = HashMap::from_iter([(start.state.clone(), 0)]);
    let mut graph = vec![start];
    for parent in 0..most_states {
        let Some(Vertex { state: from, estimate, .. }) = graph.get(parent) else { break };
        let from = from.clone();
        let mut children = Vec::new();
        if !puzzle.is_goal(&from) {
            let visit = Visit { state: &from, last: None, estimate: *estimate };
            puzzle.expand(visit, |last, state, estimate| children.push((last, state, estimate)));
        }
        for (last, state, estimate) in children {
            if puzzle.undo(&state, last) != from {
                return Err(Violation::WrongUndo(state));
            }
            let number = *numbers.entry(state.clone()).or_insert(graph.len());
            if number == graph.len() {
                graph.push(Vertex { state, estimate, parents: Vec::new() });
            }
            graph[number].estimate = estimate.max(graph[number].estimate);
            graph[number].parents.push(parent);
        }
    }
    Ok(graph)
}

fn distances_to_goals<P: Puzzle>(puzzle: &P, graph: &[Vertex<P::State>]) -> Vec<Option<u32>> {
    let mut distances = vec![None; graph.len()];
    let goals = (0..graph.len()).filter(|&number| puzzle.is_goal(&graph[number].state));
    let mut queue: VecDeque<(usize, u32)> = goals.map(|goal| (goal, 0)).collect();
    while let Some((number, distance)) = queue.pop_front() {
        if distances[number].is_none() {
            distances[number] = Some(distance);
            queue.extend(graph[number].parents.iter().map(|&parent| (parent, distance + 1)));
        }
    }
    distances
}
