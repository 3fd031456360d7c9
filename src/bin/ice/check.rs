//! `ice check`.

use std::path::PathBuf;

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
        cli::not_both_stdin("the map and the answer", &self.map, self.answer.as_deref())?;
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
