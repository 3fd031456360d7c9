//! `ice check`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use black_ice::cli::{self, note, plural, Budget, Exit};
use black_ice::ice::tools::read_answer;
use black_ice::ice::{Map, Move, Position};
use black_ice::search::Outcome;

use crate::{read, search};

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
        let (exit, verdict) = match read(self.answer.as_deref(), |text| read_answer(&map, text))? {
            None => return Ok(Exit::BadInput),
            Some(Some(plan)) => self.judge(&map, &plan),
            Some(None) => self.judge_denial(&map),
        };
        cli::print(&(verdict + "\n")).map(|()| exit)
    }

    fn judge(&self, map: &Map, plan: &[Move]) -> (Exit, String) {
        let mut position = Position::new(map);
        for (number, &played) in (1..).zip(plan) {
            if let Err(why) = position.play(played) {
                return (Exit::No, format!("move {number} ({played}) is illegal: {why}"));
            }
        }
        let moves = plural(plan.len(), "move");
        if !position.is_won() {
            return (Exit::No, format!("does not win: after {moves}, R has not reached G"));
        }
        match search::run(map, self.budget, plan.len() as u32, false) {
            Outcome::Solved(best) if best.len() < plan.len() => {
                (Exit::No, format!("wins in {moves}, but the shortest takes {}", best.len()))
            }
            Outcome::Stopped { limit, lower_bound } if (lower_bound as usize) < plan.len() => {
                note(search::explain(limit, lower_bound));
                (Exit::Limit, format!("wins in {moves}; whether fewer would do is not known"))
            }
            Outcome::Unsolvable => unreachable!("the answer wins"),
            _ => (Exit::Yes, format!("wins in {moves}, and is shortest")),
        }
    }

    fn judge_denial(&self, map: &Map) -> (Exit, String) {
        match search::run(map, self.budget, u32::MAX, false) {
            Outcome::Unsolvable => (Exit::Yes, "right: there is no solution".into()),
            Outcome::Solved(best) => {
                (Exit::No, format!("wrong: there is a solution of {}", plural(best.len(), "move")))
            }
            Outcome::Stopped { limit, lower_bound } => {
                note(search::explain(limit, lower_bound));
                (Exit::Limit, "whether there is a solution is not known".into())
            }
        }
    }
}
