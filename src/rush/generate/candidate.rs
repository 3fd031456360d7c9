//! Random changes to a board, for hill-climbing.

use std::ops::Range;

use rand::Rng;

use crate::rush::model::{Axis, Board, Vehicle, EXIT, RED_ROW, SIDE};

/// CodinGame has ids 0 to 15.
const MOST_OTHERS: usize = 15;

fn cell(rng: &mut impl Rng) -> (u8, u8) {
    (rng.random_range(0..SIDE), rng.random_range(0..SIDE))
}

/// A board in the making, which may not be valid.
#[derive(Clone)]
pub struct Candidate {
    red_x: u8,
    others: Vec<Vehicle>,
    walls: Vec<(u8, u8)>,
}

impl Candidate {
    /// Letters follow the cells, so that equal boards are spelt alike.
    pub fn board(&self) -> Option<Board> {
        let mut others = self.others.clone();
        others.sort_by_key(|vehicle| (vehicle.y, vehicle.x));
        others.iter_mut().zip('B'..).for_each(|(vehicle, letter)| vehicle.label = letter.into());
        let red = Vehicle {
            label: "A".into(),
            x: self.red_x,
            y: RED_ROW,
            length: 2,
            axis: Axis::Horizontal,
        };
        Board::new(red, others, &self.walls).ok()
    }

    /// The red car and some walls.
    pub fn new(rng: &mut impl Rng, count: usize) -> Self {
        let mut walls = Vec::new();
        while walls.len() < count.min(30) {
            let cell = cell(rng);
            if cell.1 != RED_ROW && !walls.contains(&cell) {
                walls.push(cell);
            }
        }
        Self { red_x: rng.random_range(0..EXIT), others: Vec::new(), walls }
    }

    /// Drops up to two vehicles, makes some `tries` to add one, and may move the red car or a wall.
    pub fn changed(&self, rng: &mut impl Rng, tries: Range<u8>) -> Self {
        let mut next = self.clone();
        for _ in 0..rng.random_range(0..=2).min(next.others.len()) {
            next.others.swap_remove(rng.random_range(0..next.others.len() as u8) as usize);
        }
        match rng.random_range(0..8u8) as usize {
            0 => next.red_x = rng.random_range(0..EXIT),
            1 if !next.walls.is_empty() => {
                let cell = cell(rng);
                if !next.walls.contains(&cell) {
                    next.walls.rotate_left(1);
                    next.walls[0] = cell;
                }
            }
            _ => {}
        }
        // A red car or a wall that has moved may overlap, which spoils the candidate.
        let mut board = next.board();
        for _ in 0..rng.random_range(tries) {
            let length = if rng.random_ratio(1, 4) { 3 } else { 2 };
            let axis = if rng.random() { Axis::Horizontal } else { Axis::Vertical };
            let (x, y) = cell(rng);
            let vehicle = Vehicle { label: String::new(), x, y, length, axis };
            let is_allowed =
                (axis, y) != (Axis::Horizontal, RED_ROW) && next.others.len() < MOST_OTHERS;
            if is_allowed && board.as_mut().is_some_and(|board| board.put(&vehicle)) {
                next.others.push(vehicle);
            }
        }
        next
    }
}
