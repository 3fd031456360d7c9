//! The subcommand `solve`, which finds shortest answers.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::args::Budget;
use super::batch::Batch;
use super::files::write_file;
use super::input::Source;
use super::output::{check_room, is_same_file, protect};
use super::played::each_after_own_moves;
use super::printer::{Printer, Searched};
use super::round::{Original, Round};
use super::terminal::note;
use super::watch::{ask, describe};
use crate::exit::Exit;
use crate::game::{Answers, Distinct, Game, Tools};
use crate::search::{Report, Stats};
use crate::text::picture::Solved;
use crate::text::sheet::{sheet, Sheet};
use crate::text::{Entry, Notation};

const EASY_STATES: u64 = 1000;

/// The flags of `solve`.
#[derive(clap::Args)]
pub struct Solve {
    /// A file of one puzzle or many, or the puzzle's text itself
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    /// How to write each answer
    #[arg(id = "answer_format", long = "format", value_name = "FORMAT", required = false)]
    format: String,
    /// List every shortest answer, except the same moves in another order
    #[arg(long, conflicts_with = "svg")]
    all: bool,
    /// With --all, list up to this many
    #[arg(long, value_name = "N", default_value = "100", requires = "all")]
    max_answers: NonZeroUsize,
    /// With --all, also list another order of the same moves, if it passes through other cells
    #[arg(long, requires = "all")]
    routes: bool,
    /// At a limit or on Ctrl-C, print the best answer so far. The exit code is still 3
    #[arg(long, conflicts_with = "all")]
    anytime: bool,
    #[command(flatten)]
    budget: Budget,
    /// Print how many positions were searched, on stderr
    #[arg(long)]
    stats: bool,
    /// Draw the position after each move (on stderr, if the format is for programs)
    #[arg(long)]
    show: bool,
    /// Draw each puzzle with its answer
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Write a page to print: the puzzles with their lengths, and then the answers
    #[arg(long, value_name = "FILE.html", conflicts_with_all = ["all", "anytime"])]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    round: Round,
}

/// What is kept of the puzzles for the files and the statistics, which are written at the end.
struct Kept<G: Game> {
    pictures: Vec<Solved<G>>,
    /// The input, and what `--after` makes of it.
    original: Option<Original>,
    next_round: Option<String>,
    expanded: u64,
    /// The statistics of a puzzle that is alone, and its time.
    alone: Option<(Stats, Duration)>,
}

impl Solve {
    pub(super) fn run<G: Notation>(&self, reader: &G::Reader) -> anyhow::Result<Exit> {
        ensure!(G::ART.is_some() || !self.is_drawn(), "this puzzle has no pictures");
        self.check_outputs()?;
        let Self { show, all, anytime, .. } = *self;
        let format = G::FORMATS.iter().find(|format| format.name == self.format);
        let printer = Printer { format, is_json: self.format == "json", show, all, anytime };
        let (source, original) =
            self.round.keep_input(Source::of_argument::<G>(&self.input)?, &self.input)?;
        let (mut batch, pack) = Batch::open::<G>(source, reader, printer.style());
        batch.has_other_output = self.is_drawn() || self.round.after.is_some();
        let mut kept =
            Kept { pictures: Vec::new(), original, next_round: None, expanded: 0, alone: None };
        let search = |entry: &Entry<G>, game: &G, (), solver: &mut _| {
            if let Some(format) = format {
                (format.accept)(game).map_err(|fault| fault.on(entry.line))?;
            }
            Ok(self.search(game, solver, format.is_none()))
        };
        let entries = each_after_own_moves(pack, G::after);
        let exit = batch.run(entries, self.budget, search, |batch, entry, result| {
            let (noun, line) = (G::NOUN, entry.line);
            let is_too_many = self.round.after.is_some() && batch.count > 0;
            ensure!(!is_too_many, "--after takes one {noun}, and a second starts on line {line}");
            let Some((game, searched)) = result else { return Ok(Exit::BadInput) };
            let exit = printer.deliver(batch, entry, game, &searched)?;
            self.keep(&mut kept, reader, batch.count as usize + 1, entry, searched).map(|()| exit)
        });
        // What has been solved is drawn even if the input breaks off.
        self.write_pictures(&kept.pictures)?;
        if let (Ok(_), Some(path), Some(text)) = (&exit, &self.round.after, &kept.next_round) {
            write_file(path, text)?;
        }
        if self.stats {
            note(match kept.alone {
                Some((stats, time)) => {
                    format!("{}, {:.3} s", describe(&stats, time), time.as_secs_f64())
                }
                None => format!("{}s {}, nodes {}", G::NOUN, batch.count, kept.expanded),
            });
        }
        exit
    }

    /// Refuses, before any work is done, a file that cannot or must not be written.
    fn check_outputs(&self) -> anyhow::Result<()> {
        protect(&[&self.input], self.svg.as_deref())?;
        protect(&[&self.input], self.sheet.as_deref())?;
        let outputs =
            [("--svg", &self.svg), ("--sheet", &self.sheet), ("--after", &self.round.after)];
        for (index, (flag, path)) in outputs.iter().enumerate() {
            for (other_flag, other) in &outputs[..index] {
                let (Some(path), Some(other)) = (path, other) else { continue };
                ensure!(!is_same_file(other, path), "{other_flag} and {flag} name the same file");
            }
        }
        self.round.check(&self.input)
    }

    fn is_drawn(&self) -> bool {
        self.svg.is_some() || self.sheet.is_some()
    }

    fn search<G: Game>(
        &self,
        game: &G,
        solver: &mut G::Solver,
        is_for_program: bool,
    ) -> Searched<G::Move> {
        let started = Instant::now();
        let limits = self.budget.start();
        let (answers, unproved) = ask(game, solver, limits, |tools| {
            if self.all {
                let distinct = if self.routes { Distinct::Routes } else { Distinct::Moves };
                return (tools.answers(distinct, self.max_answers), None);
            }
            let Report { outcome, stats, best } = tools.solve();
            (Answers::of_one(outcome, stats), best)
        });
        let mut searched = Searched { answers, unproved, reason: None, elapsed: started.elapsed() };
        // A reason can take longer than an easy puzzle does, so a program that solves many goes without.
        let wants_reason = !is_for_program || searched.answers.stats.expanded >= EASY_STATES;
        if searched.is_unsolvable() && wants_reason {
            searched.reason = Tools::new(game).limits(limits).why_unsolvable();
        }
        searched
    }

    fn keep<G: Notation>(
        &self,
        kept: &mut Kept<G>,
        reader: &G::Reader,
        number: usize,
        entry: &Entry<G>,
        searched: Searched<G::Move>,
    ) -> anyhow::Result<()> {
        let is_unsolvable = searched.is_unsolvable();
        let Searched { answers, unproved, elapsed, .. } = searched;
        kept.expanded += answers.stats.expanded;
        kept.alone = entry.is_alone.then_some((answers.stats, elapsed));
        let mut plan = answers.plans.into_iter().next();
        if self.anytime {
            plan = plan.or(unproved);
        }
        // Where there is no solution, the pieces stay as they are.
        let made = if is_unsolvable { Some(&[][..]) } else { plan.as_deref() };
        if let Some(original) = &kept.original {
            kept.next_round = self.round.next(reader, original, entry, made)?;
        }
        if let (Ok(game), true) = (&entry.puzzle, self.is_drawn() && made.is_some()) {
            let flag = if self.svg.is_some() { "--svg" } else { "--sheet" };
            check_room::<G>(flag, kept.pictures.len())?;
            kept.pictures.push(Solved { number, game: game.clone(), plan });
        }
        Ok(())
    }

    fn write_pictures<G: Notation>(&self, pictures: &[Solved<G>]) -> anyhow::Result<()> {
        let (Some(art), [_, ..]) = (G::ART, pictures) else { return Ok(()) };
        if let Some(path) = &self.svg {
            write_file(path, &(art.picture)(pictures))?;
        }
        if let Some(path) = &self.sheet {
            let Sheet { html, too_large } = sheet(&art, pictures);
            for number in too_large {
                note(format_args!(
                    "note: puzzle {number} is too large for a page, so its labels are under 8 pt"
                ));
            }
            write_file(path, &html)?;
        }
        Ok(())
    }
}
