//! The subcommand `analyse`, which reports on each level.

use std::path::PathBuf;

use anyhow::ensure;

use super::args::{Budget, Plain, Threads};
use super::batch::{Batch, ErrorFields};
use super::files::write_file;
use super::frontend::{open_pack, Frontend, MoveOf, SolverOf};
use super::output::protect;
use super::terminal::printable;
use super::watch::{cause, watched};
use crate::exit::Exit;
use crate::game::{Analysis, Tools};
use crate::search::Outcome;
use crate::text::analysis::{findings, headline, Fields};
use crate::text::picture::{gallery, marks};
use crate::text::{Entry, Fault};

const MOST_PICTURES: usize = 1000;
const OWN_FIELDS: [&str; 8] =
    ["length", "unique", "needs", "idle", "positions", "dead_ends", "trap", "complete"];

/// The flags of `analyse`.
#[derive(clap::Args)]
pub struct Analyse<F: Frontend> {
    /// A file of one puzzle or many, or the puzzle's text itself
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// How to write each report
    #[arg(long, value_enum, default_value = "text")]
    format: Plain,
    /// Mark the cells that play can reach, those from which it cannot win, and the pieces that do not matter (on stderr, if the format is json)
    #[arg(long, hide = F::ART.is_none())]
    show: bool,
    /// Draw each puzzle with those marks
    #[arg(long, value_name = "FILE", hide = F::ART.is_none())]
    svg: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    flags: F,
}

/// An analysis, and why there is no solution if that can be put in words.
type Analysed<M> = (Analysis<M>, Option<String>);

impl<F: Frontend> Analyse<F> {
    /// Runs it.
    pub fn run(self) -> anyhow::Result<Exit> {
        ensure!(
            F::ART.is_some() || !self.show && self.svg.is_none(),
            "this puzzle has no pictures"
        );
        protect(Some(&self.input), self.svg.as_deref())?;
        let reader = self.flags.reader();
        let (name, pack) = open_pack::<F>(&reader, &self.input)?;
        let mut batch = Batch::new::<F::Game>(name);
        batch.has_other_output = self.svg.is_some();
        let mut pictures = Vec::new();
        let analyse = |game: &F::Game, solver: &mut SolverOf<F>| Ok(self.analyse(game, solver));
        let exit =
            batch.run_pack::<F, _>(pack, self.threads.jobs, analyse, |batch, entry, result| {
                let (game, (analysis, obstacle)) = match result {
                    Ok(both) => both,
                    Err(fault) => {
                        return self.keep_place(batch, entry, fault).map(|()| Exit::BadInput)
                    }
                };
                let headline = format!("{}: {}", title(batch), headline(game, &analysis, obstacle));
                self.print(batch, entry, game, &headline, &analysis)?;
                if let (Some(_), Some(art)) = (&self.svg, F::ART) {
                    let has_room = pictures.len() < MOST_PICTURES;
                    ensure!(has_room, "--svg is over its limit of {MOST_PICTURES} pictures");
                    pictures.push((headline, (art.diagram)(game).marked(&marks(&analysis))));
                }
                if let Some(limit) = analysis.limit {
                    batch.note_on(entry, cause(limit));
                    return Ok(Exit::Limit);
                }
                Ok(if analysis.outcome == Outcome::Unsolvable { Exit::No } else { Exit::Yes })
            });
        if let (Some(path), false) = (&self.svg, pictures.is_empty()) {
            write_file(path, &gallery(&pictures))?;
        }
        exit
    }

    fn analyse(&self, game: &F::Game, solver: &mut SolverOf<F>) -> Analysed<MoveOf<F>> {
        let limits = self.budget.start();
        let analysis =
            watched(|watch| Tools::new(game).solver(solver).limits(limits).watch(watch).analyse());
        let obstacle = match analysis.outcome {
            Outcome::Unsolvable => Tools::new(game).limits(limits).obstacle(),
            _ => None,
        };
        (analysis, obstacle)
    }

    fn print(
        &self,
        batch: &Batch,
        entry: &Entry<F::Game>,
        game: &F::Game,
        headline: &str,
        analysis: &Analysis<MoveOf<F>>,
    ) -> anyhow::Result<()> {
        let drawing = F::ART.filter(|_| self.show).map(|art| (art.drawing)(game, analysis));
        if self.format == Plain::Json {
            let mut record = entry.start_record(true, &[]);
            record.add(Fields::new(game, analysis));
            batch.print(&format!("{record}\n"))?;
            drawing.iter().for_each(|drawing| batch.note(drawing));
            return Ok(());
        }
        let mut text = format!("{}{}\n", gap(batch), printable(headline));
        for line in findings(game, analysis) {
            text += &format!("  {}\n", printable(&line));
        }
        batch.print(&(text + &drawing.unwrap_or_default()))
    }

    /// Stands in for a bad puzzle of a pack.
    fn keep_place(
        &self,
        batch: &Batch,
        entry: &Entry<F::Game>,
        fault: &Fault,
    ) -> anyhow::Result<()> {
        match self.format {
            _ if entry.is_alone => Ok(()),
            Plain::Text => batch.print(&format!("{}{}: error\n", gap(batch), title(batch))),
            Plain::Json => {
                let mut record = entry.start_record(false, &OWN_FIELDS);
                record.add(ErrorFields { line: entry.line, error: &fault.message });
                batch.print(&format!("{record}\n"))
            }
        }
    }
}

fn title(batch: &Batch) -> String {
    format!("Puzzle {}", batch.count + 1)
}

/// What parts a report from the one before it.
fn gap(batch: &Batch) -> &'static str {
    if batch.count > 0 {
        "\n"
    } else {
        ""
    }
}
