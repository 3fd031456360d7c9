//! Builds the pattern database of single conditions, a layer at a time.
//!
//! An entry is a cell of `R` and a condition, and we hold the entries both ways round. A move of `R`
//! is taken back for all conditions at once, and that of a helper or a box for all cells of `R`.

use super::bit_set::BitSet;
use super::conditions::{Conditions, HELPER, NOTHING};
use super::sweep::{entry, Masks, Moves, Poll, Push, Stop, UNKNOWN};
use crate::ice::solver::slide_table::SlideTable;
use crate::search::Workers;

/// The entries that share a cell of `R`, or a condition.
#[derive(Clone, Copy)]
struct Row<const W: usize> {
    /// Those that are known, those of the last layer, and those that are offered for the next.
    seen: BitSet<W>,
    fresh: BitSet<W>,
    offers: BitSet<W>,
}

struct Singles<'a, const W: usize> {
    conditions: &'a Conditions,
    masks: Masks<W>,
    by_robot: Vec<Row<W>>,
    by_condition: Vec<Row<W>>,
    table: Vec<u8>,
}

/// The moves left by the cell of `R` and by condition, unless `poll` breaks off.
pub(super) fn build<const W: usize>(
    slides: &SlideTable,
    conditions: &Conditions,
    _: &Workers,
    poll: Poll,
) -> Option<Vec<u8>> {
    let moves = Moves::new(slides, conditions);
    let (cells, count) = (slides.size() as usize, conditions.count());
    let row = Row::<W> { seen: BitSet::EMPTY, fresh: BitSet::EMPTY, offers: BitSet::EMPTY };
    let mut singles = Singles {
        conditions,
        masks: Masks::new(slides, conditions),
        by_robot: vec![row; cells],
        by_condition: vec![row; count],
        table: vec![UNKNOWN; cells * count],
    };
    singles.by_robot[slides.goal as usize].offers.insert(0);
    let mut layer = 0;
    while singles.accept_offers(entry(layer)) {
        poll().continue_value()?;
        moves.robot_lanes.iter().for_each(|lane| singles.unslide_robot(lane));
        moves.helper_lanes.iter().for_each(|lane| singles.unslide_helper(lane));
        for (condition, pushes) in moves.pushes.iter().enumerate() {
            pushes.iter().for_each(|push| singles.pull(condition, push));
        }
        layer += 1;
    }
    Some(singles.table)
}

impl<const W: usize> Singles<'_, W> {
    /// Makes the offers that are new into the next layer, and says whether there were any.
    fn accept_offers(&mut self, moves: u8) -> bool {
        let Self { by_robot, by_condition, table, .. } = self;
        let count = by_condition.len();
        // An entry that asks for nothing stands for all that share its cell.
        let mut done = by_condition[0].seen;
        for (robot, row) in by_robot.iter().enumerate() {
            if row.offers.contains(0) {
                done.insert(robot);
            }
        }
        for (condition, row) in by_condition.iter_mut().enumerate() {
            (row.offers - row.seen - done)
                .for_each(|robot| by_robot[robot].offers.insert(condition));
            (row.offers, row.fresh) = (BitSet::EMPTY, BitSet::EMPTY);
        }
        let mut has_any = false;
        for (robot, row) in by_robot.iter_mut().enumerate() {
            let entries = &mut table[robot * count..][..count];
            row.fresh = std::mem::replace(&mut row.offers, BitSet::EMPTY) - row.seen;
            row.seen |= row.fresh;
            if row.fresh.contains(0) {
                (row.fresh, row.seen) = (self.masks.only[0], self.masks.below[count]);
                entries.iter_mut().for_each(|entry| *entry = moves.min(*entry));
            }
            row.fresh.for_each(|condition| {
                entries[condition] = moves;
                by_condition[condition].seen.insert(robot);
                by_condition[condition].fresh.insert(robot);
                has_any = true;
            });
        }
        has_any
    }

    fn unslide_robot(&mut self, lane: &[Stop]) {
        let Self { masks, by_robot, .. } = self;
        for (index, stop) in lane.iter().enumerate() {
            let fresh = by_robot[stop.cell].fresh;
            if fresh.is_empty() {
                continue;
            }
            let mut offer = |mut sliding: BitSet<W>, cause: usize| {
                for start in &lane[index + 1..] {
                    sliding = sliding - masks.on[start.cell];
                    // Where the cause is enough by itself, no other condition need be remembered.
                    let row = &mut by_robot[start.cell];
                    row.offers |=
                        sliding.when(!(row.seen.contains(cause) | row.offers.contains(cause)));
                    if start.is_free {
                        break;
                    }
                }
            };
            if stop.is_free {
                offer(fresh, 0);
                continue;
            }
            let others = fresh - masks.on[stop.backstops[0]] - masks.on[stop.backstops[1]];
            for &cause in &stop.causes {
                let kept =
                    masks.harder(others & masks.spare[self.conditions.kind(cause)][NOTHING], cause);
                offer(if fresh.contains(cause) { masks.only[cause] } else { kept }, cause);
            }
        }
    }

    fn unslide_helper(&mut self, lane: &[Stop]) {
        let Self { masks, by_condition: rows, .. } = self;
        // The cells of `R` with which a helper may have slid from here.
        let mut sliding = BitSet::EMPTY;
        for index in 1..lane.len() {
            let (stop, start) = (&lane[index - 1], &lane[index]);
            let robots = rows[stop.helper].fresh.when(stop.easiest_start != 0 && stop.helper != 0);
            if stop.is_free {
                sliding = robots;
            } else if !robots.is_empty() {
                for backstop in stop.backstops.into_iter().filter(|&cell| robots.contains(cell)) {
                    sliding.insert(backstop);
                }
                for &cause in &stop.causes {
                    let is_spare = masks.spare[self.conditions.kind(cause)][HELPER].contains(0);
                    let robots = robots.when(is_spare) - rows[cause].seen;
                    if cause < stop.easiest_start {
                        sliding |= robots;
                    } else {
                        rows[cause].offers |=
                            robots - masks.only[start.cell] - masks.only[stop.backstops[0]];
                    }
                }
            }
            sliding = sliding - masks.only[start.cell];
            rows[start.helper].offers |= sliding.when(start.helper != 0);
        }
    }

    /// Takes back a push that met this condition.
    fn pull(&mut self, condition: usize, &Push { cells: [from, behind], moved, pusher }: &Push) {
        let robots = self.by_condition[condition].fresh - self.masks.only[from];
        self.by_condition[moved].offers |= robots & self.masks.only[behind];
        if pusher != 0 {
            self.by_condition[moved.max(pusher)].offers |= robots - self.masks.only[behind];
        }
    }
}
