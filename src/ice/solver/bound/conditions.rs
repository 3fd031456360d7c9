//! The conditions that patterns are made of.

use super::bit_set::BitSet;
use crate::ice::model::Direction;
use crate::ice::solver::lanes::{lanes, Step};
use crate::ice::solver::slide_table::{Cell, SlideTable};
use crate::sort::sort_by_key;

/// "A helper is on this cell", or "a box is", by its rank from the easiest up. 0 asks for nothing.
pub(super) type Condition = usize;

pub(super) const HELPER: usize = 0;
pub(super) const BOX: usize = 1;
/// The kind of condition 0.
pub(super) const NOTHING: usize = 2;

/// Every condition that could ever be met.
pub(super) struct Conditions {
    /// The condition that a helper, or a box, meets on each cell.
    pub ranks: [Vec<Condition>; 2],
    /// The kind and cell of each condition.
    pub pieces: Vec<(usize, Cell)>,
}

impl Conditions {
    pub fn new(slides: &SlideTable) -> Self {
        let earliest = earliest(slides);
        let mut pieces: Vec<_> = [HELPER, BOX]
            .into_iter()
            .flat_map(|kind| (0..slides.size()).map(move |cell| (kind, cell)))
            .filter(|&(kind, cell)| earliest[kind][cell as usize] != NEVER)
            .collect();
        sort_by_key(&mut pieces, |&(kind, cell)| earliest[kind][cell as usize]);
        pieces.insert(0, (NOTHING, slides.size()));
        let mut ranks = [HELPER, BOX].map(|_| vec![0; slides.size() as usize + 1]);
        for (rank, &(kind, cell)) in pieces.iter().enumerate().skip(1) {
            ranks[kind][cell as usize] = rank;
        }
        Self { ranks, pieces }
    }

    #[inline]
    pub fn kind(&self, condition: Condition) -> usize {
        self.pieces[condition].0
    }

    /// Takes those that a piece on this cell would meet out of a set.
    #[inline(always)]
    pub fn clear<const W: usize>(&self, set: &mut BitSet<W>, cell: usize) {
        for ranks in self.ranks.iter().filter(|ranks| ranks[cell] != 0) {
            set.remove(ranks[cell]);
        }
    }

    pub fn count(&self) -> Condition {
        self.pieces.len()
    }
}

/// How many conditions a pattern has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ice::solver) enum PatternSize {
    One,
    Two,
}

const NEVER: u32 = u32::MAX;

/// How hard it is to bring a helper, and a box, to each cell (relaxed reachability).
///
/// Imagine that in each round every piece makes every move, and also stays where it was. We note the
/// first round in which a piece is on each cell. A cell that this never reaches cannot be reached at all.
/// The numbers only choose which backstops the pattern database remembers, so they cannot make it wrong.
fn earliest(slides: &SlideTable) -> [Vec<u32>; 2] {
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
