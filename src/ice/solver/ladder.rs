//! The ways to search a map, from the cheapest to set up to the strongest.
//!
//! The search starts on the lowest rung. Once it has done about as much work as the next would take to
//! set up, it starts again on that one. So an easy map never pays for a table, or for threads.

use super::bound::{PatternSize, TableShape};
use super::meetings;
use super::slide_table::SlideTable;
use crate::ice::model::Map;

/// Threads are not worth starting for a search of fewer states.
const FEW_STATES: u64 = 20_000;

/// Setting up the search over meetings takes about as long as so many states, however small the map.
const MEETINGS_COST: u64 = 1300;

/// One search of a map.
#[derive(Clone, Copy, Default)]
pub(super) struct Rung {
    /// The table to build first. Without one, the last bound stays.
    pub table: Option<TableShape>,
    /// The search over meetings, if that takes the core's place.
    pub meetings: Option<meetings::Search>,
    /// The states to expand, on all rungs so far, before going on to the next. The last has no limit, and all the threads.
    pub patience: Option<u64>,
}

/// The rungs that suit a map, with tables that can be built in `memory`.
pub(super) fn ladder(map: &Map, slides: &SlideTable, memory: usize, threads: usize) -> Vec<Rung> {
    let fitting = |size| TableShape::new(slides, size).filter(|shape| shape.bytes <= memory);
    // Building takes time in the words of its bitboards.
    let cost = |shape: TableShape| (shape.patterns * shape.words) as u64;
    let mut rungs = vec![Rung::default()];
    let mut go_on = |after: u64, table, meetings| {
        rungs.last_mut().expect("there is a first rung").patience = Some(after);
        rungs.push(Rung { table, meetings, patience: None });
    };
    let mut work = 0;
    if let Some(singles) = fitting(PatternSize::One) {
        go_on(cost(singles) / 4, Some(singles), None);
        if let Some(pairs) = fitting(PatternSize::Two) {
            work = cost(pairs) * 5 / 4;
            if let Some(search) = meetings::suited(map, slides).filter(|_| work > FEW_STATES / 2) {
                go_on(cost(singles).max(MEETINGS_COST), None, Some(search));
                // Pairs beat meetings only on the very hardest games. If meetings give way early, the core has the rest.
                work = cost(pairs) * 4;
                go_on(work, None, None);
            }
            go_on(work, Some(pairs), None);
        }
    }
    if threads > 1 && slides.pieces() > 1 && work < FEW_STATES {
        go_on(FEW_STATES, None, None);
    }
    rungs
}
