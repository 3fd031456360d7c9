//! What the search core does with a board of any size, each in the narrowest key that suits it.

use std::num::NonZeroUsize;

use super::pairs::Pairs;
use super::tracks::Tracks;
use super::traffic::{words, Shift, Traffic};
use crate::game::answers::{Edge, Graph};
use crate::game::shorten::shorten;
use crate::game::Reach;
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::search::{
    self, AtGoal, Limit, Limits, Meter, Pace, Race, Report, Searcher, Team, Watch,
};

/// The generator gives a board 20,000 states, and what a seed generates must not depend on the scout.
const PACE: Pace = Pace { scout_after: 25_000, refuter_after: 1000, parity: 12.0, most_share: 0.1 };

pub(super) fn search(
    board: &Board,
    tracks: &Tracks,
    metric: Metric,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    fn run<const W: usize>(
        board: &Board,
        traffic: Traffic<W>,
        limits: Limits,
        watch: Watch,
    ) -> Report<Move> {
        let describe =
            |shift: Shift| traffic.tracks.describe(shift.vehicle.into(), shift.from, shift.to);
        let finish = |plan: Vec<Shift>| {
            shorten(
                &Challenge::new(board.clone(), traffic.metric),
                plan.into_iter().map(describe).collect(),
            )
        };
        let mut pairs = None;
        let mut refuter = |credit: &mut i64| {
            let verdict = pairs.get_or_insert_with(|| Pairs::new(traffic.tracks)).advance(credit);
            *credit = (*credit).min(0);
            verdict == Some(true)
        };
        Race::new(PACE).run(&traffic, &finish, &mut refuter, limits, watch, |_, limits, watch| {
            Searcher::default().solve_watched(&traffic, limits, watch).map(describe)
        })
    }
    // An offset takes at most four bits, so eight words hold any board.
    match words(tracks, metric) {
        1 => run::<1>(board, Traffic::new(board, tracks, metric), limits, watch),
        2 => run::<2>(board, Traffic::new(board, tracks, metric), limits, watch),
        3..=4 => run::<4>(board, Traffic::new(board, tracks, metric), limits, watch),
        _ => run::<8>(board, Traffic::new(board, tracks, metric), limits, watch),
    }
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
        Ok(Team::new(NonZeroUsize::MIN).shortest_paths([&traffic; 2], length, meter)?.moves)
    }
    let tracks = &Tracks::new(board).expect("the board has a solution");
    let moves = match words(tracks, metric) {
        1 => run::<1>(Traffic::new(board, tracks, metric), length, meter),
        _ => run::<8>(Traffic::new(board, tracks, metric), length, meter),
    }?;
    // The search has the start last, and a graph has it first.
    let edge = |&(Shift { vehicle, from, to }, next): &(Shift, usize)| {
        let piece = usize::from(vehicle);
        let route = [vehicle, from, to].map(u32::from);
        Edge {
            played: tracks.describe(piece, from, to),
            piece,
            route,
            next: moves.len() - 1 - next,
        }
    };
    Ok(Graph(moves.iter().rev().map(|moves| moves.iter().map(edge).collect()).collect()))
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
