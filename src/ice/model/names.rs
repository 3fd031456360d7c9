//! What robots are called, and the letter and the colour that go with a name.

use super::map::Map;
use super::moves::{Move, Robot, MOST_ROBOTS};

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
/// The paints of `R` and the helpers, where they have no names.
const PAINTS: [&str; MOST_ROBOTS] = [
    "#d62839", "#1d6fd1", "#1a8a4a", "#8e44c9", "#c76a00", "#00838f", "#c2378f", "#6c7886",
    "#7a5228", "#1c2530",
];

/// Whether two names are the same in any letter case.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
}

fn colour_called(name: &str) -> Option<(&str, char, &'static str)> {
    COLOURS.into_iter().find(|colour| is_same_name(colour.0, name))
}

impl Map {
    /// What a robot is called: its name if it has one, and else its letter.
    pub fn name(&self, robot: Robot) -> String {
        let name = self.names.get(robot.index()).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| robot.to_string())
    }

    /// The robot with this name, in any letter case.
    pub fn robot_called(&self, name: &str) -> Option<Robot> {
        self.robots().map(|(robot, _)| robot).find(|&robot| is_same_name(&self.name(robot), name))
    }

    /// A move as answers spell it: `aU`, or `blue U` if the robots have names.
    pub fn spell(&self, played: Move) -> String {
        if self.names.is_empty() {
            played.to_string()
        } else {
            format!("{} {}", self.name(played.robot), played.direction)
        }
    }

    /// The letter and the paint of a robot in a picture. Whichever robot must win is `R`, so those
    /// of a named robot go by the names alone, and stay the same from round to round.
    #[doc(hidden)]
    pub fn look(&self, robot: Robot) -> (char, &'static str) {
        let name = self.name(robot);
        let mut names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        names.retain(|name| !name.is_empty());
        // A robot that is called after a colour has the first choice.
        names.sort_by_key(|&name| (colour_called(name).is_none(), name));
        let mut taken: Vec<(char, &str)> = Vec::new();
        for other in names {
            let colour = colour_called(other);
            let own = other.chars().map(|letter| letter.to_ascii_lowercase());
            let mut letters = colour.map(|colour| colour.1).into_iter().chain(own).chain('a'..='z');
            let mut paints = colour.map(|colour| colour.2).into_iter().chain(PAINTS);
            let is_free = |&letter: &char| taken.iter().all(|look| look.0 != letter);
            let letter = letters.find(|letter| letter.is_ascii_lowercase() && is_free(letter));
            let paint = paints.find(|&paint| taken.iter().all(|look| look.1 != paint));
            let look = letter.zip(paint).expect("there are enough for ten robots");
            if other == name {
                return look;
            }
            taken.push(look);
        }
        (robot.letter(), PAINTS[robot.index()])
    }

    /// The paint of a mirror or a target that has this colour.
    #[doc(hidden)]
    pub fn paint(&self, colour: &str) -> &'static str {
        let of_robot = self.robot_called(colour).map(|robot| self.look(robot).1);
        of_robot.or(colour_called(colour).map(|colour| colour.2)).unwrap_or("#8795a3")
    }
}
