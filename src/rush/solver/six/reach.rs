//! Where each vehicle could ever be, and the cells that they compete for.

use super::bitboard::span;
use crate::rush::model::Arrangement;
use crate::rush::solver::reach::range;

pub struct Reach {
    /// Each vehicle's least and greatest offset.
    pub ranges: Vec<(u8, u8)>,
    /// The cells that more than one vehicle could cover.
    pub shared: u64,
}

impl Reach {
    pub fn new(board: &Arrangement) -> Self {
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
