//! `rush-hour check`.

use std::path::PathBuf;

use anyhow::Context;
use black_ice::cli::{self, plural, Budget, Exit, Source};
use black_ice::rush::{check, read_answer, write_move, Answer};
use black_ice::Verdict;

use crate::args::{Counting, Reading};

#[derive(clap::Args)]
pub struct Check {
    /// A file with one board, or the board itself
    board: PathBuf,
    /// The answer, in any form that `solve` prints [default: stdin]
    answer: Option<PathBuf>,
    #[command(flatten)]
    counting: Counting,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    budget: Budget,
}

impl Check {
    pub fn run(self) -> anyhow::Result<Exit> {
        cli::not_both_stdin("the board and the answer", &self.board, self.answer.as_deref())?;
        let metric = self.counting.metric;
        let board = self.reading.one_board(&self.board)?;
        let source = Source::open(self.answer.as_deref())?;
        let name = source.name.clone();
        let answer = read_answer(&board, &source.text()?).context(name)?;
        let plan = if let Answer::Plan(plan) = &answer { Some(&plan[..]) } else { None };
        let verdict = cli::watched(|watch| check(&board, plan, metric, self.budget.start(), watch));
        let text = match (&verdict, &answer) {
            (&Verdict::Solvable { shortest }, &Answer::Length(length)) => {
                let (word, exit) =
                    if length == shortest { ("right", Exit::Yes) } else { ("wrong", Exit::No) };
                return cli::print(&format!(
                    "{word}: the shortest takes {}\n",
                    plural(shortest, "move")
                ))
                .map(|()| exit);
            }
            (Verdict::Unsolvable, Answer::Length(_)) => {
                return cli::print("wrong: there is no solution\n").map(|()| Exit::No);
            }
            (Verdict::Illegal { index, why }, Answer::Plan(plan)) => {
                format!(
                    "move {} ({}) is illegal: {why}",
                    index + 1,
                    write_move(&board, plan[*index], metric)
                )
            }
            _ => verdict.to_string(),
        };
        cli::conclude(&verdict, &text)
    }
}
