//! Answers as text: ours, and other people's.

use serde_json::{json, Value};

use super::grid::{is_ice, join_rows, symbols};
use super::rows::Rows;
use crate::ice::model::{Direction, Ground, Map, MapError, Move, Position, Robot, Trace};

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
        if map.has_helpers() {
            Self::Runs
        } else if Self::Map.fits(map)
            && map.doors.is_empty()
            && !map.ground.contains(&Ground::Water)
        {
            Self::Map
        } else {
            Self::Moves
        }
    }

    /// With helpers or boxes, several moves may start on one cell, which a map cannot show.
    pub fn fits(self, map: &Map) -> bool {
        self != Self::Map || (!map.has_helpers() && map.boxes.is_empty())
    }
}

/// Writes a legal plan, or that there is none, in a format that fits the map.
pub fn write_answer(map: &Map, plan: Option<&[Move]>, format: Format) -> String {
    let letters = |moves: &[Move]| moves.iter().map(|m| m.direction.letter()).collect::<String>();
    let spell = |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>();
    match (format, plan) {
        (Format::Json, _) => {
            format!("{}\n", json!({"length": plan.map(<[_]>::len), "moves": plan.map(spell)}))
        }
        (_, None) => "no solution\n".into(),
        (Format::Moves, Some(plan)) if map.has_helpers() => spell(plan).join(" ") + "\n",
        (Format::Moves, Some(plan)) => letters(plan) + "\n",
        (Format::Runs, Some(plan)) => (plan.chunk_by(|a, b| a.robot == b.robot))
            .map(|run| format!("{}:{}\n", run[0].robot.letter(), letters(run)))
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

/// Reads an answer in any format; `None` is the claim that there is no solution.
///
/// # Errors
///
/// If the text is in none of the formats. Whether its moves are legal is not looked at.
pub fn read_answer(map: &Map, text: &str) -> Result<Option<Vec<Move>>, MapError> {
    if text.trim_start().starts_with('{') {
        return read_json(text);
    }
    if text.trim().eq_ignore_ascii_case("no solution") {
        return Ok(None);
    }
    let is_row = |row: &&str| row.starts_with(['#', 'W']) && row.ends_with(['#', 'W']);
    let plan = match Rows::new(text) {
        Ok(rows) if rows.rows.len() >= 3 && rows.rows.iter().all(is_row) => read_drawn(map, &rows)?,
        _ => read_letters(map, text)?,
    };
    if plan.is_empty() {
        return Err(MapError::syntax("the answer holds no moves"));
    }
    Ok(Some(plan))
}

fn read_json(text: &str) -> Result<Option<Vec<Move>>, MapError> {
    let fault = |message: String| MapError::syntax(message);
    let object: Value = serde_json::from_str(text).map_err(|e| fault(format!("bad JSON: {e}")))?;
    let moves = match object.get("moves") {
        Some(Value::Null) => return Ok(None),
        Some(Value::Array(moves)) => moves,
        _ => return Err(fault("`moves` must be a list or null".into())),
    };
    if object.get("length").is_some_and(|length| *length != moves.len()) {
        return Err(fault(format!("`length` is not {}, the number of `moves`", moves.len())));
    }
    let read = |value: &Value| value.as_str()?.parse().ok();
    (1..)
        .zip(moves)
        .map(|(n, value)| {
            read(value).ok_or_else(|| fault(format!("move {n} is not of the form \"aU\"")))
        })
        .collect::<Result<_, _>>()
        .map(Some)
}

/// Reads words such as `LLUL`, `a:RD` and `aU`.
fn read_letters(map: &Map, text: &str) -> Result<Vec<Move>, MapError> {
    let mut plan = Vec::new();
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !text.trim().starts_with("```"))
    {
        let mut symbols = (1..).zip(text.chars().take_while(|&c| c != '#')).peekable();
        let is_space = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
        // Who moves, and whether a colon has named them for the words that follow.
        let mut robot = Robot::R;
        let mut named = false;
        let mut starts_word = true;
        while let Some((column, symbol)) = symbols.next() {
            let fault = |message: String| MapError::syntax(message).at(line, column);
            let next = symbols.peek().map(|&(_, c)| c).filter(|&c| !is_space(c));
            let is_first = std::mem::replace(&mut starts_word, is_space(symbol));
            let is_helper = symbol != 'R' && Robot::from_letter(symbol).is_some();
            if is_space(symbol) {
                continue;
            } else if next == Some(':') {
                let letter = if symbol == 'R' { 'R' } else { symbol.to_ascii_lowercase() };
                robot = Robot::from_letter(letter)
                    .ok_or_else(|| fault(format!("unknown robot {symbol:?}")))?;
                named = true;
                symbols.next();
            } else if is_first && (is_helper || map.has_helpers() && !named) {
                let hint =
                    "on a map with helpers, a move starts with its robot, as in `aU` or `R:UL`";
                robot = Robot::from_letter(symbol)
                    .filter(|_| next.is_some())
                    .ok_or_else(|| fault(format!("expected a robot and a direction; {hint}")))?;
                named = false;
            } else {
                let direction = Direction::from_letter(symbol).ok_or_else(|| {
                    fault(format!("unknown direction {symbol:?}; expected U, D, L or R"))
                })?;
                plan.push(Move { robot, direction });
            }
        }
    }
    Ok(plan)
}

/// Follows the letters on a map from where `R` starts.
fn read_drawn(map: &Map, rows: &Rows) -> Result<Vec<Move>, MapError> {
    let mut position = Position::new(map);
    let symbols = symbols(&position);
    if rows.rows.len() * map.width != symbols.len() {
        return Err(rows.fault(0, 0, "the answer's map has not as many rows as the map"));
    }
    let mut letters = std::collections::BTreeMap::new();
    for (y, (row, expected)) in rows.rows.iter().zip(symbols.chunks(map.width)).enumerate() {
        if row.chars().count() != map.width {
            return Err(rows.fault(
                0,
                y,
                format!("this row is not {} wide, as the map is", map.width),
            ));
        }
        for (x, (symbol, &expected)) in row.chars().zip(expected).enumerate() {
            let cell = y * map.width + x;
            match Direction::from_letter(symbol) {
                Some(direction) if map.ground[cell].is_floor() => {
                    _ = letters.insert(cell, direction)
                }
                _ if symbol == expected as char || is_ice(symbol) && b" R".contains(&expected) => {}
                _ => {
                    return Err(rows.fault(
                        x,
                        y,
                        format!("the map has {:?} here", expected as char),
                    ))
                }
            }
        }
    }
    let mut plan = Vec::new();
    let mut here = map.robots[0];
    while let Some(direction) = here.and_then(|cell| letters.remove(&cell)) {
        let played = Move { robot: Robot::R, direction };
        plan.push(played);
        here = match position.trace(played) {
            Ok(Trace::Slide { legs, .. }) => legs.last().map(|&(_, end)| end),
            _ => None,
        };
    }
    match letters.into_keys().next().filter(|_| position.is_won()) {
        Some(cell) => {
            Err(rows.fault(cell % map.width, cell / map.width, "no move starts on this letter"))
        }
        None => Ok(plan),
    }
}
