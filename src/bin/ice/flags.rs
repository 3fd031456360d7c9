//! Ice for the subcommands: its flags, and its ways to print.

use std::num::NonZeroUsize;

use black_ice::cli::{Art, Frontend, Layout, Solution, Solved};
use black_ice::ice::{
    picture, write_answer, Format, Goal, Ground, Legend, Map, MapReader, Overrides, Pick, Position,
    Solver,
};
use black_ice::text::Fault;
use clap::builder::{PossibleValuesParser, TypedValueParser};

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
    /// A robot wins only after it has moved both across and up or down, as in the printed Ricochet Robots
    #[arg(long)]
    must_turn: bool,
    /// Which of a map's targets to play: its number, from 1, or as in blue,3,4
    #[arg(long, value_name = "N|COLOUR,X,Y")]
    pub target: Option<Pick>,
    /// Put this border round a map that has none
    #[arg(long, value_parser = PossibleValuesParser::new(["wall", "water"])
        .map(|name| if name == "wall" { Ground::Obstacle } else { Ground::Water }))]
    pub edge: Option<Ground>,
    /// What the map's own letters stand for, as in 'S=R,F=G,0=#'
    #[arg(long, allow_hyphen_values = true)]
    pub legend: Option<Legend>,
}

impl Variant {
    pub fn overrides(&self) -> Overrides {
        let Self { goal, no_drowning, any_robot, must_turn, .. } = *self;
        Overrides { goal, no_drowning, any_robot, must_turn }
    }
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum FormatName {
    /// The map, with each move's letter where the move starts (only without helpers or boxes)
    Map,
    /// The letters on one line; with helpers, each after its robot's: `aR RU RL`
    Moves,
    /// One line for each run of one robot: `R:UL`
    Runs,
    /// One line: the length, `none`, `limit` or `error`
    Length,
    /// One line: an object with `length` and `moves`
    Json,
}

fn fits_map_format(map: &Map) -> Result<(), Fault> {
    if !Format::Map.fits(map) {
        return Err(Fault::new(
            "--format map cannot show helpers, pushes, mirrors or thin walls; use moves, runs or json",
        ));
    }
    Ok(())
}

impl Frontend for Variant {
    type Game = Map;
    type Format = FormatName;
    const LENGTH_AND_JSON: [FormatName; 2] = [FormatName::Length, FormatName::Json];
    const ART: Option<Art<Map>> = Some(Art::new(svg, 1));

    fn reader(&self) -> MapReader {
        let reader = MapReader::default().legend(self.legend.clone().unwrap_or_default());
        let reader = self.target.iter().cloned().fold(reader, MapReader::target);
        self.edge.into_iter().fold(reader.overriding(self.overrides()), MapReader::edge)
    }

    fn solver(threads: NonZeroUsize) -> Solver {
        Solver::with_threads(threads)
    }

    fn layout(format: Option<FormatName>, show: bool) -> Layout<Map> {
        let is_one_line = format == Some(FormatName::Moves) && !show;
        Layout {
            accept: if format == Some(FormatName::Map) { fits_map_format } else { |_| Ok(()) },
            has_room_to_show: true,
            separator: if is_one_line { "" } else { "\n" },
            names_lines: false,
        }
    }

    fn write<'a>(
        &Solution { game: map, plan, .. }: &'a Solution<Map>,
        format: Option<FormatName>,
        show: bool,
    ) -> impl Iterator<Item = String> + 'a {
        let format = match format {
            Some(FormatName::Map) => Format::Map,
            Some(FormatName::Moves) => Format::Moves,
            Some(FormatName::Runs) => Format::Runs,
            _ => Format::of(map),
        };
        // The drawing of the start is a map to keep, which ASP facts or flags are not.
        let start = (show && !map.is_standard()).then(|| format!("\nStart\n{map}"));
        let mut position = Position::new(map);
        let frames =
            (1..).zip(plan.filter(|_| show).unwrap_or_default()).map(move |(number, &played)| {
                position.play(played).expect("a plan holds legal moves");
                format!("\n{number}. {}\n{position}", map.spell(played))
            });
        [write_answer(map, plan, format)].into_iter().chain(start).chain(frames)
    }
}

fn svg(puzzles: &[Solved<Map>]) -> String {
    picture(&puzzles[0].0, puzzles[0].1.as_deref().unwrap_or_default())
}
