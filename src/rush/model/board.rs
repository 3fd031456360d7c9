//! The rules: where vehicles fit, how they move, and when the game is won.

use std::ops::Range;

use super::layout::{Layout, LONGEST_SIDE, RED_ROW};
use super::vehicle::{Axis, Direction, Metric, Move, Vehicle};
use crate::fault::Fault;

/// A valid position: all on the grid, nothing overlaps, and the red car faces the exit.
///
/// ```
/// use black_ice::rush::{Board, Metric};
///
/// let board = Board::from_line("ooooooooooooAAoBoooooBoooooooooooooo").unwrap();
/// assert_eq!((board.vehicles().len(), board.legal_moves(Metric::Steps).len()), (2, 3));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    layout: Layout,
    vehicles: Vec<Vehicle>,
    /// As `(x, y)`, in reading order.
    walls: Vec<(u8, u8)>,
}

impl Board {
    /// A classic board, from the vehicles in any order and the walls as `(x, y)`.
    ///
    /// # Errors
    ///
    /// If they do not make a 6x6 board with vehicles of 2 or 3 cells, and the red car along row 2.
    pub fn new(red: Vehicle, others: Vec<Vehicle>, walls: &[(u8, u8)]) -> Result<Self, Fault> {
        if (red.axis, red.y, red.length) != (Axis::Horizontal, RED_ROW, 2) {
            let rule = "must be horizontal, 2 long and on the third row (y = 2)";
            return Err(format!("the red car {} {rule}", red.label.escape_debug()).into());
        }
        if let Some(other) = others.iter().find(|other| !matches!(other.length, 2 | 3)) {
            let fault = format!("has length {}, but vehicles are 2 or 3 long", other.length);
            return Err(blame(other, &fault));
        }
        Self::with_layout(Layout::CLASSIC, red, others, walls)
    }

    /// As [`new`](Self::new), on any layout, with vehicles of any length and the red car in any lane.
    ///
    /// # Errors
    ///
    /// If a side is over 16, a vehicle is under 2 long, the red car does not face the exit, two
    /// things overlap or one is off the grid.
    pub fn with_layout(
        layout: Layout,
        red: Vehicle,
        others: Vec<Vehicle>,
        walls: &[(u8, u8)],
    ) -> Result<Self, Fault> {
        let Layout { width, height, exit } = layout;
        if width.max(height) > LONGEST_SIDE {
            return Err(format!("the grid is {width}x{height}, over the limit of 16x16").into());
        }
        if red.axis != exit.to_axis() {
            let name = red.label.escape_debug();
            let fault = format!(
                "the red car {name} cannot go {exit} to the exit: are rows and columns swapped?"
            );
            return Err(fault.into());
        }
        if let Some(short) = others.iter().chain([&red]).find(|vehicle| vehicle.length < 2) {
            return Err(blame(short, &format!("has length {}, but the least is 2", short.length)));
        }
        let (vehicles, walls) = (Vec::with_capacity(1 + others.len()), walls.to_vec());
        let mut board = Self { layout, vehicles, walls };
        if let Some(&(x, y)) = board.walls.iter().find(|&&wall| !layout.holds(wall)) {
            return Err(format!("the wall at ({x},{y}) is off {}", board.blocker((x, y))).into());
        }
        board.walls.sort_by_key(|&(x, y)| (y, x));
        board.walls.dedup();
        [red].into_iter().chain(others).try_for_each(|vehicle| board.add(vehicle))?;
        // Shorter labels first puts ids in numeric order.
        board.vehicles[1..]
            .sort_unstable_by(|a, b| (a.label.len(), &a.label).cmp(&(b.label.len(), &b.label)));
        Ok(board)
    }

    fn add(&mut self, vehicle: Vehicle) -> Result<(), Fault> {
        if self.vehicles.iter().any(|other| other.label.bytes().eq(vehicle.label.bytes())) {
            return Err(blame(&vehicle, "is listed twice"));
        }
        if let Some(cell) = vehicle.cells().find(|&cell| !self.is_free(cell)) {
            let verb = if self.layout.holds(cell) { "overlaps" } else { "does not fit on" };
            return Err(blame(&vehicle, &format!("{verb} {}", self.blocker(cell))));
        }
        self.vehicles.push(vehicle);
        Ok(())
    }

    /// Adds a vehicle if it fits, whatever its label.
    #[cfg(feature = "generate")]
    pub(crate) fn put(&mut self, vehicle: &Vehicle) -> bool {
        let fits = vehicle.cells().all(|cell| self.is_free(cell));
        self.vehicles.extend(fits.then(|| vehicle.clone()));
        fits
    }

    /// The board without a vehicle other than the red car.
    pub(crate) fn without(&self, index: usize) -> Self {
        let mut board = self.clone();
        board.vehicles.remove(index);
        board
    }

    /// This is the one rule of where a vehicle fits.
    fn is_free(&self, (x, y): (u8, u8)) -> bool {
        self.layout.holds((x, y))
            && !self.walls.contains(&(x, y))
            && self.vehicle_at(x, y).is_none()
    }

    /// What keeps a vehicle out of a cell that is not free.
    fn blocker(&self, (x, y): (u8, u8)) -> String {
        if !self.layout.holds((x, y)) {
            return format!("the {}x{} grid", self.layout.width, self.layout.height);
        }
        let name = self.vehicle_at(x, y).map_or("a wall", |index| &self.vehicles[index].label);
        format!("{} at ({x},{y})", name.escape_debug())
    }

    /// The red car, then the others by label.
    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// The index of the vehicle that covers a cell.
    pub fn vehicle_at(&self, x: u8, y: u8) -> Option<usize> {
        self.vehicles.iter().position(|vehicle| vehicle.covers((x, y)))
    }

    /// The walls, as `(x, y)`.
    pub fn walls(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.walls.iter().copied()
    }

    /// The offsets along a vehicle's lane that lie between the walls, or edges, on either side of it.
    pub(crate) fn stretch(&self, vehicle: &Vehicle) -> Range<u8> {
        let (_, offset) = vehicle.lane_and_offset();
        let is_wall = |&k: &u8| self.walls.contains(&vehicle.cell_at(k));
        let side = self.layout.side(vehicle.axis);
        let start = (0..offset).rfind(is_wall).map_or(0, |wall| wall + 1);
        start..(offset..side).find(is_wall).unwrap_or(side)
    }

    /// Whether the red car is at the exit.
    pub fn is_won(&self) -> bool {
        self.vehicles[0].lane_and_offset().1 == self.goal()
    }

    /// The red car's offset along its lane when it has won.
    pub(crate) fn goal(&self) -> u8 {
        let Vehicle { axis, length, .. } = self.vehicles[0];
        self.layout.exit.is_forward() as u8 * (self.layout.side(axis) - length)
    }

    /// The grid's size and exit.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether [`new`](Self::new) could have made it.
    pub fn is_classic(&self) -> bool {
        let Vehicle { y, length, .. } = self.vehicles[0];
        (self.layout, y, length) == (Layout::CLASSIC, RED_ROW, 2)
            && self.vehicles.iter().all(|vehicle| vehicle.length <= 3)
    }

    /// Plays a move. An illegal one changes nothing.
    ///
    /// # Errors
    ///
    /// If there is no such vehicle, or it cannot go that way so far.
    pub fn play(&mut self, played: Move) -> Result<(), Fault> {
        let Move { vehicle: index, direction, distance } = played;
        let Some(vehicle) = self.vehicles.get(index) else {
            return Err(format!("there is no vehicle number {index}").into());
        };
        if distance > 0 && vehicle.axis != direction.to_axis() {
            return Err(blame(vehicle, "cannot move sideways"));
        }
        if let Some(cell) =
            entered(vehicle, direction).take(distance.into()).find(|&it| !self.is_free(it))
        {
            let verb = if self.layout.holds(cell) { "is blocked by" } else { "would leave" };
            return Err(blame(vehicle, &format!("{verb} {}", self.blocker(cell))));
        }
        let (_, from) = vehicle.lane_and_offset();
        let to = if direction.is_forward() { from + distance } else { from - distance };
        (self.vehicles[index].x, self.vehicles[index].y) = vehicle.cell_at(to);
        Ok(())
    }

    /// The board after a move, if the move is legal.
    pub fn after(&self, played: Move) -> Option<Self> {
        let mut board = self.clone();
        board.play(played).ok().map(|()| board)
    }

    /// Every legal move in `metric`, by vehicle, direction and distance.
    pub fn legal_moves(&self, metric: Metric) -> Vec<Move> {
        let longest = if metric == Metric::Steps { 1 } else { u8::MAX };
        let mut moves = Vec::new();
        for (index, vehicle) in self.vehicles.iter().enumerate() {
            for direction in [false, true].map(|forward| Direction::along(vehicle.axis, forward)) {
                let room = entered(vehicle, direction).take_while(|&cell| self.is_free(cell));
                for (distance, _) in (1..=longest).zip(room) {
                    moves.push(Move { vehicle: index, direction, distance });
                }
            }
        }
        moves
    }
}

/// The cells that a vehicle enters in turn, if it goes this way along its lane.
fn entered(vehicle: &Vehicle, direction: Direction) -> impl Iterator<Item = (u8, u8)> + '_ {
    let (_, offset) = vehicle.lane_and_offset();
    (1..).map(move |k| match direction.is_forward() {
        true => vehicle.cell_at(offset + vehicle.length - 1 + k),
        false => vehicle.cell_at(offset.wrapping_sub(k)),
    })
}

fn blame(vehicle: &Vehicle, fault: &str) -> Fault {
    format!("vehicle {} {fault}", vehicle.label.escape_debug()).into()
}
