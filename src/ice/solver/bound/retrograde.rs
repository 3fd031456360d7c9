//! Fills the pattern database by retrograde search: it takes moves back from `G`, a layer at a time.

use std::ops::ControlFlow;

use super::cell_set::CellSet;
use super::conditions::{Conditions, Pattern, PatternSize};
use super::predecessors::{Offers, Predecessors};
use crate::ice::solver::slide_table::SlideTable;
use crate::search::Workers;

/// The entry of a pattern from which no win was found.
pub(super) const UNKNOWN: u8 = u8::MAX;
/// Between two polls, each thread takes back about so many words of entries.
const WORDS_PER_POLL: usize = 1 << 15;

/// A pattern, and the cells of `R` with which it is new.
type Entry<const W: usize> = (Pattern, CellSet<W>);

/// The moves left by pattern and by the cell of `R`, unless `poll` breaks off.
pub(super) fn retrograde<const W: usize>(
    slides: &SlideTable,
    conditions: &Conditions,
    size: PatternSize,
    (workers, threads): (&Workers, usize),
    poll: &mut dyn FnMut() -> ControlFlow<()>,
) -> Option<Vec<u8>> {
    let cells = slides.size() as usize;
    let rows = size.row([conditions.count(), 0]);
    let predecessors = Predecessors::<W>::new(slides, conditions);
    let mut table = vec![UNKNOWN; rows * cells];
    let mut seen = vec![CellSet::<W>::EMPTY; rows];
    // Each thread makes its offers apart from the others.
    let mut offers: Vec<_> = (0..threads).map(|_| Offers::new(size, conditions.count())).collect();
    table[slides.goal as usize] = 0;
    seen[0].insert(slides.goal);
    predecessors.take_back_win(&mut offers[0]);

    let mut layer: Vec<Entry<W>> = Vec::new();
    for moves in 1usize.. {
        // A count that stops early is still a lower bound.
        let moves = moves.min(UNKNOWN as usize - 1) as u8;
        for a in 0..conditions.count() {
            for b in 0..if size == PatternSize::Two { a.max(1) } else { 1 } {
                let row = size.row([a, b]);
                let offered = offers.iter().fold(CellSet::EMPTY, |all, own| all | own.rows[row]);
                if offered.is_empty() {
                    continue;
                }
                offers.iter_mut().for_each(|own| own.rows[row] = CellSet::EMPTY);
                // An entry adds nothing if one that asks for less is known.
                let fresh = offered
                    - (seen[row] | seen[size.row([a, 0])] | seen[size.row([b, 0])] | seen[0]);
                if !fresh.is_empty() {
                    seen[row] = seen[row] | fresh;
                    fresh.for_each(|robot| table[row * cells + robot as usize] = moves);
                    layer.push(([a, b], fresh));
                }
            }
        }
        if layer.is_empty() {
            break;
        }
        for part in layer.chunks(threads * WORDS_PER_POLL / W) {
            poll().continue_value()?;
            let mut shares: Vec<_> =
                part.chunks(part.len().div_ceil(threads)).zip(&mut offers).collect();
            workers.each(&mut shares, part.len() * W > WORDS_PER_POLL / 16, |(entries, offers)| {
                entries
                    .iter()
                    .for_each(|(pattern, robots)| predecessors.take_back(*pattern, robots, offers));
            });
        }
        layer.clear();
    }
    Some(table)
}
