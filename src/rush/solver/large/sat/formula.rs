//! A formula over Booleans and events, held by the SAT solver, and the work spent on it.

use std::cell::Cell;
use std::collections::HashMap;

use batsat::{lbool, Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, Var};
use rustc_hash::FxBuildHasher;

use super::order::{Event, Order};
use crate::rush::model::Move;

/// The solver keeps at least this many learnt clauses. Each call starts from this limit again.
const LEAST_LEARNT: i32 = 1000;
/// Lower than the default, since each call has other assumptions and is soon over.
const ACTIVITY_DECAY: f64 = 0.9;
/// What the solver holds for a variable, a clause and a literal, with room for its garbage.
const VARIABLE_BYTES: usize = 160;
const CLAUSE_BYTES: usize = 64;
const LITERAL_BYTES: usize = 12;
/// Adding a clause takes about as long as so many propagations.
const PROPAGATIONS_PER_CLAUSE: u64 = 2;

/// Counts the decisions that the solver has left, and the bytes of its clauses.
#[derive(Default)]
struct Meter {
    decisions: Cell<u64>,
    bytes: usize,
}

impl Callbacks for Meter {
    fn on_new_clause(&mut self, clause: &[Lit], _: ClauseKind) {
        self.bytes += CLAUSE_BYTES + clause.len() * LITERAL_BYTES;
    }

    fn on_delete_clause(&mut self, clause: &[Lit]) {
        self.bytes = self.bytes.saturating_sub(CLAUSE_BYTES + clause.len() * LITERAL_BYTES);
    }

    fn stop(&self) -> bool {
        self.decisions.replace(self.decisions.get().saturating_sub(1)) == 0
    }
}

pub(super) enum Answer {
    Satisfied,
    /// These of the literals that were assumed false cannot all be.
    Core(Vec<Lit>),
    OutOfWork,
}

pub(super) struct Formula {
    solver: Solver<Meter>,
    order: Order,
    pub truth: Lit,
    /// The literal that says so, for each event.
    happens: Vec<Lit>,
    before: HashMap<(Event, Event), Lit, FxBuildHasher>,
    clause: Vec<Lit>,
    /// The clauses that have been added.
    written: u64,
}

impl Formula {
    pub fn new() -> Self {
        let options = SolverOpts {
            min_learnts_lim: LEAST_LEARNT,
            var_decay: ACTIVITY_DECAY,
            ..SolverOpts::default()
        };
        let mut solver = Solver::new(options, Meter::default());
        let truth = Lit::new(solver.new_var_default(), true);
        solver.add_clause_reuse(&mut vec![truth]);
        Self {
            solver,
            order: Order::default(),
            truth,
            happens: Vec::new(),
            before: HashMap::default(),
            clause: Vec::new(),
            written: 0,
        }
    }

    pub fn constant(&self, value: bool) -> Lit {
        if value {
            self.truth
        } else {
            !self.truth
        }
    }

    pub fn variable(&mut self) -> Lit {
        self.solver.cb_mut().bytes += VARIABLE_BYTES;
        Lit::new(self.solver.new_var_default(), true)
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Lit>) {
        self.written += 1;
        self.clause.clear();
        self.clause.extend(clause);
        self.solver.cb_mut().on_new_clause(&self.clause, ClauseKind::Axiom);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// A new event, which can happen only after `previous` has.
    pub fn event(&mut self, previous: Option<Event>) -> Event {
        let happens = self.variable();
        self.happens.push(happens);
        if let Some(previous) = previous {
            self.add([!happens, self.happens(previous)]);
        }
        self.order.event(previous, self.truth)
    }

    pub fn happens(&self, event: Event) -> Lit {
        self.happens[event.index()]
    }

    /// A literal that implies that `first` happens, and does so before `second`.
    pub fn before(&mut self, first: Event, second: Event) -> Lit {
        if let Some(&lit) = self.before.get(&(first, second)) {
            return lit;
        }
        let lit = self.variable();
        self.before.insert((first, second), lit);
        self.order.edge(lit, first, second);
        self.add([!lit, self.happens(first)]);
        if let Some(&reverse) = self.before.get(&(second, first)) {
            self.add([!lit, !reverse]);
        }
        lit
    }

    /// Looks for a model in which all of `costs` are false, for up to so many decisions.
    pub fn solve(&mut self, costs: &[Lit], decisions: u64) -> Answer {
        self.solver.cb().decisions.set(decisions);
        let assumptions: Vec<Lit> = costs.iter().map(|&cost| !cost).collect();
        match self.solver.solve_limited_th(&mut self.order, &assumptions) {
            result if result == lbool::TRUE => Answer::Satisfied,
            result if result == lbool::FALSE => Answer::Core(self.solver.unsat_core().into()),
            _ => Answer::OutOfWork,
        }
    }

    /// A literal's value in the model that was just found.
    pub fn value(&self, lit: Lit) -> bool {
        self.solver.value_lit(lit) == lbool::TRUE
    }

    /// The events that happen in that model, in an order that it allows.
    pub fn schedule(&self) -> Vec<Event> {
        let holds =
            |variable: usize| self.value(Lit::new(Var::unsafe_from_idx(variable as u32), true));
        let mut events = self.order.schedule(holds);
        events.retain(|&event| self.value(self.happens(event)));
        events
    }

    /// Writing counts too. A formula that fails at once would else be free, however large.
    pub fn work(&self) -> u64 {
        self.solver.num_propagations() + self.written * PROPAGATIONS_PER_CLAUSE
    }

    pub fn bytes(&self) -> usize {
        self.solver.cb().bytes
    }
}

/// A formula for the plans of a board, which is written only as far as it is needed.
///
/// Moves are counted in unary, on several counters, and each true literal of a counter is one
/// move. The last literal so far is the counter's *frontier*: what follows that move is not yet
/// constrained. So every real plan satisfies the formula, and a model in which every frontier is
/// false is a real plan.
pub(super) trait Encoding {
    /// The first frontier of each counter.
    fn frontiers(&self, formula: &Formula) -> Vec<Lit>;

    /// Constrains what follows a counter's frontier, and returns its new one.
    fn extend(&mut self, counter: usize, formula: &mut Formula) -> Lit;

    /// The plan in the model that was just found.
    fn plan(&self, formula: &Formula) -> Vec<Move>;
}
