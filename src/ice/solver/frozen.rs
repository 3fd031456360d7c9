//! What boxes rule out whatever the robots do, found by letting robots walk freely.
//!
//! A walk goes from a cell to any neighbour, and through doors. Every slide is a walk, so what no
//! walk can do, no plan can.
//!
//! - **Frozen boxes.** Call every box frozen, and thaw one once a robot can walk up to it with
//!   room beyond: bare ice that holds no frozen box. The first push of a box still frozen at the
//!   end would be such a case, so there is none, and the box is as good as an obstacle.
//! - **A box that never leaves the way.** Follow one box exactly and forget the other loose ones.
//!   For each cell that it can be pushed to, keep where `R` and where any robot could be then.
//!   Each real state is among these, so if `R` is never on `G` in them, there is no solution.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::slide_table::MOST_QUICK_CELLS;
use crate::ice::model::{Direction, Ground, Map};
use crate::search::{Limit, Meter};

/// The cells that the check for one box may visit in all, after which it gives up.
const MOST_VISITS: usize = 50_000_000;
/// How many visits lie between two chances to stop.
const VISITS_PER_LOOK: usize = 1 << 18;

/// Where a box on `cell` goes when it is pushed, if the map allows that.
fn pushed(map: &Map, cell: usize, direction: Direction) -> Option<usize> {
    map.next(cell, direction).filter(|&to| map.ground[to] == Ground::Ice)
}

/// The map with obstacles for its frozen boxes, if it has any.
pub(super) fn with_frozen_boxes(map: &Map) -> Cow<'_, Map> {
    if map.boxes.is_empty() || map.ground.len() > MOST_QUICK_CELLS {
        return Cow::Borrowed(map);
    }
    let mut frozen = vec![false; map.ground.len()];
    map.boxes.iter().for_each(|&cell| frozen[cell] = true);
    let mut reached = vec![false; map.ground.len()];
    let mut starts: Vec<usize> = map.robots.into_iter().flatten().collect();
    while !starts.is_empty() {
        // A thawed box's cell is walked on next, and its neighbours are then looked at again.
        let queue = std::mem::take(&mut starts);
        let fresh = map.walk(&mut reached, queue, &Direction::ALL, &|cell| frozen[cell]);
        for cell in fresh.iter().flat_map(|&cell| Direction::ALL.map(|way| map.ahead(cell, way))) {
            let can_go = |direction: Direction| {
                map.next(cell, direction.opposite()).is_some_and(|pusher| reached[pusher])
                    && pushed(map, cell, direction).is_some_and(|to| !frozen[to])
            };
            if frozen[cell] && Direction::ALL.into_iter().any(can_go) {
                frozen[cell] = false;
                starts.push(cell);
            }
        }
    }
    if !map.boxes.iter().any(|&cell| frozen[cell]) {
        return Cow::Borrowed(map);
    }
    let mut map = map.clone();
    let stuck: Vec<usize> = map.boxes.extract_if(.., |&mut cell| frozen[cell]).collect();
    for cell in stuck {
        map.set_ground(cell, Ground::Obstacle);
    }
    Cow::Owned(map)
}

/// Whether some box is proved to stay between `G` and every robot that could win.
pub(super) fn is_cut_off(map: &Map, meter: &mut Meter) -> Result<bool, Limit> {
    let mut visits = 0;
    for &start in map.boxes.iter().filter(|_| map.ground.len() <= MOST_QUICK_CELLS) {
        if stays_in_the_way(map, start, &mut visits, meter)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn stays_in_the_way(
    map: &Map,
    start: usize,
    visits: &mut usize,
    meter: &mut Meter,
) -> Result<bool, Limit> {
    let robots = |count: usize| map.robots.into_iter().flatten().take(count).collect::<Vec<_>>();
    // By the box's cell: where a robot that could win may be, and where any may.
    let mut reached = BTreeMap::<usize, [Vec<bool>; 2]>::new();
    let mut queue = vec![(start, [robots(map.rules.contenders()), robots(usize::MAX)])];
    while let Some((at, [winners, all])) = queue.pop() {
        *visits += map.ground.len();
        if *visits % VISITS_PER_LOOK < map.ground.len() {
            meter.look()?;
        }
        if *visits > MOST_VISITS {
            return Ok(false);
        }
        let sets =
            reached.entry(at).or_insert_with(|| [(); 2].map(|()| vec![false; map.ground.len()]));
        let is_box = |cell| cell == at;
        let walk = |set: &mut [bool], queue| map.walk(set, queue, &Direction::ALL, &is_box).len();
        let [of_winners, of_all] = sets;
        let fresh_winners = walk(of_winners, winners);
        if of_winners[map.goal] {
            return Ok(false);
        }
        let fresh = fresh_winners + walk(of_all, all);
        for direction in Direction::ALL.into_iter().filter(|_| fresh > 0) {
            let has_pusher =
                map.next(at, direction.opposite()).is_some_and(|pusher| sets[1][pusher]);
            let cells = |set: &Vec<bool>| (0..set.len()).filter(|&cell| set[cell]).collect();
            if let (true, Some(to)) = (has_pusher, pushed(map, at, direction)) {
                queue.push((to, sets.each_ref().map(cells)));
            }
        }
    }
    Ok(true)
}
