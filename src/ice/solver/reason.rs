//! Says why a map has no solution, where a person could see the reason.

use super::bound::lines;
use super::frozen::{is_cut_off, with_frozen_boxes};
use super::reachable::Reachable;
use super::slide_table::{SlideTable, MOST_QUICK_CELLS};
use crate::game::Game;
use crate::ice::model::{Goal, Map, Robot};
use crate::search::{Limits, Meter, LOST};

/// A reason is a courtesy, so it gets about a second's work, and a large map gets none.
const MOST_ROUNDS: usize = 40;
const WORK_PER_ROUND: i64 = 500_000;

pub(crate) fn why_unsolvable(map: &Map, limits: Limits) -> Option<String> {
    if map.ground.len() > MOST_QUICK_CELLS || map.is_won() {
        return None;
    }
    let never = |what: &str| match map.rules.any_robot {
        true => Some(format!("no robot can ever {what}")),
        false => Some(format!("{} can never {what}", map.name(Robot::R))),
    };
    let meter = &mut Meter::new(limits, None);
    if is_walled_off(&SlideTable::new(map, meter).ok()?, meter) {
        return never("get to G, even by stopping anywhere");
    }
    let map = &*with_frozen_boxes(map);
    let slides = &SlideTable::new(map, meter).ok()?;
    if is_walled_off(slides, meter) || is_cut_off(map, meter).ok()? {
        return never("get past a box that bars the way to G");
    }
    let mut reachable = Reachable::new(slides, false, limits.memory / 2)?;
    let mut rounds = (0..MOST_ROUNDS).take_while(|_| !limits.is_late());
    rounds
        .find_map(|_| reachable.advance(&mut { WORK_PER_ROUND }))
        .filter(|&is_proved| is_proved)?;
    let (column, row) = map.goal();
    let mut stops = (0..).zip(map.floor()).filter(|&(cell, _)| reachable.may_rest_on(cell));
    match (stops.any(|(_, (x, y))| x == column || y == row), map.rules.goal) {
        (false, _) => never("stop in G's row or column"),
        (true, Goal::Cross) => never("stop where a slide leads to G"),
        (true, Goal::Stop) => never("be stopped on G"),
    }
}

fn is_walled_off(slides: &SlideTable, meter: &mut Meter) -> bool {
    let mut contenders = slides.robots.iter().take(slides.rules.contenders()).flatten();
    lines(slides, meter).is_ok_and(|moves| contenders.all(|&cell| moves[cell as usize] == LOST))
}
