//! Runs the search core on a large board, with the smallest type of state that holds it.

use std::num::NonZeroUsize;

use super::pairs::refuter;
use super::tracks::Tracks;
use super::traffic::{words, Shift, Traffic};
use crate::game::shorten::shorten;
use crate::game::{Edge, Graph, Reach};
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::search::{
    self, AtGoal, Findings, Limit, Limits, MemoryShares, Meter, Pace, Race, Refuter, Report, Scout,
    ScoutLog, Searcher, SideSearch, Team, Watch,
};

/// The generator gives a board 20,000 states, and has no use for the scout's plans.
const PACE: Pace = Pace { scout_after: 25_000, refuter_after: 1000, parity: 12.0, most_share: 0.1 };

/// The core takes turns with the SAT solver, if there is one, and with its own scout and refuter.
pub(super) fn search(
    board: &Board,
    tracks: &Tracks,
    metric: Metric,
    sat: Option<&mut dyn SideSearch<Move>>,
    findings: &mut Findings<Move>,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    // An offset takes at most four bits, so eight words hold any board.
    let race = match words(tracks, metric) {
        1 => race::<1>,
        2 => race::<2>,
        3..=4 => race::<4>,
        _ => race::<8>,
    };
    race(board, tracks, metric, sat, findings, limits, watch)
}

fn race<const W: usize>(
    board: &Board,
    tracks: &Tracks,
    metric: Metric,
    sat: Option<&mut dyn SideSearch<Move>>,
    findings: &mut Findings<Move>,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    let traffic = Traffic::<W>::new(board, tracks, metric);
    let describe = |shift: Shift| tracks.describe(shift.vehicle.into(), shift.from, shift.to);
    let translate = |plan: Vec<Shift>| {
        let game = Challenge::new(board.clone(), metric);
        shorten(&game, plan.into_iter().map(describe).collect(), |played| played.vehicle)
    };
    let memory = MemoryShares::of(limits.memory);
    let scout_log = &mut ScoutLog::new(PACE);
    let scout = &mut Scout::new(&traffic, None, &translate, memory.scout, scout_log);
    let refuter = &mut Refuter::new(PACE, refuter(tracks));
    let mut sides: Vec<&mut dyn SideSearch<Move>> = vec![scout, refuter];
    if let Some(sat) = sat {
        sides.insert(0, sat);
    }
    let within = Limits { memory: memory.exact, ..limits };
    Race::new(findings, &mut sides, limits, watch).run(&mut |_, watch| {
        Searcher::default().solve_watched(&traffic, within, watch).map(describe)
    })
}

/// Every plan of a board whose shortest take `length` moves.
pub(in crate::rush::solver) fn shortest_paths(
    board: &Board,
    metric: Metric,
    length: u32,
    meter: &mut Meter,
) -> Result<Graph<Move>, Limit> {
    fn run<const W: usize>(
        traffic: Traffic<W>,
        length: u32,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<(Shift, usize)>>, Limit> {
        Ok(Team::new(NonZeroUsize::MIN).shortest_paths([&traffic, &traffic], length, meter)?.moves)
    }
    let tracks = &Tracks::new(board).expect("the board has a solution");
    let moves = match words(tracks, metric) {
        1 => run::<1>(Traffic::new(board, tracks, metric), length, meter),
        _ => run::<8>(Traffic::new(board, tracks, metric), length, meter),
    }?;
    Graph::walk(moves.len() - 1, 0, meter, |&state, number| {
        let edge = |&(Shift { vehicle, from, to }, next): &(Shift, usize)| {
            let (piece, route) = (usize::from(vehicle), [vehicle, from, to].map(u32::from));
            Edge { played: tracks.describe(piece, from, to), piece, route, next: number(next) }
        };
        moves[state].iter().map(edge).collect()
    })
}

/// The board's cluster. Every move can be taken back, so all of it can be won, or none.
pub(crate) fn explore(board: &Board, limits: Limits, watch: Watch) -> Result<Reach<Move>, Limit> {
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
        Ok(Reach {
            positions,
            dead_ends: if can_win { 0 } else { positions },
            trap: (!can_win).then(Vec::new),
            rests: cells.map(|(x, y)| ((x.into(), y.into()), can_win)).collect(),
        })
    }
    let tracks = &Tracks::of_any(board);
    let meter = &mut Meter::new(limits, 0, watch);
    match words(tracks, Metric::Steps) {
        1 => run::<1>(board, tracks, meter),
        _ => run::<8>(board, tracks, meter),
    }
}
