//! The flags that the subcommands share, and the reading of maps and answers.

use std::num::NonZeroUsize;
use std::path::Path;

use black_ice::cli::{self, Source};
use black_ice::ice::{Goal, Ground, Legend, Map, MapError, MapReader, Rules, Solver};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Threads {
    /// Search on this many threads. Another number may give another shortest answer
    #[arg(long, value_name = "N", default_value = "1", value_parser = cli::jobs)]
    pub jobs: NonZeroUsize,
}

impl Threads {
    pub fn solver(&self) -> Solver {
        Solver::with_threads(self.jobs)
    }
}

/// The rules, and how a map is written.
#[derive(clap::Args)]
#[command(next_help_heading = "Variants")]
pub struct Variant {
    /// Win by crossing the goal, or only by stopping on it [default: the map's own, or cross]
    #[arg(long, value_parser = PossibleValuesParser::new(["cross", "stop"])
        .map(|name| if name == "cross" { Goal::Cross } else { Goal::Stop }))]
    goal: Option<Goal>,
    /// Helpers may not slide into water
    #[arg(long)]
    no_drowning: bool,
    /// Any robot may reach the goal
    #[arg(long)]
    any_robot: bool,
    /// What lies round a map that has no edge
    #[arg(long, value_parser = PossibleValuesParser::new(["wall", "water"])
        .map(|name| if name == "wall" { Ground::Obstacle } else { Ground::Water }))]
    pub edge: Option<Ground>,
    /// What the map's own letters stand for, as in 'S=R,F=G,0=#'
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<Legend>,
}

impl Variant {
    /// These rules, as the flags change them.
    pub fn rules(&self, mut rules: Rules) -> Rules {
        rules.goal = self.goal.unwrap_or(rules.goal);
        rules.drowning &= !self.no_drowning;
        rules.any_robot |= self.any_robot;
        rules
    }

    /// Reads a map. `None` means that its fault has been reported.
    pub fn read_map(&self, path: Option<&Path>) -> anyhow::Result<Option<Map>> {
        let reader = MapReader::default().legend(self.legend.clone().unwrap_or_default());
        let reader = self.edge.into_iter().fold(reader, MapReader::edge);
        let mut map = read(path, |text| reader.read(text))?;
        map.iter_mut().for_each(|map| map.set_rules(self.rules(map.rules())));
        Ok(map)
    }
}

/// Reads and parses an input. `None` means that its fault has been reported.
pub fn read<T>(
    path: Option<&Path>,
    parse: impl FnOnce(&str) -> Result<T, MapError>,
) -> anyhow::Result<Option<T>> {
    let source = Source::open(path)?;
    let name = source.name.clone();
    let text = source.text()?;
    Ok(parse(&text)
        .map_err(|error| cli::show_fault(&name, &text, error.place, &error.message))
        .ok())
}
