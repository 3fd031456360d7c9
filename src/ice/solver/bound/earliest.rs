//! How hard it is to bring a helper or a box to each cell (relaxed reachability).
//!
//! Imagine that in each round every piece makes every move, and also stays where it was. We note the
//! first round in which a piece is on each cell. A cell that this never reaches cannot be reached at all.
//! The numbers only choose which backstops the pattern database remembers, so they cannot make it wrong.

use crate::ice::model::Direction;
use crate::ice::solver::lanes::{lanes, Step};
use crate::ice::solver::slide_table::{Cell, SlideTable};

pub(super) const NEVER: u32 = u32::MAX;

/// The earliest round by cell: for helpers, then for boxes.
pub(super) fn earliest(slides: &SlideTable) -> [Vec<u32>; 2] {
    let from = |cells: &mut dyn Iterator<Item = Cell>| {
        let mut earliest = vec![NEVER; slides.size() as usize + 1];
        cells.for_each(|cell| earliest[cell as usize] = 0);
        earliest
    };
    // Where any robot may win, each takes the part of `R` in turn, and `R` that of a helper.
    let robots = || slides.robots.into_iter().flatten();
    let mut robot = from(&mut robots().take(slides.rules.contenders()));
    let mut helper = from(&mut robots().skip(!slides.rules.any_robot as usize));
    let mut boxes = from(&mut slides.boxes.iter().copied());
    let [robot_lanes, helper_lanes] = slides.movers().map(|movers| lanes(slides, movers));
    loop {
        let before = [robot.clone(), helper.clone(), boxes.clone()];
        robot_lanes.iter().for_each(|lane| slide(lane, &mut robot, &before[1..]));
        helper_lanes.iter().for_each(|lane| slide(lane, &mut helper, &before));
        for cell in (0..slides.size()).filter(|&cell| before[2][cell as usize] != NEVER) {
            for way in Direction::ALL {
                let to = slides.ahead(cell, way).filter(|&to| slides.is_bare(to));
                let Some((to, behind)) = to.zip(slides.ahead(cell, way.opposite())) else {
                    continue;
                };
                let pusher = robot[behind as usize].min(helper[behind as usize]);
                let round = pusher.max(boxes[cell as usize]).saturating_add(1);
                boxes[to as usize] = boxes[to as usize].min(round);
            }
        }
        if before.iter().eq([&robot, &helper, &boxes]) {
            return [helper, boxes];
        }
    }
}

/// Lowers the `earliest` rounds of one kind of piece by its slides along a lane, which the `others` may stop.
fn slide(lane: &[Step], earliest: &mut [u32], others: &[Vec<u32>]) {
    let mut start = NEVER;
    for &Step { cell, is_stop, backstops: [ahead, twin], .. } in lane.iter().rev() {
        let backstop =
            others.iter().fold(NEVER, |least, other| least.min(other[ahead]).min(other[twin]));
        let round = if is_stop { start } else { start.max(backstop) };
        earliest[cell] = earliest[cell].min(round.saturating_add(1));
        start = if is_stop { earliest[cell] } else { start.min(earliest[cell]) };
    }
}
