//! Each engine alone, against the plain search and against the other.

use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use pathfinding::prelude::bfs_reach;
use rand::SeedableRng;

use super::pairs::Pairs;
use super::sat::Prover;
use super::searches::race;
use super::tracks::Tracks;
use super::traffic::Traffic;
use crate::rush::model::{Board, Challenge, Metric, Move};
use crate::rush::solver::tests::plain::{random_grid, Grid};
use crate::rush::solver::tests::{parse, replay};
use crate::rush::Solver;
use crate::search::{break_if, verify, Coverage, Findings, Limits, Meter, Outcome};

fn cases(count: u64, sides: RangeInclusive<i32>) -> impl Iterator<Item = (Grid, Board, Metric)> {
    let grids = (0..count)
        .map(move |seed| random_grid(&mut ChaCha8Rng::seed_from_u64(seed), sides.clone()));
    grids.flat_map(|grid| {
        [Metric::Steps, Metric::Slides].map(|metric| (grid.clone(), parse(&grid), metric))
    })
}

fn by_core(board: &Board, metric: Metric) -> Outcome<Move> {
    let Some(tracks) = Tracks::new(board) else { return Outcome::Unsolvable };
    let mut watch = |stats: &crate::search::Stats| break_if(stats.expanded > 60_000);
    let meter = &mut Meter::new(Limits::default(), Some(&mut watch));
    let game = Challenge::new(board.clone(), metric);
    let found = race::<8>(&game, &tracks, None, &mut Findings::new(None), meter);
    meter.report(found).outcome
}

/// Its plan, unless that takes long. No bound on the way may be over `length`.
fn by_sat(board: &Board, metric: Metric, length: usize) -> Option<Vec<Move>> {
    let tracks = Tracks::new(board).unwrap();
    let mut prover = Prover::new(&tracks, metric);
    while prover.bound != prover.best() && prover.work() < 300_000 {
        prover.advance();
        assert!(
            prover.bound as usize <= length && prover.best() as usize >= length,
            "{board} {metric:?}"
        );
    }
    prover.plan.filter(|plan| plan.len() == prover.bound as usize)
}

fn length(grid: &Grid, board: &Board, outcome: Outcome<Move>) -> Option<usize> {
    let Outcome::Solved(plan) = outcome else {
        assert_eq!(outcome, Outcome::Unsolvable, "{board}");
        return None;
    };
    assert!(replay(grid, board, &plan).is_won(), "{board}");
    Some(plan.len())
}

#[test]
fn each_engine_and_their_race_match_breadth_first_search() {
    let mut proved = 0;
    let mut unsolvable = 0;
    for (grid, board, metric) in cases(1200, 3..=6) {
        let expected = grid.shortest(metric == Metric::Slides);
        let race = Solver::default().solve(&board, metric, Limits::default()).outcome;
        let sat = expected.and_then(|length| by_sat(&board, metric, length)).map(Outcome::Solved);
        proved += (sat.is_some() && expected > Some(3)) as usize;
        unsolvable += expected.is_none() as usize;
        for outcome in [by_core(&board, metric), race].into_iter().chain(sat) {
            assert_eq!(length(&grid, &board, outcome), expected, "{board} {metric:?}");
        }
    }
    assert!(proved > 100 && unsolvable > 200, "{proved} proved, {unsolvable} unsolvable");
}

#[test]
fn the_engines_agree_on_larger_boards() {
    let mut compared = 0;
    for (grid, board, metric) in cases(250, 7..=9).chain(cases(60, 10..=16)) {
        let Outcome::Solved(plan) = by_core(&board, metric) else { continue };
        let sat = by_sat(&board, metric, plan.len());
        compared += (sat.is_some() && plan.len() > 3) as usize;
        for other in sat.into_iter().chain([plan.clone()]) {
            assert_eq!(
                length(&grid, &board, Outcome::Solved(other)),
                Some(plan.len()),
                "{board} {metric:?}"
            );
        }
    }
    assert!(compared > 50, "{compared}");
}

#[test]
fn pairs_refute_only_boards_without_a_solution_and_hold_every_place_of_the_red_car() {
    let (mut proved, mut unsolvable) = (0, 0);
    for (grid, board, _) in cases(2500, 3..=6).step_by(2) {
        let Some(tracks) = Tracks::new(&board) else { continue };
        let mut pairs = Pairs::new(&tracks);
        let is_proved = pairs.advance(&mut { i64::MAX }).unwrap();
        let is_solvable = grid.shortest(true).is_some();
        assert!(!is_proved || !is_solvable, "{board}");
        for reached in
            bfs_reach(grid, |grid| grid.successors(false)).take_while(|_| is_proved).take(200)
        {
            let (_, offset) = parse(&reached).vehicles()[0].lane_and_offset();
            assert!(pairs.red_offsets().any(|possible| possible == offset), "{board}");
        }
        proved += is_proved as usize;
        unsolvable += !is_solvable as usize;
    }
    assert!(proved > 200 && proved * 10 > unsolvable * 9, "{proved} of {unsolvable}");
}

#[test]
fn traffic_keeps_the_contract_of_a_puzzle() {
    let mut whole = 0;
    for (_, board, metric) in cases(200, 3..=7) {
        let Some(tracks) = Tracks::new(&board) else { continue };
        let coverage = verify(&Traffic::<2>::new(&board, &tracks, metric), 2000).ok();
        assert!(coverage.is_some(), "{board} {metric:?}");
        whole += usize::from(coverage == Some(Coverage::Whole));
    }
    assert!(whole > 100, "{whole}");
}

fn report(line: &str, metric: Metric) -> crate::search::Report<Move> {
    let board: Board = line.parse().unwrap();
    Solver::default().solve(&board, metric, Limits::default())
}

#[test]
fn vehicles_that_can_never_touch_the_puzzle_add_no_work() {
    let puzzle = "BBoGGGx/ooIJJJx/AAIKoLo/CDDKoLo/CooKMMx/CEEoNNx/xxxxxxx";
    let beside = |rows: &str| format!("{puzzle}/{rows}");
    for metric in [Metric::Steps, Metric::Slides] {
        let alone = report(&beside("ooooooo/ooooooo/ooooooo/ooooooo"), metric);
        let crowded = report(&beside("oaaoboo/coooboe/coddooe/offoggo"), metric);
        assert!(alone.stats.expanded > 10);
        assert_eq!(crowded.outcome.length(), alone.outcome.length());
        assert_eq!(crowded.stats.expanded, alone.stats.expanded);
    }
}

#[test]
fn formulas_that_fail_at_once_do_not_grow_without_end() {
    let report = report("oHHHHHo/FFBBoGG/ooEEEEI/oooooCI/AAoooCI/JJJJJCI/DDDDoCo", Metric::Slides);
    assert_eq!(report.outcome, Outcome::Unsolvable);
    assert!(report.stats.memory < 4 << 20, "{:?}", report.stats);
}
