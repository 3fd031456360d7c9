//! Ricochet Robots, Lunar Lockout and ice caves, and the notations that they come in.

use crate::ice::check;
use crate::run::{encodings, example, run, ICE};

const FACTS: &str = "% a game\ndim(1..4).\nbarrier(2,1,east). barrier(3, 4, north).\npos(blue,4,4).\npos(red,1,1).\ntarget(red,3,4).\nlength(9).\n";
const JSON: [&str; 2] = ["--format", "json"];

fn length(flags: &[&str], map: impl AsRef<[u8]>) -> String {
    let ran = run(ICE, &[&JSON, flags].concat(), map);
    let answer: serde_json::Value =
        serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{ran:?}"));
    answer["length"].to_string()
}

#[test]
fn facts_are_answered_in_their_robots_names() {
    assert_eq!(run(ICE, &JSON, FACTS).stdout, "{\"length\":2,\"moves\":[\"red D\",\"red R\"]}\n");
    assert_eq!(run(ICE, &[], FACTS).stdout, "red:DR\n");
    for answer in ["red down\nRED east", "red D, red R", "red: D R # done"] {
        check(FACTS, answer, &[]).prints(0, &["is shortest"]);
    }
    check(FACTS, "blue D", &[]).prints(1, &["(blue D) is illegal: blue is blocked"]);
    check(FACTS, "red RR", &[]).prints(1, &["a thin wall at row 1, column 3"]);
    check(FACTS, "pink U", &[]).warns(2, &["column 1", "robot's name"]);
    let reversed: Vec<&str> = FACTS.lines().rev().collect();
    for bytes in encodings(FACTS)
        .into_iter()
        .chain([reversed.join("\n").into(), FACTS.to_uppercase().into()])
    {
        assert_eq!(length(&[], bytes), "2");
    }
    assert_eq!(length(&[], FACTS.replace("target(red,3,4)", "target(any,1,4)")), "1");
    assert_eq!(length(&["--goal", "cross"], FACTS.replace("red,3,4", "red,1,2")), "1");
    let won = FACTS.replace("red,3,4", "red,1,1");
    check(&won, run(ICE, &[], &won).stdout, &[]).prints(0, &["wins in 0 moves"]);
}

#[test]
fn broken_facts_are_pointed_at() {
    for (from, to, cause) in [
        ("1..4", "2..4", "dim(1) is missing"),
        ("1..4", "1..5000", "1 to 4094"),
        ("blue,4,4", "blue,5,4", "line 4, column 1: expected a number from 1 to 4"),
        ("blue,4,4", "blue,1,1", "another robot"),
        ("blue", "red", "two places"),
        ("east", "up", "north, south"),
        ("length", "wall", "the facts are"),
        (
            "length(9).",
            "target(red,1,2).",
            "has 2 targets, so pick one with --target N. 1: red,3,4; 2: red,1,2",
        ),
        ("target(red", "target(pink", "no fact pos"),
        ("(9).", "(9", "expected a fact"),
    ] {
        run(ICE, &[], FACTS.replace(from, to)).warns(2, &[cause]);
    }
}

#[test]
fn each_game_is_solved_checked_drawn_and_shown_so_that_it_reads_back() {
    let folder = tempfile::tempdir().unwrap();
    let svg = folder.path().join("game.svg");
    for map in
        ["ricochet", "lunar-lockout", "ice-cave"].map(example).into_iter().chain([FACTS.into()])
    {
        for format in ["moves", "runs", "json"] {
            let answer =
                run(ICE, &["--format", format, "--svg", svg.to_str().unwrap()], &map).stdout;
            check(&map, format!("```\n{answer}```\n"), &[]).prints(0, &["is shortest"]);
        }
        let shown = run(ICE, &["--show"], &map).stdout;
        let frames: Vec<&str> = shown.split("\n\n").skip(1).collect();
        assert!(frames.len() > 2);
        for (left, frame) in frames.iter().rev().enumerate() {
            assert_eq!(length(&[], frame), left.to_string(), "{frame}");
        }
    }
}

#[test]
fn a_drawn_map_may_have_cells_of_any_width_and_its_faults_are_pointed_at() {
    let map = "+---+---+\n| R | G |\n+   +   +\n| _     |\n+---+~~~+\n";
    encodings(map).into_iter().for_each(|bytes| assert_eq!(length(&[], bytes), "3"));
    for (from, to, cause) in [
        ("G |", "G", "line 2, column 9: the edge is open"),
        ("R | G", "R|  G", "not below a `+`"),
        (" _ ", "G_ ", "both `G` and `_`"),
        (" _ ", " R ", "line 4, column 2: a second `R`"),
        ("+---+~~~+\n", "", "above and below"),
        ("~+\n", "~+\nrules: fast\n", "the rules are"),
    ] {
        run(ICE, &[], map.replace(from, to)).warns(2, &[cause]);
    }
}

#[test]
fn other_peoples_grids_are_read_with_flags_that_the_messages_name() {
    let maze = "..0.\nS..0\n0..F\n..0.\n";
    let flags = ["--legend", "S=R, F=G,0=#", "--edge", "wall"];
    encodings(maze).into_iter().for_each(|bytes| assert_eq!(length(&flags, bytes), "3"));
    run(ICE, &[], maze).warns(2, &["--legend", "--edge"]);
    run(ICE, &flags[..2], maze).warns(2, &["--edge"]);
    run(ICE, &[], "  G\nR #\n").warns(2, &["--edge"]);
    assert_eq!(length(&flags[2..], "   \nR G\n"), "1");
    run(ICE, &["--legend", "R=S"], maze).warns(2, &["write theirs first"]);
    assert_eq!(length(&[], "Bad\n#####\n#R G#\n#####\n"), "1");
    check("#####\n#R#G#\n#####\n", "```\nno solution\n```\n", &[]).prints(0, &["right"]);
}

#[test]
fn every_variant_is_generated() {
    for (shape, rules) in [
        ("--bare --obstacles 0 --thin-walls 20 --size 10 --edge wall", "--goal stop"),
        ("--bare --obstacles 0 --helpers 5 --size 7", "--goal stop --no-drowning"),
        ("--part 1 --soil 5", "--legend S=R,F=G,0=#"),
        ("--mirrors 3 --helpers 7 --size 8", "--must-turn"),
        ("--soil 3 --thin-walls 9", "--any-robot"),
    ] {
        let flags = format!("generate --count 3 --min-moves 7 {shape} {rules}");
        let maps = run(ICE, &flags.split(' ').collect::<Vec<_>>(), "").exits(0).stdout;
        let lengths =
            maps.split("\n\n").map(|map| length(&rules.split(' ').collect::<Vec<_>>(), map));
        assert_eq!(
            lengths.filter(|length| length.parse::<u8>().unwrap() >= 7).count(),
            3,
            "{maps}"
        );
    }
}
