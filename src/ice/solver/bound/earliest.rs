//! How hard it is to bring a helper or a box to each cell (relaxed reachability).
//!
//! Imagine that in each round every piece makes every move, and also stays where it was. We note the
//! first round in which a piece is on each cell. A cell that this never reaches cannot be reached at all.
//! The numbers only choose which backstops the pattern database remembers, so they cannot make it wrong.

use crate::ice::model::Direction;
use crate::ice::solver::slide_table::{Cell, End, SlideTable};

pub(super) const NEVER: u32 = u32::MAX;

/// The earliest round by cell: for helpers, then for boxes.
pub(super) fn earliest(slides: &SlideTable) -> [Vec<u32>; 2] {
    let from = |cells: &mut dyn Iterator<Item = Cell>| {
        let mut earliest = vec![NEVER; slides.size() as usize];
        cells.for_each(|cell| earliest[cell as usize] = 0);
        earliest
    };
    // Where any robot may win, each takes the part of `R` in turn, and `R` that of a helper.
    let robots = || slides.robots.into_iter().flatten();
    let mut robot = from(&mut robots().take(slides.rules.contenders()));
    let mut helper = from(&mut robots().skip(!slides.rules.any_robot as usize));
    let mut boxes = from(&mut slides.boxes.iter().copied());
    let [as_robot, as_helper] = slides.movers();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        let mut offer = |slot: &mut u32, a: u32, b: u32| {
            let earliest = a.max(b).saturating_add(1);
            if earliest < *slot {
                *slot = earliest;
                changed = true;
            }
        };
        for (cell, direction) in (0..slides.size())
            .filter(|&cell| !slides.is_mirror(cell))
            .flat_map(|cell| Direction::ALL.map(|d| (cell, d)))
        {
            let at = cell as usize;
            let ahead = slides.ahead(cell, direction);
            let at_wall =
                if slides.run(cell, direction).end() == End::Obstacle { 0 } else { NEVER };
            let stop_by = |earliest: &[u32]| {
                ahead.map_or(at_wall, |y| {
                    earliest[y as usize].min(earliest[slides.twin(y) as usize])
                })
            };
            let start = |earliest: &[u32], movers| {
                let least = |least: u32, from: Cell| least.min(earliest[from as usize]);
                let near = slides.upstream(cell, direction).fold(NEVER, least);
                slides.past_mirrors(cell, direction, movers).into_iter().fold(near, least)
            };
            let stop = if slides.is_soil(cell) { 0 } else { stop_by(&helper).min(stop_by(&boxes)) };
            // Going through a slide's starts takes long, and cannot help if its stop comes too late.
            let helper_stop = stop.min(stop_by(&robot));
            if helper_stop < helper[at].saturating_sub(1) {
                let helper_start = start(&helper, &as_helper);
                offer(&mut helper[at], helper_start, helper_stop);
            }
            if stop < robot[at].saturating_sub(1) {
                let robot_start = start(&robot, &as_robot);
                offer(&mut robot[at], robot_start, stop);
            }

            let behind = slides.ahead(cell, direction.opposite());
            if let (Some(to), Some(pusher)) = (ahead.filter(|&to| slides.is_bare(to)), behind) {
                let own = boxes[at];
                let pusher = robot[pusher as usize].min(helper[pusher as usize]);
                offer(&mut boxes[to as usize], own, pusher);
            }
        }
    }
    [helper, boxes]
}
