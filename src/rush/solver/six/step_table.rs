//! Every step that a board's vehicles could ever make, worked out once.
//!
//! **The bound.** The red car must drive to the exit, and each vertical vehicle ahead of it must
//! leave its row. Those are moves of different vehicles, so they add up: in steps by distance, in
//! slides one each. A step changes one term, by an amount that its table entry holds.
//!
//! **Useful steps.** The red car's way out aside, a vehicle moves only to free a cell that another
//! could cover. A slide whose last step frees no such cell can stop a cell earlier, and so can a
//! vehicle that would free none however far it went on. Nobody misses the cell it then keeps, and
//! its later moves pass only cells that it would have held, so the plan gets no longer.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bitboard::{bit, span, Position, StepId};
use super::reach::Reach;
use crate::rush::model::{Arrangement, Axis, Metric, Move, Vehicle, EXIT, RED_ROW};

/// What a step does.
#[derive(Clone, Copy, Default)]
pub struct Step {
    pub toggles: Position,
    /// The cells that the vehicle covers before or after the step.
    pub swept: u64,
    /// The cell that it enters.
    pub target: u64,
    /// The backward and forward steps worth trying after this one.
    pub follow: [u64; 2],
    /// The same vehicle's next step the same way, or one that is never possible.
    pub next: StepId,
    pub useful: bool,
    /// The places of the red car from which this vehicle is still ahead of it.
    ahead_of: Position,
    /// The change in the bound, if it is ahead.
    change: i8,
    vehicle: u8,
}

impl Step {
    /// The position and its estimate after this step.
    #[inline(always)]
    pub fn apply(&self, position: Position, estimate: u32) -> (Position, u32) {
        let change = select_unpredictable(position.meets(self.ahead_of), self.change as u32, 0);
        (position.toggle(self.toggles), estimate.wrapping_add(change))
    }
}

/// No cell has this number, so its step has no target.
const NO_STEP: StepId = StepId(255);

pub struct StepTable {
    steps: [Step; 256],
    /// The leading cells of the useful steps, by direction.
    pub useful: [u64; 4],
    pub walls: u64,
    pub start: Position,
    pub goal: Position,
    /// The bound at the start, or `None` if the way to the exit can never be clear.
    pub estimate: Option<u32>,
}

impl StepTable {
    pub fn new(board: &Arrangement, metric: Metric) -> Self {
        let mut table = Self {
            steps: [Step::default(); 256],
            useful: [0; 4],
            walls: board.walls().fold(0, |walls, wall| walls | 1 << bit(wall)),
            start: Position::default(),
            goal: Position::of(&board.vehicles()[0], EXIT),
            estimate: Some(0),
        };
        let reach = Reach::new(board);
        for index in 0..board.vehicles().len() {
            let lane = Lane::new(board, index, &reach, metric);
            table.place(&lane, board.vehicles()[0].x);
            for low in lane.first..lane.last {
                table.add_step(&lane, low, low + 1);
                table.add_step(&lane, low + 1, low);
            }
        }
        table
    }

    /// Puts a vehicle in the start position, and its term in the estimate.
    fn place(&mut self, lane: &Lane, red_x: u8) {
        let (_, start) = lane.vehicle.lane_and_offset();
        self.start = self.start.toggle(Position::of(lane.vehicle, start));
        if lane.behind.contains(&red_x) {
            self.estimate = self.estimate.zip(lane.needs(start)).map(|(sum, own)| sum + own as u32);
        }
    }

    /// Adds a vehicle's step between two neighbouring offsets.
    fn add_step(&mut self, lane: &Lane, from: u8, to: u8) {
        let vehicle = lane.vehicle;
        let forward = to > from;
        let end =
            |offset: u8, far: bool| bit(vehicle.cell_at(offset + far as u8 * (vehicle.length - 1)));
        let id = StepId::new(end(from, forward), vehicle.axis, forward);
        let target = end(to, forward);
        let vacated = end(from, !forward);
        let goes_on = lane.first < to && to < lane.last;
        let useful = lane.is_useful(from, to, vacated);
        self.useful[id.direction() as usize] |= (useful as u64) << id.cell();
        self.steps[id.0 as usize] = Step {
            toggles: Position::of(vehicle, from).toggle(Position::of(vehicle, to)),
            swept: span(vehicle, to..to + vehicle.length) | 1 << vacated,
            target: 1 << target,
            follow: follow(id, target, vacated, end(to, !forward)),
            next: if goes_on { StepId::new(target, vehicle.axis, forward) } else { NO_STEP },
            useful,
            ahead_of: lane.ahead_of,
            change: lane.needs(to).unwrap_or(0) as i8 - lane.needs(from).unwrap_or(0) as i8,
            vehicle: lane.index as u8,
        };
    }

    #[inline(always)]
    pub fn step(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }

    pub fn describe(&self, first: StepId, distance: u8) -> Move {
        Move { vehicle: self.step(first).vehicle as usize, direction: first.direction(), distance }
    }
}

/// One vehicle, and where it could ever be.
struct Lane<'a> {
    vehicle: &'a Vehicle,
    index: usize,
    metric: Metric,
    first: u8,
    last: u8,
    /// The cells that more than one vehicle could cover.
    shared: u64,
    /// The offsets of the red car at which this vehicle counts in the bound.
    behind: Range<u8>,
    /// The same, as the red car's links.
    ahead_of: Position,
}

impl<'a> Lane<'a> {
    fn new(board: &'a Arrangement, index: usize, reach: &Reach, metric: Metric) -> Self {
        let red = &board.vehicles()[0];
        let vehicle = &board.vehicles()[index];
        let (first, last) = reach.ranges[index];
        // Links further left than the red car can go belong to a vehicle behind it.
        let behind =
            reach.ranges[0].0..if index == 0 { EXIT + 1 } else { vehicle.x.saturating_sub(1) };
        let ahead_of =
            behind.clone().fold(Position::default(), |all, x| all.toggle(Position::of(red, x)));
        Self { vehicle, index, metric, first, last, shared: reach.shared, behind, ahead_of }
    }

    /// The moves that it must make from `offset`, if it is the red car or ahead of it.
    fn needs(&self, offset: u8) -> Option<u8> {
        let steps = match self.vehicle.axis {
            Axis::Horizontal if self.index == 0 => (self.last == EXIT).then(|| EXIT - offset),
            Axis::Horizontal => Some(0),
            Axis::Vertical => (self.first..=self.last)
                .filter(|&to| to > RED_ROW || to + self.vehicle.length <= RED_ROW)
                .map(|to| to.abs_diff(offset))
                .min(),
        }?;
        Some(if self.metric == Metric::Steps { steps } else { steps.min(1) })
    }

    fn is_useful(&self, from: u8, to: u8, vacated: u8) -> bool {
        let length = self.vehicle.length;
        let freed = match self.metric {
            Metric::Slides => 1 << vacated,
            Metric::Steps if to > from => span(self.vehicle, from..self.last),
            Metric::Steps => span(self.vehicle, self.first + length..from + length),
        };
        let leaves = self.index == 0 && to > from && (self.metric == Metric::Steps || to == EXIT);
        leaves || freed & self.shared != 0
    }
}

/// Steps are ordered by leading cell. A step commutes with the one before it unless it is the same
/// vehicle's or enters the vacated cell, so only those and the later ones need trying. The step
/// straight back, led by `tail`, never does.
fn follow(id: StepId, target: u8, vacated: u8, tail: u8) -> [u64; 2] {
    let later = u64::MAX << id.cell() | 1 << target;
    let hole = 1u64 << vacated;
    [hole << 1 | hole << 6, hole >> 1 | hole >> 6].map(|entering| (later | entering) & !(1 << tail))
}
