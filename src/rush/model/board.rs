//! The board as the library's users see it.

use super::arrangement::Arrangement;
use super::error::BoardError;
use super::layout::Layout;
use super::vehicle::{Metric, Move, Vehicle};

/// A valid position: all on the grid, nothing overlaps, and the red car faces the exit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Arrangement);

impl Board {
    /// A classic board, from the vehicles in any order and the walls as `(x, y)`.
    ///
    /// # Errors
    ///
    /// If they do not make a 6x6 board with vehicles of 2 or 3 cells, and the red car along row 2.
    pub fn new(red: Vehicle, others: Vec<Vehicle>, walls: &[(u8, u8)]) -> Result<Self, BoardError> {
        Arrangement::new(red, others, walls).map(Self)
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
    ) -> Result<Self, BoardError> {
        Arrangement::with_layout(layout, red, others, walls).map(Self)
    }

    /// The grid's size and exit.
    pub fn layout(&self) -> Layout {
        self.0.layout()
    }

    /// Whether [`new`](Self::new) could have made it.
    pub fn is_classic(&self) -> bool {
        self.0.is_classic()
    }

    /// The red car, then the others by label.
    pub fn vehicles(&self) -> &[Vehicle] {
        self.0.vehicles()
    }

    /// The index of the vehicle that covers a cell.
    pub fn vehicle_at(&self, x: u8, y: u8) -> Option<usize> {
        self.0.vehicle_at(x, y)
    }

    /// The walls, as `(x, y)`.
    pub fn walls(&self) -> impl Iterator<Item = (u8, u8)> + '_ {
        self.0.walls()
    }

    /// Whether the red car is at the exit.
    pub fn is_won(&self) -> bool {
        self.0.is_won()
    }

    /// Plays a move. An illegal one changes nothing.
    ///
    /// # Errors
    ///
    /// If there is no such vehicle, or it cannot go that way so far.
    pub fn play(&mut self, played: Move) -> Result<(), BoardError> {
        self.0.play(played)
    }

    /// The board after a move, if the move is legal.
    pub fn after(&self, played: Move) -> Option<Self> {
        self.0.after(played).map(Self)
    }

    /// Every legal move in `metric`, by vehicle, direction and distance.
    pub fn legal_moves(&self, metric: Metric) -> Vec<Move> {
        self.0.legal_moves(metric)
    }
}
