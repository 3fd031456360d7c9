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

use super::bitboard::{Position, StepId};
use super::reach::Reach;
use crate::rush::model::{Axis, Board, Metric, Move, Vehicle, EXIT, RED_ROW};

/// What a step does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step {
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

pub(crate) struct Lanes {
    steps: [Step; 256],
    /// The leading cells of the useful steps, by direction.
    pub useful: [u64; 4],
    pub walls: u64,
    pub start: Position,
    pub goal: Position,
    /// The bound at the start, or `None` if the way to the exit can never be clear.
    pub estimate: Option<u32>,
}

impl Lanes {
    pub fn new(board: &Board, metric: Metric) -> Self {
        let mut lanes = Self {
            steps: [Step::default(); 256],
            useful: [0; 4],
            walls: board.walls,
            start: Position::default(),
            goal: Position::of(&board.vehicles()[0], EXIT),
            estimate: Some(0),
        };
        let reach = Reach::new(board);
        for index in 0..board.vehicles().len() {
            lanes.add(board, index, &reach, metric);
        }
        lanes
    }

    fn add(&mut self, board: &Board, index: usize, reach: &Reach, metric: Metric) {
        let (red, vehicle) = (&board.vehicles()[0], &board.vehicles()[index]);
        let ((lane, start), length) = (vehicle.lane_and_offset(), vehicle.length);
        let (first, last) = reach.ranges[index];
        let needs = |offset| {
            let steps = steps_needed(vehicle, index == 0, (first, last), offset)?;
            Some(if metric == Metric::Steps { steps } else { steps.min(1) })
        };
        // Links further left than the red car can go belong to a vehicle behind it.
        let behind = reach.ranges[0].0..if index == 0 { EXIT + 1 } else { lane.saturating_sub(1) };
        if behind.contains(&red.x) {
            self.estimate = self.estimate.zip(needs(start)).map(|(sum, own)| sum + own as u32);
        }
        let ahead_of = behind.fold(Position::default(), |all, x| all.toggle(Position::of(red, x)));
        self.start = self.start.toggle(Position::of(vehicle, start));

        let ends = |offset: u8| [offset, offset + length - 1].map(|end| vehicle.cell_at(end));
        for (from, to) in (first..last).flat_map(|low| [(low, low + 1), (low + 1, low)]) {
            let (forward, front, back) = (to > from, (to > from) as usize, (to < from) as usize);
            let id = |offset| StepId::new(ends(offset)[front], vehicle.axis, forward);
            let (target, vacated) = (ends(to)[front], ends(from)[back]);
            let freed = match (metric, forward) {
                (Metric::Slides, _) => 1 << vacated,
                (Metric::Steps, true) => vehicle.span(from..last),
                (Metric::Steps, false) => vehicle.span(first + length..from + length),
            };
            let leaves = index == 0 && forward && (metric == Metric::Steps || to == EXIT);
            let useful = leaves || freed & reach.shared != 0;
            self.useful[id(from).direction() as usize] |= (useful as u64) << id(from).cell();
            self.steps[id(from).0 as usize] = Step {
                toggles: Position::of(vehicle, from).toggle(Position::of(vehicle, to)),
                swept: vehicle.span(to..to + length) | 1 << vacated,
                target: 1 << target,
                follow: follow(id(from), target, vacated, ends(to)[back]),
                next: if first < to && to < last { id(to) } else { NO_STEP },
                useful,
                ahead_of,
                change: needs(to).unwrap_or(0) as i8 - needs(from).unwrap_or(0) as i8,
                vehicle: index as u8,
            };
        }
    }

    #[inline(always)]
    pub fn step(&self, id: StepId) -> &Step {
        &self.steps[id.0 as usize]
    }

    pub fn describe(&self, first: StepId, distance: u8) -> Move {
        Move { vehicle: self.step(first).vehicle as usize, direction: first.direction(), distance }
    }
}

/// The steps that a vehicle must make from `offset`, if it is the red car or ahead of it.
fn steps_needed(vehicle: &Vehicle, red: bool, (first, last): (u8, u8), offset: u8) -> Option<u8> {
    match vehicle.axis {
        Axis::Horizontal if red => (last == EXIT).then(|| EXIT - offset),
        Axis::Horizontal => Some(0),
        Axis::Vertical => (first..=last)
            .filter(|&to| to > RED_ROW || to + vehicle.length <= RED_ROW)
            .map(|to| to.abs_diff(offset))
            .min(),
    }
}

/// Steps are ordered by leading cell. A step commutes with the one before it unless it is the same
/// vehicle's or enters the vacated cell, so only those and the later ones need trying. The step
/// straight back, led by `tail`, never does.
fn follow(id: StepId, target: u8, vacated: u8, tail: u8) -> [u64; 2] {
    let (later, hole) = (u64::MAX << id.cell() | 1 << target, 1u64 << vacated);
    [hole << 1 | hole << 6, hole >> 1 | hole >> 6].map(|entering| (later | entering) & !(1 << tail))
}
