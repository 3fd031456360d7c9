//! Writes answers.

use serde_json::json;

use super::symbols::{join_rows, symbols};
use crate::ice::model::{Ground, Map, Move, Position, Trace};

/// How to write an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The map, with each move's letter where the move starts (only without helpers or boxes)
    Map,
    /// The letters on one line; with helpers, each after its robot's: `aR RU RL`
    Moves,
    /// One line for each run of one robot: `R:UL`
    Runs,
    /// An object with `length` and `moves`
    Json,
}

impl Format {
    /// The default for a map.
    pub fn of(map: &Map) -> Self {
        if map.has_helpers() || !map.names.is_empty() {
            Self::Runs
        } else if Self::Map.fits(map)
            && map.doors.is_empty()
            && !map.ground.iter().any(|ground| matches!(ground, Ground::Water | Ground::Soil))
        {
            Self::Map
        } else {
            Self::Moves
        }
    }

    /// With helpers or boxes, several moves may start on one cell, which a map cannot show. Nor can
    /// it show thin walls.
    pub fn fits(self, map: &Map) -> bool {
        self != Self::Map || (!map.has_helpers() && map.boxes.is_empty() && map.fits_grid())
    }
}

/// Writes a legal plan, or that there is none, in a format that fits the map.
pub fn write_answer(map: &Map, plan: Option<&[Move]>, format: Format) -> String {
    let letters = |moves: &[Move]| moves.iter().map(|m| m.direction.letter()).collect::<String>();
    let spell = |moves: &[Move]| moves.iter().map(|&played| map.spell(played)).collect::<Vec<_>>();
    match (format, plan) {
        (Format::Json, _) => {
            format!("{}\n", json!({"length": plan.map(<[_]>::len), "moves": plan.map(spell)}))
        }
        (_, None) => "no solution\n".into(),
        (Format::Moves, Some(plan)) if !map.names.is_empty() => spell(plan).join(", ") + "\n",
        (Format::Moves, Some(plan)) if map.has_helpers() => spell(plan).join(" ") + "\n",
        (Format::Moves, Some(plan)) => letters(plan) + "\n",
        (Format::Runs, Some(plan)) => (plan.chunk_by(|a, b| a.robot == b.robot))
            .map(|run| format!("{}:{}\n", map.name(run[0].robot), letters(run)))
            .collect(),
        (Format::Map, Some(plan)) => {
            let mut position = Position::new(map);
            let mut symbols = symbols(&position);
            for &played in plan {
                if let Ok(Trace::Slide { legs, .. }) = position.trace(played) {
                    symbols[legs[0].0] = played.direction.letter() as u8;
                }
            }
            join_rows(&symbols, map.width)
        }
    }
}
