//! Where a vehicle could ever be: walls and the others in its lane hem it in.

use crate::rush::model::{Arrangement, Vehicle};

/// Its least and greatest offset.
pub(super) fn range(board: &Arrangement, vehicle: &Vehicle) -> (u8, u8) {
    let (lane, offset) = vehicle.lane_and_offset();
    let is_wall = |&k: &u8| board.walls().any(|wall| wall == vehicle.cell_at(k));
    let side = board.layout().side(vehicle.axis);
    let low = (0..offset).rfind(is_wall).map_or(0, |wall| wall + 1);
    let high = (offset..side).find(is_wall).unwrap_or(side);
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
