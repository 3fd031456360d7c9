//! The subcommand `analyse`, which reports on each level.

use std::path::PathBuf;

use anyhow::ensure;

use super::args::{Budget, Plain};
use super::batch::{Batch, Style};
use super::files::write_file;
use super::input::Source;
use super::output::{check_room, protect};
use super::played::each_after_own_moves;
use super::watch::{ask, cause};
use crate::exit::Exit;
use crate::game::Analysis;
use crate::search::Outcome;
use crate::text::analysis::{drawing, fields, findings, headline};
use crate::text::picture::{gallery, marks, MARKS};
use crate::text::{printable, Entry, Notation};

const OWN_FIELDS: [&str; 8] =
    ["length", "unique", "needs", "idle", "positions", "dead_ends", "trap", "complete"];

/// The flags of `analyse`.
#[derive(clap::Args)]
pub struct Analyse {
    /// A file of one puzzle or many, or the puzzle's text itself
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// How to write each report
    #[arg(long, value_enum, default_value = "text")]
    format: Plain,
    /// Mark the cells that play can reach, those from which it cannot win, and the pieces that do not matter (on stderr, if the format is json)
    #[arg(long)]
    show: bool,
    /// Draw each puzzle with those marks
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    budget: Budget,
}

impl Analyse {
    pub(super) fn run<G: Notation>(&self, reader: &G::Reader) -> anyhow::Result<Exit> {
        let is_drawn = self.show || self.svg.is_some();
        ensure!(G::ART.is_some() || !is_drawn, "this puzzle has no pictures");
        protect(&[&self.input], self.svg.as_deref())?;
        let style = Style::new(self.format == Plain::Json, |_| &OWN_FIELDS);
        let style = Style { gap: "\n", label: |number, _| label(number), ..style };
        let (mut batch, pack) =
            Batch::open::<G>(Source::of_argument::<G>(&self.input)?, reader, style);
        batch.has_other_output = self.svg.is_some();
        let mut pictures = Vec::new();
        let entries = each_after_own_moves(pack, G::after);
        let work = |_: &_, game: &G, (), solver: &mut _| {
            let limits = self.budget.start();
            let analysis = ask(game, solver, limits, |tools| tools.analyse());
            Ok((headline(game, &analysis, limits), analysis))
        };
        let exit = batch.run(entries, self.budget, work, |batch, entry, result| {
            let Some((game, (headline, analysis))) = result else { return Ok(Exit::BadInput) };
            let headline = label(batch.count + 1) + &headline;
            self.print(batch, entry, game, &headline, &analysis)?;
            if let (Some(_), Some(art)) = (&self.svg, G::ART) {
                check_room::<G>("--svg", pictures.len())?;
                pictures.push((headline, (art.diagram)(game).marked(&marks(&analysis))));
            }
            if let Some(limit) = analysis.limit {
                batch.note_on(entry, cause(limit));
                return Ok(Exit::Limit);
            }
            Ok(if analysis.outcome == Outcome::Unsolvable { Exit::No } else { Exit::Yes })
        });
        if let (Some(path), false) = (&self.svg, pictures.is_empty()) {
            write_file(path, &gallery(&pictures, MARKS))?;
        }
        exit
    }

    fn print<G: Notation>(
        &self,
        batch: &mut Batch,
        entry: &Entry<G>,
        game: &G,
        headline: &str,
        analysis: &Analysis<G::Move>,
    ) -> anyhow::Result<()> {
        let mut text = printable(headline) + "\n";
        for line in findings(game, analysis) {
            text += &format!("  {}\n", printable(&line));
        }
        match (G::ART, self.format) {
            (Some(art), Plain::Text) if self.show => text += &drawing(&art, game, analysis),
            (Some(art), Plain::Json) if self.show => batch.note(&drawing(&art, game, analysis)),
            _ => {}
        }
        batch.reply(entry, &text, fields(game, analysis))
    }
}

fn label(number: u64) -> String {
    format!("Puzzle {number}: ")
}
