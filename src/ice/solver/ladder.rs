//! The ways to search a map, from the cheapest to set up to the strongest.
//!
//! The search starts on the lowest rung. Once it has done about as much work as the next would take to
//! set up, it starts again on that one. So an easy map never pays for a table, or for threads.

use std::borrow::Cow;

use super::bound::{lines, Bound, PatternDatabase, PatternSize, TableShape};
use super::meetings;
use super::slide_table::SlideTable;
use crate::ice::model::Map;
use crate::search::{Limit, Meter, Team};

/// Threads are not worth starting for a search of fewer states.
const FEW_STATES: u64 = 20_000;

/// Setting up the search over meetings takes about as long as so many states, however small the map.
const MEETINGS_COST: u64 = 1300;
/// Likewise for the table of pairs, whose bitboards are at least four words wide.
const LEAST_PAIRS_COST: u64 = 8000;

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

/// A map with the tables that have been built for it so far.
#[derive(Clone, Copy)]
pub(super) struct Stage<'a> {
    pub map: &'a Map,
    pub slides: &'a SlideTable,
    pub bound: &'a Bound,
    /// The bound of the lowest rung, which guides the scout.
    pub first_bound: &'a Bound,
    pub rung: Rung,
}

/// What every rung needs of a map.
pub(super) struct Ladder<'a> {
    map: Cow<'a, Map>,
    pub slides: SlideTable,
    first_bound: Bound,
    /// The memory that those hold.
    bytes: usize,
}

impl<'a> Ladder<'a> {
    pub fn new(map: Cow<'a, Map>, meter: &mut Meter) -> Result<Self, Limit> {
        let is_alone = !map.has_helpers() && map.boxes.is_empty();
        let bytes = map.ground.len() + map.walls.len() + SlideTable::bytes(&map);
        // The first bound takes up to half as much as the slide table while it is built.
        if bytes + if is_alone { 0 } else { bytes / 2 } > meter.limits.memory {
            return Err(Limit::Memory);
        }
        let slides = SlideTable::new(&map, meter)?;
        let first_bound =
            if is_alone { Bound::Blind } else { Bound::Lines(lines(&slides, meter)?) };
        Ok(Self { map, slides, bytes: bytes + first_bound.bytes(), first_bound })
    }

    /// Gives the map to `search` on one rung after another, until that comes to an end.
    pub fn climb<T>(
        &self,
        team: &Team,
        meter: &mut Meter,
        search: &mut dyn FnMut(Stage, &mut Meter) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let Self { map, slides, first_bound, bytes } = self;
        let mut table = None;
        for rung in rungs(map, slides, (meter.limits.memory - bytes) / 2, team.0.count()) {
            if let Some(shape) = rung.table {
                table = Some(Bound::Patterns(PatternDatabase::new(slides, shape, &team.0, meter)?));
            }
            let bound = table.as_ref().unwrap_or(first_bound);
            let stage = Stage { map, slides, bound, first_bound, rung };
            let held = bytes + table.as_ref().map_or(0, Bound::bytes);
            let patience = rung.patience.unwrap_or(u64::MAX);
            let left = patience.saturating_sub(meter.stats.expanded);
            match meter.part(held, |stats| stats.expanded > left, |meter| search(stage, meter)) {
                // It has given way to the next rung, unless the whole search must stop.
                Err(_) if meter.stats.expanded > patience || rung.meetings.is_some() => {
                    meter.look()?
                }
                end => return end,
            }
        }
        unreachable!("the last rung gives way to none")
    }
}

/// The rungs that suit a map, with tables that can be built in `memory`.
fn rungs(map: &Map, slides: &SlideTable, memory: usize, threads: usize) -> Vec<Rung> {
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
            work = LEAST_PAIRS_COST.max(cost(pairs) * 5 / 4);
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
