//! `ice generate`.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{bail, ensure, Context};
use black_ice::cli::{self, note, Budget, Exit};
use black_ice::ice::{GenerateError, Ground, Map, Recipe, Rules};
use clap::value_parser;

use crate::input::{Threads, Variant};

#[derive(clap::Args)]
pub struct Generate {
    /// The same seed gives the same map
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// 1: obstacles; 2: also water, boxes and doors; 3: also helpers [default: 3]
    #[arg(long, value_parser = value_parser!(u8).range(1..=3))]
    part: Option<u8>,
    /// Width and height with the edge, or one number for a square
    #[arg(long, value_name = "WxH", default_value = "18x12", value_parser = size)]
    size: (usize, usize),
    /// How many helpers [default: 2 in part 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=5))]
    helpers: Option<u8>,
    /// The least length of a shortest answer
    #[arg(long, value_name = "N", default_value_t = 6)]
    min_moves: usize,
    /// How many maps, with a blank line between. They have this seed and the following ones
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(..=1_000_000))]
    count: u32,
    /// No boxes, doors or pools
    #[arg(long)]
    bare: bool,
    /// How many obstacles [default: a sixth of the cells]
    #[arg(long, value_name = "N")]
    obstacles: Option<usize>,
    /// How many cells of soil
    #[arg(long, value_name = "N", default_value_t = 0)]
    soil: usize,
    /// Up to this many walls between cells
    #[arg(long, value_name = "N", default_value_t = 0)]
    thin_walls: usize,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    variant: Variant,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    cli::size(text, 3..=4096)
}

impl Generate {
    pub fn run(self) -> anyhow::Result<Exit> {
        let recipe = self.recipe()?;
        let progress = cli::progress(None, "").with_message("looking for a map");
        progress.enable_steady_tick(Duration::from_millis(200));
        let mut exit = Exit::Yes;
        let make = |(): &mut (), made: u32| {
            (made, recipe.generate(self.seed.wrapping_add(made.into()), self.budget.start()))
        };
        cli::map_in_order(0..self.count, self.threads.jobs, make, |(made, result)| {
            let map = match result {
                Ok(map) => map,
                Err(GenerateError::GaveUp { longest }) => {
                    progress.finish_and_clear();
                    let least = self.min_moves;
                    note(format_args!("gave up: no map of {least} moves was found, and the longest took {longest}"));
                    exit = Exit::Limit;
                    return Ok(ControlFlow::Break(()));
                }
                Err(_) => bail!("--size is too small to hold the robots, the goal and all else"),
            };
            if made == 0 && map.rules() != Rules::default() && map.to_grid().is_some() {
                progress.suspend(|| {
                    note("note: a grid does not hold its rules, so solve it with the same flags")
                });
            }
            cli::print_under(
                &progress,
                &(if made == 0 { "" } else { "\n" }.to_owned() + &self.write(&map)?),
            )?;
            Ok(cli::closed_for().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(())))
        })?;
        Ok(exit)
    }

    fn recipe(&self) -> anyhow::Result<Recipe> {
        let part = self.part.unwrap_or(if self.helpers == Some(0) { 2 } else { 3 });
        let helpers = self.helpers.unwrap_or(if part == 3 { 2 } else { 0 }) as usize;
        ensure!((part == 3) == (helpers > 0), "part 3 has helpers, and parts 1 and 2 have none");
        let (width, height) = self.size;
        let recipe = Recipe::default()
            .size(width, height)
            .extras(part > 1 && !self.bare)
            .water_edge(self.variant.edge.map_or(part > 1, |edge| edge == Ground::Water))
            .helpers(helpers)
            .min_moves(self.min_moves)
            .soil(self.soil)
            .thin_walls(self.thin_walls)
            .rules(self.variant.rules(Rules::default()));
        Ok(self.obstacles.into_iter().fold(recipe, Recipe::obstacles))
    }

    fn write(&self, map: &Map) -> anyhow::Result<String> {
        match (map.to_grid(), &self.variant.legend) {
            (grid, None) => Ok(grid.unwrap_or_else(|| map.to_string())),
            (grid, Some(legend)) => grid
                .and_then(|grid| legend.translate(&grid))
                .context("this map cannot be written in the letters of --legend"),
        }
    }
}
