//! Each tuned tool, against the default one on the same rules.

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::ControlFlow::{Break, Continue};

use black_ice::ice::{self, Map, Trace};
use black_ice::rush::{self, Challenge, Generator, Metric};
use black_ice::search::{Outcome, Stats};
use black_ice::{Distinct, Game, Hint, Piece, PlainRules, Tools};
use chacha20::ChaCha8Rng;
use rand::SeedableRng;

use crate::plain_rush::{grid, random_board};
use crate::solved_maps;

const MOST_POSITIONS: usize = 200;

/// A game's rules without its searches. Each move also has its route, which uniqueness goes by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Untuned<G>(G);

trait Routed: Game + Debug {
    fn route(&self, played: Self::Move) -> [usize; 2];
}

impl Routed for Challenge {
    fn route(&self, played: rush::Move) -> [usize; 2] {
        let vehicle = &self.board.vehicles()[played.vehicle];
        [vehicle.x.into(), vehicle.y.into()]
    }
}

impl Routed for Map {
    fn route(&self, played: ice::Move) -> [usize; 2] {
        match self.clone().play(played).unwrap() {
            Trace::Push { robot, .. } => [robot; 2],
            Trace::Slide { drowned: true, legs } => [legs[0].0, usize::MAX],
            Trace::Slide { legs, .. } => [legs[0].0, legs[legs.len() - 1].1],
        }
    }
}

impl<G: Routed> PlainRules for Untuned<G> {
    type Move = (G::Move, [usize; 2]);

    fn moves(&self) -> Vec<Self::Move> {
        self.0.legal_moves().into_iter().map(|played| (played, self.0.route(played))).collect()
    }

    fn play(&self, (played, _): Self::Move) -> Self {
        Self(self.0.after(&[played]).ok().unwrap())
    }

    fn is_solved(&self) -> bool {
        self.0.is_won()
    }

    fn without_each_piece(&self) -> Vec<(Piece, Self)> {
        self.0.removals().map(|(piece, without)| (piece, Self(without))).collect()
    }
}

/// Compares the tools that mean the same for any puzzle, and tells whether the answer is unique.
/// It is `None` if there is no solution, or too much to search.
fn compare<G: Routed>(game: &G) -> Option<bool> {
    let untuned = Untuned(game.clone());
    // A hint or an analysis takes many searches, and the watcher sees their sum.
    let mut watch = |stats: &Stats| {
        if stats.expanded > 20 * MOST_POSITIONS as u64 {
            Break(())
        } else {
            Continue(())
        }
    };
    let expected = match Tools::new(&untuned).watch(&mut watch).hint() {
        Hint::Winnable { length, best } => {
            Hint::Winnable { length, best: best.into_iter().map(|played| played.0).collect() }
        }
        Hint::Unsolvable => Hint::Unsolvable,
        Hint::Stopped { .. } => return None,
    };
    assert_eq!(Tools::new(game).hint(), expected, "{game:?}");
    assert_eq!(Tools::new(game).check(None).is_right(), expected == Hint::Unsolvable);

    let most = 300.try_into().unwrap();
    let routes = Tools::new(game).answers(Distinct::Routes, most);
    let by_default = Tools::new(&untuned).answers(Distinct::Moves, most);
    assert_eq!(
        (routes.plans.len(), routes.extent),
        (by_default.plans.len(), by_default.extent),
        "{game:?}"
    );
    for plan in by_default.plans.iter().take(3) {
        let plan: Vec<G::Move> = plan.iter().map(|played| played.0).collect();
        assert!(Tools::new(game).check(Some(&plan)).is_right(), "{game:?}");
    }

    let tuned = Tools::new(game).watch(&mut watch).analyse();
    let by_default = Tools::new(&untuned).watch(&mut watch).analyse();
    if let Some((tuned, by_default)) = tuned.idle.zip(by_default.idle) {
        assert_eq!(tuned, by_default, "{game:?}");
    }
    // With two helpers, the tuned tools count as one what the plain rules tell apart.
    if game
        .removals()
        .filter(|(piece, _)| piece.name.parse::<char>().is_ok_and(char::is_lowercase))
        .count()
        > 1
    {
        return None;
    }
    let (unique, by_default) = tuned.unique.zip(by_default.unique)?;
    assert_eq!(unique, by_default, "{game:?}");
    Some(unique)
}

fn assert_both_kinds(uniques: impl Iterator<Item = bool>) {
    let (unique, several): (Vec<bool>, Vec<bool>) = uniques.partition(|&unique| unique);
    assert!(unique.len() > 5 && several.len() > 5, "{} and {}", unique.len(), several.len());
}

#[test]
fn the_tools_of_rush_hour_agree_with_the_defaults() {
    assert_both_kinds((0..160).filter_map(|seed| {
        let line = random_board(&mut ChaCha8Rng::seed_from_u64(seed));
        let metric = [Metric::Steps, Metric::Slides][seed as usize % 2];
        compare(&Challenge::new(line.parse().unwrap(), metric))
    }));
}

#[test]
fn the_tools_of_ice_agree_with_the_defaults() {
    let mut counted = 0;
    assert_both_kinds(solved_maps(400).filter_map(|(map, _)| {
        let unique = compare(&map);
        if map.robots().count() <= 2 && map.boxes().count() <= 1 && unique.is_some() {
            let tuned = Tools::new(&map).analyse().reach.unwrap();
            if tuned.positions < MOST_POSITIONS {
                let by_default = Tools::new(&Untuned(map.clone())).analyse().reach.unwrap();
                assert_eq!(
                    (tuned.positions, tuned.dead_ends),
                    (by_default.positions, by_default.dead_ends),
                    "\n{map}"
                );
                assert_eq!(
                    tuned.trap.map(|trap| trap.len()),
                    by_default.trap.map(|trap| trap.len())
                );
                counted += 1;
            }
        }
        unique
    }));
    assert!(counted > 20, "{counted}");
}

#[test]
fn the_best_answer_so_far_wins_on_a_plain_grid_and_brackets_the_length() {
    let mut bracketed = HashSet::new();
    for board in Generator::new(3).size(9, 9).unwrap().length(Metric::Slides, 11..=30).take(8) {
        let game = Challenge::new(board, Metric::Slides);
        let Outcome::Solved(shortest) = Tools::new(&game).solve().outcome else {
            panic!("{game:?}")
        };
        let mut at_first_answer =
            |stats: &Stats| if stats.upper_bound.is_some() { Break(()) } else { Continue(()) };
        let report = Tools::new(&game).watch(&mut at_first_answer).solve();
        let Outcome::Stopped { lower_bound, .. } = report.outcome else { continue };
        let best = report.best.expect("the watcher was told of an answer");
        assert!(lower_bound as usize <= shortest.len() && shortest.len() <= best.len());

        let letters = game.board.line_letters().unwrap();
        let mut position = grid(&game.board.to_line());
        for played in best.iter().flat_map(|played| vec![played; played.distance.into()]) {
            let way = crate::way(played.direction);
            position = position.step(letters[played.vehicle] as u8, way).expect("a legal step");
        }
        assert!(position.is_won());
        bracketed.insert(game);
    }
    assert!(bracketed.len() >= 2, "{}", bracketed.len());
}
