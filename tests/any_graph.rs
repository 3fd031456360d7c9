//! Every tool, on seeded random graphs with every optional method of `PlainRules`, against a plain search.

use std::collections::{BTreeSet, HashSet};
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use black_ice::search::{Coverage, Limit, Limits, Outcome, Report, Stats};
use black_ice::{Distinct, Extent, Game, Hint, Piece, PlainRules, Tools, Verdict};
use chacha20::ChaCha8Rng;
use pathfinding::prelude::{bfs, bfs_reach};
use rand::{RngExt, SeedableRng};

#[derive(Clone, Copy, Debug)]
enum Bound {
    Zero,
    Exact,
    /// Exact at some vertices, and 0 at the others.
    Uneven,
    /// Exact, and this where the game is lost.
    Lost(u32),
}

#[derive(Clone, Copy, Debug)]
struct Methods {
    bound: Bound,
    is_canonical: bool,
    has_pieces: bool,
    is_tuned: bool,
    heap_bytes: usize,
}

/// Vertex 0 is won.
#[derive(Debug)]
struct Graph {
    edges: Vec<Vec<usize>>,
    distances: Vec<Option<usize>>,
    methods: Methods,
}

impl Graph {
    fn new(edges: Vec<Vec<usize>>, methods: Methods) -> Arc<Self> {
        let distance = |from: usize| {
            bfs(&from, |&at| edges[at].clone(), |&at| at == 0).map(|path| path.len() - 1)
        };
        Arc::new(Self { distances: (0..edges.len()).map(distance).collect(), edges, methods })
    }

    /// The moves of every shortest answer, in sorted order.
    fn answers(&self, from: usize) -> BTreeSet<Vec<usize>> {
        if from == 0 {
            return [vec![]].into();
        }
        let mut all = BTreeSet::new();
        for chosen in self.best(from) {
            for mut rest in self.answers(self.edges[from][chosen]) {
                rest.push(chosen);
                rest.sort_unstable();
                all.insert(rest);
            }
        }
        all
    }

    fn best(&self, from: usize) -> Vec<usize> {
        let is_best = |&chosen: &usize| {
            self.distances[self.edges[from][chosen]]
                .is_some_and(|rest| Some(rest + 1) == self.distances[from])
        };
        (0..self.edges[from].len()).filter(is_best).collect()
    }
}

/// A vertex, in one of two shades that play alike. Each move changes the shade.
#[derive(Clone, Debug)]
struct Token {
    graph: Arc<Graph>,
    vertex: usize,
    is_dark: bool,
}

impl PartialEq for Token {
    fn eq(&self, other: &Self) -> bool {
        (self.vertex, self.is_dark) == (other.vertex, other.is_dark)
    }
}

impl Eq for Token {}

impl Hash for Token {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.vertex, self.is_dark).hash(hasher);
    }
}

impl PlainRules for Token {
    type Move = usize;

    fn moves(&self) -> Vec<usize> {
        (0..self.graph.edges[self.vertex].len()).collect()
    }

    fn play(&self, chosen: usize) -> Self {
        Self {
            vertex: self.graph.edges[self.vertex][chosen],
            is_dark: !self.is_dark,
            ..self.clone()
        }
    }

    fn is_solved(&self) -> bool {
        self.vertex == 0
    }

    fn lower_bound(&self) -> u32 {
        assert!(!self.is_solved(), "the bound is never asked of a solved position");
        match (self.graph.methods.bound, self.graph.distances[self.vertex]) {
            (Bound::Lost(bound), None) => bound,
            (Bound::Uneven, _) if self.vertex.is_multiple_of(2) => 0,
            (Bound::Zero, _) | (_, None) => 0,
            (_, Some(distance)) => distance as u32,
        }
    }

    fn canonical(self) -> Self {
        Self { is_dark: self.is_dark && !self.graph.methods.is_canonical, ..self }
    }

    /// A piece is all the moves from one vertex.
    fn without_each_piece(&self) -> Vec<(Piece, Self)> {
        let without = |vertex: usize| {
            let mut edges = self.graph.edges.clone();
            edges[vertex].clear();
            let graph = Graph::new(edges, self.graph.methods);
            (Piece::new(vertex.to_string(), vec![]), Self { graph, ..self.clone() })
        };
        let pieces = if self.graph.methods.has_pieces { self.graph.edges.len().min(4) } else { 0 };
        (0..pieces).map(without).collect()
    }

    fn heap_bytes(&self) -> usize {
        self.graph.methods.heap_bytes
    }

    fn tuned_search(
        &self,
        limits: Limits,
        watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
    ) -> Option<Report<usize>> {
        if !self.graph.methods.is_tuned {
            return None;
        }
        let methods = Methods { is_tuned: false, ..self.graph.methods };
        let plain = Self { graph: Graph::new(self.graph.edges.clone(), methods), ..self.clone() };
        Some(Tools::new(&plain).limits(limits).watch(watch).solve())
    }
}

fn every_choice_of_methods(heap_bytes: usize) -> Vec<Methods> {
    let lost = [u32::MAX, u32::MAX - 1, u32::MAX - 2, 1 << 31, 1000].map(Bound::Lost);
    let mut all = Vec::new();
    for bound in [Bound::Zero, Bound::Exact, Bound::Uneven].into_iter().chain(lost) {
        for bits in 0..8 {
            let [is_canonical, has_pieces, is_tuned] = [1, 2, 4].map(|bit| bits & bit != 0);
            all.push(Methods { bound, is_canonical, has_pieces, is_tuned, heap_bytes });
        }
    }
    all
}

fn random_start(methods: Methods, rng: &mut ChaCha8Rng) -> Token {
    let vertices = rng.random_range(1..16);
    let mut moves =
        |_| (0..rng.random_range(0..4)).map(|_| rng.random_range(0..vertices)).collect();
    let graph = Graph::new((0..vertices).map(&mut moves).collect(), methods);
    Token { graph, vertex: vertices - 1, is_dark: rng.random() }
}

fn check_solving(start: &Token) {
    let length = start.graph.distances[start.vertex];
    let claim_of_none = Tools::new(start).check(None);
    let Some(shortest) = length else {
        assert_eq!(Tools::new(start).solve().outcome, Outcome::Unsolvable, "{start:?}");
        assert_eq!(
            (claim_of_none, Tools::new(start).hint()),
            (Verdict::Unsolvable, Hint::Unsolvable)
        );
        return;
    };
    let Outcome::Solved(plan) = Tools::new(start).solve().outcome else { panic!("{start:?}") };
    assert!(plan.len() == shortest && start.after(&plan).unwrap().is_won(), "{start:?}");
    assert_eq!(Tools::new(start).check(Some(&plan)), Verdict::Shortest { moves: shortest });
    assert_eq!(claim_of_none, Verdict::Solvable { shortest });
    let best = if shortest == 0 { vec![] } else { start.graph.best(start.vertex) };
    assert_eq!(Tools::new(start).hint(), Hint::Winnable { length: shortest, best }, "{start:?}");
}

fn check_listing_and_analysis(start: &Token) {
    let Token { graph, vertex, .. } = start;
    let length = graph.distances[*vertex];
    let expected = graph.answers(*vertex);
    let mut answers = Tools::new(start).answers(Distinct::Moves, 10_000.try_into().unwrap());
    assert!(answers.plans.iter().all(|plan| start.after(plan).unwrap().is_won()));
    answers.plans.iter_mut().for_each(|plan| plan.sort_unstable());
    answers.plans.sort();
    assert_eq!(
        (answers.extent, answers.plans),
        (Extent::Complete, Vec::from_iter(expected.clone())),
        "{start:?}"
    );

    let analysis = Tools::new(start).analyse();
    assert_eq!(
        (analysis.limit, analysis.unique),
        (None, length.map(|_| expected.len() == 1)),
        "{start:?}"
    );
    let mut idle = start.without_each_piece();
    idle.retain(|(_, without)| without.graph.distances[*vertex] == length);
    assert_eq!(
        analysis.idle,
        Some(idle.into_iter().map(|(piece, _)| piece).collect()),
        "{start:?}"
    );

    let children = |token: &Token| {
        Vec::from_iter(token.legal_moves().into_iter().map(|chosen| token.play(chosen).canonical()))
    };
    let reached: HashSet<_> =
        bfs_reach(start.clone().canonical(), children).filter(|token| !token.is_solved()).collect();
    let dead_ends = reached.iter().filter(|token| graph.distances[token.vertex].is_none()).count();
    let reach = analysis.reach.unwrap();
    assert_eq!((reach.positions, reach.dead_ends), (reached.len(), dead_ends), "{start:?}");
    let trapped = reach.trap.map(|trap| graph.distances[start.after(&trap).unwrap().vertex]);
    assert_eq!(trapped, (dead_ends > 0).then_some(None));
}

#[test]
fn every_tool_agrees_with_a_plain_search_whatever_the_optional_methods_give() {
    let rng = &mut ChaCha8Rng::seed_from_u64(40);
    for methods in [0, 100].into_iter().flat_map(every_choice_of_methods) {
        for _ in 0..25 {
            let start = random_start(methods, rng);
            check_solving(&start);
            check_listing_and_analysis(&start);
            assert_eq!(Tools::new(&start).verify(usize::MAX), Ok(Coverage::Whole));
        }
    }
}

#[test]
fn positions_that_do_not_fit_in_memory_give_the_truth_or_a_limit() {
    let rng = &mut ChaCha8Rng::seed_from_u64(40);
    let mut stops = 0;
    for methods in [20_000, 1 << 40, usize::MAX].into_iter().flat_map(every_choice_of_methods) {
        for _ in 0..4 {
            let start = random_start(methods, rng);
            let length = start.graph.distances[start.vertex];
            // Without memory, a search cannot always tell that it goes round in circles.
            let mut looks = 0;
            let mut watch = |_: &Stats| {
                looks += 1;
                if looks < 50 {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            };
            let limits = Limits { deadline: None, memory: 1 << 20 };
            match Tools::new(&start).limits(limits).watch(&mut watch).solve().outcome {
                Outcome::Solved(plan) => assert_eq!(Some(plan.len()), length, "{start:?}"),
                Outcome::Unsolvable => assert_eq!(length, None, "{start:?}"),
                Outcome::Stopped { limit, lower_bound } => {
                    assert!(
                        limit != Limit::Time
                            && length.is_none_or(|length| lower_bound as usize <= length)
                    );
                    stops += 1;
                }
            }
            let answers = Tools::new(&start)
                .limits(limits)
                .watch(&mut watch)
                .answers(Distinct::Moves, 9.try_into().unwrap());
            assert!(answers.plans.iter().all(|plan| Some(plan.len()) == length), "{start:?}");
            let analysis = Tools::new(&start).limits(limits).watch(&mut watch).analyse();
            assert!(analysis.limit.is_some() || analysis.reach.is_some(), "{start:?}");
        }
    }
    assert!(stops > 0, "no search ran out of memory, so this tests little");
}
