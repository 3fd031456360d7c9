//! The ideas that a level can teach, and which of them a move uses.

use super::map::Ground;
use super::moves::Move;
use super::play::{Position, Trace};
use super::rules::Goal;

/// In the order of [`Position::ideas`].
pub(crate) const IDEAS: [&str; 4] = ["push", "door", "backstop", "drown"];

impl Position<'_> {
    /// Whether a move uses each of [`IDEAS`]. An illegal one uses none.
    pub(crate) fn ideas(&self, played: Move) -> [bool; 4] {
        let map = self.map();
        let mut after = self.clone();
        let (legs, drowns) = match after.trace(played) {
            Ok(Trace::Slide { legs, drowned }) => (legs, drowned),
            other => return [other.is_ok(), false, false, false],
        };
        let mut way = played.direction;
        let mut takes_door = false;
        let (&(_, end), bends) = legs.split_last().expect("a slide has a leg");
        for &(_, bend) in bends {
            match map.mirror(bend) {
                Some(mirror) => way = mirror.slant.reflect(way),
                None => takes_door = true,
            }
        }
        // Soil and the goal end a slide, whoever stands beyond them.
        let is_caught =
            map.ground[end] == Ground::Soil || after.is_won() && map.rules.goal == Goal::Cross;
        let has_backstop =
            !drowns && !is_caught && self.is_blocked_by_robot(end, way, played.robot);
        [false, takes_door, has_backstop, drowns]
    }
}
