//! `ice check`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use black_ice::cli::{self, plural, Budget, Exit};
use black_ice::ice::{check, read_answer, Map};
use black_ice::Verdict;

use crate::input::read;

#[derive(clap::Args)]
pub struct Check {
    /// The map
    map: PathBuf,
    /// The answer, in any format [default: stdin]
    answer: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Exit> {
        let is_stdin = |path: &Path| path == Path::new("-");
        let both = is_stdin(&self.map) && self.answer.as_deref().is_none_or(is_stdin);
        ensure!(!both, "the map and the answer cannot both be stdin");
        let Some(map) = read(Some(&self.map), str::parse::<Map>)? else {
            return Ok(Exit::BadInput);
        };
        let Some(plan) = read(self.answer.as_deref(), |text| read_answer(&map, text))? else {
            return Ok(Exit::BadInput);
        };
        let verdict =
            cli::watched(|watch| check(&map, plan.as_deref(), self.budget.start(), watch));
        let text = match (&verdict, plan) {
            (Verdict::Illegal { index, why }, Some(plan)) => {
                format!("move {} ({}) is illegal: {why}", index + 1, plan[*index])
            }
            (Verdict::Unfinished { moves }, _) => {
                format!("does not win: after {}, R has not reached G", plural(*moves, "move"))
            }
            _ => verdict.to_string(),
        };
        cli::conclude(&verdict, &text)
    }
}
