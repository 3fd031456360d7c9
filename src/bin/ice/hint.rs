//! `ice hint`.

use std::path::PathBuf;

use anyhow::Context;
use black_ice::cli::{self, Budget, Exit, Hinting};
use black_ice::ice::{hint, read_played, Position};

use crate::input::{read, Threads, Variant};

#[derive(clap::Args)]
pub struct Hint {
    /// The map
    #[arg(default_value = "-")]
    map: PathBuf,
    #[command(flatten)]
    hinting: Hinting,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    variant: Variant,
}

impl Hint {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.hinting.validate(&self.map)?;
        let Some(map) = self.variant.read_map(Some(&self.map))? else {
            return Ok(Exit::BadInput);
        };
        let mut position = Position::new(&map);
        if let Some(path) = &self.hinting.played {
            let Some(plan) = read(Some(path), |text| read_played(&map, text))? else {
                return Ok(Exit::BadInput);
            };
            for (number, played) in (1..).zip(plan) {
                let fault =
                    || format!("--played: move {number} ({}) is illegal", map.spell(played));
                position.play(played).with_context(fault)?;
            }
        }
        let solver = self.threads.solver();
        let limits = self.budget.start();
        let hint = cli::watched(|watch| match self.hinting.wants_all() {
            true => hint(&solver, &position, limits, watch),
            false => solver.solve_watched(&position.to_map(), limits, watch).outcome.into(),
        });
        self.hinting.print(hint, "move", |best| [map.name(best.robot), map.spell(best)])
    }
}
