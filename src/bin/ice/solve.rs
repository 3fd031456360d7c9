//! `ice` without a subcommand.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use black_ice::cli::{self, note, plural, Budget, Exit};
use black_ice::ice::{
    picture, write_answer, Answers, Distinct, Extent, Format, Map, Move, Position,
};
use black_ice::search::{Outcome, Stats};
use clap::{Args, ValueEnum};

use crate::input::{Threads, Variant};

#[derive(Args)]
pub struct Solve {
    /// The map [default: stdin]
    map: Option<PathBuf>,
    /// How to write the answer [default: the one that fits the map]
    #[arg(long, value_enum)]
    format: Option<FormatName>,
    /// List every shortest answer, except the same moves in another order
    #[arg(long, conflicts_with = "svg")]
    all: bool,
    /// With --all, list up to this many
    #[arg(long, value_name = "N", default_value = "100", requires = "all")]
    max_answers: NonZeroUsize,
    /// With --all, list the same moves again where another order takes the robots elsewhere
    #[arg(long, requires = "all")]
    routes: bool,
    #[command(flatten)]
    budget: Budget,
    #[command(flatten)]
    threads: Threads,
    /// Print the nodes, time and memory on stderr
    #[arg(long)]
    stats: bool,
    /// Print the map after each move (on stderr, if the format is json)
    #[arg(long)]
    show: bool,
    /// Draw the island and the routes
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    variant: Variant,
}

#[derive(Clone, Copy, ValueEnum)]
enum FormatName {
    /// The map, with each move's letter where the move starts (only without helpers or boxes)
    Map,
    /// The letters on one line; with helpers, each after its robot's: `aR RU RL`
    Moves,
    /// One line for each run of one robot: `R:UL`
    Runs,
    /// An object with `length` and `moves`
    Json,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Map => Self::Map,
            FormatName::Moves => Self::Moves,
            FormatName::Runs => Self::Runs,
            FormatName::Json => Self::Json,
        }
    }
}

impl Solve {
    pub fn run(self) -> anyhow::Result<Exit> {
        cli::protect(self.map.as_deref(), self.svg.as_deref())?;
        let Some(map) = self.variant.read_map(self.map.as_deref())? else {
            return Ok(Exit::BadInput);
        };
        let format = self.format.map_or_else(|| Format::of(&map), Format::from);
        ensure!(
            format.fits(&map),
            "--format map cannot show helpers, pushes or thin walls; use moves, runs or json"
        );
        if self.all {
            self.list(&map, format)
        } else {
            self.solve(&map, format)
        }
    }

    fn solve(&self, map: &Map, format: Format) -> anyhow::Result<Exit> {
        let started = Instant::now();
        let report = cli::watched(|watch| {
            self.threads.solver().solve_watched(map, self.budget.start(), watch)
        });
        self.report(&report.stats, started);
        let (plan, exit) = match report.outcome {
            Outcome::Solved(plan) => (Some(plan), Exit::Yes),
            Outcome::Unsolvable => (None, Exit::No),
            Outcome::Stopped { limit, lower_bound } => {
                note(cli::explain(limit, lower_bound));
                return Ok(Exit::Limit);
            }
        };
        // The answer is printed even if the picture cannot be written.
        let moves = plan.as_deref().unwrap_or_default();
        let drawn =
            self.svg.as_ref().map_or(Ok(()), |path| cli::write_file(path, &picture(map, moves)));
        self.print(map, plan.as_deref(), format)?;
        drawn.map(|()| exit)
    }

    fn list(&self, map: &Map, format: Format) -> anyhow::Result<Exit> {
        let distinct = if self.routes { Distinct::Routes } else { Distinct::Moves };
        let started = Instant::now();
        let Answers { plans, extent, has_other_routes, stats, .. } = cli::watched(|watch| {
            self.threads.solver().solve_all(
                map,
                distinct,
                self.max_answers,
                self.budget.start(),
                watch,
            )
        });
        self.report(&stats, started);
        let is_one_line = format == Format::Json || format == Format::Moves && !self.show;
        for (index, plan) in plans.iter().enumerate().take_while(|_| cli::closed_for().is_none()) {
            if index > 0 && !is_one_line {
                cli::print("\n")?;
            }
            self.print(map, Some(plan), format)?;
        }
        let count = plural(plans.len(), "shortest answer");
        match extent {
            Extent::Complete if plans.is_empty() => return self.print(map, None, format).map(|()| Exit::No),
            Extent::Complete if has_other_routes => note(format_args!(
                "{count}, and the list is complete; in another order the same moves take other routes, which --routes lists"
            )),
            Extent::Complete => note(format_args!("{count}, and the list is complete")),
            Extent::Truncated => note(format_args!("{count}, and there are more: raise --max-answers")),
            Extent::Stopped { limit, lower_bound } => {
                note(cli::explain(limit, lower_bound));
                note(format_args!("{count} so far, and there may be more"));
                return Ok(Exit::Limit);
            }
        }
        Ok(Exit::Yes)
    }

    fn report(&self, stats: &Stats, started: Instant) {
        if self.stats {
            let elapsed = started.elapsed();
            note(format_args!("{}, {:.3} s", cli::describe(stats, elapsed), elapsed.as_secs_f64()));
        }
    }

    fn print(&self, map: &Map, plan: Option<&[Move]>, format: Format) -> anyhow::Result<()> {
        cli::print(&write_answer(map, plan, format))?;
        if self.show {
            show(map, plan.unwrap_or_default(), format == Format::Json)?;
        }
        Ok(())
    }
}

fn show(map: &Map, plan: &[Move], aside: bool) -> anyhow::Result<()> {
    let say = |frame: String| {
        if aside {
            note(frame.trim_end());
            return Ok(());
        }
        cli::print(&frame)
    };
    // The drawing of the start is a map to keep, which ASP facts or flags are not.
    if !map.is_standard() {
        say(format!("\nStart\n{map}"))?;
    }
    let mut position = Position::new(map);
    for (number, &played) in (1..).zip(plan).take_while(|_| cli::closed_for().is_none()) {
        position.play(played)?;
        say(format!("\n{number}. {}\n{position}", map.spell(played)))?;
    }
    Ok(())
}
