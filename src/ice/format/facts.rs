//! Ricochet Robots games as the facts of answer set programming (ASP).

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::settings::{is_setting, Settings, VOCABULARY};
use crate::fault::{Fault, FaultKind as Kind};
use crate::ice::model::{
    is_same_name, Direction, Goal, Ground, Map, MapBuilder, Pick, Robot, Rules, Slant, Target,
    LONGEST_SIDE, MOST_ROBOTS,
};
use crate::sort::sort_by_key;
use crate::wording::is_fence;

const PREDICATES: [&str; 5] = ["dim", "barrier", "pos", "target", "mirror"];
const KNOWN: &str = "the facts are dim(I), barrier(X,Y,D), pos(R,X,Y), target(R,X,Y), mirror(R,X,Y,S) and length(L)";
const SLANTS: [(&str, Slant); 2] = [("slash", Slant::Slash), ("backslash", Slant::Backslash)];
const COMPASS: [&str; 4] = ["north", "south", "west", "east"];
/// No game needs more, and each is held in memory.
const MOST_FACTS: usize = 1_000_000;

/// A fact's line and column.
type Place = (usize, usize);

struct Fact<'a> {
    place: Place,
    name: String,
    is_range: bool,
    arguments: Vec<&'a str>,
}

pub(super) fn is_facts(text: &str) -> bool {
    text.match_indices('(').take(100).any(|(at, _)| {
        let before = text[..at].rsplit(|c: char| !c.is_alphabetic() && c != ' ').next();
        let before = before.unwrap_or("").trim_end().to_lowercase();
        PREDICATES.iter().any(|name| before.ends_with(name))
    })
}

/// Whether a line starts with `#const` or `#show`, which are the directives that published games have.
pub(super) fn is_directive(line: &str) -> bool {
    let word = line.trim_start().split([' ', '\t', '.']).next().unwrap_or("");
    ["#const", "#show"].iter().any(|directive| directive.eq_ignore_ascii_case(word))
}

/// The value of each `#const`.
type Constants<'a> = HashMap<&'a str, &'a str>;

/// Reads the directive that `text` starts with, and gives what follows it.
fn directive<'a>(text: &'a str, constants: &mut Constants<'a>) -> Result<&'a str, &'static str> {
    if !is_directive(text) {
        return Err("of the directives, only #const and #show are read");
    }
    let is_end =
        |&(at, _): &(usize, &str)| !text[..at].ends_with('.') && !text[at + 1..].starts_with('.');
    let (end, _) =
        text.match_indices('.').find(is_end).ok_or("a directive ends with `.` on its line")?;
    // `#show` only says what a solver prints.
    if let Some(definition) =
        text[..end].get(6..).filter(|_| text[..6].eq_ignore_ascii_case("#const"))
    {
        let (name, value) =
            definition.split_once('=').ok_or("a constant is given as in `#const n = 16.`")?;
        if constants.insert(name.trim(), value.trim()).is_some_and(|old| old != value.trim()) {
            return Err("this constant has another value already");
        }
    }
    Ok(&text[end + 1..])
}

fn facts(text: &str) -> Result<Vec<Fact<'_>>, Fault> {
    let mut facts: Vec<Fact> = Vec::new();
    let mut constants = Constants::new();
    let mut is_in_comment = false;
    let mut may_be_title = true;
    for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
        let mut rest = line.trim_start();
        if rest.is_empty() || is_fence(line) || is_setting(line) {
            continue;
        }
        if may_be_title && !is_in_comment && !rest.starts_with('%') {
            may_be_title = false;
            if is_title(rest).map_err(|fault| fault.at(number, 1))? {
                continue;
            }
        }
        while !rest.is_empty() {
            let place = (number, line.len() - rest.len() + 1);
            let fault = |message| Fault::new(message).at(place.0, place.1);
            if is_in_comment || rest.starts_with("%*") {
                let end = rest.split_once("*%");
                is_in_comment = end.is_none();
                rest = end.map_or("", |(_, after)| after);
            } else if rest.starts_with('%') {
                rest = "";
            } else if rest.starts_with('#') {
                rest = directive(rest, &mut constants).map_err(fault)?;
            } else {
                let (fact, after) = fact(rest, place).map_err(fault)?;
                facts.push(fact);
                rest = after;
            }
            if facts.len() > MOST_FACTS {
                return Err(Fault::of(Kind::Size, format!("over the limit of {MOST_FACTS} facts")));
            }
            rest = rest.trim_start();
        }
    }
    for argument in facts.iter_mut().flat_map(|fact| &mut fact.arguments) {
        *argument = constants.get(argument).unwrap_or(argument);
    }
    Ok(facts)
}

/// Whether the first line is prose. One with a bracket that is no title is read as a fact.
fn is_title(line: &str) -> Result<bool, Fault> {
    if is_facts(line) || is_directive(line) {
        return Ok(false);
    }
    match VOCABULARY.refusal(line) {
        None => Ok(true),
        Some(_) if line.contains('(') => Ok(false),
        Some(fault) => Err(Fault::new(fault)),
    }
}

/// Reads the fact that `text` starts with, and gives what follows it.
fn fact(text: &str, place: Place) -> Result<(Fact<'_>, &str), &'static str> {
    const EXPECTED: &str = "expected a fact such as `pos(red,1,2).`";
    let end = text.as_bytes().windows(2).find(|&pair| pair == b")." || pair == b":-");
    if end == Some(b":-") {
        return Err("this is a rule, and only facts are read: take the rules out");
    }
    let (name, rest) = text.split_once('(').ok_or(EXPECTED)?;
    let (arguments, rest) = rest.split_once(')').ok_or(EXPECTED)?;
    let after = rest.trim_start().strip_prefix('.').ok_or(EXPECTED)?;
    let name = name.trim().to_lowercase();
    // The two ends of a range are kept as two arguments.
    let is_range = name == "dim" && !arguments.contains(',');
    let arguments = match is_range {
        true => arguments.splitn(2, "..").map(str::trim).collect(),
        false => arguments.splitn(5, ',').map(str::trim).collect(),
    };
    Ok((Fact { place, name, is_range, arguments }, after))
}

/// The same facts with each `pos` where this map has its robot.
#[cfg(feature = "formats")]
pub(super) fn rewrite(text: &str, map: &Map) -> Option<String> {
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(String::from));
    // From the last, so that each earlier fact on a line keeps its column.
    for fact in facts(text).ok()?.iter().rev().filter(|fact| fact.name == "pos") {
        let robot = map.robot_called(fact.arguments[0])?;
        let (_, (x, y)) = map.robots().find(|&(other, _)| other == robot)?;
        if fact.arguments[1..] == [x.to_string(), y.to_string()] {
            continue;
        }
        let line = &mut lines[fact.place.0 - 1];
        let start = fact.place.1 - 1 + line.get(fact.place.1 - 1..)?.find(',')?;
        let end = start + line[start..].find(')')?;
        line.replace_range(start..end, &format!(",{x},{y}"));
    }
    Some(lines.concat())
}

impl Fact<'_> {
    fn fault(&self, message: impl ToString) -> Fault {
        Fault::new(message).at(self.place.0, self.place.1)
    }

    fn number(&self, text: &str, most: usize) -> Result<usize, Fault> {
        let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| self.fault(format!("expected a number from 1 to {most}")))
    }

    fn range(&self) -> Result<RangeInclusive<usize>, Fault> {
        let (true, [first, last] | [first @ last]) = (self.is_range, &self.arguments[..]) else {
            return Err(self.fault("expected dim(I) or dim(1..N)"));
        };
        Ok(self.number(first, LONGEST_SIDE - 2)?..=self.number(last, LONGEST_SIDE - 2)?)
    }
}

/// The side, which the `dim` facts must count up to from 1.
fn side(facts: &[Fact]) -> Result<usize, Fault> {
    let ranges = facts.iter().filter(|fact| fact.name == "dim").map(Fact::range);
    let mut ranges = ranges.collect::<Result<Vec<_>, _>>()?;
    sort_by_key(&mut ranges, |range| *range.start());
    let mut side = 0;
    for range in &ranges {
        if *range.start() <= side + 1 {
            side = side.max(*range.end());
        }
    }
    if side == 0 || ranges.iter().any(|range| *range.end() > side) {
        return Err(format!("dim({}) is missing: give the side as in dim(1..16).", side + 1).into());
    }
    Ok(side)
}

/// Who or what is where, and the fact that says so.
type Placed<'a> = (&'a str, (usize, usize), &'a Fact<'a>);

pub(super) fn parse(text: &str, edge: Ground, settings: &Settings) -> Result<Map, Fault> {
    if settings.has_own_pieces() {
        return Err("of the settings, facts take only `rules:` and `target:`".into());
    }
    let pick = settings.pick.as_ref();
    let facts = facts(text)?;
    let side = side(&facts)?;
    let mut builder = MapBuilder::new(side + 2, side + 2, edge);
    let mut robots: Vec<Placed> = Vec::new();
    let mut targets: Vec<(Target, &Fact)> = Vec::new();
    for fact in &facts {
        let cell = |x, y| Ok::<_, Fault>((fact.number(x, side)?, fact.number(y, side)?));
        match (&*fact.name, &fact.arguments[..]) {
            ("dim", _) | ("length" | "robot", [_]) => {}
            ("barrier", &[x, y, way]) => {
                let way = COMPASS.iter().position(|name| name.eq_ignore_ascii_case(way));
                let way =
                    way.ok_or_else(|| fact.fault("a barrier is north, south, west or east"))?;
                builder.wall(cell(x, y)?, Direction::ALL[way]);
            }
            ("pos", &[name, x, y]) => add_robot(&mut robots, (name, cell(x, y)?, fact))?,
            ("target", &[name, x, y]) => targets.push((Target::new(name, cell(x, y)?), fact)),
            ("mirror", &[colour, x, y, slant]) => {
                let slant = SLANTS.iter().find(|known| known.0.eq_ignore_ascii_case(slant));
                let fault = || fact.fault("a mirror is a slash or a backslash");
                builder.mirror(colour, slant.ok_or_else(fault)?.1, cell(x, y)?);
            }
            _ => return Err(fact.fault(KNOWN)),
        }
    }
    if targets.is_empty() && !matches!(pick, Some(Pick::Target(_))) {
        return Err(Fault::of(Kind::Missing, "there is no fact target(R,X,Y)"));
    }
    let is_for = |target: &Target, name: &str| {
        ["any", name].iter().any(|name| is_same_name(name, &target.colour))
    };
    let is_single = pick.is_none() && targets.iter().all(|(target, _)| target.is(&targets[0].0));
    let orphan = targets.iter().find(|(it, _)| !robots.iter().any(|robot| is_for(it, robot.0)));
    if let (Some((_, fact)), true) = (orphan, is_single || robots.is_empty()) {
        return Err(fact.fault("the target's robot has no fact pos(R,X,Y)"));
    }
    for (robot, (name, at, _)) in Robot::every().zip(robots) {
        builder.robot(robot, at).name(robot, name);
    }
    targets.into_iter().for_each(|(target, _)| _ = builder.target(target));
    builder.pick(pick.cloned()).rules(Rules { goal: Goal::Stop, ..settings.rules });
    // The builder knows a fault by its cell, and that is no place in the text.
    let mut map = builder.build().map_err(|fault| {
        let cell = fault.line.zip(fault.column);
        let cell = cell.map(|(row, column)| format!("at {},{}: ", column - 1, row - 1));
        Fault::of(fault.kind, cell.unwrap_or_default() + &fault.message)
    })?;
    if is_single {
        map.targets.clear();
    }
    Ok(map)
}

fn add_robot<'a>(robots: &mut Vec<Placed<'a>>, (name, at, fact): Placed<'a>) -> Result<(), Fault> {
    match robots.iter().find(|other| other.0 == name || other.1 == at) {
        Some(other) if (other.0, other.1) == (name, at) => return Ok(()),
        Some(other) if other.0 == name => return Err(fact.fault("this robot is in two places")),
        Some(_) => return Err(fact.fault("another robot is on this cell")),
        None if robots.len() == MOST_ROBOTS => {
            return Err(fact.fault("over the limit of ten robots"))
        }
        None => robots.push((name, at, fact)),
    }
    Ok(())
}
