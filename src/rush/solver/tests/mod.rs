//! Between our boards and plans and the plain grid that the tests compare them with.

#[path = "../../../../tests/plain/rush.rs"]
pub mod plain;

use crate::rush::model::{Axis, Board, Direction, Layout, Move, Vehicle};
use plain::Grid;

fn way(direction: Direction) -> (i32, i32) {
    let (x, y) = direction.offset();
    (x as i32, y as i32)
}

pub fn parse(grid: &Grid) -> Board {
    let width = grid.width as usize;
    let point = |cell: usize| ((cell % width) as u8, (cell / width) as u8);
    let cells_of =
        |letter| (0..grid.cells.len()).filter(move |&cell| grid.cells[cell] == letter).map(point);
    let vehicles = (b'A'..b'o').filter_map(|letter| {
        let cells: Vec<(u8, u8)> = cells_of(letter).collect();
        let (x, y) = *cells.first()?;
        let axis = if cells[1].1 == y { Axis::Horizontal } else { Axis::Vertical };
        Some(Vehicle { label: char::from(letter).into(), x, y, length: cells.len() as u8, axis })
    });
    let mut vehicles: Vec<Vehicle> = vehicles.collect();
    let exit = Direction::ALL.into_iter().find(|&exit| way(exit) == grid.exit).unwrap();
    let layout = Layout { width: width as u8, height: (grid.cells.len() / width) as u8, exit };
    Board::with_layout(layout, vehicles.remove(0), vehicles, &cells_of(b'x').collect::<Vec<_>>())
        .unwrap()
}

pub fn replay(grid: &Grid, board: &Board, plan: &[Move]) -> Grid {
    let steps = plan.iter().flat_map(|played| std::iter::repeat_n(played, played.distance.into()));
    steps.fold(grid.clone(), |grid, played| {
        let letter = board.vehicles()[played.vehicle].label.as_bytes()[0];
        grid.step(letter, way(played.direction)).expect("a legal step")
    })
}
