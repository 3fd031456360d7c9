//! Rush Hour for the page.

use std::ops::RangeInclusive;

use black_ice::rush::{
    self, write_move, Axis, Board, BoardReader, Challenge, Generator, Layout, Metric, Vehicle,
};
use black_ice::search::Limits;
use black_ice::Direction;
use serde::{Deserialize, Serialize};

use crate::game::{Game, GameName, Level, Move, Progress, Reading, Result};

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

pub struct Rush;

#[derive(Serialize, Deserialize)]
#[serde(tag = "game", rename = "rush")]
pub struct Scene {
    width: u8,
    height: u8,
    exit: Direction,
    /// A move's piece is an index into these.
    cars: Vec<Car>,
    walls: Vec<(u8, u8)>,
}

#[derive(Serialize, Deserialize)]
struct Car {
    label: String,
    x: u8,
    y: u8,
    length: u8,
    horizontal: bool,
    red: bool,
}

/// The board in its own labels, so that they match the player's card.
fn write(board: &Board) -> String {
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

impl Game for Rush {
    type Puzzle = Challenge;
    type Scene = Scene;
    const NAME: GameName = GameName::Rush;
    const STYLES: &[&str] = &["6×6", "6×6 with walls", "7×7", "9×9", "12×12"];

    fn reader(reading: &Reading) -> Result<BoardReader> {
        let size = (!reading.size.is_empty()).then(|| size(&reading.size)).transpose()?;
        Ok(BoardReader { metric: None, size })
    }

    fn check_drawable(scene: &Scene) -> Result<()> {
        let cells = usize::from(scene.width) * usize::from(scene.height);
        let fits = SIDES.contains(&scene.width) && SIDES.contains(&scene.height);
        if !fits || scene.cars.len() + scene.walls.len() > cells {
            return Err("a board has sides of 1 to 16, and no more pieces than cells".into());
        }
        Ok(())
    }

    fn build(scene: &Scene) -> Result<String> {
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

    fn generate(style: usize, level: Level, seed: u64, _: Limits) -> Result<String> {
        let (side, walls, levels) = GRIDS[style];
        let most = levels.get(level as usize + 1).map_or(usize::MAX, |next| next - 1);
        let boards = Generator::new(seed).size(side, side)?.walls(walls);
        let board = boards.length(Metric::Slides, levels[level as usize]..=most).next();
        Ok(board.ok_or("gave up: found no board of that length")?.to_line())
    }

    fn start(progress: &Progress) -> Result<Challenge> {
        let metric = if progress.steps { Metric::Steps } else { Metric::Slides };
        Ok(Challenge::new(progress.text.parse()?, metric))
    }

    fn write(puzzle: &Challenge) -> String {
        write(&puzzle.board)
    }

    fn scene(Challenge { board, .. }: &Challenge) -> Scene {
        let Layout { width, height, exit } = board.layout();
        let car = |(index, vehicle): (usize, &Vehicle)| {
            let Vehicle { label, x, y, length, axis } = vehicle.clone();
            Car { label, x, y, length, horizontal: axis == Axis::Horizontal, red: index == 0 }
        };
        let cars = board.vehicles().iter().enumerate().map(car).collect();
        Scene { width, height, exit, cars, walls: board.walls().collect() }
    }

    fn translate(&Move { piece, way, distance, .. }: &Move) -> Result<rush::Move> {
        Ok(rush::Move { vehicle: piece, direction: way, distance })
    }

    fn describe(puzzle: &Challenge, played: rush::Move) -> Move {
        Move {
            piece: played.vehicle,
            way: played.direction,
            distance: played.distance,
            text: write_move(&puzzle.board, played, Metric::Slides),
        }
    }

    fn gestures(puzzle: &Challenge) -> Vec<rush::Move> {
        puzzle.board.legal_moves(Metric::Slides)
    }

    fn transcript(puzzle: &Challenge, plan: &[rush::Move]) -> String {
        plan.iter().map(|&played| Self::describe(puzzle, played).text + "\n").collect()
    }
}
