//! `rush-hour hint`.

use std::path::PathBuf;

use anyhow::Context;
use black_ice::cli::{self, Budget, Exit, Hinting, Source};
use black_ice::rush::{hint, read_played, write_move, Solver};

use crate::args::{Counting, Reading};

#[derive(clap::Args)]
pub struct Hint {
    /// A file with one board, or the board itself
    #[arg(default_value = "-")]
    board: PathBuf,
    #[command(flatten)]
    hinting: Hinting,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    budget: Budget,
}

impl Hint {
    pub fn run(self) -> anyhow::Result<Exit> {
        self.hinting.validate(&self.board)?;
        let metric = self.counting.metric;
        let mut board = self.reading.one_board(&self.board)?;
        if let Some(path) = &self.hinting.played {
            let source = Source::open(Some(path))?;
            let name = source.name.clone();
            for (number, played) in (1..).zip(read_played(&board, &source.text()?).context(name)?) {
                let spelt = write_move(&board, played, metric);
                board
                    .play(played)
                    .with_context(|| format!("--played: move {number} ({spelt}) is illegal"))?;
            }
        }
        let limits = self.budget.start();
        let hint = cli::watched(|watch| match self.hinting.wants_all() {
            true => hint(&board, metric, limits, watch),
            false => Solver::default().solve_watched(&board, metric, limits, watch).outcome.into(),
        });
        self.hinting.print(hint, metric.unit(), |best| {
            [board.vehicles()[best.vehicle].label.clone(), write_move(&board, best, metric)]
        })
    }
}
