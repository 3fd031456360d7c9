//! Every position of a map.

use super::bound::Bound;
use super::key::{Key, List, Packing};
use super::scalar::{namer, ScalarGame};
use super::slide_table::SlideTable;
use crate::game::Reach;
use crate::ice::model::{Map, Move};
use crate::search::{self, AtGoal, Limit, Meter, Words};

pub(crate) fn explore(map: &Map, meter: &mut Meter) -> Result<Reach<Move>, Limit> {
    let slides = &SlideTable::new(map, meter)?;
    let explore = match Packing::new(slides).words() {
        1 => explore_with::<Words<1>>,
        2 => explore_with::<Words<2>>,
        _ => explore_with::<List>,
    };
    meter.part(SlideTable::bytes(map), |_| false, |meter| explore(map, slides, meter))
}

fn explore_with<K: Key>(
    map: &Map,
    slides: &SlideTable,
    meter: &mut Meter,
) -> Result<Reach<Move>, Limit> {
    let game = ScalarGame::<K>::new(slides, &Bound::Blind);
    let packing = &game.pieces.packing;
    let start = K::pack(&game.pieces.start(), packing);
    if game.pieces.is_won(&start) {
        return Ok(Reach::nowhere());
    }
    let explored = search::explore(&game, start, AtGoal::Stop, meter)?;
    let winnable = explored.winnable();
    let mut by_cell = vec![None; slides.size() as usize];
    for (state, &can_win) in explored.states.iter().zip(&winnable) {
        *by_cell[slides.split(state.robot(packing)).0 as usize].get_or_insert(false) |= can_win;
    }
    let floor = (0..map.ground.len()).filter(|&at| map.ground[at].is_floor());
    let rests = floor.zip(by_cell).filter_map(|(at, can_win)| Some((map.point(at), can_win?)));
    let reach = Reach::of(&explored, &winnable, |way| way.into_iter().map(namer(slides)).collect());
    Ok(Reach { rests: rests.collect(), ..reach })
}
