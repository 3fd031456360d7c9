//! Core-guided MaxSAT, by the OLL algorithm: the fewest moves that make a plan.
//!
//! Every *cost* is assumed false. A core is a set of costs that cannot all be false, so it proves
//! one more move. Its costs are then let free, and a new cost stands for each further one of them
//! that is true. When the assumptions hold, the model costs just what has been proved.
//!
//! Each frontier is among the costs, so that model is a real plan.

use std::collections::HashMap;

use batsat::Lit;
use rustc_hash::FxBuildHasher;

use super::formula::{Answer, Encoding, Formula};
use super::totalizer::Totalizer;
use crate::rush::model::Move;
use crate::search::LOST;

/// The decisions after which the solver is stopped, to let others run. It keeps what it has learnt.
const TURN_DECISIONS: u64 = 20_000;

/// What a cost stands for.
#[derive(Clone, Copy)]
enum Cost {
    /// The frontier of this counter.
    Frontier(usize),
    /// At least `count` of a core's costs are true.
    Sum { totalizer: usize, count: usize },
}

pub(super) struct Cores<'a> {
    pub formula: Formula,
    encoding: Box<dyn Encoding + 'a>,
    costs: Vec<Lit>,
    meanings: HashMap<Lit, Cost, FxBuildHasher>,
    totalizers: Vec<Totalizer>,
    /// The decisions that may go into showing that one cost of a core is not needed in it.
    shrink_decisions: u64,
    /// No model costs less. It is `LOST` once it is proved that there is none.
    pub bound: u32,
}

impl<'a> Cores<'a> {
    pub fn new(formula: Formula, encoding: Box<dyn Encoding + 'a>, shrink_decisions: u64) -> Self {
        let costs = encoding.frontiers(&formula);
        let meanings = costs.iter().copied().zip((0..).map(Cost::Frontier)).collect();
        Self {
            formula,
            encoding,
            costs,
            meanings,
            totalizers: Vec::new(),
            shrink_decisions,
            bound: 0,
        }
    }

    /// Finds one more core, or a plan that costs `bound`, unless that takes long.
    pub fn advance(&mut self) -> Option<Vec<Move>> {
        match self.formula.solve(&self.costs, TURN_DECISIONS) {
            Answer::OutOfWork => None,
            Answer::Core(core) => {
                let core = self.shrink(core);
                self.relax(&core);
                None
            }
            Answer::Satisfied => Some(self.encoding.plan(&self.formula)),
        }
    }

    fn assume(&mut self, cost: Cost) {
        let lit = match cost {
            Cost::Frontier(counter) => Some(self.encoding.extend(counter, &mut self.formula)),
            Cost::Sum { totalizer, count } => {
                self.totalizers[totalizer].at_least(count, &mut self.formula)
            }
        };
        self.costs.extend(lit);
        self.meanings.extend(lit.map(|lit| (lit, cost)));
    }

    /// Drops each cost without which the rest is quickly seen to be a core still.
    fn shrink(&mut self, mut core: Vec<Lit>) -> Vec<Lit> {
        let mut needed = 0;
        while needed < core.len() && core.len() > 1 {
            let rest = [&core[..needed], &core[needed + 1..]].concat();
            match self.formula.solve(&rest, self.shrink_decisions) {
                Answer::Core(smaller) => {
                    needed = core[..needed].iter().filter(|cost| smaller.contains(cost)).count();
                    core.retain(|cost| smaller.contains(cost));
                }
                _ => needed += 1,
            }
        }
        core
    }

    fn relax(&mut self, core: &[Lit]) {
        self.bound = if core.is_empty() { LOST } else { self.bound + 1 };
        self.formula.add(core.iter().copied());
        self.costs.retain(|cost| !core.contains(cost));
        for cost in core {
            self.assume(match self.meanings[cost] {
                Cost::Sum { totalizer, count } => Cost::Sum { totalizer, count: count + 1 },
                frontier => frontier,
            });
        }
        if core.len() > 1 {
            self.totalizers.push(Totalizer::new(core));
            self.assume(Cost::Sum { totalizer: self.totalizers.len() - 1, count: 2 });
        }
    }
}
