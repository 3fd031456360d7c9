//! Printed tables of Ricochet Robots, by their quarters.

#[expect(dead_code, reason = "the solver's tests use the rest")]
#[path = "../plain/printed.rs"]
mod plain;

use std::collections::BTreeSet;
use std::fs;

use chacha20::ChaCha8Rng;
use pathfinding::prelude::bfs;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::ice::check;
use crate::run::{call, encodings, lines, objects, run, ICE};
use plain::{Point, State, Table};

const RECORD: &str =
    "quarters: 4B 3B 2B 1A\nrobots: red,3,15 green,1,4 blue,12,3 yellow,3,2\ntarget: blue triangle\n";
const EASY: &str =
    "quarters: 1D 2A 3D 4C\nrobots: red,1,1 green,16,1 blue,1,16 yellow,16,16\ntarget: red circle\n";
const COLOURS: [&str; 5] = ["red", "green", "blue", "yellow", "silver"];

#[test]
fn the_record_takes_25_moves() {
    assert_eq!(call(ICE, "--format length", RECORD).stdout, "25\n");
}

/// A table as lists, from the file of quarters but without the library.
#[derive(Default)]
struct Layout {
    walls: Vec<(Point, Point)>,
    /// Each with its colour, and its symbol or its slant.
    things: Vec<(Point, String, String)>,
}

fn lay_out(names: &[String]) -> Layout {
    let mut layout = Layout::default();
    // Each quarter goes in at the top left, and the table is then turned on.
    for name in names.iter().rev() {
        let turned = |(x, y): Point| (17 - y, x);
        layout.walls.iter_mut().for_each(|(a, b)| (*a, *b) = (turned(*a), turned(*b)));
        for (at, _, what) in &mut layout.things {
            *at = turned(*at);
            *what = what
                .chars()
                .map(|c| match c {
                    '/' => '\\',
                    '\\' => '/',
                    _ => c,
                })
                .collect();
        }
        let mut file = include_str!("../../src/ice/model/quarters.txt").lines();
        let line = format!("{} | 8,8 left up", file.find(|line| line.starts_with(name)).unwrap());
        for cell in line.split('|').skip(1) {
            let words = Vec::from_iter(cell.split([' ', ',', ':']).filter(|word| !word.is_empty()));
            let (x, y): Point = (words[0].parse().unwrap(), words[1].parse().unwrap());
            let sides = [
                ("up", (x, y - 1)),
                ("down", (x, y + 1)),
                ("left", (x - 1, y)),
                ("right", (x + 1, y)),
            ];
            let sides = sides.into_iter().filter(|side| words.contains(&side.0));
            layout.walls.extend(sides.map(|(_, beyond)| ((x, y), beyond)));
            if let ([.., colour, what], true) = (&words[..], cell.contains(':')) {
                layout.things.push(((x, y), colour.to_string(), what.to_string()));
            }
        }
    }
    layout
}

/// A random round: as three lines, as facts, and for the plain rules.
fn random_round(rng: &mut ChaCha8Rng) -> (String, String, Table, State) {
    let mut names = Vec::from_iter((1..=4).map(|n| format!("{n}{}", rng.random_range('A'..='D'))));
    names.shuffle(rng);
    let Layout { walls, things } = lay_out(&names);
    let walls = Vec::from_iter(walls.into_iter().map(|(a, b)| (a.min(b), a.max(b))));
    let (mirrors, mut targets): (Vec<_>, Vec<_>) =
        things.into_iter().partition(|it| it.2.len() == 1);
    targets.shuffle(rng);
    let (goal, winner, symbol) = &targets[0];
    let mut cells = Vec::from_iter((1..=16).flat_map(|x| (1..=16).map(move |y| (x, y))));
    cells.retain(|&(x, y)| (x / 2, y / 2) != (4, 4) && mirrors.iter().all(|it| it.0 != (x, y)));
    cells.shuffle(rng);
    let mut robots = Vec::from_iter(COLOURS.into_iter().zip(cells).take(rng.random_range(4..=5)));
    robots.sort_by_key(|robot| robot.0 != winner);

    let placed = String::from_iter(robots.iter().map(|(name, (x, y))| format!(" {name},{x},{y}")));
    let text =
        format!("quarters: {}\nrobots:{placed}\ntarget: {winner} {symbol}\n", names.join(" "));
    let mut facts =
        format!("dim(1..16).\nrules: must-turn\ntarget({winner},{},{}).\n", goal.0, goal.1);
    facts.extend(robots.iter().map(|(name, (x, y))| format!("pos({name},{x},{y}).\n")));
    let side = |a: Point, b: Point| if a.1 == b.1 { "east" } else { "south" };
    facts.extend(walls.iter().map(|&(a, b)| format!("barrier({},{},{}).\n", a.0, a.1, side(a, b))));
    let cell = |x: usize, y: usize| if x % 17 * (y % 17) == 0 { b'#' } else { b' ' };
    let mut rows = Vec::from_iter((0..18).map(|y| Vec::from_iter((0..18).map(|x| cell(x, y)))));
    rows[goal.1][goal.0] = b'G';
    let mut owners = Vec::new();
    for ((x, y), colour, slant) in mirrors {
        facts += &format!(
            "mirror({colour},{x},{y},{}).\n",
            if slant == "/" { "slash" } else { "backslash" }
        );
        rows[y][x] = slant.as_bytes()[0];
        owners.push(((x, y), robots.iter().position(|robot| robot.0 == colour).unwrap()));
    }
    let any_robot = winner == "any";
    let table = Table {
        rows,
        owners,
        walls,
        must_stop: true,
        must_turn: true,
        no_drowning: false,
        any_robot,
    };
    let robots = robots.iter().map(|&(_, at)| Some((at, [false; 2]))).collect();
    (text, facts, table, State { robots, boxes: Vec::new() })
}

#[test]
fn random_tables_agree_with_their_facts_and_with_the_plain_rules() {
    let rng = &mut ChaCha8Rng::seed_from_u64(45);
    let rounds = Vec::from_iter((0..200).map(|_| random_round(rng)));
    let lengths = |texts: Vec<&String>| {
        let records = Vec::from_iter(texts.into_iter().map(|text| json!({ "map": text })));
        call(ICE, "--format length", lines(&records)).stdout
    };
    let by_quarters = lengths(rounds.iter().map(|round| &round.0).collect());
    assert_eq!(by_quarters, lengths(rounds.iter().map(|round| &round.1).collect()));
    let mut compared = 0;
    for ((text, _, table, start), length) in rounds.iter().zip(by_quarters.lines()) {
        if let length @ ..=4 = length.parse().unwrap() {
            let path = bfs(start, |state| table.successors(state), |state| table.is_won(state));
            assert_eq!(path.unwrap().len() - 1, length, "{text}");
            compared += 1;
        }
    }
    assert!(compared > 30, "only {compared}");
}

#[test]
fn a_table_is_read_however_it_is_typed() {
    let answer = call(ICE, "", EASY).prints(0, &["# To the red circle\n"]).stdout;
    check(EASY, &answer, &[]).prints(0, &["is shortest"]);
    let typed = [
        EASY.to_uppercase(),
        EASY.replace('\n', "\n\n"),
        EASY.replace(',', ", ").replace("circle", "moon"),
        EASY.replace("1D 2A 3D 4C", "1d,2a,3d,4c").replace(':', " ="),
        format!("Friday's game\n{EASY}% the first round\n"),
        EASY.lines().rev().map(|line| format!("  {line}\n")).collect(),
    ];
    for bytes in encodings(EASY).into_iter().chain(typed.map(Vec::from)) {
        assert_eq!(call(ICE, "", &bytes).stdout, answer, "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(call(ICE, "", format!("{EASY}\n{EASY}")).stdout, format!("{answer}\n{answer}"));
}

#[test]
fn a_slip_is_named() {
    for (right, wrong, cause) in [
        ("red,1,1", "red,8,9", "red,8,9 is in the closed centre"),
        ("red,1,1", "red,5,2", "red,5,2 is on a mirror"),
        ("red,1,1", "red,16,1", "green,16,1 clashes with red,16,1"),
        ("red,1,1", "red,17,1", "from 1 to 16"),
        ("green,", "gren,", "\"gren,16,1\" is no robot"),
        (" yellow,16,16", "", "no yellow robot"),
        ("2A", "1A", "1A is the second quarter with its number"),
        ("2A", "2E", "\"2E\" is no quarter"),
        (" 4C", "", "four quarters"),
        ("red circle", "silver circle", "no silver circle"),
        ("red circle", "red star", "circle, triangle, square or hexagon"),
        ("target: red circle", "", "17 targets"),
        ("target:", "taget:", "only the lines"),
    ] {
        call(ICE, "", EASY.replace(right, wrong)).warns(2, &[cause]);
    }
    run(ICE, &["--target", "red star"], EASY).warns(2, &["\"star\" is no symbol"]);
}

#[test]
fn the_turning_rule_holds_unless_a_line_ends_it() {
    // Red goes straight down to its target.
    let straight = "quarters: 1A 2A 3A 4A\nrobots: red,5,6 green,16,1 blue,1,16 yellow,16,16\ntarget: red moon\n";
    let length = |record| call(ICE, "--format length", lines(&[record])).exits(0).stdout;
    assert_eq!(length(json!({"map": format!("{straight}rules: stop")})), "1\n");
    assert_eq!(length(json!({"map": straight, "must_turn": false})), "1\n");
    let turning = length(json!({ "map": straight }));
    assert_ne!(turning, "1\n");
    assert_eq!(length(json!({"map": straight, "goal": "stop", "no_drowning": true})), turning);
}

#[test]
fn every_subcommand_speaks_of_the_symbol() {
    let folder = tempfile::tempdir().unwrap();
    let [svg, sheet] =
        ["a.svg", "a.html"].map(|name| folder.path().join(name).display().to_string());
    run(ICE, &["hint", "--target", "blue sun"], EASY).prints(0, &["left to the blue triangle"]);
    call(ICE, "prompt --target vortex", EASY).prints(0, &["the goal, the vortex"]);
    check(EASY, "red down", &[]).prints(1, &["has not reached the red circle"]);
    call(ICE, &format!("--svg {svg} --sheet {sheet}"), EASY).exits(0);
    let hexagon = black_ice::ice::Symbol::Hexagon.outline();
    assert_eq!(fs::read_to_string(svg).unwrap().matches(hexagon).count(), 4);
    assert!(fs::read_to_string(sheet).unwrap().contains("Slide red to the red circle"));
}

#[test]
fn after_writes_the_same_three_lines_back() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    fs::write(path, format!("Friday\n{EASY}rules: stop\n")).unwrap();
    let played = ["--played", "-", "--after", path, "--target", "green planet", path];
    run(ICE, &played, "red down, blue right").exits(0);
    let moved = EASY.replace("red,1,1", "red,1,6").replace("blue,1,16", "blue,4,16");
    let expected = format!("Friday\n{}rules: stop\n", moved.replace("red circle", "green square"));
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn each_quarter_is_drawn_and_its_red_target_tells_it_apart() {
    let drawn = call(ICE, "quarters", "").prints(0, &["1A: red circle at 5,2", "\\y"]).stdout;
    let marks = BTreeSet::from_iter(
        drawn.split(": red ").skip(1).map(|rest| &rest[..rest.find(',').unwrap() + 2]),
    );
    assert_eq!((marks.len(), drawn.matches("av").count()), (16, 4 + 1));
}

#[test]
fn a_dealt_table_is_a_printed_one() {
    let dealt =
        call(ICE, "generate --ricochet --count 20 --min-moves 7 --mirrors 4", "").exits(0).stdout;
    for text in dealt.split("\n\n") {
        assert_eq!((text.lines().count(), text.matches('D').count()), (3, 2), "{text}");
    }
    let lengths = call(ICE, "--format length", &dealt).stdout;
    assert_eq!(lengths.lines().filter(|length| length.parse::<u8>().unwrap() >= 7).count(), 20);
    let records =
        call(ICE, "generate --ricochet --goal cross --helpers 7 --count 3 --format json", "")
            .stdout;
    assert_eq!(objects(&records).len(), 3);
    call(ICE, "check", records).warns(0, &["3 shortest"]);
    call(ICE, "generate --ricochet --minimal", "").warns(2, &["--ricochet", "--minimal"]);
    call(ICE, "generate --ricochet --helpers 2", "").warns(2, &["four colours"]);
    call(ICE, "generate --ricochet --mirrors 3", "").warns(2, &["2, 4, 6 or 8"]);
}
