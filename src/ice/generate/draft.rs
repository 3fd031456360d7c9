//! A map while it is being made: a template, and some tiles on its open cells.

use std::sync::Arc;

use chacha20::ChaCha8Rng;
use rand::RngExt;

use super::template::Template;
use crate::ice::model::{Direction, Ground, Map, Robot, Rules, Slant};

/// A change moves one or two tiles, and up to one more for each so many open cells.
const CELLS_PER_MOVE: usize = 400;

/// What the generator puts on a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tile {
    Ground(Ground),
    Door(u8),
    Robot(Robot),
    Box,
    /// The robot goes straight through.
    Mirror(Slant, Robot),
}

#[derive(Clone)]
pub struct Draft {
    template: Arc<Template>,
    tiles: Arc<[Tile]>,
    /// The template's open cells. The first hold the tiles, in their order, and the rest are ice.
    cells: Vec<u32>,
    /// Each is an open cell, and the side of it that has a thin wall.
    walls: Vec<(u32, Direction)>,
}

/// A random index. It is drawn in 32 bits, so that every machine draws the same.
pub(super) fn any_below(count: usize, rng: &mut ChaCha8Rng) -> usize {
    rng.random_range(0..count as u32) as usize
}

impl Draft {
    /// Scatters the tiles, and so many thin walls.
    pub(super) fn new(
        template: Arc<Template>,
        tiles: Vec<Tile>,
        walls: usize,
        rng: &mut ChaCha8Rng,
    ) -> Self {
        let mut cells = template.open.clone();
        for index in 0..tiles.len() {
            let other = index + any_below(cells.len() - index, rng);
            cells.swap(index, other);
        }
        let walls = (0..walls).map(|_| any_wall(&cells, rng)).collect();
        Self { template, tiles: tiles.into(), cells, walls }
    }

    /// Moves a few tiles, and one thin wall.
    pub(super) fn changed(&self, rng: &mut ChaCha8Rng) -> Self {
        let mut next = self.clone();
        if !self.tiles.is_empty() {
            for _ in 0..=any_below(2 + self.cells.len() / CELLS_PER_MOVE, rng) {
                next.cells.swap(any_below(self.tiles.len(), rng), any_below(self.cells.len(), rng));
            }
        }
        if !self.walls.is_empty() {
            next.walls[any_below(self.walls.len(), rng)] = any_wall(&self.cells, rng);
        }
        next
    }

    pub(super) fn build(&self, rules: Rules) -> Option<Map> {
        let Template { frame, open } = &*self.template;
        let mut builder = frame.clone();
        for (&tile, &cell) in self.tiles.iter().zip(&self.cells) {
            let at = frame.point(cell as usize);
            match tile {
                Tile::Ground(ground) => builder.ground(ground, at),
                Tile::Door(digit) => builder.door(digit, at),
                Tile::Robot(robot) => builder.robot(robot, at),
                Tile::Box => builder.add_box(at),
                Tile::Mirror(slant, robot) => builder.mirror(&robot.to_string(), slant, at),
            };
        }
        for &(cell, side) in &self.walls {
            // A wall beside a cell that is not open would change the template.
            let beyond = cell - if side == Direction::Up { frame.width as u32 } else { 1 };
            if open.binary_search(&beyond).is_ok() {
                builder.wall(frame.point(cell as usize), side);
            }
        }
        builder.rules(rules).build().ok()
    }
}

fn any_wall(cells: &[u32], rng: &mut ChaCha8Rng) -> (u32, Direction) {
    let cell = cells[any_below(cells.len(), rng)];
    (cell, if rng.random() { Direction::Up } else { Direction::Left })
}
