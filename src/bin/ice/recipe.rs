//! The flags that shape the maps of `ice generate`.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context};
use black_ice::cli::{self, Exit, Plain, Source, Written};
use black_ice::ice::{Ground, Map, Recipe, Rules, Template};
use black_ice::Game;
use clap::builder::PossibleValuesParser;
use clap::value_parser;

use crate::flags::Variant;

const DEFAULT_MOVES: usize = 6;
const NOT_ON_A_TABLE: [&str; 12] = [
    "template",
    "part",
    "size",
    "bare",
    "obstacles",
    "soil",
    "thin_walls",
    "edge",
    "legend",
    "minimal",
    "no_dead_ends",
    "any_robot",
];
const EXTRAS: &str = "boxes and doors: use --part 2 or 3, with a --size of 6x6 or more, and neither --bare nor --ricochet";
/// What it takes to use each of `Map::IDEAS`.
const TAKES: [&str; 4] = [
    EXTRAS,
    EXTRAS,
    "a helper: use --part 3",
    "a helper and water: use --part 3 and --edge water, and neither --no-drowning nor --ricochet",
];

#[derive(clap::Args)]
pub struct MapFlags {
    #[command(flatten)]
    pack: cli::Generate,
    /// Keep this map's outline and pieces, and fill only its cells marked `?`
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Deal a printed table of Ricochet Robots. The lengths are those of the target that it names
    #[arg(long, conflicts_with_all = NOT_ON_A_TABLE)]
    ricochet: bool,
    /// 1: obstacles; 2: also water, boxes and doors; 3: also helpers [default: 3, or with --template the least that the other flags allow]
    #[arg(long, value_parser = value_parser!(u8).range(1..=3))]
    part: Option<u8>,
    /// Width and height with the edge, or one number for a square [default: 18x12]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(usize, usize)>,
    /// How many helpers [default: 2 in part 3, and 3 with --ricochet]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=9))]
    helpers: Option<u8>,
    /// The least length of a shortest answer [default: 6, or --max-moves if that is less]
    #[arg(long, value_name = "N")]
    min_moves: Option<usize>,
    /// The greatest length of a shortest answer
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
    /// Only maps on which every shortest answer uses each of these ideas
    #[arg(long, value_name = "IDEA,...", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Map::IDEAS))]
    needs: Vec<String>,
    /// Only maps on which no shortest answer makes one move more than this many times in a row; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 3)]
    max_repeat: usize,
    /// No boxes, doors or pools
    #[arg(long)]
    bare: bool,
    /// How many obstacles [default: a sixth of the cells, or up to a third of a template's `?`]
    #[arg(long, value_name = "N")]
    obstacles: Option<usize>,
    /// How many cells of soil
    #[arg(long, value_name = "N", default_value_t = 0)]
    soil: usize,
    /// Up to this many walls between cells
    #[arg(long, value_name = "N", default_value_t = 0)]
    thin_walls: usize,
    /// How many mirrors, which turn all robots but one
    #[arg(long, value_name = "N", default_value_t = 0)]
    mirrors: usize,
    #[command(flatten)]
    variant: Variant,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    cli::size(text, 3..=4096)
}

impl MapFlags {
    pub fn run(self) -> anyhow::Result<Exit> {
        ensure!(
            self.variant.target.is_none(),
            "--target is for solving: a Ricochet Robots table is dealt with a target"
        );
        let (recipe, helpers) = if self.ricochet { self.table() } else { self.map()? };
        let most = self.max_moves.unwrap_or(usize::MAX);
        let needs = Vec::from_iter(Map::IDEAS.iter().copied().filter(|idea| self.is_needed(idea)));
        let recipe = recipe
            .helpers(helpers)
            .mirrors(self.mirrors)
            .min_moves(self.min_moves.unwrap_or(DEFAULT_MOVES.min(most)))
            .max_moves(most)
            .max_repeat(Some(self.max_repeat).filter(|&most| most > 0))
            .needs(&needs);
        recipe.validate()?;
        self.check_needs(&recipe)?;
        if self.pack.no_dead_ends && recipe.allows("drown") {
            cli::note(
                "note: a helper that is needed can nearly always drown, so --no-dead-ends is slow \
                 and may give up; add --no-drowning or --edge wall",
            );
        }
        self.pack.run(&recipe, &|map| {
            Ok(Written { text: self.write(&map)?, notes: self.notes(&map, helpers), game: map })
        })
    }

    fn is_needed(&self, idea: &str) -> bool {
        self.needs.iter().any(|needed| needed.eq_ignore_ascii_case(idea))
    }

    /// Refuses an idea that the other flags rule out.
    fn check_needs(&self, recipe: &Recipe) -> anyhow::Result<()> {
        for (idea, takes) in Map::IDEAS.iter().zip(TAKES) {
            ensure!(recipe.allows(idea) || !self.is_needed(idea), "--needs {idea} takes {takes}");
        }
        // Neither a push nor a drowning can be the move that wins.
        let least = 1 + ["push", "drown"].iter().filter(|idea| self.is_needed(idea)).count();
        let is_too_short = self.max_moves.is_some_and(|most| most < least);
        ensure!(!is_too_short, "--needs takes {least} moves or more: raise --max-moves");
        Ok(())
    }

    /// The recipe of a Ricochet Robots map, and its number of helpers.
    fn table(&self) -> (Recipe, usize) {
        let recipe = Recipe::ricochet().rules(self.variant.overrides().apply(Rules::PRINTED));
        (recipe, self.helpers.unwrap_or(3).into())
    }

    /// The same for any other map.
    fn map(&self) -> anyhow::Result<(Recipe, usize)> {
        let (mut recipe, part, usual_helpers) = match &self.template {
            Some(path) => self.outline(path)?,
            None => {
                let part = self.part.unwrap_or(if self.helpers == Some(0) { 2 } else { 3 });
                let is_water = self.variant.edge.map_or(part > 1, |edge| edge == Ground::Water);
                let rules = self.variant.overrides().apply(Rules::default());
                let recipe = Recipe::default().water_edge(is_water).rules(rules);
                (recipe.extras(part > 1 && !self.bare), part, 2)
            }
        };
        let helpers = self.helpers.map_or(if part == 3 { usual_helpers } else { 0 }, usize::from);
        ensure!((part == 3) == (helpers > 0), "part 3 has helpers, and parts 1 and 2 have none");
        if let Some((width, height)) = self.size {
            recipe = recipe.size(width, height);
        }
        if let Some(obstacles) = self.obstacles {
            recipe = recipe.obstacles(obstacles);
        }
        Ok((recipe.soil(self.soil).thin_walls(self.thin_walls), helpers))
    }

    /// The recipe of a template, its part, and how many helpers it has in part 3 unless a flag says.
    fn outline(&self, path: &Path) -> anyhow::Result<(Recipe, u8, usize)> {
        let (name, text) = Source::open(Some(path))?.text()?;
        let template = Template::read(&self.variant.clone().into(), &text).context(name)?;
        let own_helpers = template.helpers();
        let recipe = Recipe::template(template);
        let has_extras = recipe.allows("push") || recipe.allows("door");
        ensure!(
            !has_extras || !self.bare && self.part != Some(1),
            "the template has a box or a door, which --bare and --part 1 rule out"
        );
        let lacks = |idea| self.is_needed(idea) && !recipe.allows(idea);
        let adds_extras = self.part.map_or(lacks("push") || lacks("door"), |part| part > 1);
        let wants_helper = own_helpers > 0 || lacks("backstop") || lacks("drown");
        let has_helpers = self.helpers.map_or(wants_helper, |helpers| helpers > 0);
        let part = self.part.unwrap_or(if has_helpers { 3 } else { 2 });
        Ok((recipe.extras(adds_extras && !self.bare), part, own_helpers.max(1)))
    }

    /// A map as text. In a record it must hold all its rules, if it can.
    fn write(&self, map: &Map) -> anyhow::Result<String> {
        if self.ricochet {
            return Ok(map.to_table().unwrap_or_else(|| map.to_string()));
        }
        match (map.to_grid(), &self.variant.legend) {
            (Some(grid), None) if !self.must_hold_rules() || map.rules() == Rules::default() => {
                Ok(grid)
            }
            (_, None) => Ok(map.to_string()),
            (grid, Some(legend)) => grid
                .and_then(|grid| legend.translate(&grid))
                .context("this map cannot be written in the letters of --legend"),
        }
    }

    /// A template may have rules that no flag gave.
    fn must_hold_rules(&self) -> bool {
        self.pack.format == Plain::Json || self.template.is_some()
    }

    /// Where a map, which was to have so many `helpers`, is not all that the flags asked for.
    fn notes(&self, map: &Map, helpers: usize) -> Vec<String> {
        let mut notes = Vec::new();
        let counts = [
            (map.robots().count() - 1, helpers, "helper"),
            (map.mirrors().len(), self.mirrors, "mirror"),
        ];
        for (left, asked, noun) in counts {
            if left < asked {
                let asked = cli::plural(asked, noun);
                notes.push(format!(
                    "--minimal takes idle pieces away, so some maps have fewer than {asked}"
                ));
            }
        }
        if self.pack.minimal && notes.is_empty() && map.removals().next().is_none() {
            notes.push(
                "--minimal has nothing to take out: these maps have no helper, box, door or mirror"
                    .into(),
            );
        }
        if !self.must_hold_rules() && map.rules() != Rules::default() && map.to_grid().is_some() {
            notes.push("a grid does not hold its rules, so solve it with the same flags".into());
        }
        notes
    }
}
