//! Where each vehicle could ever be, whatever is played.
//!
//! A vehicle is hemmed in by walls and by the others in its lane. If that leaves it on some cell
//! for good, the cell is a wall to those that cross it, and so on.

use arrayvec::ArrayVec;

use super::board::{Board, Vehicle, MOST_VEHICLES, SIDE};

pub(super) struct Reach {
    /// Each vehicle's least and greatest offset.
    pub ranges: ArrayVec<(u8, u8), MOST_VEHICLES>,
    /// The cells that more than one vehicle could cover.
    pub shared: u64,
}

impl Reach {
    pub fn new(board: &Board) -> Self {
        // What stops horizontal vehicles, and what stops vertical ones.
        let mut walls = [board.walls; 2];
        loop {
            let (before, mut reached) = (walls, 0);
            let mut reach = Self { ranges: ArrayVec::new(), shared: 0 };
            for vehicle in board.vehicles() {
                let (axis, length) = (vehicle.axis as usize, vehicle.length);
                let (first, last) = range(board, vehicle, walls[axis]);
                walls[1 - axis] |= vehicle.span(last..first + length);
                let cells = vehicle.span(first..last + length);
                reach.shared |= reached & cells;
                reached |= cells;
                reach.ranges.push((first, last));
            }
            if walls == before {
                return reach;
            }
        }
    }
}

fn range(board: &Board, vehicle: &Vehicle, walls: u64) -> (u8, u8) {
    let (lane, offset) = vehicle.lane_and_offset();
    let is_wall = |&k: &u8| walls >> vehicle.cell_at(k) & 1 == 1;
    let low = (0..offset).rfind(is_wall).map_or(0, |wall| wall + 1);
    let high = (offset..SIDE).find(is_wall).unwrap_or(SIDE);
    let (mut first, mut last) = (low, high - vehicle.length);
    for other in board.vehicles().iter().filter(|other| other.axis == vehicle.axis) {
        match other.lane_and_offset() {
            (same, at) if same == lane && low <= at && at < offset => first += other.length,
            (same, at) if same == lane && offset < at && at < high => last -= other.length,
            _ => {}
        }
    }
    (first, last)
}
