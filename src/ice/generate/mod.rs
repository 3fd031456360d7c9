//! Seeded maps of a least length, found by hill-climbing on the shortest answer.

mod ricochet;
mod tile;

use std::fmt;

use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::model::{
    Direction, Goal, Ground, Map, MapBuilder, Pick, Robot, Rules, Slant, Target, COLOURS,
    LONGEST_SIDE, MOST_ROBOTS,
};
use super::solver::{Method, Solver};
use crate::game::design::{Drafter, Effort};
use crate::search::{break_if, Limits, Outcome};
use crate::sort::sort_by_key;
use tile::{Draft, Tile, ICE, OBSTACLE, WATER};

/// The work after which the request is given up, in states expanded. Setting up a cell counts as one.
const MOST_WORK: u64 = 100_000_000;
/// A candidate that takes more states than this is passed over.
const MOST_WORK_EACH: u64 = 500_000;
/// What it takes to start a search, in the same unit.
const SETUP_WORK: u64 = 100;
/// Changes tried without progress before a climb starts afresh.
const PATIENCE: u32 = 500;
/// One free cell in this many is an obstacle.
const OBSTACLE_RARITY: usize = 6;
/// A change swaps one pair of cells, and one more for each so many cells.
const CELLS_PER_SWAP: usize = 100;
/// The draws for two cells that differ, before a swap is skipped.
const SWAP_TRIES: usize = 20;
/// The least number of cells for one box and one pair of doors, and for two of each and water.
const CELLS_FOR_EXTRAS: [usize; 2] = [16, 120];

/// What to generate. The same recipe and seed give the same map.
///
/// ```
/// use black_ice::ice::Recipe;
/// use black_ice::search::Limits;
///
/// let map = Recipe::default().size(10, 8).helpers(1).generate(7, Limits::default())?;
/// assert_eq!((map.width(), map.robots().count()), (10, 2));
/// # Ok::<(), black_ice::ice::GenerateError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Recipe {
    width: usize,
    height: usize,
    extras: bool,
    helpers: usize,
    min_moves: usize,
    rules: Rules,
    edge: Option<Ground>,
    obstacles: Option<usize>,
    soil: usize,
    thin_walls: usize,
    mirrors: usize,
    /// Whether it is a Ricochet Robots map, which has its own size and walls.
    is_ricochet: bool,
}

/// Why no map was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GenerateError {
    /// The size is not allowed, or cannot hold the robots and the goal.
    Size,
    /// There are over nine helpers, or under three on a Ricochet Robots map.
    Helpers,
    /// A limit came before a map that was long enough.
    GaveUp {
        /// The greatest length that was found.
        longest: usize,
    },
}

impl fmt::Display for GenerateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(
                f,
                "the size is too small to hold the robots, the goal and all else, or over {LONGEST_SIDE}"
            ),
            Self::Helpers => write!(f, "a map has at most nine helpers, and a Ricochet Robots map at least three"),
            Self::GaveUp { longest } => {
                write!(f, "gave up: the longest map that was found takes {longest}")
            }
        }
    }
}

impl std::error::Error for GenerateError {}

/// More would leave no room on a Ricochet Robots map for the draws to find.
const MOST_MIRRORS_ON_TABLE: usize = 16;

impl Default for Recipe {
    /// 18x12, with the extras and two helpers, and at least 6 moves.
    fn default() -> Self {
        Self {
            width: 18,
            height: 12,
            extras: true,
            helpers: 2,
            min_moves: 6,
            rules: Rules::default(),
            edge: None,
            obstacles: None,
            soil: 0,
            thin_walls: 0,
            mirrors: 0,
            is_ricochet: false,
        }
    }
}

impl Recipe {
    /// A map like those of the printed Ricochet Robots, with four robots and 17 targets, of which the
    /// first is played. Of the other settings, only the helpers, the mirrors, the rules and the length apply.
    pub fn ricochet() -> Self {
        let rules = Rules { goal: Goal::Stop, ..Rules::default() };
        Self {
            helpers: 3,
            rules,
            is_ricochet: true,
            ..Self::default().size(ricochet::SIDE, ricochet::SIDE)
        }
    }

    /// The number of mirrors. The robots take turns to have one of their colour.
    pub fn mirrors(self, mirrors: usize) -> Self {
        Self { mirrors, ..self }
    }

    /// The size, with the edge.
    pub fn size(self, width: usize, height: usize) -> Self {
        Self { width, height, ..self }
    }

    /// Whether to have what part 2 of the puzzle adds: water round the map, boxes and doors.
    pub fn extras(self, extras: bool) -> Self {
        Self { extras, ..self }
    }

    /// The number of helpers, up to nine.
    pub fn helpers(self, helpers: usize) -> Self {
        Self { helpers, ..self }
    }

    /// The least length of a shortest answer.
    pub fn min_moves(self, min_moves: usize) -> Self {
        Self { min_moves, ..self }
    }

    /// The rules that the map is played by.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Whether the edge is water, and not obstacles. By default it is with the extras.
    pub fn water_edge(self, is_water: bool) -> Self {
        Self { edge: Some(if is_water { Ground::Water } else { Ground::Obstacle }), ..self }
    }

    /// The number of obstacles within the edge. The default is a sixth of the free cells.
    pub fn obstacles(self, obstacles: usize) -> Self {
        Self { obstacles: Some(obstacles), ..self }
    }

    /// The number of cells of soil.
    pub fn soil(self, soil: usize) -> Self {
        Self { soil, ..self }
    }

    /// The most thin walls.
    pub fn thin_walls(self, thin_walls: usize) -> Self {
        Self { thin_walls, ..self }
    }

    /// Makes a solvable map.
    ///
    /// # Errors
    ///
    /// If no map can meet the recipe, or none is found by the deadline or in 100 million states.
    pub fn generate(&self, seed: u64, limits: Limits) -> Result<Map, GenerateError> {
        self.validate()?;
        self.climb(&mut ChaCha8Rng::seed_from_u64(seed), limits)
    }

    /// Refuses a recipe that no map can meet.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), GenerateError> {
        if self.helpers >= MOST_ROBOTS || self.is_ricochet && self.helpers + 1 < ricochet::COLOURS {
            return Err(GenerateError::Helpers);
        }
        if self.width.max(self.height) > LONGEST_SIDE || !self.has_room() {
            return Err(GenerateError::Size);
        }
        Ok(())
    }

    /// Whether its maps start with a box and a pair of doors.
    #[doc(hidden)]
    pub fn has_extras(&self) -> bool {
        !self.is_ricochet && self.pieces().contains(&Tile::Box)
    }

    /// Whether they have water within the edge.
    #[doc(hidden)]
    pub fn has_pools(&self) -> bool {
        !self.is_ricochet && self.pieces().contains(&WATER)
    }

    fn climb(&self, rng: &mut ChaCha8Rng, limits: Limits) -> Result<Map, GenerateError> {
        let mut current = (Vec::new(), Vec::new());
        let mut solver = Solver::default();
        solver.method = Method::Fixed;
        let mut length = 0;
        let mut longest = 0;
        let mut stalled = 0;
        let mut work = 0;
        while work < MOST_WORK && !limits.is_late() {
            stalled += 1;
            if stalled > PATIENCE {
                length = 0;
            }
            let (mut tiles, mut walls) = match length {
                0 => Drafter::fresh(self, rng),
                _ => current.clone(),
            };
            self.swap(&mut tiles, 1 + self.inner() / CELLS_PER_SWAP, rng);
            self.move_wall(&mut walls, rng);
            // On the largest maps, each of these steps takes a good part of a second.
            if limits.is_late() {
                break;
            }
            let map = self.assemble(&tiles, &walls);
            let report = solver.solve_watched(&map, limits, &mut |stats| {
                break_if(stats.expanded >= MOST_WORK_EACH)
            });
            work += report.stats.expanded + tiles.len() as u64 + SETUP_WORK;
            let Outcome::Solved(plan) = report.outcome else { continue };
            if plan.len() >= self.min_moves {
                return Ok(map);
            }
            if plan.len() > length {
                stalled = 0;
            }
            if plan.len() >= length {
                current = (tiles, walls);
                length = plan.len();
                longest = longest.max(length);
            }
        }
        Err(GenerateError::GaveUp { longest })
    }

    /// The number of cells within the edge.
    fn inner(&self) -> usize {
        self.width.saturating_sub(2) * self.height.saturating_sub(2)
    }

    fn cell(&self, rng: &mut ChaCha8Rng) -> usize {
        let mut within = |side: usize| rng.random_range(1..side as u32 - 1) as usize;
        within(self.height) * self.width + within(self.width)
    }

    fn wall(&self, rng: &mut ChaCha8Rng) -> (usize, Direction) {
        (self.cell(rng), if rng.random() { Direction::Up } else { Direction::Left })
    }

    /// The robots, the goal and the extras.
    fn pieces(&self) -> Vec<Tile> {
        let mut pieces = vec![Tile::Robot(Robot::R), Tile::Ground(Ground::Goal)];
        pieces.extend(Robot::every().skip(1).take(self.helpers).map(Tile::Robot));
        if self.extras && self.inner() >= CELLS_FOR_EXTRAS[0] {
            pieces.extend([Tile::Box, Tile::Door(1), Tile::Door(1)]);
        }
        if self.extras && self.inner() >= CELLS_FOR_EXTRAS[1] {
            pieces.extend([Tile::Box, WATER, Tile::Door(2), Tile::Door(2), WATER]);
        }
        pieces
    }

    fn has_room(&self) -> bool {
        if self.is_ricochet {
            return [self.width, self.height] == [ricochet::SIDE; 2]
                && self.mirrors <= MOST_MIRRORS_ON_TABLE;
        }
        let cells = self
            .pieces()
            .len()
            .saturating_add(self.soil)
            .saturating_add(self.mirrors)
            .saturating_add(self.obstacles.unwrap_or(0));
        cells <= self.inner() && self.thin_walls <= 2 * self.inner()
    }

    fn scatter(&self, rng: &mut ChaCha8Rng) -> Vec<Tile> {
        let Self { width, height, .. } = *self;
        let mut tiles = vec![
            self.edge
                .map_or(if self.extras { WATER } else { OBSTACLE }, Tile::Ground);
            width * height
        ];
        (1..height - 1).for_each(|y| tiles[y * width + 1..(y + 1) * width - 1].fill(ICE));
        let mut pieces = self.pieces();
        pieces.extend(std::iter::repeat_n(Tile::Ground(Ground::Soil), self.soil));
        pieces.extend((0..self.mirrors).map(|index| self.mirror(index, rng)));
        let obstacles = self.obstacles.unwrap_or((self.inner() - pieces.len()) / OBSTACLE_RARITY);
        pieces.extend(std::iter::repeat_n(OBSTACLE, obstacles));
        for piece in pieces {
            let cell = self.draw(rng, |cell| tiles[cell] == ICE);
            tiles[cell] = piece;
        }
        tiles
    }

    fn set_table(&self, rng: &mut ChaCha8Rng) -> Draft {
        let (mut tiles, walls) = ricochet::lay_out(rng);
        for index in 0..self.mirrors {
            let cell = self.draw(rng, |cell| ricochet::is_open(&tiles, cell));
            tiles[cell] = self.mirror(index, rng);
        }
        for robot in Robot::every().take(1 + self.helpers) {
            let cell = self.draw(rng, |cell| ricochet::is_free(&tiles, cell));
            tiles[cell] = Tile::Robot(robot);
        }
        (tiles, walls)
    }

    fn draw(&self, rng: &mut ChaCha8Rng, suits: impl Fn(usize) -> bool) -> usize {
        let mut cells = std::iter::repeat_with(|| self.cell(rng));
        cells.find(|&cell| suits(cell)).expect("the draws never end")
    }

    fn mirror(&self, index: usize, rng: &mut ChaCha8Rng) -> Tile {
        let slant = if rng.random() { Slant::Slash } else { Slant::Backslash };
        Tile::Mirror(slant, Robot((index % (1 + self.helpers)) as u8))
    }

    fn move_wall(&self, walls: &mut [(usize, Direction)], rng: &mut ChaCha8Rng) {
        if !walls.is_empty() && !self.is_ricochet {
            walls.rotate_left(rng.random_range(0..self.thin_walls as u32) as usize);
            walls[0] = self.wall(rng);
        }
    }

    fn swap(&self, tiles: &mut [Tile], pairs: usize, rng: &mut ChaCha8Rng) {
        if self.is_ricochet {
            // The walls belong to their targets, so only a robot moves.
            let robot = self.draw(rng, |cell| matches!(tiles[cell], Tile::Robot(_)));
            let free = self.draw(rng, |cell| ricochet::is_free(tiles, cell));
            return tiles.swap(robot, free);
        }
        for _ in 0..pairs {
            let mut pairs = (0..SWAP_TRIES).map(|_| (self.cell(rng), self.cell(rng)));
            if let Some((a, b)) = pairs.find(|&(a, b)| tiles[a] != tiles[b]) {
                tiles.swap(a, b);
            }
        }
    }

    fn assemble(&self, tiles: &[Tile], walls: &[(usize, Direction)]) -> Map {
        let mut builder = MapBuilder::new(self.width, self.height, Ground::Obstacle);
        let name = |robot: Robot| {
            if self.is_ricochet {
                COLOURS[robot.index()].0.into()
            } else {
                robot.to_string()
            }
        };
        let mut targets = Vec::new();
        for (cell, &tile) in tiles.iter().enumerate() {
            let at = (cell % self.width, cell / self.width);
            match tile {
                Tile::Ground(ground) => builder.ground(ground, at),
                Tile::Door(digit) => builder.door(digit, at),
                Tile::Robot(robot) if self.is_ricochet => {
                    builder.robot(robot, at).name(robot, &name(robot))
                }
                Tile::Robot(robot) => builder.robot(robot, at),
                Tile::Box => builder.add_box(at),
                Tile::Mirror(slant, robot) => builder.mirror(&name(robot), slant, at),
                Tile::Target { turn, colour } => {
                    let colour = if colour < ricochet::COLOURS { COLOURS[colour].0 } else { "any" };
                    targets.push((turn, Target::new(colour, at)));
                    continue;
                }
            };
        }
        sort_by_key(&mut targets, |&(turn, _)| turn);
        for (_, target) in targets {
            builder.target(target).pick(Pick::Number(1));
        }
        for &(cell, side) in walls {
            builder.wall((cell % self.width, cell / self.width), side);
        }
        builder.rules(self.rules).build().expect("a recipe makes valid maps")
    }
}

#[doc(hidden)]
impl Drafter for Recipe {
    type Game = Map;
    type Draft = Draft;
    const PATIENCE: u32 = PATIENCE;
    const SLACK: usize = 0;

    fn effort(&self) -> Effort {
        // Setting up a search takes time in the cells, so a large map gets fewer tries.
        Effort { each: MOST_WORK_EACH, in_all: MOST_WORK / 4 / (1 + self.inner() as u64 / 1000) }
    }

    fn fresh(&self, rng: &mut ChaCha8Rng) -> Self::Draft {
        if self.is_ricochet {
            return self.set_table(rng);
        }
        (self.scatter(rng), (0..self.thin_walls).map(|_| self.wall(rng)).collect())
    }

    fn change(&self, draft: &Self::Draft, rng: &mut ChaCha8Rng) -> Self::Draft {
        let (mut tiles, mut walls) = draft.clone();
        self.swap(&mut tiles, rng.random_range(1..=2 + self.inner() as u32 / 400) as usize, rng);
        self.move_wall(&mut walls, rng);
        (tiles, walls)
    }

    fn build(&self, (tiles, walls): &Self::Draft) -> Option<Map> {
        Some(self.assemble(tiles, walls))
    }

    /// A map that has been stripped must still show its part of the puzzle.
    fn finish(&self, mut map: Map) -> Result<Map, &'static str> {
        if self.helpers > 0 && !map.has_helpers() {
            return Err("needed a helper (--minimal)");
        }
        if self.helpers == 0
            && self.pieces().contains(&Tile::Box)
            && map.boxes.is_empty()
            && map.doors.is_empty()
        {
            return Err("needed a box or a door (--minimal)");
        }
        // A name or a mirror tells the helpers apart.
        if !self.is_ricochet && map.mirrors.is_empty() {
            sort_by_key(&mut map.robots[1..], |&cell| (cell.is_none(), cell));
        }
        Ok(map)
    }
}
