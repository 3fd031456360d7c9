//! Plans in slides, in a fixed number of rounds.
//!
//! In a round, any vehicles slide at once, provided that no two which cross sweep the same cell.
//! Those of one lane need only keep their order, since each can wait for the one that it follows.
//! Offsets are in the order encoding: one literal for each "at least p".
//!
//! A vehicle gets its offsets only once a core has asked for it to move. Until then it is a wall
//! that costs one move to remove.

use batsat::Lit;

use super::formula::{Encoding, Formula};
use crate::rush::model::{Move, LONGEST_SIDE};
use crate::rush::solver::large::tracks::{Contact, Track, Tracks};
use crate::sort::sort_by_key;

/// Item `p` says that an offset is at least `p`. The first is true, and the last false.
#[derive(Clone, Copy)]
struct Offset([Lit; LONGEST_SIDE as usize + 1]);

impl Offset {
    fn at_least(&self, offset: u8) -> Lit {
        self.0[offset.min(LONGEST_SIDE) as usize]
    }
}

struct Vehicle {
    /// Its offset at the start, and after each round once it may move.
    offsets: Vec<Offset>,
    /// Whether it slides, in each round.
    slides: Vec<Lit>,
    /// Whether it has made the frontier's number of slides, by the end of each round.
    count: Vec<Lit>,
    frontier: Lit,
    /// Whether it sweeps a cell of its lane, by cell and round.
    sweeps: [Vec<Lit>; LONGEST_SIDE as usize],
}

pub(super) struct Slides<'a> {
    tracks: &'a Tracks,
    contacts: Vec<Contact>,
    rounds: usize,
    vehicles: Vec<Vehicle>,
}

impl<'a> Slides<'a> {
    pub fn new(tracks: &'a Tracks, rounds: usize, formula: &mut Formula) -> Self {
        let vehicle = |track: &Track| Vehicle {
            offsets: vec![Offset(std::array::from_fn(|p| {
                formula.constant(track.start as usize >= p)
            }))],
            slides: Vec::new(),
            count: Vec::new(),
            frontier: formula.variable(),
            sweeps: Default::default(),
        };
        let vehicles: Vec<Vehicle> = tracks.all.iter().map(vehicle).collect();
        formula.add([vehicles[0].frontier, formula.constant(tracks.all[0].start == tracks.goal)]);
        Self { tracks, contacts: tracks.contacts(), rounds, vehicles }
    }

    /// Gives a vehicle its offsets, and keeps it apart from the others.
    fn release(&mut self, index: usize, formula: &mut Formula) {
        let track = &self.tracks.all[index];
        let vehicle = &mut self.vehicles[index];
        for round in 0..self.rounds {
            let from = vehicle.offsets[round];
            let mut to = from;
            let slides = formula.variable();
            for offset in track.first + 1..=track.last {
                to.0[offset as usize] = formula.variable();
                formula.add([!to.at_least(offset), to.at_least(offset - 1)]);
                formula.add([slides, !from.at_least(offset), to.at_least(offset)]);
                formula.add([slides, from.at_least(offset), !to.at_least(offset)]);
            }
            if let Some(&before) = vehicle.slides.last() {
                // Two slides in a row could be one.
                formula.add([!before, !slides]);
            }
            vehicle.offsets.push(to);
            vehicle.slides.push(slides);
        }
        if index == 0 {
            formula.add([vehicle.offsets[self.rounds].at_least(self.tracks.goal)]);
            formula.add([!vehicle.offsets[self.rounds].at_least(self.tracks.goal + 1)]);
        }
        for number in 0..self.contacts.len() {
            match self.contacts[number] {
                Contact::Cross(a, b) if a == index || b == index => self.take_turns(a, b, formula),
                Contact::Queue(a, b) if a == index || b == index => self.keep_order(a, b, formula),
                _ => {}
            }
        }
    }

    /// Whether a vehicle sweeps the cell at this offset of its lane, in each round.
    fn sweeps(&mut self, index: usize, cell: u8, formula: &mut Formula) -> Vec<Lit> {
        let Track { start, length, .. } = self.tracks.all[index];
        let vehicle = &mut self.vehicles[index];
        if vehicle.slides.is_empty() {
            let covers = (start..start + length).contains(&cell);
            return vec![if covers { !vehicle.frontier } else { !formula.truth }; self.rounds];
        }
        let sweeps = &mut vehicle.sweeps[cell as usize];
        for ends in vehicle.offsets.windows(2).skip(sweeps.len()) {
            let touches = formula.variable();
            for (low, high) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let reaches = ends[high].at_least((cell + 1).saturating_sub(length));
                formula.add([touches, !reaches, ends[low].at_least(cell + 1)]);
            }
            sweeps.push(touches);
        }
        sweeps.clone()
    }

    fn take_turns(&mut self, a: usize, b: usize, formula: &mut Formula) {
        let [first, second] = [(a, b), (b, a)]
            .map(|(own, other)| self.sweeps(own, self.tracks.all[other].lane, formula));
        first.into_iter().zip(second).for_each(|(first, second)| formula.add([!first, !second]));
    }

    fn keep_order(&self, a: usize, b: usize, formula: &mut Formula) {
        let Track { first, last, length, .. } = self.tracks.all[a];
        let pair = [a, b].map(|index| &self.vehicles[index]);
        let excuse =
            pair.iter().find(|vehicle| vehicle.slides.is_empty()).map(|wall| wall.frontier);
        for round in 1..=self.rounds {
            let [behind, ahead] =
                pair.map(|vehicle| vehicle.offsets.get(round).unwrap_or(&vehicle.offsets[0]));
            for offset in first..=last {
                formula.add(
                    [!behind.at_least(offset), ahead.at_least(offset + length)]
                        .into_iter()
                        .chain(excuse),
                );
            }
        }
    }

    /// Adds a row to a vehicle's sequential counter, for one more slide than the last row counts.
    fn count_on(&mut self, index: usize, formula: &mut Formula) {
        let vehicle = &mut self.vehicles[index];
        let mut count = Vec::new();
        let mut reached = !formula.truth;
        for (round, &slides) in vehicle.slides.iter().enumerate() {
            let one_fewer = match round.checked_sub(2) {
                _ if vehicle.count.is_empty() => formula.truth,
                Some(before) => vehicle.count[before],
                None => !formula.truth,
            };
            if one_fewer != !formula.truth {
                let now = formula.variable();
                formula.add([!reached, now]);
                formula.add([!one_fewer, !slides, now]);
                reached = now;
            }
            count.push(reached);
        }
        vehicle.count = count;
    }
}

impl Encoding for Slides<'_> {
    fn frontiers(&self, _: &Formula) -> Vec<Lit> {
        self.vehicles.iter().map(|vehicle| vehicle.frontier).collect()
    }

    fn extend(&mut self, index: usize, formula: &mut Formula) -> Lit {
        if self.vehicles[index].slides.is_empty() {
            self.release(index, formula);
            self.count_on(index, formula);
            let vehicle = &self.vehicles[index];
            formula.add([!vehicle.count[self.rounds - 1], vehicle.frontier]);
        }
        self.count_on(index, formula);
        self.vehicles[index].count[self.rounds - 1]
    }

    fn plan(&self, formula: &Formula) -> Vec<Move> {
        let value =
            |offset: &Offset| offset.0[1..].iter().filter(|&&lit| formula.value(lit)).count() as u8;
        let mut plan = Vec::new();
        for round in 0..self.rounds {
            let slides = self.vehicles.iter().enumerate().filter_map(|(index, vehicle)| {
                let [from, to] =
                    [vehicle.offsets.get(round)?, vehicle.offsets.get(round + 1)?].map(value);
                (from != to).then_some((index, from, to))
            });
            let mut slides: Vec<_> = slides.collect();
            // In each lane and direction, the leader goes first.
            let lag = |from: u8, to: u8| if to > from { -i16::from(from) } else { from.into() };
            sort_by_key(&mut slides, |&(_, from, to)| lag(from, to));
            plan.extend(
                slides.into_iter().map(|(index, from, to)| self.tracks.describe(index, from, to)),
            );
        }
        plan
    }
}
