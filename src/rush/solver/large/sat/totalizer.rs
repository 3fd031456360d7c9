//! Counts true literals in unary, with a tree of adders that grows only as far as it is asked.

use batsat::Lit;

use super::formula::Formula;

pub(super) struct Totalizer {
    /// `outputs[k]` is true if more than `k` inputs are.
    outputs: Vec<Lit>,
    inputs: usize,
    halves: Option<Box<[Totalizer; 2]>>,
}

impl Totalizer {
    pub fn new(inputs: &[Lit]) -> Self {
        if let [only] = *inputs {
            return Self { outputs: vec![only], inputs: 1, halves: None };
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        Self {
            outputs: Vec::new(),
            inputs: inputs.len(),
            halves: Some(Box::new([left, right].map(Self::new))),
        }
    }

    /// A literal that is true if at least `count` inputs are, unless there are not so many.
    pub fn at_least(&mut self, count: usize, formula: &mut Formula) -> Option<Lit> {
        if count == 0 || count > self.inputs {
            return (count == 0).then_some(formula.truth);
        }
        while let Some([left, right]) =
            self.halves.as_deref_mut().filter(|_| self.outputs.len() < count)
        {
            let sum = self.outputs.len() + 1;
            let output = formula.variable();
            for part in sum.saturating_sub(right.inputs)..=sum.min(left.inputs) {
                let parts = [left.at_least(part, formula)?, right.at_least(sum - part, formula)?];
                formula.add([!parts[0], !parts[1], output]);
            }
            self.outputs.push(output);
        }
        Some(self.outputs[count - 1])
    }
}
