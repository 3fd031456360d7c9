//! What one lane can hold, and the board that a position stands for.

use crate::rush::model::{Axis, Board, Metric, Vehicle, RED_ROW, SIDE};
use crate::rush::solver::{bit, span, Position, StepId};

/// The lengths of a lane's vehicles, in order.
pub const LENGTHS: [&[u8]; 8] = [&[], &[2], &[3], &[2, 2], &[2, 3], &[3, 2], &[2, 2, 2], &[3, 3]];

/// Some vehicles, each in its place.
#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub links: Position,
    /// The cells that they cover, column by column, so that a column is six neighbouring bits.
    pub cells: u64,
}

impl Placement {
    pub fn with(self, other: Self) -> Self {
        Self { links: self.links.toggle(other.links), cells: self.cells | other.cells }
    }
}

/// A slide: its first step, and its distance.
#[derive(Clone, Copy, Default)]
pub struct SlideId(pub u16);

impl SlideId {
    pub const COUNT: usize = 1024;

    #[inline]
    pub fn new(first: StepId, distance: u8) -> Self {
        Self(first.0 as u16 * 4 + distance as u16 - 1)
    }
}

/// What a slide does, and what is worth trying after it. Each number is a set of cells.
#[derive(Clone, Copy, Default)]
pub struct Slide {
    pub toggles: Position,
    /// The cell that a longer slide would enter next, if the lane has room.
    pub beyond: u64,
    /// Those that lead the moves which come later in the order.
    pub later: u64,
    /// Those that it left. A move that enters one does not commute with it.
    pub vacated: u64,
    /// Those that lead its own vehicle's moves, other than a further step where steps count.
    pub barred: u64,
}

/// A lane with its vehicles.
pub struct Fill {
    pub vehicles: usize,
    pub placements: Vec<Placement>,
    /// For a column: how many placements fit, by which of its cells the rows have taken.
    pub fitting: [u8; 1 << SIDE],
    pub slides: Vec<(SlideId, Slide)>,
}

impl Fill {
    pub fn new(axis: Axis, lane: u8, lengths: &[u8], metric: Metric) -> Self {
        let slack = SIDE - lengths.iter().sum::<u8>();
        // Each placement so far, with the first offset that it leaves to the next vehicle.
        let mut placed = vec![(Placement::default(), 0)];
        let (mut slides, mut first) = (Vec::new(), 0);
        for &length in lengths {
            let at = |offset| vehicle(axis, lane, offset, length);
            let last = first + slack;
            let extend = |&(before, free): &(Placement, u8)| {
                (free..=last).map(move |offset| (before.with(place(&at(offset))), offset + length))
            };
            placed = placed.iter().flat_map(extend).collect();
            let farthest = if metric == Metric::Steps { 1 } else { slack };
            for from in first..=last {
                for to in (first..=last).filter(|to| (1..=farthest).contains(&to.abs_diff(from))) {
                    slides.push(slide(&at(from), to, first < to && to < last, metric));
                }
            }
            first += length;
        }
        let placements: Vec<Placement> =
            placed.into_iter().map(|(placement, _)| placement).collect();
        let fitting = std::array::from_fn(|taken| {
            let taken = (taken as u64) << (lane * SIDE);
            placements.iter().filter(|placement| placement.cells & taken == 0).count() as u8
        });
        Self { vehicles: lengths.len(), placements, fitting, slides }
    }
}

pub fn vehicle(axis: Axis, lane: u8, offset: u8, length: u8) -> Vehicle {
    let (x, y) = if axis == Axis::Horizontal { (offset, lane) } else { (lane, offset) };
    Vehicle { label: String::new(), x, y, length, axis }
}

pub fn place(vehicle: &Vehicle) -> Placement {
    Placement {
        links: Position::of(vehicle, vehicle.lane_and_offset().1),
        cells: vehicle.cells().fold(0, |cells, (x, y)| cells | 1 << bit((y, x))),
    }
}

fn slide(vehicle: &Vehicle, to: u8, goes_on: bool, metric: Metric) -> (SlideId, Slide) {
    let (_, from) = vehicle.lane_and_offset();
    let forward = to > from;
    let end =
        |offset: u8, far: bool| bit(vehicle.cell_at(offset + far as u8 * (vehicle.length - 1)));
    let (leader, head, tail) = (end(from, forward), 1 << end(to, forward), 1 << end(to, !forward));
    let slide = Slide {
        toggles: Position::of(vehicle, from).toggle(Position::of(vehicle, to)),
        beyond: if goes_on { 1 << end(if forward { to + 1 } else { to - 1 }, forward) } else { 0 },
        later: u64::MAX << leader | head,
        vacated: span(
            vehicle,
            if forward { from..to } else { to + vehicle.length..from + vehicle.length },
        ),
        barred: if metric == Metric::Steps { tail } else { tail | head },
    };
    (SlideId::new(StepId::new(leader, vehicle.axis, forward), to.abs_diff(from)), slide)
}

/// The red car is the last vehicle along its row.
pub fn board(position: Position) -> Board {
    let mut vehicles = Vec::new();
    for (axis, lane) in
        (0..SIDE).flat_map(|lane| [(Axis::Horizontal, lane), (Axis::Vertical, lane)])
    {
        let is_linked = |&offset: &u8| position.meets(place(&vehicle(axis, lane, offset, 2)).links);
        let mut offset = 0;
        while offset < SIDE {
            let length = 1 + (offset..SIDE - 1).take_while(is_linked).count() as u8;
            vehicles.extend((length > 1).then(|| vehicle(axis, lane, offset, length)));
            offset += length;
        }
    }
    let red = vehicles
        .iter()
        .rposition(|vehicle| (vehicle.axis, vehicle.y) == (Axis::Horizontal, RED_ROW));
    let mut red = vehicles.remove(red.expect("every family has a red car"));
    red.label = "A".into();
    for (vehicle, letter) in vehicles.iter_mut().zip('B'..='Z') {
        vehicle.label = letter.into();
    }
    Board::new(red, vehicles, &[]).expect("placements do not overlap")
}
