//! The best answer at a limit, and proofs that there is none.

use std::ops::ControlFlow::{Break, Continue};

use black_ice::ice::Map;
use black_ice::search::{Limit, Outcome, Stats};
use black_ice::{Game, Tools, Verdict};
use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::ice::{check, endless};
use crate::run::{example, objects, run, ICE, RUSH_HOUR};

/// A time limit that has passed before any search looks at the clock.
const PAST: &str = "0.000000001";

/// A large map with a tenth rocks and four helpers: easy to win, and out of reach of a proof.
fn tundra() -> String {
    const SIDE: usize = 250;
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut cell = |x, y| {
        if x % (SIDE - 1) * (y % (SIDE - 1)) == 0 || rng.random_ratio(1, 10) {
            '#'
        } else {
            ' '
        }
    };
    let mut rows: Vec<Vec<char>> =
        (0..SIDE).map(|y| (0..SIDE).map(|x| cell(x, y)).collect()).collect();
    for (symbol, x, y) in [
        ('R', 9, 9),
        ('G', 240, 240),
        ('a', 30, 200),
        ('b', 200, 30),
        ('c', 99, 99),
        ('d', 150, 150),
    ] {
        rows[y][x] = symbol;
    }
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}

#[test]
fn a_report_has_the_best_plan_at_a_limit() {
    let map: Map = tundra().parse().unwrap();
    let mut until_a_plan =
        |stats: &Stats| if stats.upper_bound.is_some() { Break(()) } else { Continue(()) };
    let report = Tools::new(&map).watch(&mut until_a_plan).solve();
    let Outcome::Stopped { limit: Limit::Cancelled, lower_bound } = report.outcome else {
        panic!("{report:?}")
    };
    let best = report.best.unwrap();
    assert!(map.after(&best).unwrap().is_won() && (lower_bound as usize) < best.len());
    assert_eq!(report.stats.upper_bound, Some(best.len() as u32));
    let verdict = Tools::new(&map).watch(&mut until_a_plan).check(None);
    assert_eq!(verdict, Verdict::Beaten { moves: None, by: best.len() });
}

#[test]
fn only_anytime_prints_an_answer_that_is_not_proved() {
    let map = tundra();
    // A slow machine gets as long as it needs to find a plan.
    let at_limit = |flags: &[&str]| {
        let tries = ["1", "4", "16", "64"]
            .into_iter()
            .map(|limit| run(ICE, &[flags, &["--time-limit", limit]].concat(), &map));
        let mut tries =
            tries.filter(|ran| (ran.stdout.clone() + &ran.stderr).contains("not proved shortest"));
        tries.next().unwrap().warns(3, &["at least"])
    };
    assert_eq!(at_limit(&["--stats"]).warns(3, &["shortest: R", "between "]).stdout, "");
    let json = at_limit(&["--anytime", "--format", "json"]).stdout;
    let object = &objects(&json)[0];
    assert!(
        object["proved"] == false && object["lower_bound"].as_u64() < object["length"].as_u64()
    );
    check(&map, json, &["--time-limit", PAST]).prints(3, &["wins in"]);
    assert!(at_limit(&["hint", "--anytime", "--reveal", "move"]).stdout.starts_with("at most "));
}

#[test]
fn the_json_of_anytime_always_says_what_is_proved() {
    let flags = ["solve", "--anytime", "--format", "json"];
    run(ICE, &flags, example("part2-box")).prints(0, &[r#""proved":true,"lower_bound":4}"#]);
    run(RUSH_HOUR, &flags, "AAx./....")
        .prints(1, &[r#""moves":null,"proved":true,"lower_bound":null"#]);
    let ran = run(ICE, &[&flags[..], &["--time-limit", PAST]].concat(), endless());
    let none =
        ran.prints(3, &[r#"{"length":null,"moves":null,"proved":false,"lower_bound":"#]).stdout;
    check(&example("part2-box"), none, &[]).warns(2, &["no answer was found in time"]);
}

#[test]
fn no_solution_comes_with_its_reason() {
    // Many vehicles roam outside this jam, so only a proof can tell.
    let jam = "MMoooxBBoCDoNNoooxEEFCDGOOoooxAAFCoGPPoooxHoIIoGQQoooxHJJoooRRoooxooKKLLoooooxxxxxxxSSooooooooooTTooooooooooUUooooooooooVVooooooooooWWoooooooooo";
    run(RUSH_HOUR, &["solve", "--format", "length"], jam)
        .prints(1, &["none"])
        .warns(1, &["can never pass column"]);
    run(RUSH_HOUR, &["solve"], "AA.B/...B").warns(1, &["the red car can never pass column 3"]);
    for (map, reason) in [
        ("#####\n#R#G#\n#####", "R can never get to G"),
        ("#####\n#RBG#\n#####", "R can never get past a box"),
        ("#####\n#R  #\n# G #\n#   #\n#####", "R can never stop in G's row or column"),
    ] {
        run(ICE, &[], map).prints(1, &["no solution"]).warns(1, &[reason]);
    }
}
