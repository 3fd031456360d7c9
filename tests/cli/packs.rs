//! Packs in, and verdicts out, in both games.

use serde_json::json;

use crate::ice::endless;
use crate::run::{encodings, example, lines, objects, run, Ran, BOARD, ICE, RUSH_HOUR};

const ROOM: &str = "#####\n#G  #\n#   #\n#  R#\n#####\n";
const LENGTH: [&str; 3] = ["solve", "--format", "length"];
const JSON: [&str; 2] = ["--format", "json"];

/// Checks the puzzles in a file against the answers on stdin.
fn check(program: &str, puzzles: &str, answers: &str) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, puzzles).unwrap();
    run(program, &["check", file.path().to_str().unwrap(), "-", "--format", "json"], answers)
}

#[test]
fn what_is_generated_is_solved_and_checked_in_every_way() {
    for (program, flags) in
        [(RUSH_HOUR, "--walls 1"), (ICE, "--part 3"), (ICE, "--goal stop --thin-walls 5")]
    {
        let generate: Vec<&str> =
            ["generate", "--count", "12"].into_iter().chain(flags.split(' ')).collect();
        let pack = run(program, &generate, "").stdout;
        let records = run(program, &[&generate, &JSON[..], &["--jobs", "3"]].concat(), "").stdout;
        let lengths: String =
            objects(&records).iter().map(|record| format!("{}\n", record["length"])).collect();
        for input in [&pack, &records] {
            assert_eq!(run(program, &LENGTH, input).exits(0).stdout, lengths);
            let solved =
                run(program, &[&["solve", "--jobs", "3"], &JSON[..]].concat(), input).stdout;
            run(program, &["check"], &solved).warns(0, &["12 answers: 12 shortest"]);
            check(program, input, &solved).warns(0, &["12 answers: 12 shortest"]);
        }
        run(program, &["check"], &records).warns(0, &["12 answers: 12 shortest"]);
    }
}

#[test]
fn maps_are_told_apart_by_blank_lines_and_titles() {
    let facts = "% a game\ndim(1..3).\n\npos(red,3,3).\n\ntarget(red,3,1).\n";
    let maps = [ROOM, &example("part3-backstop"), facts, facts, &example("lunar-lockout"), ROOM];
    let alone: String = maps.iter().map(|map| run(ICE, &LENGTH, map).stdout).collect();
    for between in ["\n", "\n \n\n", "\nNext level\n", "\n# Next level\n\n", "```\n```\n"] {
        for bytes in encodings(&maps.join(between)) {
            assert_eq!(
                run(ICE, &LENGTH, &bytes).stdout,
                alone,
                "{}",
                String::from_utf8_lossy(&bytes)
            );
        }
    }
    assert_eq!(run(ICE, &LENGTH, format!("Level 1\n{ROOM}Level 2\n{ROOM}")).stdout, "2\n2\n");
    assert_eq!(run(ICE, &["--edge", "wall", "--format", "moves"], "R.G\n\nG.R\n").stdout, "R\nL\n");
    assert_eq!(
        run(ICE, &["--format", "runs"], "####\n#RG#\n####\n\n".repeat(2)).stdout,
        "R:R\n\nR:R\n"
    );
}

#[test]
fn a_bad_puzzle_and_a_limit_keep_their_places() {
    let pack = [
        ROOM,
        &ROOM.replace('G', "?"),
        &endless(),
        &ROOM.replace('R', " "),
        "#####\n#R#G#\n#####\n",
    ]
    .join("\n");
    let ran = run(ICE, &["--format", "length", "--time-limit", "0.05"], &pack)
        .warns(2, &["line 8, column 2"]);
    assert_eq!(ran.stdout, "2\nerror\nlimit\nerror\nnone\n");
    for (program, field, puzzle) in [(ICE, "map", ROOM), (RUSH_HOUR, "board", BOARD)] {
        let good =
            format!(r#"{{"id": 123456789012345678901234567890, "{field}": {}}}"#, json!(puzzle));
        let input = format!("A title\n{good}\n{{\"id\": 2}}\n\n{{\"id\": 3, \"{field}\": \"?\"}}\n{{\"id\nstray\n{good}\n");
        let ran = run(program, &["solve", "--format", "json"], input)
            .warns(2, &["line 3: the record has no", "line 6: bad JSON"]);
        assert_eq!(ran.stdout.matches(r#"{"id":123456789012345678901234567890,"#).count(), 2);
        let results = objects(&ran.stdout);
        let errors: Vec<bool> = results.iter().map(|result| result["error"].is_string()).collect();
        assert_eq!(
            (errors, &results[2]["id"]),
            (vec![false, true, true, true, true, false], &json!(3))
        );
    }
}

#[test]
fn each_verdict_has_its_fields() {
    let walled = "#####\n#R#G#\n#####\n";
    for (program, field, puzzle, answer, expected) in [
        (
            ICE,
            "map",
            ROOM,
            json!("up, left"),
            json!({"verdict": "shortest", "length": 2, "shortest": 2}),
        ),
        (
            ICE,
            "map",
            ROOM,
            json!(["U", "D", "L", "U"]),
            json!({"verdict": "longer", "length": 4, "shortest": 2}),
        ),
        (ICE, "map", ROOM, json!("U"), json!({"verdict": "unfinished", "length": 1})),
        (
            ICE,
            "map",
            ROOM,
            json!("U x:L"),
            json!({"verdict": "illegal", "length": 2, "move": 2, "why": "the map has no robot x"}),
        ),
        (
            ICE,
            "map",
            ROOM,
            json!("none"),
            json!({"verdict": "solvable", "length": null, "shortest": 2}),
        ),
        (
            ICE,
            "map",
            walled,
            json!("no solution"),
            json!({"verdict": "unsolvable", "length": null, "shortest": null}),
        ),
        (
            ICE,
            "map",
            ROOM,
            json!(2),
            json!({"verdict": "unreadable", "length": null, "why": "this is a length, and holds no moves"}),
        ),
        (
            RUSH_HOUR,
            "board",
            BOARD,
            json!("B+1 A+4"),
            json!({"verdict": "shortest", "length": 5, "shortest": 5}),
        ),
        (
            RUSH_HOUR,
            "board",
            BOARD,
            json!("B+1 Q+4"),
            json!({"verdict": "illegal", "length": 5, "move": 2, "why": "the board has no vehicle \"Q\""}),
        ),
        (
            RUSH_HOUR,
            "board",
            BOARD,
            json!("A-1 Q+4"),
            json!({"verdict": "illegal", "length": 5, "move": 1, "why": "vehicle A would leave the 6x6 grid"}),
        ),
    ] {
        let record = json!({"id": "x", field: puzzle, "answer": answer});
        let mut result =
            objects(&run(program, &["check", "--format", "json"], lines(&[record])).stdout)
                .remove(0);
        let fields = result.as_object_mut().unwrap();
        assert_eq!(
            [fields.remove("id"), fields.remove("answer")],
            [Some(json!("x")), Some(answer)]
        );
        assert!(fields.remove("read").is_some());
        assert_eq!(fields.remove(field), Some(json!(puzzle)));
        assert_eq!(result, expected);
    }
    let verdict = r#"{"verdict":"shortest","length":2,"shortest":2,"read":["RU","RL"]}"#;
    check(ICE, ROOM, "up, left").prints(0, &[verdict]);
    check(ICE, ROOM, "who knows").prints(2, &["unreadable"]);
}

#[test]
fn answers_are_paired_in_order_and_never_out_of_step() {
    let pack = lines(&[json!({"id": 1, "map": ROOM}), json!({"id": 2, "map": ROOM})]);
    let [one, two] = [json!({"id": 1, "answer": "UL"}), json!({"id": "2", "answer": "U"})];
    check(ICE, &pack, &lines(&[one.clone(), two.clone()]))
        .warns(1, &["2 answers: 1 shortest, 1 unfinished"]);
    check(ICE, ROOM, &lines(&[one.clone(), two.clone(), one.clone()]))
        .warns(1, &["3 answers: 2 shortest"]);
    check(ICE, &pack, &lines(&[two.clone(), one.clone()]))
        .warns(2, &["`id` is 2, but the map in its place has 1"]);
    check(ICE, &pack, &lines(&[one.clone(), two.clone(), one.clone()]))
        .warns(2, &["line 3: there are more answers"]);
    check(ICE, &pack.repeat(2), &lines(&[one, two]))
        .warns(2, &["ends before the answer to the map on line 3"]);
    check(ICE, &pack, "UL").warns(2, &["a record for each"]);
    run(ICE, &["check"], ROOM).warns(2, &["cannot both be stdin"]);
}

#[test]
fn a_boards_answers_are_listed_too() {
    let ran =
        run(RUSH_HOUR, &["solve", BOARD, "--all", "--metric", "slides", "--format", "json"], "");
    let ran = ran.warns(0, &["3 shortest answers, and the list is complete"]);
    run(RUSH_HOUR, &["check", "--metric", "slides"], ran.stdout)
        .warns(0, &["3 answers: 3 shortest"]);
}
