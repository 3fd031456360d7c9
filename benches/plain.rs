//! The default solver beside the pathfinding crate's breadth-first search, on the same plain rules.

#[expect(dead_code, reason = "only its rules are used")]
#[path = "../examples/klotski.rs"]
mod klotski;
#[expect(dead_code, reason = "only its rules are used")]
#[path = "../examples/tilt.rs"]
mod tilt;

use std::time::Instant;

use black_ice::search::Outcome;
use black_ice::{Notation, PlainRules, Tools};
use pathfinding::prelude::bfs;

const ROUNDS: usize = 31;

fn by_tools<R: PlainRules>(start: &R) -> Option<usize> {
    match Tools::new(start).solve().outcome {
        Outcome::Solved(plan) => Some(plan.len()),
        _ => None,
    }
}

fn by_bfs<R: PlainRules>(start: &R) -> Option<usize> {
    let successors = |position: &R| -> Vec<R> {
        position.moves().into_iter().map(|chosen| position.play(chosen).canonical()).collect()
    };
    bfs(&start.clone().canonical(), successors, R::is_solved).map(|path| path.len() - 1)
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

fn compare<R: PlainRules>(name: &str, text: &str, parse: fn(&str) -> Result<R, String>) {
    let first_words = text.lines().filter_map(|line| line.split(' ').next());
    let puzzles: Vec<R> =
        first_words.map(|word| parse(word).expect("the puzzles are good")).collect();
    let time = |solve: fn(&R) -> Option<usize>| {
        let started = Instant::now();
        let lengths: Vec<_> = puzzles.iter().map(solve).collect();
        (lengths, started.elapsed().as_secs_f64() * 1e3)
    };
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        let (our_lengths, ours) = time(by_tools);
        let (its_lengths, theirs) = time(by_bfs);
        assert_eq!(our_lengths, its_lengths);
        rounds.push([ours, theirs, theirs / ours]);
    }
    let [ours, theirs, ratio] =
        [0, 1, 2].map(|column| median(rounds.iter().map(|round| round[column]).collect()));
    println!("{name:8} {:5} {ours:8.2} {theirs:8.2} {ratio:6.2}", puzzles.len());
}

fn main() {
    println!("puzzle    size   our ms   bfs ms  ratio");
    compare("Klotski", include_str!("../examples/puzzles/klotski.txt"), klotski::Tray::read);
    compare("Tilt", include_str!("../examples/puzzles/tilt.txt"), tilt::Board::read);
}
