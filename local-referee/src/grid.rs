//! The referee's own grid. It shares no move logic with the solver, so a bug cannot hide in both.

use black_ice::rush::{Axis, Board, Vehicle};
use rand::seq::SliceRandom;
use rand::RngExt;
use serde::Serialize;

#[derive(Clone, Copy, Serialize)]
pub struct Car {
    pub id: u8,
    pub x: i8,
    pub y: i8,
    pub length: i8,
    pub horizontal: bool,
}

impl Car {
    fn cells(self) -> impl Iterator<Item = (i8, i8)> {
        let (dx, dy) = if self.horizontal { (1, 0) } else { (0, 1) };
        (0..self.length).map(move |k| (self.x + k * dx, self.y + k * dy))
    }

    /// Its line of the protocol.
    pub fn line(&self) -> String {
        let Self { id, x, y, length, horizontal } = *self;
        format!("{id} {x} {y} {length} {}\n", if horizontal { 'H' } else { 'V' })
    }
}

/// The cars, the red one first.
#[derive(Clone, Serialize)]
pub struct Grid(Vec<Car>);

impl Grid {
    /// Keeps the board's ids if it has them, and numbers the vehicles if not.
    pub fn new(board: &Board) -> Result<Self, &'static str> {
        let vehicles = board.vehicles();
        if !board.is_classic() {
            return Err("it is not 6x6 with vehicles of 2 or 3 cells and the red car on the third row, as CodinGame's are");
        } else if board.walls().next().is_some() {
            return Err("it has walls, which CodinGame's game has not");
        } else if vehicles.len() > 16 {
            return Err("it has over 16 vehicles, which CodinGame's ids cannot name");
        } else if vehicles[1..].iter().any(|other| other.axis == Axis::Horizontal && other.y == 2) {
            return Err(
                "it has a second vehicle along the red car's row, which CodinGame's game has not",
            );
        }
        let has_ids = vehicles[0].label == "0";
        let cars = (0..).zip(vehicles).map(|(index, vehicle)| Car {
            id: vehicle.label.parse().ok().filter(|_| has_ids).unwrap_or(index),
            x: vehicle.x as i8,
            y: vehicle.y as i8,
            length: vehicle.length as i8,
            horizontal: vehicle.axis == Axis::Horizontal,
        });
        Ok(Self(cars.collect()))
    }

    pub fn cars(&self) -> &[Car] {
        &self.0
    }

    pub fn renumber(&mut self, rng: &mut impl RngExt) {
        let mut ids: Vec<u8> = (1..=15).collect();
        ids.shuffle(rng);
        self.0[1..].iter_mut().zip(ids).for_each(|(car, id)| car.id = id);
    }

    pub fn is_won(&self) -> bool {
        self.0[0].x == 4
    }

    /// Moves the car at `index` one cell, or says why it cannot go.
    pub fn step(&mut self, index: usize, (dx, dy): (i8, i8)) -> Result<(), String> {
        let car = self.0[index];
        if car.horizontal != (dy == 0) {
            let ways = if car.horizontal { "LEFT and RIGHT" } else { "UP and DOWN" };
            return Err(format!("{} moves only {ways}", car.id));
        }
        let moved = Car { x: car.x + dx, y: car.y + dy, ..car };
        for (x, y) in moved.cells() {
            if !(0..6).contains(&x) || !(0..6).contains(&y) {
                return Err(format!("off the grid at ({x},{y})"));
            }
            let mut others = self.0.iter().filter(|other| other.id != car.id);
            if let Some(other) = others.find(|other| other.cells().any(|cell| cell == (x, y))) {
                return Err(format!("blocked by {} at ({x},{y})", other.id));
            }
        }
        self.0[index] = moved;
        Ok(())
    }

    /// The position for the solver and for drawing, labelled by id.
    pub fn board(&self) -> Board {
        let vehicle = |car: &Car| Vehicle {
            label: car.id.to_string(),
            x: car.x as u8,
            y: car.y as u8,
            length: car.length as u8,
            axis: if car.horizontal { Axis::Horizontal } else { Axis::Vertical },
        };
        Board::new(vehicle(&self.0[0]), self.0[1..].iter().map(vehicle).collect(), &[])
            .expect("legal steps keep a board valid")
    }
}
