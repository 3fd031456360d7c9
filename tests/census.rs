//! Small censuses, against a plain search from every position.

#[expect(dead_code, reason = "other tests use the rest")]
#[path = "plain/rush.rs"]
mod plain;

use std::collections::HashSet;
use std::process::Command;

use pathfinding::prelude::bfs_reach;
use plain::{grid, Grid};
use serde_json::{json, Value};

fn census(flags: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rush-hour"));
    let output = command.arg("census").args(flags.split(' ')).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// Adds `board`, and every way to put up to `spare` more of `vehicles` on it.
fn extend(board: Grid, vehicles: &[Vec<usize>], spare: u8, all: &mut Vec<Grid>) {
    for (index, cells) in vehicles.iter().enumerate() {
        if spare > 0 && cells.iter().all(|&cell| board.cells[cell] == b'o') {
            let mut more = board.clone();
            cells.iter().for_each(|&cell| more.cells[cell] = b'A' + spare);
            extend(more, &vehicles[index + 1..], spare - 1, all);
        }
    }
    all.push(board);
}

fn positions_of_up_to_three_vehicles(open: bool) -> Vec<Grid> {
    let mut all = Vec::new();
    for red in 12..17 {
        let mut vehicles = Vec::new();
        for (first, length) in (0..36).flat_map(|first| [(first, 2), (first, 3)]) {
            if first % 6 + length <= 6 && (first / 6 != 2 || open && first < red) {
                vehicles.push((first..first + length).collect());
            }
            if first / 6 + length <= 6 {
                vehicles.push((first..).step_by(6).take(length).collect());
            }
        }
        extend(
            grid(&format!("{}AA{}", "o".repeat(red), "o".repeat(34 - red))),
            &vehicles,
            2,
            &mut all,
        );
    }
    all
}

fn cluster(board: &Grid) -> Vec<Grid> {
    bfs_reach(board.clone(), |board| board.successors(false)).collect()
}

#[test]
fn a_small_census_finds_what_the_plain_search_does() {
    for (rules, metric) in [("codingame", "steps"), ("open", "slides")] {
        let slides = metric == "slides";
        let found =
            census(&format!("--max-vehicles 3 --rules {rules} --metric {metric} --format json"));
        let found: Value = serde_json::from_str(&found).unwrap();
        let positions = positions_of_up_to_three_vehicles(rules == "open");
        let lengths: Vec<usize> =
            positions.iter().filter_map(|board| board.shortest(slides)).collect();
        let mut by_length = vec![0; lengths.iter().max().unwrap() + 1];
        lengths.iter().for_each(|&length| by_length[length] += 1);
        assert_eq!(found["by_length"], json!(by_length));
        assert_eq!(found["positions"], positions.len());
        assert_eq!(found["unsolvable"], positions.len() - lengths.len());

        let board = |entry: &Value| grid(entry["board"].as_str().unwrap());
        let hardest = found["hardest"].as_array().unwrap();
        assert_eq!(hardest[0]["length"], by_length.len() - 1);
        hardest
            .iter()
            .for_each(|entry| assert_eq!(entry["length"], json!(board(entry).shortest(slides))));

        let (mut seen, mut largest) = (HashSet::new(), [0, 0]);
        for position in &positions {
            if !seen.contains(position) {
                let members = cluster(position);
                let record = &mut largest[members.iter().any(Grid::is_won) as usize];
                *record = members.len().max(*record);
                seen.extend(members);
            }
        }
        for (key, size) in ["largest_unsolvable", "largest_solvable"].into_iter().zip(largest) {
            assert_eq!(found[key]["size"], size);
            assert_eq!(cluster(&board(&found[key])).len(), size);
        }
    }
}

#[test]
fn threads_do_not_change_the_findings() {
    let alone = census("--max-vehicles 5 --jobs 1");
    assert!(alone.contains("the largest solvable cluster has 3125"), "{alone}");
    assert_eq!(census("--max-vehicles 5 --jobs 7"), alone);
}
