//! What both builders of the pattern database know of a map, in the form that their sweeps need.
//!
//! Conditions are bits in the order of their ranks. So "every condition that is easier than this one"
//! is one mask, and the slides of a whole lane are taken back by one running union.

use arrayvec::ArrayVec;

use super::bit_set::BitSet;
use super::conditions::{Condition, Conditions, BOX, HELPER, NOTHING};
use crate::ice::model::Direction;
use crate::ice::solver::lanes::{lanes, Step};
use crate::ice::solver::slide_table::{Cell, SlideTable};

/// The entry of a pattern from which no win was found.
pub(super) const UNKNOWN: u8 = u8::MAX;

/// A cell of a lane, and what it takes for a slide to stop there.
pub(super) struct Stop {
    pub cell: usize,
    /// The condition that a helper meets on it.
    pub helper: Condition,
    /// Whether it takes nothing. No slide of the lane then gets past it.
    pub is_free: bool,
    /// Otherwise it takes one of these conditions, or `R` on one of these cells.
    pub causes: ArrayVec<Condition, 2>,
    pub backstops: [usize; 2],
    /// The easiest condition from which a helper can slide here, or 0 if there is none.
    pub easiest_start: Condition,
}

/// A push that brings a box to some cell.
pub(super) struct Push {
    /// Where the box was, and where its pusher is.
    pub cells: [usize; 2],
    /// The conditions that the box and a helper meet there.
    pub moved: Condition,
    pub pusher: Condition,
}

/// The moves that can be taken back.
pub(super) struct Moves {
    pub robot_lanes: Vec<Vec<Stop>>,
    pub helper_lanes: Vec<Vec<Stop>>,
    /// By the condition that they meet.
    pub pushes: Vec<Vec<Push>>,
}

impl Moves {
    pub fn new(slides: &SlideTable, conditions: &Conditions) -> Self {
        let [as_robot, as_helper] = slides.movers();
        let catch = slides.rules.goal_catches(0).then_some(slides.goal as usize);
        let stops = |movers, catch| {
            Vec::from_iter(lanes(slides, movers).iter().map(|lane| stops(lane, catch, conditions)))
        };
        let pushes = |&(kind, cell): &(usize, Cell)| {
            let push = |back: Direction| {
                let from = slides.ahead(cell, back)?;
                let cells = [from as usize, slides.ahead(from, back)? as usize];
                let (moved, pusher) =
                    (conditions.ranks[BOX][cells[0]], conditions.ranks[HELPER][cells[1]]);
                (kind == BOX && moved != 0).then_some(Push { cells, moved, pusher })
            };
            Direction::ALL.into_iter().filter_map(push).collect()
        };
        Self {
            robot_lanes: stops(as_robot, catch),
            helper_lanes: stops(as_helper, None),
            pushes: conditions.pieces.iter().map(pushes).collect(),
        }
    }
}

/// The stops of a lane, on which the goal may `catch` the robot.
fn stops(lane: &[Step], catch: Option<usize>, Conditions { ranks, .. }: &Conditions) -> Vec<Stop> {
    let mut stops = Vec::with_capacity(lane.len());
    let mut easiest_start = 0;
    for &Step { cell, is_stop, backstops: backstops @ [ahead, twin], .. } in lane.iter().rev() {
        let other = if twin == ahead { ranks[BOX][ahead] } else { ranks[HELPER][twin] };
        let causes =
            [ranks[HELPER][ahead], other].into_iter().filter(|&cause| cause != 0).collect();
        let (helper, is_free) = (ranks[HELPER][cell], is_stop || catch == Some(cell));
        stops.push(Stop { cell, helper, is_free, causes, backstops, easiest_start });
        if is_free || easiest_start == 0 || (1..easiest_start).contains(&helper) {
            easiest_start = helper;
        }
    }
    stops.reverse();
    stops
}

/// The sets that the sweeps mask with.
pub(super) struct Masks<const W: usize> {
    /// Each number alone, and all that are less than it.
    pub only: Vec<BitSet<W>>,
    pub below: Vec<BitSet<W>>,
    /// By cell, the conditions that a piece on it can meet.
    pub on: Vec<BitSet<W>>,
    /// By the kinds of two conditions, each third one that leaves the map a piece for the first.
    pub spare: [[BitSet<W>; 3]; 2],
}

impl<const W: usize> Masks<W> {
    pub fn new(slides: &SlideTable, conditions: &Conditions) -> Self {
        let mut only = vec![BitSet::EMPTY; 64 * W];
        let mut below = vec![BitSet::EMPTY; 64 * W + 1];
        for bit in 0..64 * W {
            only[bit].insert(bit);
            below[bit + 1] = below[bit] | only[bit];
        }
        let mut on = vec![BitSet::EMPTY; slides.size() as usize + 1];
        let mut spare = [[BitSet::EMPTY; 3]; 2];
        for (condition, &(kind, cell)) in conditions.pieces.iter().enumerate() {
            on[cell as usize] |= only[condition].when(kind != NOTHING);
            for (new, pieces) in [(HELPER, slides.helpers().count()), (BOX, slides.boxes.len())] {
                for other in [HELPER, BOX, NOTHING] {
                    let taken = usize::from(other == new) + usize::from(kind == new);
                    spare[new][other] |= only[condition].when(pieces > taken);
                }
            }
        }
        Self { only, below, on, spare }
    }

    /// Of each of these conditions and a `cause`, the harder is kept. Where the cause is kept for one, it stands for all.
    #[inline(always)]
    pub fn harder(&self, conditions: BitSet<W>, cause: Condition) -> BitSet<W> {
        let gives_way = !(conditions & self.below[cause]).is_empty();
        conditions.when(!gives_way) | self.only[cause].when(gives_way)
    }
}

/// The entry for the layer with this number. A count that stops early is still a lower bound.
pub(super) fn entry(layer: usize) -> u8 {
    layer.min(UNKNOWN as usize - 1) as u8
}
