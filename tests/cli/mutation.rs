//! Seeded damage to valid input. No parser may panic, and whatever one accepts must hold together.

#[expect(dead_code, reason = "other tests use the rest")]
#[path = "../plain/rush.rs"]
mod plain;

use std::collections::HashMap;
use std::sync::Arc;

use black_ice::cli::Source;
use black_ice::ice::{solve, Map, MapReader};
use black_ice::rush::{Board, BoardReader, Challenge, Metric, Solver};
use black_ice::search::{Limits, Outcome};
use black_ice::text::reading::read_played;
use black_ice::text::Entry;
use black_ice::Game;
use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::run::{example, run, BOARD, BOT, ICE};

fn damaged(text: &str, count: usize) -> impl Iterator<Item = Vec<u8>> + '_ {
    let mut rng = ChaCha8Rng::seed_from_u64(text.len() as u64);
    (0..count).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            let other = rng.random_range(0..bytes.len());
            match rng.random_range(0..6) {
                0 => bytes[at] = rng.random(),
                1 => bytes[at] = bytes[other],
                2 => bytes.swap(at, other),
                3 if bytes.len() > 1 => _ = bytes.remove(at),
                4 => _ = bytes.splice(at..at, ["é", "\n", "\u{a0}", "9", "\t"][other % 5].bytes()),
                _ => bytes.extend_from_within(at.min(other)..at.max(other)),
            }
        }
        bytes
    })
}

#[test]
fn boards() {
    let samples = [
        "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n",
        "......\n......\n.XX.B.\n....B.\nCCC...\n......\n",
        "3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n",
        "4 5\n1\n  K\n..BB.\n..P..\n..P..\n.....\n",
        "Jam\n5\n0 2 h 2\n3 1 v 2\n.\n",
        ".,.,10/7,7,10/.,.,. red=7 exit=left\n",
        "X,X,,B\n,,,B\n,,,\n#,,,\n",
        "car,orientation,col,row,length\nA,V,5,3,2\nX,H,2,3,2\n",
    ];
    let mut solver = Solver::default();
    let mut accepted = 0;
    let mut lengths = HashMap::new();
    for bytes in samples.iter().flat_map(|sample| damaged(sample, 2000)) {
        for found in Source::of("", bytes).pack(&BoardReader::default(), Arc::new(|_, _| {})) {
            let Ok(Entry { puzzle: Ok(Challenge { board, .. }), .. }) = found else {
                continue;
            };
            assert_eq!(
                board.to_labelled_line().parse().as_ref(),
                Ok(&board),
                "{}",
                board.to_labelled_line()
            );
            assert_eq!(
                board.to_line().parse::<Board>().map(|read| read.to_line()),
                Ok(board.to_line())
            );
            // The plain rules see only the cells, so they tell whether the right board was solved.
            let line = board.to_line();
            if board.is_classic() {
                let length = match solver.solve(&board, Metric::Steps, Limits::default()).outcome {
                    Outcome::Solved(plan) => Some(plan.len()),
                    _ => None,
                };
                let expected = lengths
                    .entry(line)
                    .or_insert_with_key(|line| plain::grid(line).shortest(false));
                assert_eq!(length, *expected, "{board}");
            }
            accepted += 1;
        }
    }
    assert!(accepted > 500 && lengths.len() > 20, "{accepted}, {}", lengths.len());
}

#[test]
fn the_protocol() {
    for bytes in
        damaged("3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n0 1 2 2 H\n3 4 3 2 V\n13 0 4 3 H\n", 300)
    {
        let ran = run(BOT, &[], bytes);
        assert!(ran.code <= 2 && ran.stderr.lines().count() <= 1, "{ran:?}");
    }
}

#[test]
fn maps_and_answers() {
    let text_of = |bytes| Source::of("", bytes).text().unwrap_or_default().1;
    let mut accepted = [0, 0];
    for sample in ["part1-a", "part2-rest-on-door", "part3-corridor", "lunar-lockout"].map(example)
    {
        for text in damaged(&sample, 3000).map(text_of) {
            match text.parse::<Map>() {
                Ok(map) => assert_eq!(
                    map.to_string().parse::<Map>().map(|read| read.to_string()),
                    Ok(map.to_string())
                ),
                Err(error) => {
                    assert!(error.line.is_none_or(|line| line <= text.lines().count()))
                }
            }
            accepted[0] += text.parse::<Map>().is_ok() as usize;
        }
        let map: Map = sample.parse().unwrap();
        let Outcome::Solved(best) = solve(&map, Limits::default()).outcome else { panic!() };
        for format in ["text", "runs", "json"] {
            let answer = run(ICE, &["--format", format], map.to_string()).exits(0).stdout;
            for text in damaged(&answer, 2000).map(text_of) {
                let Ok(plan) = read_played(&map, &text) else { continue };
                let mut position = map.clone();
                let wins =
                    plan.iter().all(|&played| position.play(played).is_ok()) && position.is_won();
                assert!(!wins || plan.len() >= best.len(), "{text}");
                accepted[1] += 1;
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 500), "{accepted:?}");
}

#[test]
fn packs_and_answers_to_boards() {
    let pack = format!("One\n{}\n\nTwo\n\n{}\n", example("part1-a"), example("lunar-lockout"));
    let records = serde_json::json!({"id": 1, "map": example("part3-corridor")}).to_string();
    let reader = MapReader::default();
    let mut good = 0;
    for bytes in damaged(&pack, 2000).chain(damaged(&format!("{records}\n{records}\n"), 2000)) {
        let entries = Source::of("", bytes).pack::<Map>(&reader, Arc::new(|_, _| {})).flatten();
        good += entries.filter(|entry| entry.puzzle.is_ok()).count();
    }
    assert!(good > 3000, "{good}");

    let game = Challenge::new(BOARD.parse().unwrap(), Metric::Steps);
    let mut plans = 0;
    for sample in
        ["1. B down 1\n2) A+4 # done\n", "car,move\nB,-2\nA,4\n", r#"[["B", "up", 2], "AR4"]"#]
    {
        for text in
            damaged(sample, 2000).map(|bytes| Source::of("", bytes).text().unwrap_or_default().1)
        {
            let Ok(plan) = read_played(&game, &text) else { continue };
            assert!(plan.iter().all(|played| played.vehicle < 2 && played.distance > 0), "{text}");
            plans += 1;
        }
    }
    assert!(plans > 500, "{plans}");
}
