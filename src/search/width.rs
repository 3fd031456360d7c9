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

use super::fringe::Node;
use super::novelty::{Counters, Fact};
use super::plan::trace_back;
use super::puzzle::Visit;
use super::space::Space;
use super::table::{Table, FIRST_SLOTS};

pub(crate) type FactList = SmallVec<[Fact; 16]>;

/// Names the facts of a puzzle's states. Each move makes one false and another true.
pub(crate) trait Facts<S, M> {
    /// Every fact is less than this.
    fn count(&self) -> usize;

    fn of(&self, state: &S) -> FactList;

    /// The fact that `last` made false on the way to `state`, and the one that it made true.
    fn change(&self, state: &S, last: M) -> [Fact; 2];

    /// A guess at how far a fact is from being of use, if the puzzle has any. A greedy search takes the
    /// state whose facts are nearest.
    fn distance(&self, _fact: Fact) -> Option<u32> {
        None
    }
}

/// How one search is run.
#[derive(Clone, Copy)]
pub(super) struct Settings {
    /// The most facts in a combination, from 1 to 3.
    pub width: u8,
    /// How often each combination may be expanded.
    pub turns: u8,
    /// What the estimate counts for beside the depth, in halves. `None` is greedy.
    pub weight: Option<u32>,
}

struct Waiting<S, M> {
    node: Node<S, M>,
    estimate: u32,
    new: Fact,
}

/// How a turn of a search ends.
pub(super) enum Progress<M> {
    /// Its credit is spent.
    Paused,
    Found(Vec<M>),
    /// It has no state, or no memory, left.
    Exhausted,
}

/// One search, which can be put aside and taken up again.
pub(super) struct WidthSearch<'a, S, M> {
    puzzle: &'a dyn Space<S, M>,
    facts: &'a dyn Facts<S, M>,
    settings: Settings,
    table: Table<S, M>,
    counters: Counters,
    /// The nodes that wait, by priority. None has less than `least`.
    queue: Vec<VecDeque<Waiting<S, M>>>,
    least: usize,
    /// How many of those, and how many nodes of the table, there is still memory for.
    room: isize,
}

impl<'a, S: Clone + Eq + Hash + Default, M: Copy> WidthSearch<'a, S, M> {
    pub fn new(
        puzzle: &'a dyn Space<S, M>,
        facts: &'a dyn Facts<S, M>,
        settings: Settings,
        memory: usize,
    ) -> Self {
        let counters = Counters::new(facts.count(), settings.width, memory / 4);
        // A queue, and the table, may be less than half full.
        let each = 3 * size_of::<Waiting<S, M>>() + puzzle.state_heap_bytes();
        let room = (memory.saturating_sub(counters.bytes()) / each) as isize;
        let start = puzzle.root().map(|(state, estimate)| Waiting {
            node: Node { state, depth: 0, last: None },
            estimate,
            new: 0,
        });
        let table = Table::new(FIRST_SLOTS);
        let queue = vec![start.into_iter().collect()];
        Self { puzzle, facts, settings, table, counters, queue, least: 0, room }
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

    fn push(&mut self, waiting: Waiting<S, M>, priority: usize) {
        if self.queue.len() <= priority {
            self.queue.resize_with(priority + 1, VecDeque::new);
        }
        self.least = self.least.min(priority);
        self.room -= 1;
        self.queue[priority].push_back(waiting);
    }

    /// Looks for a plan of fewer than `ceiling` moves, for as long as it has `credit`. Each state lowers that.
    pub fn advance(&mut self, ceiling: u32, credit: &mut i64) -> Progress<M> {
        let puzzle = self.puzzle;
        while *credit > 0 {
            let Some(waiting) = self.pop() else { return Progress::Exhausted };
            if self.room <= 0 {
                return Progress::Exhausted;
            }
            *credit -= 1;
            let facts = self.facts.of(&waiting.node.state);
            if !self.admit(&waiting, &facts) {
                continue;
            }
            if let Some(goal) = self.expand(&waiting, &facts, ceiling, credit) {
                let (_, path) =
                    trace_back(goal, |state, last| self.table.get(&puzzle.before(state, last)));
                return Progress::Found(path.iter().rev().filter_map(|node| node.last).collect());
            }
        }
        Progress::Paused
    }

    /// Gives a node one of the turns of its facts, unless it is no longer novel or its state is known.
    fn admit(&mut self, Waiting { node, new, .. }: &Waiting<S, M>, facts: &FactList) -> bool {
        let mut others = facts.clone();
        others.retain(|fact| fact != new);
        // Other nodes may have had its turns while it waited.
        if node.depth > 0 && self.counters.least(*new, &others, Fact::MAX) >= self.settings.turns {
            return false;
        }
        self.table.reserve(1);
        if !self.table.improve(node, self.table.home(&node.state)) {
            return false;
        }
        self.room -= 1;
        self.counters.count(*new, &others);
        true
    }

    /// Queues the novel children of a node that has these `facts`. It returns a child that is a goal.
    fn expand(
        &mut self,
        parent: &Waiting<S, M>,
        facts: &[Fact],
        ceiling: u32,
        credit: &mut i64,
    ) -> Option<Node<S, M>> {
        let (puzzle, mut goal) = (self.puzzle, None);
        let depth = parent.node.depth + 1;
        // No move is left out for its order, since the other order may not be novel.
        let visit = Visit { state: &parent.node.state, last: None, estimate: parent.estimate };
        puzzle.children(visit, &mut |last, state, estimate| {
            *credit -= 1;
            if depth.saturating_add(estimate) >= ceiling {
                return;
            }
            let [gone, new] = self.facts.change(&state, last);
            let node = Node { state, depth, last: Some(last) };
            if puzzle.is_won(&node.state) {
                goal = Some(node);
            } else if self.counters.least(new, facts, gone) < self.settings.turns {
                let priority = match self.settings.weight {
                    Some(weight) => 2 * depth + weight * estimate,
                    None => {
                        let after = facts.iter().map(|&fact| if fact == gone { new } else { fact });
                        after.filter_map(|fact| self.facts.distance(fact)).sum()
                    }
                };
                self.push(Waiting { node, estimate, new }, priority as usize);
            }
        });
        goal
    }
}
