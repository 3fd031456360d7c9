//! The lines above or below a map that say what its cells cannot.
//!
//! ```text
//! rules: stop no-drowning any-robot must-turn
//! names: r=red b=blue
//! targets: red,3,4 blue,5,1 any,2,2
//! target: blue,5,1
//! travelled: r=horizontal b=both
//! ```

use crate::fault::Fault;
use crate::ice::model::{Axes, Goal, Map, MapBuilder, Pick, Robot, Rules, Target, MOST_ROBOTS};
use crate::sort::sort_by;
use crate::title::Vocabulary;

const KEYS: [&str; 5] = ["rules", "names", "targets", "target", "travelled"];
pub(super) const VOCABULARY: Vocabulary = Vocabulary {
    keys: &KEYS,
    values: &[RULES[0].0, RULES[1].0, RULES[2].0, RULES[3].0],
    #[cfg(feature = "formats")]
    flags: &["--goal", "--no-drowning", "--any-robot", "--must-turn", "--target"],
};
pub(super) const KNOWN: &str =
    "the settings are `rules:`, `names:`, `targets:`, `target:` and `travelled:`";
const TARGET_FORMS: &str = "a target is given as in `blue,3,4`, without spaces: column, then row. \
    A printed one may be `blue triangle`, with a circle, triangle, square or hexagon, or `vortex`";
/// By the bits of [`Axes`].
const AXES: [&str; 4] = ["none", "vertical", "horizontal", "both"];

/// The name of each rule that is not the statement's, and what it changes.
type Rule = (&'static str, fn(&mut Rules));
const RULES: [Rule; 4] = [
    ("stop", |rules| rules.goal = Goal::Stop),
    ("no-drowning", |rules| rules.drowning = false),
    ("any-robot", |rules| rules.any_robot = true),
    ("must-turn", |rules| rules.must_turn = true),
];

#[derive(Default)]
pub(super) struct Settings {
    pub rules: Rules,
    /// Each robot's letter in the cells, and its name.
    names: Vec<(char, String)>,
    pub targets: Vec<Target>,
    pub pick: Option<Pick>,
    travelled: Vec<(char, Axes)>,
}

/// The key of a setting, and its value.
fn split(line: &str) -> Option<(&'static str, &str)> {
    let (key, value) = line.split_once([':', '='])?;
    Some((KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key.trim()))?, value))
}

pub(super) fn is_setting(line: &str) -> bool {
    split(line).is_some()
}

/// The line for a record's field that is named after a setting, or after a flag that changes the rules.
#[cfg(feature = "formats")]
pub(super) fn of_field(name: &str, value: &str, map: &str, is_table: bool) -> Option<String> {
    let rule = name.replace('_', "-");
    let is_rule = RULES.iter().any(|known| known.0 == rule);
    match (name, value) {
        _ if KEYS.contains(&name) => Some(format!("{name}: {value}")),
        // On a table, a line `rules:` would end the turning rule.
        ("goal", "stop") if !is_table => Some("rules: stop".into()),
        // No setting can take `stop` back, so this one is refused.
        ("goal", "cross") if is_table || map.contains("stop") || map.contains("pos(") => {
            Some("rules: cross".into())
        }
        // Any other `goal` is the default, or only describes the map.
        ("goal", _) => Some(String::new()),
        (_, "false" | "0") if is_table && rule == "must-turn" => {
            Some(if map.contains("must-turn") { "rules: no-turn" } else { "rules: stop" }.into())
        }
        (_, "false" | "0") if is_rule => Some(String::new()),
        _ if is_rule && is_table && !map.contains("rules") => {
            Some(format!("rules: must-turn {rule}"))
        }
        _ if is_rule => Some(format!("rules: {rule}")),
        _ => None,
    }
}

/// Whether a title or a comment gives a setting or a flag that would change these rules.
#[cfg(feature = "formats")]
pub(super) fn asks_for_other_rules(line: &str, rules: Rules) -> bool {
    if !VOCABULARY.is_mentioned(line) {
        return false;
    }
    let mut asked = rules;
    for word in line.split(|symbol: char| !symbol.is_alphabetic() && symbol != '-') {
        let word = word.trim_start_matches('-').to_lowercase();
        if let Some((_, change)) = RULES.iter().find(|rule| rule.0 == word) {
            change(&mut asked);
        } else if word == "cross" {
            asked.goal = Goal::Cross;
        }
    }
    asked != rules
}

/// A letter and what is said of it, as in `a=blue`.
fn assignment(word: &str) -> Option<(char, &str)> {
    let (letter, value) = word.split_once('=')?;
    let letter =
        letter.parse().ok().filter(|&letter: &char| letter == 'R' || letter.is_ascii_lowercase());
    Some((letter?, value))
}

impl Settings {
    /// All that a text has. A key that is given twice adds to itself.
    pub fn read(text: &str) -> Result<Self, Fault> {
        let mut settings = Self::default();
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            let Some((key, value)) = split(line) else { continue };
            let fault = |message| Fault::new(message).at(number, 1);
            let gaps: &[char] =
                if key.starts_with("target") { &[' ', '\t', ';'] } else { &[' ', '\t', ';', ','] };
            // A target may be two words.
            let gaps = if key == "target" && value.parse::<Pick>().is_ok() { &[] } else { gaps };
            let mut words = value.split(gaps).filter(|word| !word.is_empty());
            words.try_for_each(|word| settings.add(key, word)).map_err(fault)?;
        }
        Ok(settings)
    }

    fn add(&mut self, key: &str, word: &str) -> Result<(), &'static str> {
        match (key, word.parse()) {
            ("rules", _) => {
                let rule = RULES.iter().find(|rule| rule.0.eq_ignore_ascii_case(word));
                let fault = "the rules are `stop`, `no-drowning`, `any-robot` and `must-turn`";
                rule.ok_or(fault)?.1(&mut self.rules);
            }
            ("names", _) => {
                let (letter, name) =
                    assignment(word).ok_or("names are given as in `R=red a=blue`")?;
                if self.names.iter().any(|named| named.0 == letter) {
                    return Err("a robot is given two names");
                }
                if self.names.len() == MOST_ROBOTS {
                    return Err("over the limit of ten robots");
                }
                self.names.push((letter, name.into()));
            }
            ("travelled", _) => {
                let axes =
                    |name: &str| AXES.iter().position(|axes| axes.eq_ignore_ascii_case(name));
                let given =
                    assignment(word).and_then(|(letter, name)| Some((letter, axes(name)? as Axes)));
                let why = "a robot has travelled as in `R=horizontal`, `vertical` or `both`";
                self.travelled.push(given.ok_or(why)?);
            }
            ("targets", Ok(Pick::Target(target))) => self.targets.push(target),
            ("target", Ok(pick)) if self.pick.is_none() => self.pick = Some(pick),
            ("target", Ok(_)) => {
                return Err("only one target is played; `targets:` lists them all")
            }
            _ => return Err(TARGET_FORMS),
        }
        Ok(())
    }

    /// The robot that a letter stands for. A map with targets needs no `R`, since any robot's turn
    /// may come, and its letters are then whichever `names:` gives.
    pub fn robot(&self, letter: char) -> Option<Robot> {
        if self.targets.is_empty() || self.names.iter().any(|named| named.0 == 'R') {
            return Robot::from_letter(letter);
        }
        Robot::every().zip(&self.names).find(|(_, named)| named.0 == letter).map(|(robot, _)| robot)
    }

    /// The name of the robot with this letter.
    pub fn name(&self, letter: char) -> String {
        let named = self.names.iter().find(|named| named.0 == letter);
        named.map_or(letter.into(), |named| named.1.clone())
    }

    /// Whether it has one that facts cannot take, since they name their own robots and targets.
    pub fn has_own_pieces(&self) -> bool {
        !self.names.is_empty() || !self.targets.is_empty() || !self.travelled.is_empty()
    }

    pub fn apply(&self, builder: &mut MapBuilder) -> Result<(), Fault> {
        let robot = |letter| {
            let fault = || format!("a setting speaks of `{letter}`, which is no robot's letter");
            self.robot(letter).ok_or_else(fault)
        };
        for (letter, name) in &self.names {
            builder.name(robot(*letter)?, name);
        }
        for &(letter, axes) in &self.travelled {
            builder.travelled[robot(letter)?.index()] |= axes;
        }
        self.targets.iter().for_each(|target| _ = builder.target(target.clone()));
        builder.pick(self.pick.clone()).rules(self.rules);
        Ok(())
    }
}

/// A robot's letter in the cells. On a map with targets it stays the same from round to round.
pub(super) fn letter(map: &Map, robot: Robot) -> char {
    if map.targets.is_empty() {
        robot.letter()
    } else {
        map.initial(robot)
    }
}

/// The words of a map's line `rules:`.
pub(super) fn rule_names(map: &Map) -> Vec<String> {
    // On a map with targets, the one that is played says who may win.
    let own = Rules { any_robot: map.rules.any_robot && map.targets.is_empty(), ..map.rules };
    let holds = |(_, change): &&Rule| {
        let mut rules = own;
        change(&mut rules);
        rules == own
    };
    RULES.iter().filter(holds).map(|rule| rule.0.into()).collect()
}

pub(super) fn write(map: &Map) -> String {
    let robots = || map.robots().map(|(robot, _)| (robot, letter(map, robot)));
    let mut names: Vec<String> = robots()
        .filter(|_| !map.names.is_empty())
        .map(|(robot, letter)| format!("{letter}={}", map.name(robot)))
        .collect();
    sort_by(&mut names, Ord::cmp);
    let travelled = robots().map(|(robot, letter)| (letter, map.travelled[robot.index()]));
    let travelled = travelled.filter(|&(_, axes)| axes != 0);
    let values: [Vec<String>; 5] = [
        rule_names(map),
        names,
        map.targets.iter().map(Target::to_string).collect(),
        map.targets.iter().take(1).map(|_| map.target().name()).collect(),
        travelled.map(|(letter, axes)| format!("{letter}={}", AXES[axes as usize])).collect(),
    ];
    let lines = KEYS.iter().zip(values).filter(|(_, words)| !words.is_empty());
    lines.map(|(key, words)| format!("{key}: {}\n", words.join(" "))).collect()
}
