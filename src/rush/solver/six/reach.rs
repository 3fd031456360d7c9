//! Where each vehicle could ever be: walls and the others in its lane hem it in.

use super::bitboard::span;
use crate::rush::model::{Board, Vehicle, SIDE};

pub(crate) struct Reach {
    /// Each vehicle's least and greatest offset.
    pub ranges: Vec<(u8, u8)>,
    /// The cells that more than one vehicle could cover.
    pub shared: u64,
}

impl Reach {
    pub fn new(board: &Board) -> Self {
        let mut reach = Self { ranges: Vec::new(), shared: 0 };
        let mut reached = 0;
        for vehicle in board.vehicles() {
            let (first, last) = range(board, vehicle);
            let cells = span(vehicle, first..last + vehicle.length);
            reach.shared |= reached & cells;
            reached |= cells;
            reach.ranges.push((first, last));
        }
        reach
    }
}

fn range(board: &Board, vehicle: &Vehicle) -> (u8, u8) {
    let (lane, offset) = vehicle.lane_and_offset();
    let is_wall = |&k: &u8| board.walls().any(|wall| wall == vehicle.cell_at(k));
    let low = (0..offset).rfind(is_wall).map_or(0, |wall| wall + 1);
    let high = (offset..SIDE).find(is_wall).unwrap_or(SIDE);
    let mut first = low;
    let mut last = high - vehicle.length;
    for other in board.vehicles().iter().filter(|other| other.axis == vehicle.axis) {
        match other.lane_and_offset() {
            (same, at) if same == lane && low <= at && at < offset => first += other.length,
            (same, at) if same == lane && offset < at && at < high => last -= other.length,
            _ => {}
        }
    }
    (first, last)
}
