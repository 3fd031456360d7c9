//! Answers as text: ours, and other people's.

use serde_json::json;

use super::legend::Legend;
use super::rows::Rows;
use super::symbols::{is_ice, join_rows, symbols};
use crate::ice::model::{Direction, Ground, Map, MapError, Move, Position, Robot, Trace};
use crate::json::read_moves;
use crate::text::{is_fence, without_fences};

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

/// Reads an answer in any format; `None` is the claim that there is no solution.
///
/// # Errors
///
/// If the text is in none of the formats. Whether its moves are legal is not looked at.
pub fn read_answer(map: &Map, text: &str) -> Result<Option<Vec<Move>>, MapError> {
    let plan = read_any(map, text, false)?;
    let is_json = without_fences(text).starts_with('{');
    if plan.as_ref().is_some_and(Vec::is_empty) && !is_json && !Position::new(map).is_won() {
        return Err(MapError::syntax("the answer holds no moves"));
    }
    Ok(plan)
}

/// Reads the moves of a game so far, in any format of an answer. There may be none.
///
/// # Errors
///
/// If the text is in none of the formats. Whether its moves are legal is not looked at.
pub fn read_played(map: &Map, text: &str) -> Result<Vec<Move>, MapError> {
    read_any(map, text, true)?
        .ok_or_else(|| MapError::syntax("this says that there is no solution, and holds no moves"))
}

fn read_any(map: &Map, text: &str, may_stop_short: bool) -> Result<Option<Vec<Move>>, MapError> {
    let bare = without_fences(text);
    if bare.starts_with('{') {
        return read_json(map, bare);
    }
    if bare.eq_ignore_ascii_case("no solution") {
        return Ok(None);
    }
    let is_row = |row: &&str| row.starts_with(['#', 'W']) && row.ends_with(['#', 'W']);
    let plan = match Rows::new(text, &Legend::default(), true) {
        Ok(rows) if rows.rows.len() >= 3 && rows.rows.iter().all(is_row) => {
            read_drawn(map, &rows, may_stop_short)?
        }
        _ if !map.names.is_empty() => read_named(map, text)?,
        _ => read_letters(map, text)?,
    };
    Ok(Some(plan))
}

fn read_json(map: &Map, text: &str) -> Result<Option<Vec<Move>>, MapError> {
    let example = map.spell(Move { robot: Robot::R, direction: Direction::Up });
    let read = |text: &str| {
        let played = match text.split_once(' ') {
            Some((name, way)) => robot_called(map, name)
                .zip(direction_called(way))
                .map(|(robot, direction)| Move { robot, direction }),
            None => text.parse().ok(),
        };
        played.ok_or_else(|| format!("it is not of the form {example:?}"))
    };
    read_moves(text, read).map_err(MapError::syntax)
}

fn robot_called(map: &Map, name: &str) -> Option<Robot> {
    map.robots().map(|(robot, _)| robot).find(|&robot| map.name(robot).eq_ignore_ascii_case(name))
}

fn direction_called(word: &str) -> Option<Direction> {
    const WORDS: [[&str; 3]; 4] = [
        ["u", "up", "north"],
        ["d", "down", "south"],
        ["l", "left", "west"],
        ["r", "right", "east"],
    ];
    Direction::ALL.into_iter().find(|&direction| {
        WORDS[direction as usize].iter().any(|name| name.eq_ignore_ascii_case(word))
    })
}

/// Reads words such as `red:UL` and `blue up`.
fn read_named(map: &Map, text: &str) -> Result<Vec<Move>, MapError> {
    let mut plan = Vec::new();
    let mut robot = None;
    let mut follows_name = false;
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !is_fence(line)) {
        let mut column = 1;
        for word in line
            .split('#')
            .next()
            .unwrap_or("")
            .split(|c: char| c.is_whitespace() || ",;:".contains(c))
        {
            let start = column;
            column += word.chars().count() + 1;
            if word.is_empty() {
                continue;
            }
            let named = robot_called(map, word).filter(|_| !follows_name);
            follows_name = named.is_some();
            robot = named.or(robot);
            let directions = direction_called(word)
                .map(|direction| vec![direction])
                .or_else(|| word.chars().map(Direction::from_letter).collect());
            match (robot, directions) {
                _ if follows_name => {}
                (Some(robot), Some(directions)) => {
                    plan.extend(directions.into_iter().map(|direction| Move { robot, direction }))
                }
                _ => {
                    let message = format!(
                        "expected a robot's name and then U, D, L or R, as in `{} U`",
                        map.name(Robot::R)
                    );
                    return Err(MapError::syntax(message).at(number, start));
                }
            }
        }
    }
    Ok(plan)
}

/// Reads words such as `LLUL`, `a:RD` and `aU`.
fn read_letters(map: &Map, text: &str) -> Result<Vec<Move>, MapError> {
    let mut plan = Vec::new();
    for (line, text) in (1..).zip(text.lines()).filter(|(_, text)| !is_fence(text)) {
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
fn read_drawn(map: &Map, rows: &Rows, may_stop_short: bool) -> Result<Vec<Move>, MapError> {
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
    // A route that breaks off too soon, or at an illegal move, is for the caller to judge.
    let is_whole = position.is_won() || may_stop_short && here.is_some();
    match letters.into_keys().next().filter(|_| is_whole) {
        Some(cell) => {
            Err(rows.fault(cell % map.width, cell / map.width, "no move starts on this letter"))
        }
        None => Ok(plan),
    }
}
