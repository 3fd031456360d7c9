//! Every step that a board's vehicles could ever make, worked out once.
//!
//! **The bound.** The red car must drive to the exit, and each vertical vehicle ahead of it must
//! leave its row. Those are moves of different vehicles, so they add up. A step changes one term
//! of that sum, by an amount that its entry in the table holds.
//!
//! **Useful steps.** The red car's way out aside, a vehicle moves only to free a cell that another
//! could cover. One that would free no such cell can stay where it is. Nobody misses the cell that
//! it then keeps, and its later moves pass only cells that it would have held, so the plan gets no
//! longer.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bitboard::{bit, span, Position, StepId};
use crate::rush::model::{Axis, Move, Vehicle, EXIT, RED_ROW};
use crate::rush::solver::reach::reach;

/// A way to count moves. A value of it is what the search then needs to know of one step.
pub trait Counting: Copy + Default {
    /// The moves in which a vehicle goes so many cells.
    fn moves(cells: u8) -> u8;

    /// What to keep of a vehicle's step between two offsets, and whether that step is useful.
    fn describe(track: &Track, from: u8, to: u8) -> (Self, bool);
}

/// One vehicle, and where it could ever be.
pub struct Track<'a> {
    pub vehicle: &'a Vehicle,
    pub is_red: bool,
    /// Its least and greatest offset.
    pub first: u8,
    pub last: u8,
    /// The cells that more than one vehicle could cover.
    pub contested: u64,
}

impl Track<'_> {
    /// The cell at the vehicle's forward or backward end, were it at `offset`.
    pub fn end(&self, offset: u8, forward: bool) -> u8 {
        bit(self.vehicle.cell_at(offset + forward as u8 * (self.vehicle.length - 1)))
    }

    pub fn step(&self, from: u8, forward: bool) -> StepId {
        StepId::new(self.end(from, forward), self.vehicle.axis, forward)
    }

    /// How far it must go from `offset`, if it is the red car or ahead of it. `None` if it cannot.
    fn distance_to_go(&self, offset: u8) -> Option<u8> {
        if self.vehicle.axis == Axis::Horizontal {
            return if self.is_red { (self.last == EXIT).then(|| EXIT - offset) } else { Some(0) };
        }
        let bottom = offset + self.vehicle.length;
        let up =
            (self.first + self.vehicle.length <= RED_ROW).then(|| bottom.saturating_sub(RED_ROW));
        let down = (self.last > RED_ROW).then(|| (RED_ROW + 1).saturating_sub(offset));
        up.into_iter().chain(down).min()
    }
}

/// What a step does.
#[derive(Clone, Copy, Default)]
pub struct Step<C> {
    pub toggles: Position,
    /// The places of the red car from which this vehicle counts in the bound.
    counts_from: Position,
    /// The change in the bound, if it does.
    change: i8,
    vehicle: u8,
    pub counted: C,
}

impl<C> Step<C> {
    /// The position and its estimate after this step.
    #[inline(always)]
    pub fn apply(&self, position: Position, estimate: u32) -> (Position, u32) {
        let change = select_unpredictable(position.meets(self.counts_from), self.change as u32, 0);
        (position.toggle(self.toggles), estimate.wrapping_add(change))
    }
}

pub struct StepTable<C> {
    steps: Box<[Step<C>; 256]>,
    /// The leading cells of the useful steps, by direction.
    pub useful: [u64; 4],
    /// The cells that some vehicle could cover.
    pub floor: u64,
    pub start: Position,
    pub goal: Position,
    /// The bound at the start, or `None` if the way to the exit can never be clear.
    pub estimate: Option<u32>,
}

impl<C: Counting> StepTable<C> {
    /// The red car comes first. `stretch` gives the part of its lane to which a vehicle keeps.
    pub fn new(vehicles: &[Vehicle], stretch: impl Fn(&Vehicle) -> Range<u8>) -> Self {
        let red = &vehicles[0];
        let mut table = Self {
            steps: Box::new([Step::default(); 256]),
            useful: [0; 4],
            floor: 0,
            start: Position::default(),
            goal: Position::of(red, EXIT),
            estimate: Some(0),
        };
        let reaches: Vec<_> = vehicles.iter().map(|v| reach(v, vehicles, stretch(v))).collect();
        let mut contested = 0;
        for (vehicle, &(first, last)) in vehicles.iter().zip(&reaches) {
            let cells = span(vehicle, first..last + vehicle.length);
            contested |= table.floor & cells;
            table.floor |= cells;
        }
        for (index, (vehicle, &(first, last))) in vehicles.iter().zip(&reaches).enumerate() {
            // Links further left than the red car can go belong to a vehicle behind it.
            let passed = if index == 0 { EXIT + 1 } else { vehicle.x.saturating_sub(1) };
            let counts_from = (reaches[0].0..passed)
                .fold(Position::default(), |links, x| links.toggle(Position::of(red, x)));
            let track = Track { vehicle, is_red: index == 0, first, last, contested };
            table.add(&track, index as u8, counts_from);
        }
        table
    }

    /// Adds a vehicle to the start and to its estimate, and all its steps to the table.
    fn add(&mut self, track: &Track, vehicle: u8, counts_from: Position) {
        let links = |offset| Position::of(track.vehicle, offset);
        let term = |offset| track.distance_to_go(offset).map(C::moves);
        let (_, start) = track.vehicle.lane_and_offset();
        self.start = self.start.toggle(links(start));
        if self.start.meets(counts_from) {
            self.estimate = self.estimate.zip(term(start)).map(|(sum, own)| sum + u32::from(own));
        }
        for low in track.first..track.last {
            let toggles = links(low).toggle(links(low + 1));
            let rise = term(low + 1).unwrap_or(0) as i8 - term(low).unwrap_or(0) as i8;
            for (from, to, change) in [(low, low + 1, rise), (low + 1, low, -rise)] {
                let id = track.step(from, to > from);
                let (counted, is_useful) = C::describe(track, from, to);
                self.useful[id.direction() as usize] |= u64::from(is_useful) << id.cell();
                self.steps[id.0 as usize] = Step { toggles, counts_from, change, vehicle, counted };
            }
        }
    }

    #[inline(always)]
    pub fn step(&self, id: StepId) -> &Step<C> {
        &self.steps[id.0 as usize]
    }

    /// The move that starts with this step.
    pub fn to_move(&self, first: StepId, distance: u8) -> Move {
        Move { vehicle: self.step(first).vehicle as usize, direction: first.direction(), distance }
    }
}
