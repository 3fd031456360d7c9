//! The rule that the winner must turn, as the search sees it.
//!
//! A robot *owes* an axis if it has not travelled along it, and could get to `G` without doing so.
//! In most games none owes any, and the rule costs nothing. Otherwise what a robot owes is kept in
//! the two bits above its cell, so that it is on `G` only once it owes nothing.
//!
//! Bounds and proofs ignore the rule. They hold all the same: cut a plan that obeys it where a robot
//! first gets to `G`, and it wins without the rule.

use crate::ice::model::{Axes, Direction, Map, MOST_ROBOTS};

/// What each robot owes at the start.
pub(super) fn owed(map: &Map) -> [Axes; MOST_ROBOTS] {
    std::array::from_fn(|robot| {
        let is_bound = map.rules.must_turn && robot < map.rules.contenders();
        let Some(start) = map.robots[robot].filter(|_| is_bound) else { return 0 };
        let axes = [Direction::Up, Direction::Left].map(Direction::axes).into_iter();
        axes.filter(|&axis| map.travelled[robot] & axis == 0 && can_avoid(map, start, axis)).sum()
    })
}

/// Whether a robot that could stop anywhere, and pass every mirror, gets to `G` without using `axis`.
fn can_avoid(map: &Map, start: usize, axis: Axes) -> bool {
    let ways = Vec::from_iter(Direction::ALL.into_iter().filter(|way| way.axes() != axis));
    let mut reached = vec![false; map.ground.len()];
    map.walk(&mut reached, vec![start], &ways, &|_| false).contains(&map.goal)
}
