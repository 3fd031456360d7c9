//! Deals a printed table of Ricochet Robots.

use chacha20::ChaCha8Rng;

use super::draft::any_below;
use super::template::Template;
use crate::ice::model::quarter::{is_centre, table, Quarter, PLAYERS};
use crate::ice::model::{Ground, Pick, Robot, COLOURS};

/// The quarters and the target of a table with so many robots and mirrors. Where the robots start is left open.
pub(super) fn deal(robots: usize, mirrors: usize, rng: &mut ChaCha8Rng) -> Template {
    let mut quarters = Vec::new();
    while quarters.len() < 4 {
        let has_mirrors = quarters.len() < mirrors / 2;
        let choices = Vec::from_iter(
            Quarter::fitting(&quarters).filter(|it| it.has_mirrors() == has_mirrors),
        );
        quarters.insert(any_below(quarters.len() + 1, rng), choices[any_below(choices.len(), rng)]);
    }
    let mut frame = table(&quarters);
    frame.pick(Pick::Number(1 + any_below(frame.targets.len(), rng)));
    let others = COLOURS[PLAYERS.len()..].iter().map(|colour| colour.0);
    for (robot, name) in Robot::every().zip(PLAYERS.into_iter().chain(others)).take(robots) {
        frame.name(robot, name);
    }
    let is_open = |&cell: &u32| {
        let at = frame.point(cell as usize);
        frame.ground[cell as usize] == Ground::Ice
            && !is_centre(at)
            && frame.targets.iter().all(|it| it.at != at)
    };
    Template { open: (0..frame.ground.len() as u32).filter(is_open).collect(), frame }
}
