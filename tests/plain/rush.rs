//! Rush Hour on a grid of letters. It shares nothing with the solver.

use rand::Rng;

pub type Grid = [u8; 36];

pub fn grid(line: &str) -> Grid {
    line.as_bytes().try_into().expect("36 cells")
}

/// The grid after a vehicle's step by `(dx, dy)`, if that is legal.
pub fn step(grid: &Grid, letter: u8, (dx, dy): (i32, i32)) -> Option<Grid> {
    let cells = || (0..36).filter(|&cell| grid[cell as usize] == letter);
    let is_horizontal = cells().nth(1)? == cells().next()? + 1;
    if is_horizontal != (dy == 0) {
        return None;
    }
    let mut next = grid.map(|cell| if cell == letter { b'o' } else { cell });
    for cell in cells() {
        let (x, y): (i32, i32) = (cell % 6 + dx, cell / 6 + dy);
        if !(0..6).contains(&x) || !(0..6).contains(&y) || next[(y * 6 + x) as usize] != b'o' {
            return None;
        }
        next[(y * 6 + x) as usize] = letter;
    }
    Some(next)
}

pub fn successors(grid: &Grid, slides: bool) -> Vec<Grid> {
    let mut all = Vec::new();
    for (cell, &letter) in grid.iter().enumerate() {
        if letter.is_ascii_uppercase() && !grid[..cell].contains(&letter) {
            let ways = if grid[cell + 1] == letter { [(-1, 0), (1, 0)] } else { [(0, -1), (0, 1)] };
            for way in ways {
                let path = std::iter::successors(Some(*grid), |grid| step(grid, letter, way));
                all.extend(path.skip(1).take(if slides { 4 } else { 1 }));
            }
        }
    }
    all
}

pub fn is_won(grid: &Grid) -> bool {
    grid[17] == b'A'
}

pub fn shortest(start: &Grid, slides: bool) -> Option<usize> {
    let path = pathfinding::prelude::bfs(start, |grid| successors(grid, slides), is_won)?;
    Some(path.len() - 1)
}

/// A board that may be sparse or packed, with or without walls, and often has no solution.
pub fn random_board(rng: &mut impl Rng) -> String {
    let mut grid = [b'o'; 36];
    let red = rng.random_range(12..15);
    grid[red..red + 2].fill(b'A');
    for _ in 0..rng.random_range(0..3) {
        let cell = rng.random_range(0..36);
        if cell / 6 != 2 {
            grid[cell] = b'x';
        }
    }
    let mut letter = b'B';
    for _ in 0..rng.random_range(10..120) {
        let first = rng.random_range(0..36);
        let length = if rng.random_ratio(1, 4) { 3 } else { 2 };
        let (stride, offset) = if rng.random() { (1, first % 6) } else { (6, first / 6) };
        let cells = (0..length).map(|k| first + k * stride);
        let is_allowed = stride == 6 || first / 6 != 2 || rng.random_ratio(1, 10);
        if is_allowed && offset + length <= 6 && cells.clone().all(|cell| grid[cell] == b'o') {
            cells.for_each(|cell| grid[cell] = letter);
            letter += 1;
        }
    }
    grid.map(char::from).iter().collect()
}
