//! `ice generate`.

use std::time::Duration;

use anyhow::{bail, ensure};
use black_ice::cli::{self, note, Budget, Exit};
use black_ice::ice::{GenerateError, Recipe};
use clap::value_parser;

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
    #[command(flatten)]
    budget: Budget,
}

fn size(text: &str) -> Result<(usize, usize), String> {
    cli::size(text, 3..=4096)
}

impl Generate {
    pub fn run(self) -> anyhow::Result<Exit> {
        let part = self.part.unwrap_or(if self.helpers == Some(0) { 2 } else { 3 });
        let helpers = self.helpers.unwrap_or(if part == 3 { 2 } else { 0 }) as usize;
        ensure!((part == 3) == (helpers > 0), "part 3 has helpers, and parts 1 and 2 have none");
        let (width, height) = self.size;
        let recipe = Recipe::default()
            .size(width, height)
            .extras(part > 1)
            .helpers(helpers)
            .min_moves(self.min_moves);

        let progress = cli::progress(None, "").with_message("looking for a map");
        progress.enable_steady_tick(Duration::from_millis(200));
        let found = recipe.generate(self.seed, self.budget.start());
        progress.finish_and_clear();
        match found {
            Ok(map) => cli::print(&map.to_string()).map(|()| Exit::Yes),
            Err(GenerateError::GaveUp { longest }) => {
                let least = self.min_moves;
                note(format_args!(
                    "gave up: no map of {least} moves was found, and the longest took {longest}"
                ));
                Ok(Exit::Limit)
            }
            Err(_) => bail!("--size is too small to hold the robots and the goal"),
        }
    }
}
