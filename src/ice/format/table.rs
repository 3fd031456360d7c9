//! A printed table of Ricochet Robots, in three lines.
//!
//! ```text
//! quarters: 4B 3B 2B 1A
//! robots: red,3,15 green,1,4 blue,12,3 yellow,3,2
//! target: blue triangle
//! ```

use super::settings::{self, is_setting, Settings, VOCABULARY};
use crate::fault::Fault;
use crate::ice::model::quarter::{is_centre, rank, table, Quarter, PLAYERS, SIDE};
use crate::ice::model::{is_same_name, Goal, Ground, Map, MapBuilder, Robot, Rules, COLOURS};
use crate::sort::sort_by_key;
use crate::wording::is_padding;

/// What follows this key, if a line has it.
fn value_of<'a>(key: &str, line: &'a str) -> Option<&'a str> {
    let (own, rest) =
        line.trim_start_matches('\u{feff}').trim_start().split_at_checked(key.len())?;
    own.eq_ignore_ascii_case(key).then(|| rest.trim_start().strip_prefix([':', '=']))?
}

pub(super) fn is_table(text: &str) -> bool {
    text.lines().take(100).any(|line| value_of("quarters", line).is_some())
}

/// Whether a line may be one of a table's, besides its `quarters:`.
#[cfg(feature = "formats")]
pub(super) fn is_detail(line: &str) -> bool {
    value_of("robots", line).is_some() || is_setting(line)
}

/// The words and numbers of a line, whatever stands between them.
fn words(value: &str) -> Vec<&str> {
    value
        .split(|c: char| c.is_whitespace() || ",;()".contains(c))
        .filter(|word| !word.is_empty())
        .collect()
}

pub(super) fn parse(text: &str, settings: &Settings) -> Result<Map, Fault> {
    let lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !is_padding(line) && !line.trim().starts_with('%'));
    let (mut builder, mut robots) = (None, Vec::new());
    for (index, (number, line)) in lines.enumerate() {
        let fault = |why: &str| Err(Fault::new(why).at(number, 1));
        if let Some(value) = value_of("quarters", line) {
            let quarters = quarters(value).map_err(|fault| fault.at(number, 1))?;
            if builder.replace(table(&quarters)).is_some() {
                return fault("a second `quarters:`; put an empty line between two tables");
            }
        } else if let Some(value) = value_of("robots", line) {
            robots.push((number, value));
        } else if !is_setting(line) && (index > 0 || VOCABULARY.refusal(line).is_some()) {
            return fault(
                "a table has only the lines `quarters:`, `robots:`, `target:` and `rules:`",
            );
        }
    }
    let mut builder = builder.ok_or("the table has no `quarters:`")?;
    if settings.has_own_pieces() {
        return Err("a table takes no `names:`, `targets:` or `travelled:`".into());
    }
    let mut placed = Vec::new();
    for (number, value) in robots {
        for robot in words(value).chunks(3) {
            place(robot, &mut placed, &mut builder).map_err(|why| Fault::new(why).at(number, 1))?;
        }
    }
    if let Some(missing) =
        PLAYERS.iter().find(|name| placed.iter().all(|(other, _)| other != *name))
    {
        return Err(Fault::new(format!(
            "the table has no {missing} robot: give all, as in `robots: red,3,15 green,1,4 ...`"
        )));
    }
    if text.lines().any(|line| value_of("rules", line).is_some()) {
        builder.rules(Rules { goal: Goal::Stop, ..settings.rules });
    }
    builder.pick(settings.pick.clone()).build()
}

fn quarters(value: &str) -> Result<[Quarter; 4], Fault> {
    let mut quarters = Vec::new();
    for word in words(value) {
        let quarter: Quarter = word.parse()?;
        if !Quarter::fitting(&quarters).any(|other| other == quarter) {
            return Err(format!("{quarter} is the second quarter with its number: a table has one each of 1, 2, 3 and 4").into());
        }
        quarters.push(quarter);
    }
    quarters.try_into().or(Err("a table has four quarters, clockwise from the top left".into()))
}

/// Puts down one more robot, from its colour, its column and its row.
fn place(
    words: &[&str],
    placed: &mut Vec<(&str, (usize, usize))>,
    builder: &mut MapBuilder,
) -> Result<(), String> {
    let number = |word: &str| word.parse().ok().filter(|at| (1..=SIDE).contains(at));
    let colour =
        COLOURS.iter().map(|colour| colour.0).find(|colour| is_same_name(colour, words[0]));
    let at = words.get(1..3).and_then(|at| number(at[0]).zip(number(at[1])));
    let Some((colour, at @ (x, y))) = colour.zip(at) else {
        return Err(format!("{:.40?} is no robot: give its colour, then its column and row from 1 to 16, as in red,3,15", words.join(",")));
    };
    let fault = if is_centre(at) {
        "is in the closed centre".into()
    } else if builder.ground[y * builder.width + x] == Ground::Mirror {
        "is on a mirror".into()
    } else if let Some((other, (x, y))) =
        placed.iter().find(|other| other.0 == colour || other.1 == at)
    {
        format!("clashes with {other},{x},{y}")
    } else {
        let robot = Robot(placed.len() as u8);
        placed.push((colour, at));
        builder.name(robot, colour).robot(robot, at);
        return Ok(());
    };
    Err(format!("{colour},{x},{y} {fault}; the column comes before the row"))
}

/// The lines `robots:` and `target:`.
fn position(map: &Map) -> [String; 2] {
    let mut robots = Vec::from_iter(map.robots().map(|(robot, at)| (map.name(robot), at)));
    sort_by_key(&mut robots, |(name, _)| rank(name));
    let robots = String::from_iter(robots.iter().map(|(name, (x, y))| format!(" {name},{x},{y}")));
    [format!("robots:{robots}"), format!("target: {}", map.target().name())]
}

/// A table's text, with the robots and the target of the `new` map.
#[cfg(feature = "formats")]
pub(super) fn rewrite(text: &str, new: &Map) -> String {
    let ending = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let mut lines = Some(position(new).map(|line| line + ending).concat());
    let rewritten = |line: &str| match (value_of("robots", line), value_of("target", line)) {
        (None, None) => line.to_owned(),
        _ => lines.take().unwrap_or_default(),
    };
    text.split_inclusive('\n').map(rewritten).collect()
}

impl Map {
    /// The map by its quarters, its robots and its target, if it is a printed table.
    pub fn to_table(&self) -> Option<String> {
        let quarters =
            String::from_iter(self.quarters()?.iter().map(|quarter| format!(" {quarter}")));
        let mut text = format!("quarters:{quarters}\n{}\n", position(self).join("\n"));
        let rules = settings::rule_names(self);
        if rules != ["stop", "must-turn"] {
            text += &format!("rules: {}\n", rules.join(" "));
        }
        text.parse().is_ok_and(|read: Self| read.to_string() == self.to_string()).then_some(text)
    }
}
