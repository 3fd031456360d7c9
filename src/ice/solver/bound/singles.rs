//! Builds the pattern database of single conditions, a layer at a time.
//!
//! An entry is a cell of `R` and a condition, and we hold the entries both ways round. A move of `R`
//! is taken back for all conditions at once, and that of a helper or a box for all cells of `R`.

use super::bit_set::BitSet;
use super::conditions::{Conditions, HELPER, NOTHING};
use super::sweep::{entry, Masks, Moves, Push, Stop, UNKNOWN};
use crate::ice::solver::slide_table::SlideTable;
use crate::search::{Limit, Meter, Workers};

/// The entries that share a cell of `R`, or a condition.
#[derive(Clone, Copy)]
struct Row<const W: usize> {
    /// Those that are known, those of the last layer, and those that are offered for the next.
    seen: BitSet<W>,
    fresh: BitSet<W>,
    offers: BitSet<W>,
    /// On a large map most rows have none of the last two, and it takes long to look.
    has_fresh: bool,
    has_offers: bool,
}

impl<const W: usize> Row<W> {
    #[inline(always)]
    fn offer(&mut self, entries: &BitSet<W>) {
        self.offers.add(entries);
        self.has_offers = true;
    }

    /// Ends a layer, and gives the offers that are new.
    #[inline(always)]
    fn turn_over(&mut self) -> Option<BitSet<W>> {
        if std::mem::take(&mut self.has_fresh) {
            self.fresh = BitSet::EMPTY;
        }
        std::mem::take(&mut self.has_offers)
            .then(|| std::mem::replace(&mut self.offers, BitSet::EMPTY) - self.seen)
    }
}

struct Singles<'a, const W: usize> {
    conditions: &'a Conditions,
    masks: Masks<W>,
    by_robot: Vec<Row<W>>,
    by_condition: Vec<Row<W>>,
    table: Vec<u8>,
}

/// The moves left by the cell of `R` and by condition.
pub(super) fn build<const W: usize>(
    slides: &SlideTable,
    conditions: &Conditions,
    _: &Workers,
    meter: &mut Meter,
) -> Result<Vec<u8>, Limit> {
    let moves = Moves::new(slides, conditions);
    let (cells, count) = (slides.size() as usize, conditions.count());
    let none = BitSet::<W>::EMPTY;
    let row = Row { seen: none, fresh: none, offers: none, has_fresh: false, has_offers: false };
    let mut singles = Singles {
        conditions,
        masks: Masks::new(slides, conditions),
        by_robot: vec![row; cells],
        by_condition: vec![row; count],
        table: vec![UNKNOWN; cells * count],
    };
    singles.by_robot[slides.goal as usize].offer(&singles.masks.only[0]);
    let mut layer = 0;
    while singles.accept_offers(entry(layer)) {
        meter.look()?;
        moves.robot_lanes.iter().for_each(|lane| singles.unslide_robot(lane));
        moves.helper_lanes.iter().for_each(|lane| singles.unslide_helper(lane));
        for (condition, pushes) in moves.pushes.iter().enumerate() {
            pushes.iter().for_each(|push| singles.pull(condition, push));
        }
        layer += 1;
    }
    Ok(singles.table)
}

impl<const W: usize> Singles<'_, W> {
    /// Makes the offers that are new into the next layer, and says whether there were any.
    fn accept_offers(&mut self, moves: u8) -> bool {
        let Self { by_robot, by_condition, table, .. } = self;
        let (count, done) = (by_condition.len(), by_condition[0].seen);
        for (condition, row) in by_condition.iter_mut().enumerate() {
            let Some(robots) = row.turn_over() else { continue };
            (robots - done).for_each(|robot| {
                by_robot[robot].offers.insert(condition);
                by_robot[robot].has_offers = true;
            });
        }
        for (robot, row) in by_robot.iter_mut().enumerate() {
            let Some(fresh) = row.turn_over() else { continue };
            let entries = &mut table[robot * count..][..count];
            (row.fresh, row.has_fresh) = (fresh, !fresh.is_empty());
            row.seen.add(&fresh);
            // An entry that asks for nothing stands for all that share its cell.
            if fresh.contains(0) {
                (row.fresh, row.seen) = (self.masks.only[0], self.masks.below[count]);
                entries.iter_mut().for_each(|entry| *entry = moves.min(*entry));
            }
            row.fresh.for_each(|condition| {
                entries[condition] = moves;
                by_condition[condition].seen.insert(robot);
                by_condition[condition].fresh.insert(robot);
                by_condition[condition].has_fresh = true;
            });
        }
        by_robot.iter().any(|row| row.has_fresh)
    }

    fn unslide_robot(&mut self, lane: &[Stop]) {
        let Self { masks, by_robot, conditions, .. } = self;
        for (index, stop) in lane.iter().enumerate() {
            if !by_robot[stop.cell].has_fresh {
                continue;
            }
            let Some(starts) = lane[index + 1..].split_inclusive(|start| start.is_free).next()
            else {
                break;
            };
            for &cause in if stop.is_free { &[0] } else { stop.causes.as_slice() } {
                // Where the cause is enough by itself, no other condition need be remembered.
                let is_covered =
                    |row: &Row<W>| row.seen.contains(cause) || row.offers.contains(cause);
                if starts.iter().all(|start| is_covered(&by_robot[start.cell])) {
                    continue;
                }
                let mut sliding = by_robot[stop.cell].fresh;
                if sliding.contains(cause) {
                    sliding = masks.only[cause];
                } else if !stop.is_free {
                    stop.backstops.iter().for_each(|&cell| conditions.clear(&mut sliding, cell));
                    sliding =
                        masks.harder(sliding & masks.spare[conditions.kind(cause)][NOTHING], cause);
                }
                for start in starts {
                    conditions.clear(&mut sliding, start.cell);
                    if !is_covered(&by_robot[start.cell]) {
                        by_robot[start.cell].offer(&sliding);
                    }
                }
            }
        }
    }

    fn unslide_helper(&mut self, lane: &[Stop]) {
        let Self { masks, by_condition: rows, .. } = self;
        // The cells of `R` with which a helper may have slid from here.
        let mut sliding: Option<BitSet<W>> = None;
        for index in 1..lane.len() {
            let (stop, start) = (&lane[index - 1], &lane[index]);
            if stop.is_free {
                sliding = None;
            }
            if rows[stop.helper].has_fresh && stop.easiest_start != 0 && stop.helper != 0 {
                let sliding = sliding.get_or_insert(BitSet::EMPTY);
                if stop.is_free {
                    sliding.add(&rows[stop.helper].fresh);
                }
                let is_fresh = |&cell: &usize| rows[stop.helper].fresh.contains(cell);
                for cell in stop.backstops.into_iter().filter(is_fresh) {
                    sliding.insert(cell);
                }
                let is_spare =
                    |cause: &&usize| masks.spare[self.conditions.kind(**cause)][HELPER].contains(0);
                for &cause in stop.causes.iter().filter(|cause| !stop.is_free && is_spare(cause)) {
                    let mut robots = rows[stop.helper].fresh - rows[cause].seen;
                    if cause < stop.easiest_start {
                        sliding.add(&robots);
                    } else {
                        robots.remove(start.cell);
                        robots.remove(stop.backstops[0]);
                        rows[cause].offer(&robots);
                    }
                }
            }
            if let Some(sliding) = &mut sliding {
                sliding.remove(start.cell);
                if start.helper != 0 {
                    rows[start.helper].offer(sliding);
                }
            }
        }
    }

    /// Takes back a push that met this condition.
    fn pull(&mut self, condition: usize, &Push { cells: [from, behind], moved, pusher }: &Push) {
        if !self.by_condition[condition].has_fresh {
            return;
        }
        let robots = self.by_condition[condition].fresh - self.masks.only[from];
        self.by_condition[moved].offer(&(robots & self.masks.only[behind]));
        if pusher != 0 {
            self.by_condition[moved.max(pusher)].offer(&(robots - self.masks.only[behind]));
        }
    }
}
