//! Random changes to a board, for hill-climbing.

use std::ops::Range;

use rand::RngExt;

use crate::rush::format::letters;
use crate::rush::model::{Axis, Board, Layout, Vehicle};
use crate::sort::sort_by_key;

/// CodinGame has ids 0 to 15.
const MOST_CLASSIC_OTHERS: usize = 15;
const RED_LENGTH: u8 = 2;
/// How often a change tries to add a vehicle.
const TRIES: Range<u8> = 4..40;
/// One new vehicle in this many is a truck.
const TRUCK_RARITY: u32 = 4;
/// One change in this many moves the red car, and another a wall.
const MOVE_RARITY: u8 = 8;

/// A board in the making, which may not be valid.
#[derive(Clone)]
pub struct Candidate {
    layout: Layout,
    red_x: u8,
    others: Vec<Vehicle>,
    walls: Vec<(u8, u8)>,
}

impl Candidate {
    /// The red car and some walls, on a layout of at least 3x3 with its exit on the right.
    pub fn new(rng: &mut impl RngExt, layout: Layout, walls: usize) -> Self {
        let mut candidate = Self { layout, red_x: 0, others: Vec::new(), walls: Vec::new() };
        while candidate.walls.len()
            < walls.min(usize::from(layout.width) * usize::from(layout.height - 1))
        {
            let cell = candidate.cell(rng);
            if cell.1 != candidate.red_row() && !candidate.walls.contains(&cell) {
                candidate.walls.push(cell);
            }
        }
        candidate.move_red(rng);
        candidate
    }

    fn cell(&self, rng: &mut impl RngExt) -> (u8, u8) {
        (rng.random_range(0..self.layout.width), rng.random_range(0..self.layout.height))
    }

    fn red_row(&self) -> u8 {
        (self.layout.height - 1) / 2
    }

    fn move_red(&mut self, rng: &mut impl RngExt) {
        self.red_x = rng.random_range(0..self.layout.width - RED_LENGTH);
    }

    /// The board, if this is a valid one.
    pub fn board(&self) -> Option<Board> {
        let red = Vehicle {
            label: "A".into(),
            x: self.red_x,
            y: self.red_row(),
            length: RED_LENGTH,
            axis: Axis::Horizontal,
        };
        in_reading_order(self.layout, red, self.others.clone(), &self.walls)
    }

    /// Drops up to two vehicles, tries to add some, and may move the red car or a wall.
    pub fn changed(&self, rng: &mut impl RngExt) -> Self {
        let mut next = self.clone();
        for _ in 0..rng.random_range(0..=2).min(next.others.len()) {
            next.others.swap_remove(rng.random_range(0..next.others.len() as u8) as usize);
        }
        match rng.random_range(0..MOVE_RARITY) {
            0 => next.move_red(rng),
            1 if !next.walls.is_empty() => {
                let cell = self.cell(rng);
                if !next.walls.contains(&cell) {
                    next.walls.rotate_left(1);
                    next.walls[0] = cell;
                }
            }
            _ => {}
        }
        // A red car or a wall that has moved may overlap, which spoils the candidate.
        let mut board = next.board();
        let most =
            if self.layout == Layout::CLASSIC { MOST_CLASSIC_OTHERS } else { letters().count() };
        for _ in 0..rng.random_range(TRIES) {
            let length = if rng.random_ratio(1, TRUCK_RARITY) { 3 } else { 2 };
            let axis = if rng.random() { Axis::Horizontal } else { Axis::Vertical };
            let (x, y) = self.cell(rng);
            let vehicle = Vehicle { label: String::new(), x, y, length, axis };
            let is_allowed =
                (axis, y) != (Axis::Horizontal, self.red_row()) && next.others.len() < most;
            if is_allowed && board.as_mut().is_some_and(|board| board.put(&vehicle)) {
                next.others.push(vehicle);
            }
        }
        next
    }
}

/// A board whose letters follow the cells, so that equal boards are spelt alike.
pub(super) fn in_reading_order(
    layout: Layout,
    red: Vehicle,
    mut others: Vec<Vehicle>,
    walls: &[(u8, u8)],
) -> Option<Board> {
    sort_by_key(&mut others, |vehicle| (vehicle.y, vehicle.x));
    others.iter_mut().zip(letters()).for_each(|(vehicle, letter)| vehicle.label = letter.into());
    Board::with_layout(layout, red, others, walls).ok()
}
