//! Width-based search (Lipovetzky and Geffner): quick to find a plan, but with no proof that it is shortest.
//!
//! A puzzle names the *facts* of a state, such as "a helper is on this cell". A state is expanded
//! only if the fact that its last move made true is *novel*: alone, or together with one or two of
//! its other facts, it has been expanded only a few times. That caps the states at a multiple of the
//! number of facts, pairs or triples, however long the plan is. States are taken best first, so
//! those few turns go to the most promising ones. With enough turns it is the exact search.

use std::collections::VecDeque;
use std::hash::Hash;

use smallvec::SmallVec;

use super::node::Node;
use super::plan::trace_back;
use super::puzzle::{Puzzle, Visit};
use super::table::{Table, FIRST_SLOTS};

pub(crate) type Fact = u32;
pub(crate) type FactList = SmallVec<[Fact; 16]>;

/// A puzzle that can name its facts. Each move makes one false and another true.
pub(crate) trait Facts: Puzzle {
    /// Every fact is less than this.
    fn fact_count(&self) -> usize;

    fn facts(&self, state: &Self::State) -> FactList;

    /// The fact that `last` made false on the way to `state`, and the one that it made true.
    fn change(&self, state: &Self::State, last: Self::Move) -> [Fact; 2];

    /// A guess at how far a state is from a goal, for a greedy search. It need not be a lower bound.
    fn guess(&self, _state: &Self::State, estimate: u32) -> u32 {
        estimate
    }
}

/// How one search is run.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// The most facts in a combination, from 1 to 3.
    pub width: u8,
    /// How often each combination may be expanded.
    pub turns: u8,
    /// What the estimate counts for beside the depth, in halves. `None` goes by the guess alone.
    pub weight: Option<u32>,
}

/// How often each combination of facts has been expanded. Where they are too many, some share a counter.
struct Counters {
    /// A row is the counters of some facts with each other fact. It may start anywhere.
    counts: Vec<u8>,
    facts: usize,
    /// How many places a row may start at.
    starts: usize,
    width: u8,
}

impl Counters {
    fn new(facts: usize, width: u8, bytes: usize) -> Self {
        let wanted = facts.saturating_pow(width.into()) - facts;
        let starts = wanted.min(bytes) + 1;
        Self { counts: vec![0; starts + facts], facts, starts, width }
    }

    /// Calls `visit` with each row of a state whose new fact is `new`, and the facts to look up in it.
    #[inline(always)]
    fn rows(&mut self, new: Fact, others: &[Fact], mut visit: impl FnMut(&mut [u8], &[Fact])) {
        const MIXER: u64 = 0x9E37_79B9_7F4A_7C15;
        let scatter =
            |row: u64| ((u128::from(row.wrapping_mul(MIXER)) * self.starts as u128) >> 64) as usize;
        match self.width {
            1 => visit(&mut self.counts, &[new]),
            2 => {
                let start = Some(new as usize * self.facts).filter(|&start| start < self.starts);
                visit(&mut self.counts[start.unwrap_or_else(|| scatter(new.into()))..], others);
            }
            _ => {
                for (index, &other) in others.iter().enumerate() {
                    let start = scatter(u64::from(new) << 32 | u64::from(other));
                    visit(&mut self.counts[start..], &others[..=index]);
                }
            }
        }
    }

    /// The least count of `new` with any of `facts` but `gone`.
    #[inline(always)]
    fn least(&mut self, new: Fact, facts: &[Fact], gone: Fact) -> u8 {
        let mut least = u8::MAX;
        // No branch depends on a counter, so their cache misses overlap.
        self.rows(new, facts, |row, facts| {
            for &fact in facts {
                least = least.min(if fact == gone { u8::MAX } else { row[fact as usize] });
            }
        });
        least
    }
}

struct Waiting<S, M> {
    node: Node<S, M>,
    estimate: u32,
    new: Fact,
}

/// One search, which can be put aside and taken up again.
pub(super) struct WidthSearch<S, M> {
    settings: Settings,
    table: Table<S, M>,
    counters: Counters,
    /// The nodes that wait, by priority. None has less than `least`.
    queue: Vec<VecDeque<Waiting<S, M>>>,
    least: usize,
    /// How many of those, and how many nodes of the table, there is still memory for.
    room: isize,
}

impl<S: Clone + Eq + Hash + Default, M: Copy> WidthSearch<S, M> {
    pub fn new(
        puzzle: &impl Facts<State = S, Move = M>,
        settings: Settings,
        memory: usize,
    ) -> Self {
        let counters = Counters::new(puzzle.fact_count(), settings.width, memory / 4);
        // A queue, and the table, may be less than half full.
        let each = 3 * size_of::<Waiting<S, M>>() + puzzle.heap_bytes();
        let room = (memory.saturating_sub(counters.counts.len()) / each) as isize;
        let start = puzzle.start().map(|(state, estimate)| Waiting {
            node: Node { state, depth: 0, last: None },
            estimate,
            new: 0,
        });
        Self {
            settings,
            table: Table::new(FIRST_SLOTS),
            counters,
            queue: vec![start.into_iter().collect()],
            least: 0,
            room,
        }
    }

    fn pop(&mut self) -> Option<Waiting<S, M>> {
        loop {
            let bucket = self.queue.get_mut(self.least)?;
            if let Some(waiting) = bucket.pop_front() {
                self.room += 1;
                return Some(waiting);
            }
            *bucket = VecDeque::new();
            self.least += 1;
        }
    }

    /// Looks at states for as long as it has `credit`, which each one lowers. Once the search is
    /// over, it gives its plan of fewer than `ceiling` moves, or `None` if it found none.
    pub fn advance(
        &mut self,
        puzzle: &impl Facts<State = S, Move = M>,
        ceiling: u32,
        credit: &mut i64,
    ) -> Option<Option<Vec<M>>> {
        let Settings { turns, weight, .. } = self.settings;
        while *credit > 0 {
            let Some(Waiting { node, estimate, new }) = self.pop().filter(|_| self.room > 0) else {
                return Some(None);
            };
            *credit -= 1;
            // Others may have had its turns while it waited.
            let facts = puzzle.facts(&node.state);
            let mut others = facts.clone();
            others.retain(|&mut fact| fact != new);
            if node.depth > 0 && self.counters.least(new, &others, Fact::MAX) >= turns {
                continue;
            }
            self.table.reserve(1);
            if !self.table.improve(&node, self.table.home(&node.state)) {
                continue;
            }
            self.room -= 1;
            self.counters.rows(new, &others, |row, facts| {
                facts
                    .iter()
                    .for_each(|&fact| row[fact as usize] = row[fact as usize].saturating_add(1));
            });

            let mut goal = None;
            // No move is left out for its order, since the other order may not be novel.
            puzzle.expand(
                Visit { state: &node.state, last: None, estimate },
                |last, state, estimate| {
                    *credit -= 1;
                    let depth = node.depth + 1;
                    let [gone, new] = puzzle.change(&state, last);
                    let node = Node { state, depth, last: Some(last) };
                    if depth.saturating_add(estimate) >= ceiling {
                        return;
                    } else if puzzle.is_goal(&node.state) {
                        return goal = Some(node);
                    } else if self.counters.least(new, &facts, gone) >= turns {
                        return;
                    }
                    let priority = match weight {
                        Some(weight) => 2 * depth + weight * estimate,
                        None => puzzle.guess(&node.state, estimate),
                    } as usize;
                    if self.queue.len() <= priority {
                        self.queue.resize_with(priority + 1, VecDeque::new);
                    }
                    self.least = self.least.min(priority);
                    self.room -= 1;
                    self.queue[priority].push_back(Waiting { node, estimate, new });
                },
            );
            if let Some(goal) = goal {
                let (_, path) = trace_back(puzzle, goal, |state| self.table.get(state));
                return Some(Some(path.iter().rev().filter_map(|node| node.last).collect()));
            }
        }
        None
    }
}
