//! Ricochet Robots games as the facts of answer set programming (ASP).

use std::ops::RangeInclusive;

use crate::ice::model::{
    Direction, Goal, Ground, Map, MapBuilder, MapError, MapErrorKind as Kind, Robot, Rules,
    LONGEST_SIDE, MOST_ROBOTS,
};
use crate::text::is_fence;

const PREDICATES: [&str; 4] = ["dim", "barrier", "pos", "target"];
const COMPASS: [&str; 4] = ["north", "south", "west", "east"];
/// No game needs more, and each is held in memory.
const MOST_FACTS: usize = 1_000_000;

/// A fact's line and column.
type Place = (usize, usize);

struct Fact<'a> {
    place: Place,
    name: String,
    arguments: Vec<&'a str>,
}

pub(super) fn is_facts(text: &str) -> bool {
    let is_predicate = |before: &str| {
        PREDICATES.iter().any(|name| before.trim_end().to_lowercase().ends_with(name))
    };
    let mut openings = text.match_indices('(').take(100);
    openings.any(|(at, _)| {
        is_predicate(
            text[..at].rsplit(|c: char| !c.is_alphabetic() && c != ' ').next().unwrap_or(""),
        )
    })
}

fn facts(text: &str) -> Result<Vec<Fact<'_>>, MapError> {
    let mut facts = Vec::new();
    let mut in_comment = false;
    let mut may_be_title = true;
    for (number, line) in
        (1..).zip(text.trim_start_matches('\u{feff}').lines()).filter(|(_, line)| !is_fence(line))
    {
        let mut rest = line.trim_start();
        if !in_comment
            && !rest.is_empty()
            && !rest.starts_with('%')
            && std::mem::take(&mut may_be_title)
            && !is_facts(rest)
        {
            continue;
        }
        while !rest.is_empty() {
            let place = (number, line.len() - rest.len() + 1);
            let after = if in_comment || rest.starts_with("%*") {
                let end = rest.split_once("*%");
                in_comment = end.is_none();
                end.map_or("", |(_, after)| after)
            } else if rest.starts_with('%') {
                ""
            } else {
                let parts = rest
                    .split_once('(')
                    .and_then(|(name, rest)| Some((name, rest.split_once(')')?)));
                let parts = parts.and_then(|(name, (arguments, after))| {
                    Some((name, arguments, after.trim_start().strip_prefix('.')?))
                });
                let fault = MapError::syntax("expected a fact such as `pos(red,1,2).`")
                    .at(place.0, place.1);
                let (name, arguments, after) = parts.ok_or(fault)?;
                if facts.len() == MOST_FACTS {
                    return Err(MapError::new(
                        Kind::Size,
                        format!("over the limit of {MOST_FACTS} facts"),
                    ));
                }
                facts.push(Fact {
                    place,
                    name: name.trim().to_lowercase(),
                    arguments: arguments.splitn(4, ',').map(str::trim).collect(),
                });
                after
            };
            rest = after.trim_start();
        }
    }
    Ok(facts)
}

impl Fact<'_> {
    fn fault(&self, kind: Kind, message: impl Into<String>) -> MapError {
        MapError::new(kind, message).at(self.place.0, self.place.1)
    }

    fn number(&self, text: &str, most: usize) -> Result<usize, MapError> {
        let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| self.fault(Kind::Size, format!("expected a number from 1 to {most}")))
    }

    fn range(&self) -> Result<RangeInclusive<usize>, MapError> {
        let [text] = self.arguments[..] else {
            return Err(self.fault(Kind::Syntax, "expected dim(I) or dim(1..N)"));
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        Ok(self.number(first, LONGEST_SIDE - 2)?..=self.number(last, LONGEST_SIDE - 2)?)
    }
}

/// The side, which the `dim` facts must count up to from 1.
fn side(facts: &[Fact]) -> Result<usize, MapError> {
    let ranges = facts.iter().filter(|fact| fact.name == "dim").map(Fact::range);
    let mut ranges = ranges.collect::<Result<Vec<_>, _>>()?;
    ranges.sort_by_key(|range| *range.start());
    let side = ranges.iter().fold(0, |side, range| {
        if *range.start() <= side + 1 {
            side.max(*range.end())
        } else {
            side
        }
    });
    if side == 0 || ranges.iter().any(|range| *range.end() > side) {
        return Err(MapError::new(
            Kind::Missing,
            format!("dim({}) is missing: the side is given as in dim(1..16).", side + 1),
        ));
    }
    Ok(side)
}

/// Who or what is where, and the fact that says so.
type Placed<'a> = (&'a str, (usize, usize), &'a Fact<'a>);

pub(super) fn parse(text: &str, edge: Ground) -> Result<Map, MapError> {
    let facts = facts(text)?;
    let side = side(&facts)?;
    let mut builder = MapBuilder::new(side + 2, side + 2, edge);
    let mut robots: Vec<Placed> = Vec::new();
    let mut target: Option<Placed> = None;
    for fact in &facts {
        let cell = |x, y| Ok::<_, MapError>((fact.number(x, side)?, fact.number(y, side)?));
        match (&*fact.name, &fact.arguments[..]) {
            ("dim" | "length" | "robot", [_]) => {}
            ("barrier", &[x, y, way]) => {
                let way = COMPASS.iter().position(|name| name.eq_ignore_ascii_case(way));
                let way = way.ok_or_else(|| {
                    fact.fault(Kind::Syntax, "a barrier is north, south, west or east")
                })?;
                builder.wall(cell(x, y)?, Direction::ALL[way]);
            }
            ("pos", &[name, x, y]) => add_robot(&mut robots, (name, cell(x, y)?, fact))?,
            ("target", &[name, x, y]) => {
                let at = cell(x, y)?;
                if target
                    .replace((name, at, fact))
                    .is_some_and(|other| (other.0, other.1) != (name, at))
                {
                    return Err(
                        fact.fault(Kind::Duplicate, "a second target: a game has exactly one")
                    );
                }
            }
            _ => {
                return Err(fact.fault(
                    Kind::Syntax,
                    "the facts are dim(I), barrier(X,Y,D), pos(R,X,Y), target(R,X,Y) and length(L)",
                ))
            }
        }
    }
    let (winner, goal, fact) =
        target.ok_or_else(|| MapError::new(Kind::Missing, "there is no fact target(R,X,Y)"))?;
    let is_winner = |robot: &Placed| robot.0.eq_ignore_ascii_case(winner);
    let any_robot = !robots.iter().any(is_winner);
    if any_robot && (robots.is_empty() || !winner.eq_ignore_ascii_case("any")) {
        return Err(fact.fault(Kind::Missing, "the target's robot has no fact pos(R,X,Y)"));
    }
    // Facts come in any order, and the answer must not depend on it.
    robots.sort_by_key(|robot| (!is_winner(robot), robot.0));
    for (robot, (name, at, _)) in Robot::ALL.into_iter().zip(robots) {
        builder.robot(robot, at).name(robot, name);
    }
    builder
        .ground(Ground::Goal, goal)
        .rules(Rules { goal: Goal::Stop, any_robot, ..Rules::default() })
        .build()
}

fn add_robot<'a>(
    robots: &mut Vec<Placed<'a>>,
    (name, at, fact): Placed<'a>,
) -> Result<(), MapError> {
    match robots.iter().find(|other| other.0 == name || other.1 == at) {
        Some(other) if (other.0, other.1) == (name, at) => return Ok(()),
        Some(other) if other.0 == name => {
            return Err(fact.fault(Kind::Duplicate, "this robot is in two places"))
        }
        Some(_) => return Err(fact.fault(Kind::Overlap, "another robot is on this cell")),
        None if robots.len() == MOST_ROBOTS => {
            return Err(fact.fault(Kind::Size, "over the limit of six robots"))
        }
        None => robots.push((name, at, fact)),
    }
    Ok(())
}
