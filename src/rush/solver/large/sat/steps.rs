//! Plans in steps, as flips of Booleans.
//!
//! There are no rounds: clauses say only which steps must come before which. So plans that differ
//! just in the order of unrelated steps are one model, and no horizon has to be proved long enough.
//!
//! A *gate* is the Boolean "this vehicle's offset is at least p", and a step flips exactly one.
//! A position is legal unless its gates take one of a few forbidden combinations of values. Each
//! gate has a timeline of flips, between which it has one value for an *interval*.
//!
//! ```text
//! A is at 3 or more    ___________/‾‾‾‾‾‾‾‾‾‾‾‾     A covers the crossing from its flip on,
//! B is at 2 or more    ______/‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾     and B until its own: so B's comes first.
//! ```
//!
//! Intervals share a moment if each two of them do. So a combination never arises exactly if,
//! however its intervals are picked, one of them ends before another starts.

use arrayvec::ArrayVec;
use batsat::Lit;

use super::formula::{Encoding, Formula};
use super::order::Event;
use crate::rush::model::Move;
use crate::rush::solver::large::tracks::{Contact, Tracks};

/// Two gates for each of two vehicles.
const MOST_GATES: usize = 4;

struct Gate {
    vehicle: usize,
    offset: u8,
    starts_open: bool,
    /// Interval `k` lasts until flip `k`.
    flips: Vec<Event>,
    /// The forbidden combinations that it is part of.
    combinations: Vec<usize>,
}

impl Gate {
    fn value(&self, interval: usize) -> bool {
        self.starts_open == interval.is_multiple_of(2)
    }
}

/// Gates, each with a value.
type Combination = ArrayVec<(usize, bool), MOST_GATES>;
/// The flip that starts an interval, unless it is the first, and the one that ends it.
type Interval = (Option<Event>, Event);

pub(super) struct Steps<'a> {
    tracks: &'a Tracks,
    gates: Vec<Gate>,
    forbidden: Vec<Combination>,
    /// The gate that the red car flips to win, unless it has won already.
    last_gate: Option<usize>,
    /// The gate of each event, and its number among that gate's flips.
    events: Vec<(usize, usize)>,
}

impl<'a> Steps<'a> {
    pub fn new(tracks: &'a Tracks, formula: &mut Formula) -> Self {
        let mut steps = Self {
            tracks,
            gates: Vec::new(),
            forbidden: Vec::new(),
            last_gate: None,
            events: Vec::new(),
        };
        for (vehicle, track) in tracks.all.iter().enumerate() {
            for offset in track.first + 1..=track.last {
                steps.events.push((steps.gates.len(), 0));
                let flips = vec![formula.event(None)];
                let starts_open = track.start >= offset;
                steps.gates.push(Gate {
                    vehicle,
                    offset,
                    starts_open,
                    flips,
                    combinations: Vec::new(),
                });
                steps.forbid(&[
                    (vehicle, offset.into(), true),
                    (vehicle, i16::from(offset) - 1, false),
                ]);
            }
        }
        tracks.contacts().into_iter().for_each(|contact| steps.keep_apart(contact));
        if tracks.all[0].start != tracks.goal {
            steps.last_gate = steps.gate(0, tracks.goal.max(1).into());
            formula.add(steps.last_gate.map(|gate| formula.happens(steps.gates[gate].flips[0])));
        }
        steps
    }

    fn gate(&self, vehicle: usize, offset: i16) -> Option<usize> {
        self.gates
            .binary_search_by_key(&(vehicle, offset), |gate| (gate.vehicle, gate.offset.into()))
            .ok()
    }

    fn keep_apart(&mut self, contact: Contact) {
        let all = &self.tracks.all;
        match contact {
            Contact::Cross(a, b) => {
                let covers = |own: usize, other: usize| {
                    let beyond = i16::from(all[other].lane) + 1;
                    [(own, beyond - i16::from(all[own].length), true), (own, beyond, false)]
                };
                self.forbid([covers(a, b), covers(b, a)].as_flattened());
            }
            Contact::Queue(a, b) => {
                for offset in i16::from(all[a].first)..=all[a].last.into() {
                    self.forbid(&[
                        (a, offset, true),
                        (b, offset + i16::from(all[a].length), false),
                    ]);
                }
            }
        }
    }

    /// Forbids that "the vehicle is at this offset or more" has each of these values at once.
    fn forbid(&mut self, values: &[(usize, i16, bool)]) {
        let mut combination = Combination::new();
        for &(vehicle, offset, value) in values {
            match self.gate(vehicle, offset) {
                Some(gate) => combination.push((gate, value)),
                // Outside the vehicle's range the value is fixed.
                None if value == (offset <= self.tracks.all[vehicle].first.into()) => {}
                None => return,
            }
        }
        combination
            .iter()
            .for_each(|&(gate, _)| self.gates[gate].combinations.push(self.forbidden.len()));
        self.forbidden.push(combination);
    }

    /// Adds a clause for each way to pick intervals for the gates in `rest`, beside `picked`.
    fn separate(
        &self,
        picked: &mut ArrayVec<Interval, MOST_GATES>,
        rest: &[(usize, bool)],
        formula: &mut Formula,
    ) {
        if let Some((&(gate, value), rest)) = rest.split_first() {
            let gate = &self.gates[gate];
            for interval in (0..gate.flips.len()).filter(|&interval| gate.value(interval) == value)
            {
                picked.push((
                    interval.checked_sub(1).map(|flip| gate.flips[flip]),
                    gate.flips[interval],
                ));
                self.separate(picked, rest, formula);
                picked.pop();
            }
            return;
        }
        let mut clause = ArrayVec::<Lit, { MOST_GATES * MOST_GATES }>::new();
        for &(start, own_end) in picked.iter() {
            let Some(start) = start else { continue };
            clause.push(!formula.happens(start));
            let other_ends = picked.iter().map(|&(_, end)| end).filter(|&end| end != own_end);
            clause.extend(other_ends.map(|end| formula.before(end, start)));
        }
        formula.add(clause);
    }
}

impl Encoding for Steps<'_> {
    fn frontiers(&self, formula: &Formula) -> Vec<Lit> {
        self.gates.iter().map(|gate| formula.happens(gate.flips[0])).collect()
    }

    fn extend(&mut self, index: usize, formula: &mut Formula) -> Lit {
        let flip = self.gates[index].flips.len() - 1;
        let frontier = self.gates[index].flips[flip];
        let next = formula.event(Some(frontier));
        self.events.push((index, flip + 1));
        self.gates[index].flips.push(next);
        if self.last_gate == Some(index) {
            // The game is over.
            formula.add([!formula.happens(next)]);
        }
        let own = (index, self.gates[index].value(flip + 1));
        for combination in
            self.gates[index].combinations.iter().map(|&number| &self.forbidden[number])
        {
            if combination.contains(&own) {
                let rest: Combination =
                    combination.iter().copied().filter(|&other| other != own).collect();
                self.separate(&mut [(Some(frontier), next)].into_iter().collect(), &rest, formula);
            }
        }
        formula.happens(next)
    }

    fn plan(&self, formula: &Formula) -> Vec<Move> {
        let step = |event: Event| {
            let (gate, flip) = self.events[event.index()];
            let gate = &self.gates[gate];
            let offset = |interval| gate.offset - !gate.value(interval) as u8;
            self.tracks.describe(gate.vehicle, offset(flip), offset(flip + 1))
        };
        formula.schedule().into_iter().map(step).collect()
    }
}
