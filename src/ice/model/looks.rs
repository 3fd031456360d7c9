//! The names of robots, and the letter and the paint that go with each. Pictures and the page share these.

use super::moves::{Robot, MOST_ROBOTS};
use crate::sort::sort_by_key;

/// The names of the robots in the printed game and in published puzzles, each with its letter and its paint.
pub(crate) const COLOURS: [(&str, char, &str); MOST_ROBOTS] = [
    ("red", 'r', "#d62839"),
    ("blue", 'b', "#1d6fd1"),
    ("green", 'g', "#1a8a4a"),
    ("yellow", 'y', "#b58900"),
    ("silver", 's', "#6c7886"),
    ("black", 'k', "#1c2530"),
    ("white", 'w', "#a3adb8"),
    ("orange", 'o', "#e0670b"),
    ("purple", 'p', "#8e44c9"),
    ("brown", 'n', "#7a5228"),
];

/// Whether two names are the same in any letter case.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

/// The paint of a target for any robot, and of a mirror that turns them all.
const NEUTRAL: &str = "#00838f";
/// The order in which robots that are called after no colour take those, by index.
const SPARE: [usize; MOST_ROBOTS] = [0, 1, 2, 8, 7, 9, 4, 5, 3, 6];

fn colour_called(name: &str) -> Option<(&str, char, &'static str)> {
    COLOURS.into_iter().find(|colour| is_same_name(colour.0, name))
}

/// The paint of a robot, a mirror or a target with this name, on a map whose `robots` have those names or letters.
///
/// It goes by the names alone, so it stays the same from round to round.
///
/// ```
/// assert_eq!(black_ice::ice::paint("R", &["R", "a"]), black_ice::ice::paint("red", &[]));
/// ```
pub fn paint(name: &str, robots: &[&str]) -> &'static str {
    let by_letter = |name: &str| Robot::from_letter(name.parse().ok()?).map(Robot::index);
    let place = if robots.iter().all(|robot| by_letter(robot).is_some()) {
        by_letter(name)
    } else {
        let mut others = Vec::from_iter(robots.iter().filter(|it| colour_called(it).is_none()));
        sort_by_key(&mut others, |other| other.to_lowercase());
        others.iter().position(|other| is_same_name(other, name))
    };
    let is_free = |colour: &(&str, _, _)| !robots.iter().any(|robot| is_same_name(robot, colour.0));
    let spare = || SPARE.map(|index| COLOURS[index]).into_iter().filter(is_free).nth(place?);
    colour_called(name).or_else(spare).map_or(NEUTRAL, |colour| colour.2)
}

/// The letter of the robot with this name, among those `names`. Whichever robot must win is `R`, so a
/// map with targets writes its robots by these.
pub(super) fn initial(name: &str, names: &[String]) -> Option<char> {
    let mut names = Vec::from_iter(names.iter().filter(|name| !name.is_empty()));
    // A robot that is called after a colour has the first choice.
    sort_by_key(&mut names, |&name| (colour_called(name).is_none(), name));
    let mut taken = Vec::new();
    for other in names {
        let own = other.chars().map(|letter| letter.to_ascii_lowercase());
        let mut letters =
            colour_called(other).map(|colour| colour.1).into_iter().chain(own).chain('a'..='z');
        taken.push(letters.find(|letter| letter.is_ascii_lowercase() && !taken.contains(letter))?);
        if other == name {
            return taken.pop();
        }
    }
    None
}
