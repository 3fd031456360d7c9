//! Seeded maps: what they are made of, and how a draft of one is changed.

mod draft;
mod ricochet;
mod template;

use std::sync::Arc;

use chacha20::ChaCha8Rng;
use rand::RngExt;

use super::model::{
    quarter, Ground, Map, Robot, Rules, Slant, IDEAS, LONGEST_SIDE, MOST_CELLS_FOR_TURNING,
    MOST_ROBOTS,
};
use crate::fault::Fault;
use crate::game::design::{design, Drafter, Effort, Flaw, Wishes};
use crate::game::Ideas;
use crate::search::Limits;
use crate::sort::sort_by_key;
use draft::{Draft, Tile};
pub use template::Template;

/// One free cell in this many is an obstacle.
const OBSTACLE_RARITY: usize = 6;
/// The least number of cells for one box and one pair of doors, and for two of each and water.
const CELLS_FOR_EXTRAS: [usize; 2] = [16, 120];
const WATER: Tile = Tile::Ground(Ground::Water);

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
    max_moves: usize,
    max_repeat: Option<usize>,
    needs: Ideas,
    rules: Rules,
    edge: Option<Ground>,
    obstacles: Option<usize>,
    soil: usize,
    thin_walls: usize,
    mirrors: usize,
    /// Whether it is a Ricochet Robots map, which has its own size and walls.
    is_ricochet: bool,
    template: Option<Arc<Template>>,
}

impl Default for Recipe {
    /// 18x12, with the extras and two helpers, at least 6 moves, and no move more than 3 times in a row.
    fn default() -> Self {
        Self {
            width: 18,
            height: 12,
            extras: true,
            helpers: 2,
            min_moves: 6,
            max_moves: usize::MAX,
            max_repeat: Some(3),
            needs: Ideas::default(),
            rules: Rules::default(),
            edge: None,
            obstacles: None,
            soil: 0,
            thin_walls: 0,
            mirrors: 0,
            is_ricochet: false,
            template: None,
        }
    }
}

impl Recipe {
    /// A printed table of Ricochet Robots, with four robots and the printed rules. One of its 17
    /// targets is played. Of the other settings, only the helpers, the mirrors, the rules and the length apply.
    pub fn ricochet() -> Self {
        let table = Self::default().size(quarter::SIDE + 2, quarter::SIDE + 2);
        Self { helpers: 3, extras: false, rules: Rules::PRINTED, is_ricochet: true, ..table }
    }

    /// Maps that keep a template, with its size, its edge and its rules. Only obstacles are added, unless you ask for more.
    pub fn template(template: Template) -> Self {
        let (width, height) = template.size();
        let (helpers, rules) = (template.helpers(), template.frame.rules);
        let template = Some(Arc::new(template));
        Self { width, height, helpers, rules, extras: false, template, ..Self::default() }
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

    /// The greatest length of a shortest answer.
    pub fn max_moves(self, max_moves: usize) -> Self {
        Self { max_moves, ..self }
    }

    /// The most times in a row that a shortest answer may make one move. `None` lifts the limit.
    pub fn max_repeat(self, max_repeat: Option<usize>) -> Self {
        Self { max_repeat, ..self }
    }

    /// The ideas that every shortest answer must use, among `push`, `door`, `backstop` and `drown`.
    pub fn needs(self, ideas: &[&str]) -> Self {
        Self { needs: Ideas::of(IDEAS.map(|idea| ideas.contains(&idea))), ..self }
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
    /// If no map can meet the recipe, or none is found by the deadline or in 50 million states.
    pub fn generate(&self, seed: u64, limits: Limits) -> Result<Map, Fault> {
        self.validate()?;
        let map = design(self, &self.wishes(), [seed, 0, 0], limits);
        map.map_err(|flaw| Fault::new(format!("gave up: {flaw}")))
    }

    /// Refuses a recipe that no map can meet.
    ///
    /// # Errors
    ///
    /// With the first reason.
    pub fn validate(&self) -> Result<(), Fault> {
        let need = |holds: bool, why: &str| if holds { Ok(()) } else { Err(Fault::new(why)) };
        let has_lengths = self.min_moves.max(1) <= self.max_moves;
        need(
            has_lengths,
            "no map has such lengths: --min-moves is over --max-moves, or that is 0",
        )?;
        need(self.helpers < MOST_ROBOTS, "a map has at most nine helpers")?;
        need(self.width.max(self.height) <= LONGEST_SIDE, "a side has at most 4096 cells")?;
        need(
            !self.rules.must_turn || self.width * self.height <= MOST_CELLS_FOR_TURNING,
            "with the rule must-turn, a map has at most 2048 x 2048 cells",
        )?;
        if self.is_ricochet {
            need(
                self.helpers + 1 >= quarter::PLAYERS.len(),
                "a Ricochet Robots map has targets of four colours, so it needs 3 --helpers or more",
            )?;
            return need(
                [0, 2, 4, 6, 8].contains(&self.mirrors),
                "a printed quarter has two mirrors or none, so --mirrors is 2, 4, 6 or 8",
            );
        }
        if let Some(template) = &self.template {
            need(template.size() == (self.width, self.height), "--size is not the template's")?;
            need(
                template.helpers() <= self.helpers,
                "the template has more helpers than --helpers or --part allows",
            )?;
        }
        let others = [self.soil, self.mirrors, self.obstacles.unwrap_or(0)];
        let cells = others.into_iter().fold(self.pieces().len(), usize::saturating_add);
        need(
            cells <= self.room() && self.thin_walls <= 2 * self.room(),
            "the --size, or the template, is too small to hold the robots, the goal and all else",
        )
    }

    /// Whether its maps have what it takes to use an idea: `push`, `door`, `backstop` or `drown`.
    pub fn allows(&self, idea: &str) -> bool {
        let pieces = self.pieces();
        let frame = self.template.as_ref().map(|template| &template.frame);
        match idea {
            "push" => pieces.contains(&Tile::Box) || frame.is_some_and(|it| !it.boxes.is_empty()),
            "door" => {
                pieces.iter().any(|tile| matches!(tile, Tile::Door(_))) || self.has(Ground::Door)
            }
            "backstop" => self.helpers > 0,
            "drown" => {
                let has_water = pieces.contains(&WATER) || self.has(Ground::Water);
                self.helpers > 0 && self.rules.drowning && has_water
            }
            _ => false,
        }
    }

    fn edge(&self) -> Ground {
        self.edge.unwrap_or(if self.extras { Ground::Water } else { Ground::Obstacle })
    }

    /// Whether some ground is on every map before anything is put on it.
    fn has(&self, ground: Ground) -> bool {
        match &self.template {
            Some(template) => template.frame.ground.contains(&ground),
            None => !self.is_ricochet && self.edge() == ground,
        }
    }

    /// The number of cells that may be filled.
    fn room(&self) -> usize {
        match &self.template {
            Some(template) => template.open.len(),
            None => self.width.saturating_sub(2) * self.height.saturating_sub(2),
        }
    }

    /// The robots, the goal and the extras, as far as a template lacks them.
    fn pieces(&self) -> Vec<Tile> {
        let frame = self.template.as_ref().map(|template| &template.frame);
        let own_helpers = self.template.as_ref().map_or(0, |template| template.helpers());
        let is_lacking = |robot: &Robot| frame.is_none_or(|it| it.robots[robot.index()].is_none());
        let helpers = Robot::every().skip(1).filter(is_lacking);
        let helpers = helpers.take(self.helpers.saturating_sub(own_helpers));
        let robots = [Robot::R].into_iter().filter(is_lacking).chain(helpers);
        let mut pieces = Vec::from_iter(robots.map(Tile::Robot));
        if self.is_ricochet {
            return pieces;
        }
        if !self.has(Ground::Goal) {
            pieces.push(Tile::Ground(Ground::Goal));
        }
        let sets =
            CELLS_FOR_EXTRAS.iter().filter(|&&cells| self.extras && self.room() >= cells).count();
        let digits =
            (1..=9).filter(|&digit| frame.is_none_or(|it| it.doors[digit as usize].is_empty()));
        pieces.extend(digits.take(sets).flat_map(|digit| [Tile::Door(digit); 2]));
        pieces.extend(vec![Tile::Box; sets]);
        if sets > 1 {
            pieces.extend([WATER; 2]);
        }
        pieces
    }

    /// The number of obstacles for a draft that has so many `free` cells.
    fn obstacle_count(&self, free: usize, rng: &mut ChaCha8Rng) -> usize {
        let usual = free / OBSTACLE_RARITY;
        match (self.obstacles, &self.template) {
            (Some(count), _) => count,
            // An outline may be cramped or roomy, so each climb tries another number.
            (None, Some(_)) => {
                rng.random_range(usual as u32 / 2..=(free as u32).div_ceil(3)) as usize
            }
            (None, None) => usual,
        }
    }

    fn mirror(&self, index: usize, rng: &mut ChaCha8Rng) -> Tile {
        let slant = if rng.random() { Slant::Slash } else { Slant::Backslash };
        Tile::Mirror(slant, Robot((index % (1 + self.helpers)) as u8))
    }
}

impl Drafter for Recipe {
    type Game = Map;
    type Draft = Draft;
    const PATIENCE: u32 = 500;
    const SLACK: usize = 0;

    fn wishes(&self) -> Wishes {
        // Only boxes and soil let a robot make one move many times over.
        let can_repeat = self.allows("push") || self.soil > 0 || self.has(Ground::Soil);
        let max_repeat = self.max_repeat.filter(|_| can_repeat);
        let lengths = self.min_moves..=self.max_moves;
        Wishes { max_repeat, needs: self.needs, ..Wishes::of_lengths(lengths) }
    }

    fn effort(&self) -> Effort {
        /// As measured on large maps: the drafts, and their text.
        const BYTES_PER_CELL: usize = 30;
        let cells = self.width * self.height;
        let memory = cells * BYTES_PER_CELL;
        Effort { setup: 200 + cells as u64 / 2, each: 500_000, in_all: 50_000_000, memory }
    }

    fn fresh(&self, rng: &mut ChaCha8Rng) -> Draft {
        let mut tiles = self.pieces();
        if self.is_ricochet {
            // The walls belong to their targets, so only the robots move.
            let table = ricochet::deal(1 + self.helpers, self.mirrors, rng);
            return Draft::new(Arc::new(table), tiles, 0, rng);
        }
        tiles.extend((0..self.mirrors).map(|index| self.mirror(index, rng)));
        tiles.extend(vec![Tile::Ground(Ground::Soil); self.soil]);
        let obstacles = self.obstacle_count(self.room() - tiles.len(), rng);
        tiles.extend(vec![Tile::Ground(Ground::Obstacle); obstacles]);
        let blank = || Arc::new(Template::blank(self.width, self.height, self.edge()));
        Draft::new(self.template.clone().unwrap_or_else(blank), tiles, self.thin_walls, rng)
    }

    fn change(&self, draft: &Draft, rng: &mut ChaCha8Rng) -> Draft {
        draft.changed(rng)
    }

    fn build(&self, draft: &Draft) -> Option<Map> {
        draft.build(self.rules)
    }

    /// A map that has been stripped must still show its template, and its part of the puzzle.
    fn finish(&self, mut map: Map) -> Result<Map, Flaw> {
        if self.template.as_ref().is_some_and(|template| !template.is_kept_by(&map)) {
            return Err(Flaw::Lacks(1, "needed every piece of the template (--minimal)"));
        }
        if self.helpers > 0 && !map.has_helpers() {
            return Err(Flaw::Lacks(1, "needed a helper (--minimal)"));
        }
        if self.helpers == 0 && self.allows("push") && map.boxes.is_empty() && map.doors.is_empty()
        {
            return Err(Flaw::Lacks(1, "needed a box or a door (--minimal)"));
        }
        // A name, a mirror or a template's letter tells the helpers apart.
        let has_letters = self.template.as_ref().is_some_and(|template| template.helpers() > 0);
        if map.names.is_empty() && map.mirrors.is_empty() && !has_letters {
            sort_by_key(&mut map.robots[1..], |&cell| (cell.is_none(), cell));
        }
        Ok(map)
    }
}
