//! Runs the search core on a large board, with the smallest type of state that holds it.

use std::num::NonZeroUsize;

use super::pairs::refuter;
use super::tracks::Tracks;
use super::traffic::{words, Shift, Traffic};
use crate::game::shorten::shorten;
use crate::game::{Edge, Graph, Reach};
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::search::{
    self, map_moves, AtGoal, Findings, Found, Limit, MemoryShares, Meter, Pace, Refuter, Scout,
    Searcher, SideSearch, Team,
};

/// The generator gives a board 20,000 states, and has no use for the scout's plans.
const PACE: Pace = Pace { scout_after: 25_000, refuter_after: 1000, parity: 12.0, most_share: 0.1 };

/// The SAT solver, and the memory that it may take.
type Sat<'a> = (&'a mut dyn SideSearch<Move>, usize);

#[cfg_attr(not(feature = "sat"), expect(unused_variables))]
pub(in crate::rush::solver) fn solve(
    game: &Challenge,
    has_second_thread: bool,
    findings: &mut Findings<Move>,
    meter: &mut Meter,
) -> Found<Move> {
    let Some(tracks) = &Tracks::new(&game.board) else { return Ok(None) };
    // An offset takes at most four bits, so eight words hold any board.
    let race = match words(tracks, game.metric) {
        1 => race::<1>,
        2 => race::<2>,
        3..=4 => race::<4>,
        _ => race::<8>,
    };
    #[cfg(feature = "sat")]
    return super::sat::beside(game, tracks, meter.limits.memory, has_second_thread, |sat| {
        race(game, tracks, Some(sat), findings, meter)
    });
    #[cfg(not(feature = "sat"))]
    race(game, tracks, None, findings, meter)
}

/// The core takes turns with the SAT solver, if there is one, and with its own scout and refuter.
pub(super) fn race<const W: usize>(
    game: &Challenge,
    tracks: &Tracks,
    sat: Option<Sat>,
    findings: &mut Findings<Move>,
    meter: &mut Meter,
) -> Found<Move> {
    let traffic = Traffic::<W>::new(&game.board, tracks, game.metric);
    let describe = |shift: Shift| tracks.describe(shift.vehicle.into(), shift.from, shift.to);
    let translate = |plan: Vec<Shift>| {
        shorten(game, plan.into_iter().map(describe).collect(), |played| played.vehicle)
    };
    let memory = MemoryShares::of(meter.limits.memory - sat.as_ref().map_or(0, |sat| sat.1));
    let scout = &mut Scout::new(&traffic, &traffic, &translate, memory.scout, PACE);
    let refuter = &mut Refuter { refute: refuter(tracks), pace: PACE };
    let mut sides: Vec<&mut dyn SideSearch<Move>> = vec![scout, refuter];
    if let Some((sat, _)) = sat {
        sides.insert(0, sat);
    }
    search::race(findings, sides, meter, memory.exact, &mut |_, meter| {
        map_moves(Searcher::default().find(&traffic, meter), describe)
    })
}

/// Every plan of a board whose shortest take `length` moves.
pub(crate) fn shortest_paths(
    game: &Challenge,
    length: u32,
    meter: &mut Meter,
) -> Result<Graph<Move>, Limit> {
    let Challenge { ref board, metric, .. } = *game;
    let tracks = &Tracks::new(board).expect("the board has a solution");
    let team = Team::new(NonZeroUsize::MIN);
    let moves = if words(tracks, metric) == 1 {
        let traffic = &Traffic::<1>::new(board, tracks, metric);
        team.shortest_paths([traffic, traffic], length, meter)?.moves
    } else {
        let traffic = &Traffic::<8>::new(board, tracks, metric);
        team.shortest_paths([traffic, traffic], length, meter)?.moves
    };
    Graph::walk(moves.len() - 1, meter, |&state, number| {
        let edge = |&(Shift { vehicle, from, to }, next): &(Shift, usize)| {
            let (piece, route) = (usize::from(vehicle), [vehicle, from, to].map(u32::from));
            Edge { played: tracks.describe(piece, from, to), piece, route, next: number(next) }
        };
        moves[state].iter().map(edge).collect()
    })
}

/// The board's cluster. Every move can be taken back, so all of it can be won, or none.
pub(crate) fn explore(board: &Board, meter: &mut Meter) -> Result<Reach<Move>, Limit> {
    fn run<const W: usize>(
        board: &Board,
        tracks: &Tracks,
        meter: &mut Meter,
    ) -> Result<Reach<Move>, Limit> {
        let traffic = Traffic::<W>::new(board, tracks, Metric::Steps);
        let explored = search::explore(&traffic, traffic.first(), AtGoal::GoOn, meter)?;
        let positions = explored.states.len();
        let can_win = board.is_won() || !explored.winners.is_empty();
        let offsets = explored.states.iter().map(|key| traffic.red_offset(key));
        let (first, last) =
            offsets.fold((u8::MAX, 0), |(first, last), at| (first.min(at), last.max(at)));
        let red = &board.vehicles()[0];
        let cells = (first..last + red.length).map(|offset| red.cell_at(offset));
        let dead_ends = if can_win { 0 } else { positions };
        let reach =
            Reach { positions, dead_ends, trap: (!can_win).then(Vec::new), ..Reach::nowhere() };
        Ok(reach.resting_on(cells.map(|(x, y)| ((x.into(), y.into()), can_win))))
    }
    let tracks = &Tracks::of_any(board);
    match words(tracks, Metric::Steps) {
        1 => run::<1>(board, tracks, meter),
        _ => run::<8>(board, tracks, meter),
    }
}
