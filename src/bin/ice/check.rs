//! `ice check`.

use std::path::PathBuf;

use black_ice::cli::{self, plural, Budget, Exit};
use black_ice::ice::{check, read_answer, Robot};
use black_ice::Verdict;

use crate::input::{read, Threads, Variant};

#[derive(clap::Args)]
pub struct Check {
    /// The map
    map: PathBuf,
    /// The answer, in any format [default: stdin]
    answer: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    variant: Variant,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Exit> {
        cli::not_both_stdin("the map and the answer", &self.map, self.answer.as_deref())?;
        let Some(map) = self.variant.read_map(Some(&self.map))? else {
            return Ok(Exit::BadInput);
        };
        let Some(plan) = read(self.answer.as_deref(), |text| read_answer(&map, text))? else {
            return Ok(Exit::BadInput);
        };
        let verdict = cli::watched(|watch| {
            check(&self.threads.solver(), &map, plan.as_deref(), self.budget.start(), watch)
        });
        let text = match (&verdict, plan) {
            (Verdict::Illegal { index, why }, Some(plan)) => {
                format!("move {} ({}) is illegal: {why}", index + 1, map.spell(plan[*index]))
            }
            (Verdict::Unfinished { moves }, _) => {
                let who = if map.rules().any_robot {
                    "no robot has".into()
                } else {
                    map.name(Robot::R) + " has not"
                };
                format!("does not win: after {}, {who} reached G", plural(*moves, "move"))
            }
            _ => verdict.to_string(),
        };
        cli::conclude(&verdict, &text)
    }
}
