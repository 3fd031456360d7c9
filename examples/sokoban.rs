//! Sokoban, in the fewest steps: push every box onto a goal.
//!
//! ```sh
//! cargo run --example sokoban examples/puzzles/sokoban.txt
//! ```
//!
//! Levels have the usual symbols, and an empty line between them. A move is `up`, `down`, `left` or `right`.

use std::collections::VecDeque;

use black_ice::{Direction, Notation, PlainRules, Shared};

/// What no move changes. Cells are counted in reading order, and have a border of walls round them.
#[derive(Debug, PartialEq, Eq)]
struct Level {
    width: usize,
    is_wall: Vec<bool>,
    /// The fewest pushes that take a lone box from each cell to a goal. A dead square has none.
    pushes: Vec<Option<u32>>,
}

/// The level, and all that moves in it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    level: Shared<Level>,
    player: usize,
    /// In order, since boxes are all alike.
    boxes: Vec<usize>,
}

impl Level {
    /// Finds the `pushes` by pulling a box away from each goal.
    fn new(width: usize, is_wall: Vec<bool>, goals: Vec<usize>) -> Self {
        let mut level = Self { width, pushes: vec![None; is_wall.len()], is_wall };
        let mut queue = VecDeque::from_iter(goals.into_iter().map(|goal| (goal, 0)));
        while let Some((cell, pushes)) = queue.pop_front() {
            if level.pushes[cell].is_some() {
                continue;
            }
            level.pushes[cell] = Some(pushes);
            for way in Direction::ALL {
                let pulled = level.next(cell, way).filter(|&to| level.next(to, way).is_some());
                queue.extend(pulled.map(|to| (to, pushes + 1)));
            }
        }
        level
    }

    /// The cell beside this one, unless that is a wall.
    fn next(&self, cell: usize, way: Direction) -> Option<usize> {
        let (x, y) = way.offset();
        Some(cell.wrapping_add_signed(x + y * self.width as isize)).filter(|&to| !self.is_wall[to])
    }
}

impl Position {
    fn step(&self, way: Direction) -> Option<Self> {
        let player = self.level.next(self.player, way)?;
        let mut boxes = self.boxes.clone();
        if let Ok(pushed) = boxes.binary_search(&player) {
            boxes[pushed] = self.level.next(player, way).filter(|to| !boxes.contains(to))?;
            boxes.sort_unstable();
        }
        Some(Self { level: self.level.clone(), player, boxes })
    }
}

impl PlainRules for Position {
    type Move = Direction;

    fn moves(&self) -> Vec<Direction> {
        Direction::ALL.into_iter().filter(|&way| self.step(way).is_some()).collect()
    }

    fn play(&self, way: Direction) -> Self {
        self.step(way).expect("the move is legal")
    }

    fn is_solved(&self) -> bool {
        self.lower_bound() == 0
    }

    /// Each box needs its own pushes. With one on a dead square, the position is lost.
    fn lower_bound(&self) -> u32 {
        let pushes = self.boxes.iter().map(|&cell| self.level.pushes[cell]);
        pushes.sum::<Option<u32>>().unwrap_or(u32::MAX)
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(self.boxes.as_slice())
    }
}

impl Notation for Position {
    type Reader = ();
    const NOUN: &str = "level";
    const SPANS_LINES: bool = true;

    fn read(text: &str) -> Result<Self, String> {
        if let Some(symbol) = text.chars().find(|&symbol| !"# .$*@+\n".contains(symbol)) {
            return Err(format!("{symbol:?} is none of # . $ * @ + and the space"));
        }
        let width = text.lines().map(str::len).max().unwrap_or(0) + 2;
        if width > 100 || text.lines().count() > 100 {
            return Err("a level has under 100 rows and columns".into());
        }
        let rows = [""].into_iter().chain(text.lines()).chain([""]);
        let cells = String::from_iter(rows.map(|row| format!("#{row:#<0$}", width - 1)));
        let all = |symbols: &str| {
            Vec::from_iter(cells.match_indices(|symbol| symbols.contains(symbol)).map(|(at, _)| at))
        };
        let [player] = all("@+")[..] else { return Err("a level has one player".into()) };
        let level = Level::new(width, cells.chars().map(|it| it == '#').collect(), all(".*+"));
        Ok(Self { level: Shared::new(level), player, boxes: all("$*") })
    }

    fn write(&self) -> String {
        let Level { width, is_wall, pushes } = &*self.level;
        let symbol = |cell: usize| {
            let [on_floor, on_goal] = match cell {
                _ if is_wall[cell] => ['#', '#'],
                _ if cell == self.player => ['@', '+'],
                _ if self.boxes.contains(&cell) => ['$', '*'],
                _ => [' ', '.'],
            };
            if pushes[cell] == Some(0) {
                on_goal
            } else {
                on_floor
            }
        };
        let row = |y: usize| String::from_iter((1..width - 1).map(|x| symbol(y * width + x)));
        Vec::from_iter((1..is_wall.len() / width - 1).map(row)).join("\n")
    }

    fn read_move(&self, text: &str) -> Result<Direction, String> {
        Direction::from_word(text).ok_or("expected up, down, left or right".into())
    }

    fn spell(&self, way: Direction) -> String {
        way.word().into()
    }
}

fn main() -> std::process::ExitCode {
    black_ice::run::<Position>()
}
