//! Builds the pattern database of pairs, a layer at a time.
//!
//! For each cell of `R` and each condition, the *partners* that pair with it are one bitboard. A helper's
//! or a box's move is taken back only in the row of its own condition, and a transposition then gives
//! each new pair to its other row too. A single condition has the partner 0.

use super::bit_set::BitSet;
use super::conditions::{Condition, Conditions, BOX, HELPER};
use super::sweep::{entry, Masks, Moves, Push, Stop, UNKNOWN};
use crate::ice::solver::slide_table::SlideTable;
use crate::search::{Limit, Meter, Workers};

/// Between two looks at the clock, each thread works on about so many words.
const WORDS_PER_LOOK: usize = 1 << 18;

/// Where the pairs of a condition with the easier ones start. They make a triangle.
#[inline]
pub(super) fn row_start(condition: Condition) -> usize {
    condition * (condition + 1) / 2
}

/// The entries that share one cell of `R`.
struct Sheet<'a, const W: usize> {
    robot: usize,
    entries: &'a mut [u8],
    /// By condition, the partners that are known, and those that are offered for the next layer.
    seen: Vec<BitSet<W>>,
    /// It is empty once `R` needs no condition here.
    offers: Vec<BitSet<W>>,
    /// The last layer, with each pair once: a condition, and its easier partners.
    layer: Vec<(Condition, BitSet<W>)>,
}

struct Pairs<'a, const W: usize> {
    conditions: &'a Conditions,
    moves: Moves,
    masks: Masks<W>,
}

/// The moves left by the cell of `R` and by pair.
pub(super) fn build<const W: usize>(
    slides: &SlideTable,
    conditions: &Conditions,
    workers: &Workers,
    meter: &mut Meter,
) -> Result<Vec<u8>, Limit> {
    let (moves, masks) = (Moves::new(slides, conditions), Masks::new(slides, conditions));
    let pairs = Pairs::<W> { conditions, moves, masks };
    let count = conditions.count();
    let mut table = vec![UNKNOWN; slides.size() as usize * row_start(count)];
    let square = || vec![BitSet::EMPTY; 64 * W];
    let sheet = |(robot, entries)| Sheet {
        robot,
        entries,
        seen: square(),
        offers: square(),
        layer: vec![],
    };
    let mut sheets = Vec::from_iter(table.chunks_mut(row_start(count)).enumerate().map(sheet));
    sheets[slides.goal as usize].offers[0].insert(0);
    let mut sliding = square();
    let share = (WORDS_PER_LOOK / (64 * W * W)).min(sheets.len().div_ceil(workers.count()));
    for layer in 0.. {
        for part in sheets.chunks_mut(share * workers.count()) {
            meter.look()?;
            workers.each(&mut Vec::from_iter(part.chunks_mut(share)), layer > 1, |sheets| {
                let mut scratch = square();
                sheets.iter_mut().for_each(|it| pairs.advance(it, entry(layer), &mut scratch));
            });
        }
        if sheets.iter().all(|sheet| sheet.layer.is_empty()) {
            break;
        }
        for lane in &pairs.moves.robot_lanes {
            pairs.unslide_robot(lane, &mut sheets, &mut sliding);
        }
    }
    sheets.iter_mut().for_each(|sheet| inherit(sheet.entries, count));
    Ok(table)
}

/// Lets each entry stand for those that ask for less, so that lookups need try only whole pairs.
fn inherit(entries: &mut [u8], count: usize) {
    let singles =
        Vec::from_iter((0..count).map(|single| entries[row_start(single)].min(entries[0])));
    for (harder, &own) in singles.iter().enumerate() {
        let (row, others) = (&mut entries[row_start(harder)..][..=harder], &singles[..=harder]);
        for easier in 0..row.len() {
            row[easier] = row[easier].min(own).min(others[easier]);
        }
    }
}

impl<const W: usize> Pairs<'_, W> {
    /// Makes a sheet's new offers into its next layer, and takes back the moves of helpers and boxes from that.
    fn advance(&self, sheet: &mut Sheet<W>, moves: u8, fresh: &mut [BitSet<W>]) {
        let Masks { only, below, .. } = &self.masks;
        let Sheet { entries, seen, offers, layer, .. } = sheet;
        layer.clear();
        if offers.iter().all(BitSet::is_empty) {
            return;
        }
        if offers[0].contains(0) {
            entries[0] = moves;
            layer.push((0, only[0]));
            *offers = Vec::new();
            return;
        }
        BitSet::symmetrise(offers, fresh);
        // The conditions that have fresh partners. A pair adds nothing if one of its two is known alone.
        let mut busy = offers[0] - seen[0];
        seen[0] |= busy;
        busy.for_each(|single| {
            fresh[single] = only[0];
            entries[row_start(single)] = moves;
            layer.push((single, only[0]));
        });
        let singles = seen[0];
        (below[self.conditions.count()] - singles - only[0]).for_each(|row| {
            let partners = offers[row] - (seen[row] | singles | only[row]);
            if !partners.is_empty() {
                seen[row] |= partners;
                fresh[row] = partners;
                busy.insert(row);
                let easier = partners & below[row];
                if !easier.is_empty() {
                    let entries = &mut entries[row_start(row)..];
                    easier.for_each(|partner| entries[partner] = moves);
                    layer.push((row, easier));
                }
            }
        });
        offers.fill(BitSet::EMPTY);
        for lane in &self.moves.helper_lanes {
            if let Some(first) = lane.iter().position(|stop| busy.contains(stop.helper)) {
                self.unslide_helper(&lane[first..], sheet, &busy, fresh);
            }
        }
        busy.for_each(|row| {
            self.moves.pushes[row].iter().for_each(|push| self.pull(push, sheet, fresh[row]))
        });
    }

    /// The conditions that would stop a slide here, or else be in its backstop's place.
    #[inline(always)]
    fn on_backstops(&self, stop: &Stop) -> BitSet<W> {
        self.masks.on[stop.backstops[0]] | self.masks.on[stop.backstops[1]]
    }

    #[inline(always)]
    fn unslide_helper(
        &self,
        lane: &[Stop],
        sheet: &mut Sheet<W>,
        busy: &BitSet<W>,
        fresh: &[BitSet<W>],
    ) {
        let Masks { only, below, on, spare } = &self.masks;
        // The partners with which a helper may have slid from here.
        let mut sliding = BitSet::EMPTY;
        for index in 1..lane.len() {
            let (stop, start) = (&lane[index - 1], &lane[index]);
            sliding = sliding.when(!stop.is_free & (start.cell != sheet.robot));
            if start.cell == sheet.robot {
                continue;
            }
            if busy.contains(stop.helper) && stop.easiest_start != 0 {
                let partners = fresh[stop.helper];
                let [ahead, twin] = stop.backstops;
                if stop.is_free || ahead == sheet.robot || twin == sheet.robot {
                    sliding |= partners;
                } else {
                    let backstops = self.on_backstops(stop);
                    sliding |= partners & backstops;
                    for &cause in &stop.causes {
                        // The start, the cause and a partner are three, so the easiest is forgotten.
                        // If that is ever the partner, the pair that is left stands for all.
                        let others = spare[self.conditions.kind(cause)][HELPER] - backstops;
                        let easy = below[cause.min(stop.easiest_start)] & others | only[cause];
                        if !((sheet.seen[stop.helper] | partners) & easy).is_empty() {
                            sliding |= only[cause];
                        } else if cause < stop.easiest_start {
                            sliding |= partners & others;
                        } else {
                            sheet.offers[cause] |= (partners & others) - on[start.cell];
                        }
                    }
                }
            }
            sliding = sliding - on[start.cell];
            if start.helper != 0 {
                sheet.offers[start.helper] |= sliding;
            }
        }
    }

    fn pull(&self, push: &Push, sheet: &mut Sheet<W>, partners: BitSet<W>) {
        let Push { cells: [from, behind], moved, pusher } = *push;
        let Masks { only, on, spare, .. } = &self.masks;
        let others = partners - on[from] - on[behind];
        if sheet.robot == behind {
            sheet.offers[moved] |= others;
        } else if sheet.robot != from && pusher != 0 {
            sheet.offers[moved] |= partners & only[pusher];
            sheet.offers[moved.max(pusher)] |=
                self.masks.harder(others & spare[HELPER][BOX], moved.min(pusher));
        }
    }

    /// `sliding` is by row, and is empty before and after.
    fn unslide_robot(&self, lane: &[Stop], sheets: &mut [Sheet<W>], sliding: &mut [BitSet<W>]) {
        // The rows in which `R` may have slid from here.
        let mut busy = BitSet::<W>::EMPTY;
        for index in 1..lane.len() {
            let (stop, start) = (&lane[index - 1], &lane[index]);
            let sheet = &sheets[stop.cell];
            for &(row, partners) in &sheet.layer {
                busy.insert(row);
                sliding[row] |= self.stopped(stop, row, partners, &sheet.seen[row]);
            }
            let in_the_way = self.masks.on[start.cell];
            (busy & in_the_way).for_each(|row| sliding[row] = BitSet::EMPTY);
            let offers = &mut sheets[start.cell].offers;
            busy.for_each(|row| {
                sliding[row] = sliding[row] - in_the_way;
                if let Some(offer) = offers.get_mut(row) {
                    *offer |= sliding[row];
                }
            });
            if start.is_free || index + 1 == lane.len() {
                std::mem::replace(&mut busy, BitSet::EMPTY)
                    .for_each(|row| sliding[row] = BitSet::EMPTY);
            }
        }
    }

    /// The partners of a row once `R`'s stop here is explained. `seen` has all that it has had.
    #[inline(always)]
    fn stopped(
        &self,
        stop: &Stop,
        row: Condition,
        partners: BitSet<W>,
        seen: &BitSet<W>,
    ) -> BitSet<W> {
        let Masks { only, below, spare, .. } = &self.masks;
        let backstops = self.on_backstops(stop);
        if stop.is_free || backstops.contains(row) {
            return partners;
        }
        let mut kept = partners & backstops;
        for &cause in &stop.causes {
            let others = spare[self.conditions.kind(cause)][self.conditions.kind(row)] - backstops;
            // If an earlier layer has paired this row with the cause, that stands for all.
            let easy = below[cause.min(row)] & others | only[cause] & below[row];
            let is_new = row == 0 || ((*seen - partners) & easy).is_empty();
            kept |= self.masks.harder(partners & others, cause).when(is_new);
        }
        kept
    }
}
