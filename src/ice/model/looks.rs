//! The letter and the paint that go with a robot in a picture.

use super::map::Map;
use super::moves::{Robot, MOST_ROBOTS};
use super::names::{is_same_name, COLOURS};
use crate::sort::sort_by_key;

/// The paints of `R` and the helpers, where they have no names.
const PAINTS: [&str; MOST_ROBOTS] = [
    "#d62839", "#1d6fd1", "#1a8a4a", "#8e44c9", "#c76a00", "#00838f", "#c2378f", "#6c7886",
    "#7a5228", "#1c2530",
];

fn colour_called(name: &str) -> Option<(&str, char, &'static str)> {
    COLOURS.into_iter().find(|colour| is_same_name(colour.0, name))
}

impl Map {
    /// The letter and the paint of a robot in a picture. Whichever robot must win is `R`, so those
    /// of a named robot go by the names alone, and stay the same from round to round.
    #[doc(hidden)]
    pub fn look(&self, robot: Robot) -> (char, &'static str) {
        let name = self.name(robot);
        let mut names: Vec<&str> = self.names.iter().map(String::as_str).collect();
        names.retain(|name| !name.is_empty());
        // A robot that is called after a colour has the first choice.
        sort_by_key(&mut names, |&name| (colour_called(name).is_none(), name));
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
