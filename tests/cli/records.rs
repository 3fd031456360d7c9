//! No wrong verdict and no lost field, whatever a record holds.

use serde_json::{json, Value};

use crate::run::{lines, objects, run, BOARD, ICE, RUSH_HOUR};

const OTHER_BOARD: &str = "ooooooooooooooAABoooooBooooooooooooo";
const MAP: &str = "######\n#R G #\n######";

#[test]
fn each_sample_answer_gets_a_verdict_that_is_right_for_it() {
    let samples = [
        (RUSH_HOUR, include_str!("files/rush-answers.jsonl")),
        (ICE, include_str!("files/ice-answers.jsonl")),
    ];
    for (program, pack) in samples {
        let ran = run(program, &["check", "--format", "json"], pack);
        let judged = objects(&ran.warns(1, &["the field `answer`"]).stdout);
        assert_eq!(judged.len(), pack.lines().count());
        for record in judged {
            assert!(record["right"].as_array().unwrap().contains(&record["verdict"]), "{record}");
        }
    }
}

#[test]
fn the_key_is_never_judged_in_place_of_a_reply() {
    let key = json!(["B DOWN", "A RIGHT 4"]);
    for record in [
        json!({"board": BOARD, "moves": key, "prompt": "Solve it.", "said": "A LEFT 9"}),
        json!({"board": BOARD, "answer": key, "model_response": "A LEFT 9"}),
    ] {
        assert_eq!(run(RUSH_HOUR, &["check"], lines(&[record])).warns(2, &["--field"]).stdout, "");
    }
    let pack = lines(&[
        json!({"board": BOARD, "answer": "A LEFT"}),
        json!({"board": BOARD, "moves": key}),
    ]);
    let ran =
        run(RUSH_HOUR, &["check", "--format", "json"], pack).warns(2, &["the run judges `answer`"]);
    assert_eq!(objects(&ran.stdout)[1]["verdict"], Value::Null);
}

#[test]
fn an_answer_that_holds_its_puzzle_is_judged_against_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let pack = folder.path().join("pack");
    std::fs::write(&pack, format!("{BOARD}\n{OTHER_BOARD}\n")).unwrap();
    let solved = |boards| run(RUSH_HOUR, &["solve", "--format", "json"], boards).exits(0).stdout;
    let check = |puzzles, answers| run(RUSH_HOUR, &["check", puzzles], answers);
    let pack = pack.to_str().unwrap();
    check(pack, solved(format!("{BOARD}\n{OTHER_BOARD}"))).warns(0, &["2 shortest"]);
    assert_eq!(
        check(pack, solved(format!("{OTHER_BOARD}\n{BOARD}"))).warns(2, &["another board"]).stdout,
        ""
    );
    check(BOARD, solved(OTHER_BOARD.into())).warns(2, &["another board"]);

    // The JSON calls `X` and `A` otherwise than its moves do.
    let renamed = solved("car,orientation,col,row,length\nX,H,1,3,2\nA,V,4,3,2\n".into());
    run(RUSH_HOUR, &["check"], renamed).warns(0, &["1 shortest"]);
}

#[test]
fn totals_keep_long_values_apart() {
    let model =
        |end: &str| json!({"board": BOARD, "answer": "A LEFT", "model": "long/".repeat(30) + end});
    run(RUSH_HOUR, &["check", "--by", "model"], lines(&[model("100"), model("200")]))
        .warns(1, &["/100 ", "/200 "]);
}

#[test]
fn every_command_keeps_the_fields_that_it_does_not_write() {
    let rows = json!([[".", ".", "."], ["A", "A", null], [null, null, null]]);
    let record =
        json!({"board": rows, "error": 0.5, "why": "mine", "move": 7, "answer": "A RIGHT"});
    for command in ["solve", "check", "hint", "analyse", "prompt"] {
        let format: &[&str] = if command == "prompt" { &[] } else { &["--format", "json"] };
        let result = objects(
            &run(RUSH_HOUR, &[&[command], format].concat(), record.to_string()).exits(0).stdout,
        )
        .remove(0);
        for (name, value) in record.as_object().unwrap() {
            assert_eq!(&result[name], value, "{command}: {result}");
        }
    }
}

#[test]
fn no_command_leaves_its_own_fields_stale() {
    let again = |args: &[&str], record: Value| {
        objects(&run(RUSH_HOUR, args, record.to_string()).stdout).remove(0)
    };
    let hint = json!({"board": BOARD, "played": ["A LEFT"], "length": 5, "best": ["A RIGHT"]});
    let hint = again(&["hint", "--format", "json"], hint);
    assert_eq!(
        Vec::from_iter(hint.as_object().unwrap().keys()),
        ["board", "played", "line", "error"]
    );
    assert_eq!(hint["board"], BOARD);

    let mended = json!({"board": BOARD, "line": 1, "error": "old", "proved": false});
    let solved = again(&["solve", "--format", "json"], mended);
    assert_eq!(Vec::from_iter(solved.as_object().unwrap().keys()), ["board", "length", "moves"]);
    assert_eq!(
        again(&["analyse", "--format", "json"], json!({"board": "A", "unique": true}))
            .get("unique"),
        None
    );
    assert_eq!(again(&["prompt"], json!({"board": "A", "prompt": "old"})).get("prompt"), None);

    let mut checked =
        again(&["check", "--format", "json"], json!({"board": BOARD, "answer": "A LEFT"}));
    checked["answer"] = "B DOWN, A RIGHT 4".into();
    let checked = again(&["check", "--format", "json"], checked);
    assert_eq!(
        (&checked["verdict"], checked.get("why"), checked.get("move")),
        (&json!("shortest"), None, None)
    );
}

#[test]
fn a_setting_in_a_record_is_obeyed_or_refused() {
    let length = |program, record: Value| {
        run(program, &["solve", "--format", "length"], record.to_string()).stdout
    };
    let facts = "dim(1..3). pos(red,1,1). target(red,3,1). target(red,1,1).";
    for (program, record, expected) in [
        (RUSH_HOUR, json!({"board": OTHER_BOARD, "exit": "left"}), "2"),
        (RUSH_HOUR, json!({"board": "AA../..../.CC./....", "Red": "C"}), "1"),
        (
            RUSH_HOUR,
            json!({"board": ["....", "..AA", "....", "...."], "exit": "left", "red": null}),
            "2",
        ),
        (RUSH_HOUR, json!({"board": BOARD, "rules": "no reversing"}), "error"),
        (RUSH_HOUR, json!({"board": BOARD, "metric": "moves"}), "error"),
        (ICE, json!({"map": MAP}), "1"),
        (ICE, json!({"map": MAP, "rules": ["stop"]}), "none"),
        (ICE, json!({"map": MAP, "goal": "stop"}), "none"),
        (ICE, json!({"map": MAP, "must_turn": true}), "none"),
        (ICE, json!({"map": MAP, "must_turn": false}), "1"),
        (ICE, json!({"facts": facts, "target": 2}), "0"),
        (ICE, json!({"facts": facts, "target": "red,3,1", "rules": "must-turn"}), "3"),
        (
            ICE,
            json!({"map": [["#", "#", "#", "#", "#"], ["#", "R", null, "G", "#"], ["#", "#", "#", "#", "#"]]}),
            "1",
        ),
        (ICE, json!({"map": [["####"], ["#RG#"], ["####"]]}), "error"),
    ] {
        assert_eq!(length(program, record.clone()).trim_end(), expected, "{record}");
    }
    let mixed = format!("{BOARD}\n{}\n{BOARD}\nAAB\n", json!({"board": BOARD, "metric": "slides"}));
    assert_eq!(
        run(RUSH_HOUR, &["solve", "--format", "length"], mixed).warns(2, &["line 4"]).stdout,
        "5\n2\n5\nerror\n"
    );
    run(ICE, &[r######"{"map":["#####","#R.G#","#####"]}"######, "--format", "length"], "")
        .prints(0, &["1"]);
}

#[test]
fn what_cannot_be_read_gets_one_error_about_its_cause() {
    let legend = ["solve", "--legend", "0=R", "--edge", "wall"];
    for (program, args, text, cause) in [
        (RUSH_HOUR, &["solve"][..], "6\n2\n1 h 2 1 3\n2 v 2 4 3\n", "not a board in any notation"),
        (
            RUSH_HOUR,
            &["solve"],
            "...X..\n...X..\nDD....\n...BB.\n......\n......\n",
            "X is vertical",
        ),
        (RUSH_HOUR, &["solve"], "XX....\n......\nDD....\n......\n......\n......\n", "red=LABEL"),
        (RUSH_HOUR, &["solve"], &format!("{BOARD} # exit=left"), "a setting in a comment"),
        (RUSH_HOUR, &["solve"], &format!("{BOARD} B0"), "fuel"),
        (ICE, &legend, "5\n1\n0...#\n.....\n.....\n.....\n...G.\n", "a size above the grid"),
        (
            ICE,
            &["solve"],
            "dim(1..3).\npos(red,1,1).\ntarget(red,3,3).\nrobot(R) :- pos(R,_,_).\n",
            "a rule",
        ),
        (ICE, &["solve"], &format!("Play with --goal stop\n{MAP}"), "a rule that is not played"),
    ] {
        let ran = run(program, args, text).warns(2, &[cause]);
        assert_eq!(
            (ran.stderr.matches("error:").count(), ran.stdout.contains("step")),
            (1, false),
            "{ran:?}"
        );
    }
    run(ICE, &["--goal", "stop"], format!("Play with --goal stop\n{MAP}"))
        .prints(1, &["no solution"]);
}

#[test]
fn the_red_car_wins_at_the_exit_and_may_drive_out() {
    for (answer, verdict, length) in [
        ("BD1 AR6", "shortest", 5),
        ("B down, A right 4, A right 2", "shortest", 5),
        ("B down, A right 4, A left 1", "longer", 6),
        ("B down, A right 5, B up 2", "longer", 7),
        ("A right 5", "illegal", 5),
    ] {
        let judged = objects(&run(RUSH_HOUR, &["check", BOARD, "--format", "json"], answer).stdout)
            .remove(0);
        assert_eq!(
            (&judged["verdict"], &judged["length"]),
            (&json!(verdict), &json!(length)),
            "{answer}"
        );
    }
}

#[test]
fn every_subcommand_starts_from_the_moves_that_were_played() {
    let board = r#"{"board": "ooooooooooooAAoBoooooBoooooooooooooo", "played": ["B DOWN"]}"#;
    let map = r#######"{"map": "#####\n#R  #\n#  G#\n#####", "played": "R"}"#######;
    for (program, record, left) in [(RUSH_HOUR, board, 4), (ICE, map, 1)] {
        let json = |subcommand, input: &str| {
            objects(&run(program, &[subcommand, "--format", "json"], input).exits(0).stdout)
                .remove(0)
        };
        for subcommand in ["solve", "hint", "analyse"] {
            assert_eq!(json(subcommand, record)["length"], left, "{subcommand}");
        }
        let solved = json("solve", record);
        assert_eq!(json("check", &solved.to_string())["shortest"], left);

        let ask =
            |input: &str| objects(&run(program, &["prompt"], input).exits(0).stdout).remove(0);
        let mut asked = ask(record);
        assert_ne!(asked["prompt"], ask(&record.replace("played", "other"))["prompt"]);
        asked["answer"] = solved["moves"].clone();
        assert_eq!(json("check", &asked.to_string())["verdict"], "shortest");
    }
    run(RUSH_HOUR, &["solve"], board).prints(0, &["B.....B........ red=A: 4 steps"]);
    for subcommand in ["solve", "hint", "analyse", "prompt"] {
        run(RUSH_HOUR, &[subcommand], board.replace("B DOWN", "A LEFT"))
            .warns(2, &["in `played`, move 1 (A LEFT) is illegal"]);
    }
}
