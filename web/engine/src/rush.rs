//! Rush Hour for the page.

use std::ops::RangeInclusive;

use black_ice::rush::{
    self, write_move, Axis, Board, BoardReader, Challenge, Generator, Layout, Metric, Vehicle,
};
use black_ice::Direction;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::game::{Level, Move, Progress, Reading, Replay, Result, View};

const SIDES: RangeInclusive<u8> = 1..=16;
/// For each style: the side, the walls, and the least slides of each level. Long boards are slow
/// to find on a large grid, where a short one is hard enough for a player.
const GRIDS: [(u8, usize, [usize; 4]); 5] = [
    (6, 0, [5, 9, 15, 22]),
    (6, 2, [5, 9, 15, 22]),
    (7, 0, [5, 9, 13, 17]),
    (9, 0, [5, 9, 12, 15]),
    (12, 0, [5, 9, 11, 13]),
];

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "rush")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    width: u8,
    height: u8,
    #[cfg_attr(test, ts(type = "Way"))]
    exit: Direction,
    /// A move's piece is an index into these.
    cars: Vec<Car>,
    walls: Vec<(u8, u8)>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Car {
    label: String,
    x: u8,
    y: u8,
    length: u8,
    horizontal: bool,
    red: bool,
}

/// The board in its own labels, so that they match the player's card.
pub fn write(board: &Board) -> String {
    let line = board.to_line();
    if line.parse().as_ref() == Ok(board) {
        line
    } else {
        board.to_labelled_line()
    }
}

fn size(text: &str) -> Result<(u8, u8)> {
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| SIDES.contains(side));
    Ok(side(width).zip(side(height)).ok_or("--size takes sides from 1 to 16, as in 12x9")?)
}

pub const STYLES: &[&str] = &["6×6", "6×6 with walls", "7×7", "9×9", "12×12"];

pub fn reader(reading: &Reading) -> Result<BoardReader> {
    let size = (!reading.size.is_empty()).then(|| size(&reading.size)).transpose()?;
    Ok(BoardReader { metric: None, size })
}

pub fn check_drawable(scene: &Scene) -> Result<()> {
    let cells = usize::from(scene.width) * usize::from(scene.height);
    let fits = SIDES.contains(&scene.width) && SIDES.contains(&scene.height);
    if !fits || scene.cars.len() + scene.walls.len() > cells {
        return Err("a board has sides of 1 to 16, and no more pieces than cells".into());
    }
    Ok(())
}

pub fn build(scene: &Scene) -> Result<String> {
    let vehicle = |car: &Car| Vehicle {
        label: car.label.clone(),
        x: car.x,
        y: car.y,
        length: car.length,
        axis: if car.horizontal { Axis::Horizontal } else { Axis::Vertical },
    };
    let red = scene.cars.iter().position(|car| car.red).ok_or("the board has no red car")?;
    let mut vehicles: Vec<Vehicle> = scene.cars.iter().map(vehicle).collect();
    let layout = Layout { width: scene.width, height: scene.height, exit: scene.exit };
    Ok(write(&Board::with_layout(layout, vehicles.remove(red), vehicles, &scene.walls)?))
}

pub fn generate(style: usize, level: Level, seed: u64) -> Result<String> {
    let (side, walls, levels) = *GRIDS.get(style).ok_or("there is no such style")?;
    let most = levels.get(level as usize + 1).map_or(usize::MAX, |next| next - 1);
    let boards = Generator::new(seed).size(side, side)?.walls(walls);
    let board = boards.length(Metric::Slides, levels[level as usize]..=most).next();
    Ok(board.ok_or("gave up: found no board of that length")?.to_line())
}

pub fn replay(progress: &Progress) -> Result<Replay<Challenge>> {
    let metric = if progress.steps { Metric::Steps } else { Metric::Slides };
    Replay::new(Challenge::new(progress.text.parse()?, metric), progress, |start, played| {
        let rush::Move { vehicle, direction, distance } = played;
        let text = write_move(&start.board, played, Metric::Slides);
        Move { piece: vehicle, way: direction, distance, text }
    })
}

pub fn view(replay: &Replay<Challenge>) -> View {
    let board = &replay.position.board;
    let Layout { width, height, exit } = board.layout();
    let car = |(index, vehicle): (usize, &Vehicle)| {
        let Vehicle { label, x, y, length, axis } = vehicle.clone();
        Car { label, x, y, length, horizontal: axis == Axis::Horizontal, red: index == 0 }
    };
    let cars = board.vehicles().iter().enumerate().map(car).collect();
    let scene = Scene { width, height, exit, cars, walls: board.walls().collect() };
    let transcript =
        replay.describe(&replay.plan).into_iter().map(|played| played.text + "\n").collect();
    // One gesture makes a whole slide, however it is counted.
    replay.view(json!(scene), &board.legal_moves(Metric::Slides), write(board), transcript)
}
