//! The flags that say how maps are read and played.

use black_ice::ice::{Goal, Ground, Legend, MapReader, Overrides, Pick};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// The rules, and how a map is written.
#[derive(Clone, clap::Args)]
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
    /// Which of a map's targets to play: 'blue triangle', its number from 1, or as in blue,3,4
    #[arg(long, value_name = "TARGET")]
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

impl From<Variant> for MapReader {
    fn from(flags: Variant) -> Self {
        let reader = Self::default().overriding(flags.overrides());
        reader.legend(flags.legend.unwrap_or_default()).target(flags.target).edge(flags.edge)
    }
}
