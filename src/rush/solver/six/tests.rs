//! The bitboards, the bound and the pruning, against a plain grid.

use std::collections::HashSet;

use chacha20::ChaCha8Rng;
use rand::SeedableRng;

use super::slides::{Part, Slides};
use super::step_table::{Counting, StepTable};
use super::steps::{Followers, Steps};
use crate::rush::solver::tests::{parse, plain, replay};
use crate::rush::{Board, Metric, Solver};
use crate::search::{verify, Coverage, Limits, Outcome};

fn boards(count: u64) -> impl Iterator<Item = String> {
    // A car behind the red one has its links where the red car's could otherwise be.
    let rare = ["xKKIoJCCoIoJOOAADGBBLLDGFMHEEEFMHNNx".into()];
    (0..count).map(|seed| plain::random_board(&mut ChaCha8Rng::seed_from_u64(seed))).chain(rare)
}

fn table_of<C: Counting>(board: &Board) -> StepTable<C> {
    StepTable::new(board.vehicles(), |vehicle| board.stretch(vehicle))
}

#[test]
fn bitboard_steps_are_the_plain_steps_and_keep_the_bound_current() {
    compare_steps::<Followers>(Metric::Steps);
    compare_steps::<Part>(Metric::Slides);
}

fn compare_steps<C: Counting>(metric: Metric) {
    for line in boards(3000) {
        let grid = plain::grid(&line);
        let board = Board::from_line(&line).unwrap();
        let table = table_of::<C>(&board);
        let openings = table.start.openings(table.floor);
        let mut found = HashSet::new();
        for cell in (0..36).filter(|cell| (openings.backward | openings.forward) >> cell & 1 == 1) {
            let id = openings.step(cell);
            let played = table.to_move(openings.step(cell), 1);
            let next = replay(&grid, &board, &[played]);
            assert_eq!(board.after(played), Some(parse(&next)), "{line}");
            let fresh = table_of::<C>(&parse(&next));
            let (position, estimate) =
                table.step(id).apply(table.start, table.estimate.unwrap_or(0));
            assert_eq!(
                (position, table.estimate.map(|_| estimate)),
                (fresh.start, fresh.estimate),
                "{line}"
            );
            found.insert(next);
        }
        assert_eq!(found, grid.successors(false).into_iter().collect(), "{line}");
        let legal =
            board.legal_moves(metric).into_iter().map(|legal| replay(&grid, &board, &[legal]));
        let expected = grid.successors(metric == Metric::Slides);
        assert_eq!(legal.collect::<HashSet<_>>(), expected.into_iter().collect(), "{line}");
    }
}

#[test]
fn both_metrics_and_both_modes_match_breadth_first_search() {
    let mut solver = Solver::default();
    let mut unsolvable = 0;
    let mut restarted = 0;
    for line in boards(400) {
        let grid = plain::grid(&line);
        let board = Board::from_line(&line).unwrap();
        for metric in [Metric::Steps, Metric::Slides] {
            let expected = grid.shortest(metric == Metric::Slides);
            let estimate = match metric {
                Metric::Steps => table_of::<Followers>(&board).estimate,
                Metric::Slides => table_of::<Part>(&board).estimate,
            };
            assert!(expected.is_none_or(|n| estimate.is_some_and(|h| h as usize <= n)), "{line}");
            let ample = solver.solve(&board, metric, Limits::default());
            // Room for about as many nodes as there are states, but not for the fringe as well.
            let tight = Limits { deadline: None, memory: ample.stats.expanded as usize * 24 };
            let tight = expected.map(|_| solver.solve(&board, metric, tight));
            for report in [ample].into_iter().chain(tight) {
                restarted += report.stats.restarting as usize;
                match report.outcome {
                    Outcome::Solved(plan) => {
                        assert_eq!(Some(plan.len()), expected, "{line} {metric:?}");
                        assert!(replay(&grid, &board, &plan).is_won(), "{line} {metric:?}");
                    }
                    other => assert_eq!((other, expected), (Outcome::Unsolvable, None), "{line}"),
                }
            }
            unsolvable += expected.is_none() as usize;
        }
    }
    assert!(unsolvable > 60 && restarted > 150, "{unsolvable} unsolvable, {restarted} restarted");
}

#[test]
fn both_metrics_keep_the_contract_of_a_puzzle() {
    let mut whole = 0;
    for line in boards(200) {
        let board = Board::from_line(&line).unwrap();
        let steps = verify(&Steps(table_of(&board)), 2000);
        let slides = verify(&Slides(table_of(&board)), 2000);
        assert!(steps.is_ok() && slides.is_ok(), "{line}: {steps:?} {slides:?}");
        whole += usize::from(steps == Ok(Coverage::Whole));
    }
    assert!(whole > 100, "{whole}");
}
