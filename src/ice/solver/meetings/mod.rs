//! An exact search over the robots' *meetings*, for maps without water, boxes or doors.
//!
//! A meeting is a slide that another robot stops. Any other slide is a *lone* move, which ends where it
//! would on the empty map. A *schedule* lists the meetings of a plan in order. Its *cost* is the moves of
//! those meetings, and for each robot the fewest lone moves that take it from one of its meetings to the
//! next, and the winner on to `G`. A node of this search is each robot's cell at its last meeting. So it
//! never has to interleave lone moves, and sees far fewer nodes than the core.
//!
//! **The answer is shortest.** Each pass has a bound, which starts low and rises by one. Suppose that a
//! plan has no more moves than the bound.
//!
//! 1. Its schedule costs no more than that, since the plan makes at least those lone moves.
//! 2. `schedules` comes to that schedule. It leaves out a meeting only if the cost so far and an estimate
//!    exceed the bound. Take the plan's real position just before its next meeting. Each robot is there
//!    some lone moves ahead of the node, and those moves are not yet counted. The pattern database is
//!    right about the real position, and `alone` lowers it by all that lone moves could gain.
//! 3. It skips a node only if it has been there with as many moves left, and found no schedule at all. Its
//!    key holds all that the search below a node depends on: the cells, and which two robots met last.
//! 4. `rehearsal` plays every schedule in the real game, with every way to spend the moves that are left.
//!
//! So the pass finds a plan, and none is found by an earlier pass unless it is shorter. Schedules ignore
//! the turning rule, which only rehearsals obey. Where any robot may win, each pass tries each as the winner.
//!
//! The core's table cannot serve here. It keeps one path to each node, but two schedules that reach the same
//! node may differ in whether they can be played.

mod alone;
mod rehearsal;
mod schedules;

use super::bound::PatternDatabase;
use super::slide_table::SlideTable;
use crate::ice::model::{Ground, Map, Move};
use crate::search::{Found, Limit, Meter};
use alone::{estimates, Alone, FAR};
use schedules::Schedules;

/// Finds a shortest plan, given a table of single conditions. It cannot prove that there is none.
pub(super) type Search = fn(&SlideTable, &PatternDatabase, &mut Meter) -> Found<Move>;

/// The search for this map, if it suits. With fewer robots the core is quick anyway.
pub(super) fn suited(map: &Map, slides: &SlideTable) -> Option<Search> {
    let is_dry = !map.ground.iter().any(|ground| matches!(ground, Ground::Water | Ground::Door));
    if !is_dry || !map.boxes.is_empty() {
        return None;
    }
    match (slides.pieces(), slides.size()) {
        (4, ..=256) => Some(search::<4, 256>),
        (5, ..=256) => Some(search::<5, 256>),
        (4, ..=512) => Some(search::<4, 512>),
        _ => None,
    }
}

/// For `N` robots on up to `S` cells.
fn search<const N: usize, const S: usize>(
    slides: &SlideTable,
    table: &PatternDatabase,
    meter: &mut Meter,
) -> Found<Move> {
    // Robots move alike, unless one goes straight through a mirror.
    let owns_mirror = |robot| slides.mirrors.iter().any(|mirror| mirror.owner == Some(robot));
    let plain = (0..N).find(|&robot| !owns_mirror(robot));
    let like = |robot| if owns_mirror(robot) { robot } else { plain.unwrap_or(robot) };
    let models = Vec::from_iter((0..N).filter(|&robot| like(robot) == robot));
    let fixed = models.len() * Alone::<S>::BYTES;
    meter.spend(1, fixed)?;
    let tables = Vec::from_iter(models.iter().map(|&robot| Alone::<S>::new(slides, robot)));
    let estimates = estimates(&tables, table, slides.size() as usize);
    let alone =
        std::array::from_fn(|robot| &tables[models.partition_point(|&model| model < like(robot))]);

    let winners = 0..slides.rules.contenders().min(N);
    let search_for = |winner| Schedules::<N, S>::new(slides, alone, &estimates, winner);
    let mut searches = Vec::from_iter(winners.map(search_for));
    let least = searches.iter().map(Schedules::first_bound).min().unwrap_or(FAR);
    for bound in least..FAR {
        meter.stats.bound = bound.into();
        meter.look()?;
        for index in 0..searches.len() {
            let held = fixed + searches.iter().map(Schedules::bytes).sum::<usize>();
            if let Some(plan) = searches[index].pass(bound, held, meter)? {
                return Ok(Some(plan));
            }
        }
    }
    Err(Limit::Memory)
}
