//! A board as IDA* and the SAT solver see it: each vehicle has a *track*, the offsets that it can be at.

use crate::rush::model::{Axis, Board, Direction, Move};
use crate::rush::solver::reach::reach;

/// One vehicle, and where it could ever be.
#[derive(Clone, Copy)]
pub(super) struct Track {
    pub axis: Axis,
    pub lane: u8,
    pub length: u8,
    pub start: u8,
    pub first: u8,
    pub last: u8,
}

impl Track {
    /// Whether it could ever cover the cell at this offset along its lane.
    pub fn reaches(&self, offset: u8) -> bool {
        (self.first..self.last + self.length).contains(&offset)
    }

    /// Whether there is a cell that both could ever cover.
    fn touches(&self, other: &Self) -> bool {
        if self.axis != other.axis {
            return self.reaches(other.lane) && other.reaches(self.lane);
        }
        self.lane == other.lane && (self.reaches(other.first) || other.reaches(self.first))
    }
}

/// How two vehicles can get in each other's way.
#[cfg(feature = "sat")]
#[derive(Clone, Copy)]
pub(super) enum Contact {
    /// Their lanes cross, at a cell that both can reach.
    Cross(usize, usize),
    /// They are neighbours in a lane, and the first has the lower offsets.
    Queue(usize, usize),
}

pub(super) struct Tracks {
    /// The red car first.
    pub all: Vec<Track>,
    /// The red car's offset when it has won.
    pub goal: u8,
}

impl Tracks {
    /// `None` if the red car could not reach the exit even if nothing crossed its lane.
    pub fn new(board: &Board) -> Option<Self> {
        let mut tracks = Self::of_any(board);
        tracks.park_bystanders();
        (tracks.all[0].first..=tracks.all[0].last).contains(&tracks.goal).then_some(tracks)
    }

    /// Leaves each vehicle where it is if no chain of vehicles that touch leads from it to the red car.
    /// No shortest plan moves it, but its moves would multiply the positions to search.
    fn park_bystanders(&mut self) {
        let mut bystanders = Vec::from_iter(1..self.all.len());
        let mut involved = vec![0];
        while let Some(own) = involved.pop() {
            let touches = |other: &mut usize| self.all[own].touches(&self.all[*other]);
            involved.extend(bystanders.extract_if(.., touches));
        }
        for index in bystanders {
            let track = &mut self.all[index];
            (track.first, track.last) = (track.start, track.start);
        }
    }

    pub fn of_any(board: &Board) -> Self {
        let tracks = board.vehicles().iter().map(|vehicle| {
            let (lane, start) = vehicle.lane_and_offset();
            let (first, last) = reach(vehicle, board.vehicles(), board.stretch(vehicle));
            Track { axis: vehicle.axis, lane, length: vehicle.length, start, first, last }
        });
        Self { all: tracks.collect(), goal: board.goal() }
    }

    #[cfg(feature = "sat")]
    pub fn contacts(&self) -> Vec<Contact> {
        let mut contacts = Vec::new();
        for (a, track) in self.all.iter().enumerate() {
            let others = || self.all.iter().enumerate();
            let crosses = |other: &Track| other.axis != track.axis && track.touches(other);
            let crossing = others().take(a).filter(|(_, other)| crosses(other));
            contacts.extend(crossing.map(|(b, _)| Contact::Cross(a, b)));
            let in_lane = others().filter(|(_, it)| (it.axis, it.lane) == (track.axis, track.lane));
            let next = in_lane.filter(|(_, it)| it.start > track.start).min_by_key(|it| it.1.start);
            contacts.extend(next.map(|(b, _)| Contact::Queue(a, b)));
        }
        contacts
    }

    /// The move of a vehicle from one offset to another.
    pub fn describe(&self, vehicle: usize, from: u8, to: u8) -> Move {
        let direction = Direction::along(self.all[vehicle].axis, to > from);
        Move { vehicle, direction, distance: from.abs_diff(to) }
    }
}
