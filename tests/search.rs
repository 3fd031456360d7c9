//! The search core on random graphs, against a plain breadth-first search.

use std::ops::ControlFlow;
use std::time::Instant;

use black_ice::search::{Limit, Limits, Outcome, Puzzle, Searcher, Visit};
use pathfinding::prelude::bfs;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// From vertex 0 to the last vertex. A move is the vertex that it leaves.
struct Graph {
    edges: Vec<Vec<usize>>,
    estimates: Vec<u32>,
}

impl Graph {
    fn distance(&self, from: usize) -> Option<usize> {
        bfs(&from, |&v| self.edges[v].clone(), |v| self.is_goal(v)).map(|path| path.len() - 1)
    }

    /// Its estimates are admissible but not consistent.
    fn random(seed: u64) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let size = rng.random_range(2..200);
        let edges = (0..size)
            .map(|_| (0..rng.random_range(1..4)).map(|_| rng.random_range(0..size)).collect());
        let mut graph = Self { edges: edges.collect(), estimates: Vec::new() };
        graph.estimates = (0..size)
            .map(|v| rng.random_range(0..=graph.distance(v).unwrap_or(5) as u32))
            .collect();
        graph
    }

    fn chain(length: usize, informed: bool) -> Self {
        let edges = (0..=length).map(|v| vec![v.saturating_sub(1), (v + 1).min(length)]).collect();
        Self {
            edges,
            estimates: (0..=length).map(|v| (length - v) as u32 * informed as u32).collect(),
        }
    }
}

impl Puzzle for Graph {
    type State = usize;
    type Move = usize;

    fn start(&self) -> Option<(usize, u32)> {
        Some((0, self.estimates[0]))
    }

    fn is_goal(&self, &vertex: &usize) -> bool {
        vertex == self.edges.len() - 1
    }

    fn expand(&self, from: Visit<usize, usize>, mut child: impl FnMut(usize, usize, u32)) {
        self.edges[*from.state].iter().for_each(|&to| child(*from.state, to, self.estimates[to]));
    }

    fn undo(&self, _: &usize, last: usize) -> usize {
        last
    }
}

fn within(memory: usize) -> Limits {
    Limits { deadline: None, memory }
}

#[test]
fn every_budget_gives_a_shortest_path() {
    let (mut searcher, mut restarted) = (Searcher::default(), 0);
    for graph in (0..600).map(Graph::random) {
        let Some(expected) = graph.distance(0) else { continue };
        for memory in [0, 1000, 4000, 1 << 20] {
            let report = searcher.solve(&graph, within(memory));
            let Outcome::Solved(mut path) = report.outcome else { panic!("{report:?}") };
            assert_eq!(path.len(), expected);
            path.push(graph.edges.len() - 1);
            assert!(
                path[0] == 0 && path.windows(2).all(|step| graph.edges[step[0]].contains(&step[1]))
            );
            restarted += report.stats.restarting as usize;
        }
    }
    assert!(restarted > 500, "{restarted}");
}

#[test]
fn both_modes_prove_that_there_is_no_path() {
    let mut modes = [0, 0];
    for graph in (0..600).map(Graph::random).filter(|graph| graph.distance(0).is_none()) {
        for memory in [graph.edges.len() * 48, 1 << 20] {
            let report = Searcher::default().solve(&graph, within(memory));
            assert_eq!(report.outcome, Outcome::Unsolvable);
            modes[report.stats.restarting as usize] += 1;
        }
    }
    assert!(modes.iter().all(|&count| count > 20), "{modes:?}");
}

#[test]
fn plans_may_be_very_long() {
    let report = Searcher::default().solve(&Graph::chain(100_000, false), Limits::default());
    assert!(matches!(report.outcome, Outcome::Solved(plan) if plan.len() == 100_000));
    assert_eq!(report.stats.expanded, 100_001, "no state is expanded twice");

    let report = Searcher::default().solve(&Graph::chain(4000, true), within(20_000));
    assert!(
        report.stats.restarting
            && matches!(report.outcome, Outcome::Solved(plan) if plan.len() == 4000)
    );
}

#[test]
fn each_limit_is_told_apart_with_a_true_lower_bound() {
    let (mut searcher, graph) = (Searcher::default(), Graph::chain(50_000, false));
    let late = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    let outcome = searcher.solve(&graph, late).outcome;
    assert!(matches!(outcome, Outcome::Stopped { limit: Limit::Time, lower_bound: 1..50_000 }));

    let mut watch = |stats: &black_ice::search::Stats| match stats.bound {
        ..5000 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    let outcome = searcher.solve_watched(&graph, Limits::default(), &mut watch).outcome;
    assert!(matches!(
        outcome,
        Outcome::Stopped { limit: Limit::Cancelled, lower_bound: 5000..50_000 }
    ));

    let outcome = searcher.solve(&Graph::chain(50_000, true), within(1000)).outcome;
    assert_eq!(outcome, Outcome::Stopped { limit: Limit::Memory, lower_bound: 50_000 });
}
