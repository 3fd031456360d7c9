//! The slides of the empty map, laid end to end.
//!
//! A *lane* is the way of a slide that nothing cuts short, through any doors and mirrors. It is listed
//! from its end backwards, so the slides that stop on one of its cells start on the cells after that.
//! One pass along a lane can therefore take back all its slides at once.

use super::slide_table::{Cell, Movers, SlideTable};
use crate::ice::model::Direction;
use crate::sort::sort_by;

/// A cell of a lane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub cell: usize,
    /// The direction of the slides that enter it, by its number.
    pub way: usize,
    /// Whether the map itself stops them here.
    pub is_stop: bool,
    /// Otherwise a piece does, on one of these: the cell ahead, and its twin if that is a door.
    pub backstops: [usize; 2],
}

/// The lanes of these robots. Only mirrors make one robot's differ from another's.
pub(super) fn lanes(slides: &SlideTable, movers: Movers) -> Vec<Vec<Step>> {
    if slides.mirrors.is_empty() {
        return lanes_of(slides, 0);
    }
    let mut lanes = Vec::from_iter(movers.flat_map(|robot| lanes_of(slides, robot)));
    sort_by(&mut lanes, Ord::cmp);
    lanes.dedup();
    lanes
}

pub(super) fn lanes_of(slides: &SlideTable, robot: usize) -> Vec<Vec<Step>> {
    let mut lanes = Vec::new();
    let mut is_listed = vec![[false; 4]; slides.size() as usize];
    // Whatever is left once the lanes that end are listed lies on a ring.
    for is_ring in [false, true] {
        for last in 0..slides.size() {
            for way in Direction::ALL {
                let is_end = || slides.ahead(last, slides.onward(last, way, robot)).is_none();
                if is_listed[last as usize][way as usize] || !is_ring && !is_end() {
                    continue;
                }
                let mut lane = Vec::new();
                let mut next = Some((last, way));
                while let Some((cell, way)) = next {
                    if std::mem::replace(&mut is_listed[cell as usize][way as usize], true) {
                        break;
                    }
                    if !slides.is_mirror(cell) {
                        lane.push(step(slides, cell, way));
                    }
                    let before = slides.ahead(slides.twin(cell), way.opposite());
                    next = before.map(|before| (before, slides.onward(before, way, robot)));
                }
                // Two laps hold every slide on a ring.
                lanes.push(if is_ring { lane.repeat(2) } else { lane });
            }
        }
    }
    lanes.retain(|lane| lane.len() > 1);
    lanes
}

fn step(slides: &SlideTable, cell: Cell, way: Direction) -> Step {
    let ahead = slides.ahead(cell, way).unwrap_or(slides.size());
    Step {
        cell: cell as usize,
        way: way as usize,
        is_stop: slides.stops(cell, way),
        backstops: [ahead as usize, slides.twin(ahead) as usize],
    }
}
