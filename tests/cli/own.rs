//! The subcommands that a puzzle of one's own gets, through the examples.

use crate::run::{objects, run, ICE};

const KLOTSKI: &str = include_str!("../../examples/puzzles/klotski.txt");
const TILT: &str = include_str!("../../examples/puzzles/tilt.txt");
const SOKOBAN: &str = include_str!("../../examples/puzzles/sokoban.txt");
const CLASSIC: &str = "BAAC/BAAC/DEEF/DGHF/I..J";

/// A plain `cargo test` builds the examples.
fn example(name: &str) -> String {
    let path = std::path::Path::new(ICE).with_file_name("examples").join(name);
    assert!(path.exists(), "build it first: cargo test --examples");
    path.display().to_string()
}

#[test]
fn each_subcommand_gives_the_listed_lengths() {
    let some_trays = Vec::from_iter(KLOTSKI.lines().take(3)).join("\n");
    for (program, pack) in [(example("klotski"), &*some_trays), (example("tilt"), TILT)] {
        let listed = pack.lines().map(|line| line.split_once(' ').unwrap().1.parse::<u64>().ok());
        let listed = Vec::from_iter(listed);
        let json = |subcommand, input: &str| {
            run(&program, &[subcommand, "--format", "json", "--jobs", "2"], input).stdout
        };
        let lengths = |json: &str, field: &str| {
            Vec::from_iter(objects(json).iter().map(|record| record[field].as_u64()))
        };
        for subcommand in ["solve", "hint", "analyse"] {
            assert_eq!(lengths(&json(subcommand, pack), "length"), listed, "{subcommand}");
        }
        assert_eq!(lengths(&json("check", &json("solve", pack)), "shortest"), listed);
    }
}

#[test]
fn answers_are_read_as_they_are_written_and_judged_with_our_exit_codes() {
    let klotski = &example("klotski");
    let answer = run(klotski, &[], CLASSIC).exits(0).stdout;
    let check = |answer: &str| run(klotski, &["check", CLASSIC], answer);
    check(&answer).prints(0, &["is shortest"]);
    check(&format!("```\r\n{}```", answer.replace(", ", "\r\n"))).prints(0, &["is shortest"]);
    check("I b5").prints(1, &["does not win"]);
    check("I b5, A b4").prints(1, &["move 2 (A b4) is illegal"]);
    check("no solution").prints(1, &["81"]);
    check("I b5, Z a1").warns(2, &["move 2", "expected a block's letter"]);
    run(klotski, &["hint", CLASSIC, "--played", "-"], "").prints(0, &["81 moves left"]);
    run(klotski, &[CLASSIC, "--time-limit", "0.000001"], "").warns(3, &["time limit"]);
    run(klotski, &[CLASSIC, "--svg", "never.svg"], "").warns(2, &["has no pictures"]);
}

#[test]
fn a_puzzle_may_span_lines_and_a_bad_one_keeps_its_place() {
    let sokoban = &example("sokoban");
    let pack = format!("#@x#\n\n\n{SOKOBAN}");
    let ran = run(sokoban, &["--format", "length"], pack).warns(2, &["line 1", "'x' is none of"]);
    assert!(ran.stdout.starts_with("error\n2\nnone\n"), "{}", ran.stdout);
    run(sokoban, &["--show"], "#@$.#").prints(0, &["right\n\n1. right\n# @*#"]);
    assert!(!run(sokoban, &["analyse"], "#@$.#").exits(0).stdout.contains("idle"));
    run(sokoban, &["--all"], "@  #\n  $\n  .").prints(0, &["right, right, down\n"]);
    let record = r##"{"id": 7, "level": ["#@$ .#"], "played": "right"}"##;
    run(sokoban, &["--format", "json"], record).prints(0, &[r#""id":7"#, r#""moves":["right"]"#]);
    run(sokoban, &[], "#\n".repeat(600_000)).warns(2, &["over 1 MiB"]);
}
