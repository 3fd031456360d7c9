//! The theory of "before": the literals that put one event before another may not form a cycle.
//!
//! Leaving this to clauses would take a number of them that is cubic in the events.

use batsat::{Lit, Theory, TheoryArg};

/// Something that happens at one moment, if it happens at all: a move.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Event(pub u32);

impl Event {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Default)]
pub(super) struct Order {
    /// The two events of each variable that stands for an edge.
    edges: Vec<Option<(Event, Event)>>,
    /// The edges out of each event that hold now, with the literals that they hold by.
    later: Vec<Vec<(Event, Lit)>>,
    /// The start of each such edge, oldest first.
    trail: Vec<Event>,
    /// How many of the solver's assignments have been looked at.
    seen: usize,
    /// `seen` and the length of `trail`, at the start of each decision level.
    levels: Vec<(usize, usize)>,
    /// For the search for a cycle: the edge that led to each event, and the events so reached.
    came_from: Vec<Option<(Event, Lit)>>,
    queue: Vec<Event>,
}

impl Order {
    /// A new event. It comes after `previous` for as long as `truth` is true, which is for ever.
    pub fn event(&mut self, previous: Option<Event>, truth: Lit) -> Event {
        let event = Event(self.later.len() as u32);
        self.later.push(Vec::new());
        self.came_from.push(None);
        if let Some(previous) = previous {
            self.later[previous.index()].push((event, truth));
        }
        event
    }

    /// Lets a positive literal say that `from` is before `to`.
    pub fn edge(&mut self, lit: Lit, from: Event, to: Event) {
        self.edges.resize(lit.var().idx() as usize, None);
        self.edges.push(Some((from, to)));
    }

    /// Every event, in an order that agrees with the edges that `holds` is true of.
    pub fn schedule(&self, holds: impl Fn(usize) -> bool) -> Vec<Event> {
        let mut later: Vec<Vec<Event>> =
            self.later.iter().map(|edges| edges.iter().map(|edge| edge.0).collect()).collect();
        let edges = self.edges.iter().enumerate().filter(|&(variable, _)| holds(variable));
        edges.filter_map(|(_, edge)| *edge).for_each(|(from, to)| later[from.index()].push(to));
        let mut waits = vec![0; later.len()];
        later.iter().flatten().for_each(|event| waits[event.index()] += 1);
        let mut ready: Vec<Event> =
            (0..later.len() as u32).map(Event).filter(|event| waits[event.index()] == 0).collect();
        let mut schedule = Vec::new();
        // A stack, so that a vehicle's steps tend to stay together.
        while let Some(event) = ready.pop() {
            schedule.push(event);
            for &next in &later[event.index()] {
                waits[next.index()] -= 1;
                ready.extend((waits[next.index()] == 0).then_some(next));
            }
        }
        schedule
    }

    /// The negated literals of a shortest path, if there is one.
    fn path(&mut self, from: Event, to: Event) -> Option<Vec<Lit>> {
        self.queue.drain(..).for_each(|event| self.came_from[event.index()] = None);
        self.queue.push(from);
        let mut done = 0;
        while self.came_from[to.index()].is_none() {
            let event = *self.queue.get(done)?;
            done += 1;
            for &(next, lit) in &self.later[event.index()] {
                if self.came_from[next.index()].is_none() {
                    self.came_from[next.index()] = Some((event, lit));
                    self.queue.push(next);
                }
            }
        }
        let back = |&(event, _): &(Event, Lit)| self.came_from[event.index()];
        Some(std::iter::successors(self.came_from[to.index()], back).map(|(_, lit)| !lit).collect())
    }
}

impl Theory for Order {
    fn partial_check(&mut self, solver: &mut TheoryArg) {
        while let Some(&lit) = solver.model().get(self.seen) {
            let edge = self.edges.get(lit.var().idx() as usize).copied().flatten();
            if let Some((from, to)) = edge.filter(|_| lit.sign()) {
                if let Some(mut cycle) = self.path(to, from) {
                    cycle.push(!lit);
                    return solver.raise_conflict(&cycle, true);
                }
                self.later[from.index()].push((to, lit));
                self.trail.push(from);
            }
            self.seen += 1;
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg) {
        self.partial_check(solver);
    }

    fn create_level(&mut self) {
        self.levels.push((self.seen, self.trail.len()));
    }

    fn pop_levels(&mut self, count: usize) {
        let Some((seen, edges)) = self.levels.drain(self.levels.len() - count..).next() else {
            return;
        };
        self.seen = seen;
        self.trail.drain(edges..).for_each(|from| _ = self.later[from.index()].pop());
    }

    fn n_levels(&self) -> usize {
        self.levels.len()
    }

    fn explain_propagation(&mut self, _: Lit) -> &[Lit] {
        unreachable!("this theory only raises conflicts")
    }
}
