//! Says why a map has no solution, where a person could see the reason.

use super::bound::lines;
use super::frozen::{is_cut_off, with_frozen_boxes};
use super::reachable::Reachable;
use super::slide_table::{Cell, SlideTable};
use crate::game::Game;
use crate::ice::model::{Goal, Map, Robot};
use crate::search::{Limit, Limits, LOST};

/// A reason is a courtesy, so it gets about a second's work, and only a map of up to so many cells gets one.
const MOST_ROUNDS: usize = 40;
const WORK_PER_ROUND: i64 = 500_000;
const MOST_CELLS: usize = 1 << 16;

pub(crate) fn why_unsolvable(map: &Map, limits: Limits) -> Option<String> {
    if map.ground.len() > MOST_CELLS || map.is_won() {
        return None;
    }
    let never = |what: &str| match map.rules.any_robot {
        true => Some(format!("no robot can ever {what}")),
        false => Some(format!("{} can never {what}", map.name(Robot::R))),
    };
    let poll = || if limits.is_late() { Err(Limit::Time) } else { Ok(()) };
    let is_walled_off = |slides: &SlideTable| {
        let Ok(moves) = lines(slides, &mut &poll) else { return false };
        let mut contenders = slides.robots.iter().take(map.rules.contenders()).flatten();
        contenders.all(|&cell| moves[cell as usize] == LOST)
    };
    if is_walled_off(&SlideTable::new(map)) {
        return never("get to G, even by stopping anywhere");
    }
    let map = &*with_frozen_boxes(map);
    let slides = &SlideTable::new(map);
    if is_walled_off(slides) || is_cut_off(map, &mut &poll).ok()? {
        return never("get past a box that bars the way to G");
    }
    let mut reachable = Reachable::new(slides, false, limits.memory / 2)?;
    let mut rounds = (0..MOST_ROUNDS).take_while(|_| poll().is_ok());
    rounds
        .find_map(|_| reachable.advance(&mut { WORK_PER_ROUND }))
        .filter(|&is_proved| is_proved)?;
    let (column, row) = map.goal();
    let floor = (0..map.ground.len()).filter(|&at| map.ground[at].is_floor());
    let mut stops =
        (0..).zip(floor).filter(|&(cell, _): &(Cell, usize)| reachable.may_rest_on(cell));
    match (stops.any(|(_, at)| map.point(at).0 == column || map.point(at).1 == row), map.rules.goal)
    {
        (false, _) => never("stop in G's row or column"),
        (true, Goal::Cross) => never("stop where a slide leads to G"),
        (true, Goal::Stop) => never("be stopped on G"),
    }
}
