//! The searches that leave nothing out: for every shortest answer of a map, and for every position.

use super::action::Action;
use super::bound::Bound;
use super::frozen::with_frozen_boxes;
use super::key::{Key, List, Packing};
use super::ladder::{Ladder, Stage};
use super::scalar::{namer, ScalarGame};
use super::slide_table::SlideTable;
use super::solve::Solver;
use crate::game::{Edge, Graph, Reach};
use crate::ice::model::{Map, Move, Robot};
use crate::search::{self, AtGoal, Limit, Meter, Paths, Words};

impl Solver {
    /// See `Game::search_all`.
    pub(crate) fn shortest_paths(
        &self,
        map: &Map,
        length: u32,
        meter: &mut Meter,
    ) -> Result<Graph<Move>, Limit> {
        Ladder::new(with_frozen_boxes(map), meter)?.climb(&self.team, meter, &mut |stage, meter| {
            match Packing::new(stage.slides).words() {
                1 => self.graph::<Words<1>>(stage, length, meter),
                2 => self.graph::<Words<2>>(stage, length, meter),
                _ => self.graph::<List>(stage, length, meter),
            }
        })
    }

    /// The vector form of the game will not do here, since it drops early drownings.
    fn graph<K: Key>(
        &self,
        Stage { slides, bound, .. }: Stage,
        length: u32,
        meter: &mut Meter,
    ) -> Result<Graph<Move>, Limit> {
        let games = [bound, &Bound::Blind].map(|bound| ScalarGame::<K>::new(slides, bound));
        let Paths { states, moves } =
            self.team.shortest_paths([&games[0], &games[1]], length, meter)?;
        // States forget which helper is which, so a position is a state and where each robot is.
        Graph::walk((states.len() - 1, slides.robots), meter, |&(state, robots), number| {
            let edge = |&(action, next): &(Action, usize)| {
                let direction = action.direction();
                let to = games[0].pieces.cells(&states[next])[action.index()];
                let [from, to] = [action.origin(), to].map(|held| slides.split(held).0);
                let piece = robots.iter().position(|&cell| cell == Some(from));
                let piece = piece.expect("a robot is where a move starts");
                let mut robots = robots;
                robots[piece] = Some(to);
                let played = Move { robot: Robot(piece as u8), direction };
                let route = [from, direction as u32 * 2 + u32::from(piece > 0), to];
                Edge { played, piece, route, next: number((next, robots)) }
            };
            moves[state].iter().map(edge).collect()
        })
    }
}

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
    let rests = map.floor().zip(by_cell).filter_map(|(at, can_win)| Some((at, can_win?)));
    let name = |way: Vec<Action>| way.into_iter().map(namer(slides)).collect();
    Ok(Reach::of(&explored, &winnable, name).resting_on(rests))
}
