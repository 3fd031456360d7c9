//! Scoring many answers: `prompt`, the flags of `check`, and what records may hold.

use serde_json::json;

use crate::run::{example, lines, objects, run, BOARD, ICE, RUSH_HOUR};

#[test]
fn a_model_that_follows_the_prompt_gets_full_marks() {
    for (program, flags) in [
        (RUSH_HOUR, "--min-slides 2 --max-slides 9 --ramp --metric slides"),
        (ICE, "--min-moves 2 --max-moves 9 --ramp --goal stop"),
    ] {
        let generate = format!("generate --count 8 --format json {flags}");
        let pack = run(program, &Vec::from_iter(generate.split(' ')), "").exits(0);
        let mut asks = objects(&run(program, &["prompt"], pack.stdout).exits(0).stdout);
        for (index, ask) in asks.iter_mut().enumerate() {
            let moves: Vec<String> = serde_json::from_value(ask["moves"].clone()).unwrap();
            let kept = moves.len() - usize::from(index == 0);
            assert!(!ask["prompt"].as_str().unwrap().contains(&moves.join(", ")));
            ask["response"] =
                format!("Let me see.\n<answer>{}</answer>", moves[..kept].join(", ")).into();
        }
        let flags = ["check", "--field", "response", "--by", "shortest"];
        let table = run(program, &flags, lines(&asks)).exits(1).stderr;
        let rows = Vec::from_iter(
            table.lines().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")),
        );
        assert_eq!(
            rows[..3],
            ["shortest answers wins shortest unfinished", "2 1 0 0 1", "3 1 1 1 0"]
        );
        assert_eq!(rows[9], "all 8 7 7 1");
    }
}

#[test]
fn a_prompt_has_only_the_rules_that_its_puzzle_uses() {
    let ask = |map: &str, flags: &[&str]| {
        objects(&run(ICE, &[&["prompt"], flags].concat(), map).exits(0).stdout).remove(0)
    };
    let words = |map: &str| {
        let ask = ask(map, &[]);
        let has = |word: &&str| ask["prompt"].as_str().unwrap().contains(word);
        Vec::from_iter(["water", "box", "door", "helper", "soil", "mirror"].into_iter().filter(has))
    };
    assert_eq!(words(&example("part1-a")), [""; 0]);
    assert_eq!(words(&example("part3-backstop")), ["water", "helper"]);
    assert_eq!(words("#######\n#R1B1G#\n#######"), ["box", "door"]);
    // The record holds the rules that flags gave, so that `check` needs no flag.
    let stop = ask("#####\n#RG #\n#####", &["--goal", "stop"]);
    assert!(stop["map"].as_str().unwrap().contains("rules: stop"), "{stop}");
}

#[test]
fn a_reply_is_never_passed_over_for_the_moves_beside_it() {
    let record = json!({"board": BOARD, "moves": ["B DOWN", "A RIGHT 4"], "response": "A RIGHT 4"});
    let pack = lines(&[record]);
    run(RUSH_HOUR, &["check"], &pack).warns(2, &["--field response"]);
    run(RUSH_HOUR, &["check", "--field", "reply"], &pack).warns(2, &["no `reply`"]);
    let ran = run(RUSH_HOUR, &["check", "--field", "response", "--format", "json"], &pack).exits(1);
    assert_eq!(objects(&ran.stdout)[0]["verdict"], "illegal");
    assert_eq!(objects(&ran.stdout)[0]["read"], json!(["A RIGHT 4"]));
}

#[test]
fn a_records_metric_is_obeyed_unless_the_flag_overrules_it() {
    let record = json!({"board": BOARD, "metric": "slides", "answer": "B DOWN 2, A RIGHT 4"});
    let pack = lines(&[record.clone(), record]);
    run(RUSH_HOUR, &["check"], &pack).warns(0, &["2 shortest"]);
    assert_eq!(run(RUSH_HOUR, &["solve", "--format", "length"], &pack).stdout, "2\n2\n");
    let ran = run(RUSH_HOUR, &["check", "--metric", "steps", "--format", "json"], &pack).exits(1);
    assert_eq!(ran.stderr.matches("overrules").count(), 1, "{ran:?}");
    assert_eq!(objects(&ran.stdout)[1]["metric"], "steps");
    let solved = run(RUSH_HOUR, &["solve", BOARD, "--metric", "slides", "--format", "json"], "");
    run(RUSH_HOUR, &["check", BOARD], solved.stdout).prints(0, &["is shortest"]);
}

#[test]
fn a_bad_record_keeps_its_place_in_lines_and_in_an_array() {
    let good = json!({"board": BOARD, "answer": "B+1 A+4", "note": "]}, \"{"}).to_string();
    let long = |bytes: usize| json!({"board": BOARD, "answer": "hm ".repeat(bytes / 3) + "<answer>B+1 A+4</answer>"});
    let all =
        [good.clone(), long(3 << 20).to_string(), long(5 << 20).to_string(), "{oops}".into(), good];
    for pack in [
        all.join("\n"),
        format!("[{}]", all.join(",")),
        format!("Run 7\n[\n{}\n]\n", all.join(",\n")),
    ] {
        let ran =
            run(RUSH_HOUR, &["check", "--format", "json"], pack).warns(2, &["4 MiB", "bad JSON"]);
        let verdicts =
            Vec::from_iter(objects(&ran.stdout).iter().map(|record| record["verdict"].clone()));
        assert_eq!(json!(verdicts), json!(["shortest", "shortest", null, null, "shortest"]));
    }
    let array = format!("{:#}", json!([{"board": BOARD}, {"board": "AAA"}]));
    run(RUSH_HOUR, &["solve"], &array).warns(2, &["line 5"]);
    run(RUSH_HOUR, &["solve"], format!(r#"[{{"board": "{BOARD}"}},"#)).warns(2, &["cut short"]);
}

#[test]
fn hint_takes_a_pack_with_the_moves_so_far() {
    let played = [json!([]), json!("B down"), json!(["A right 4"])];
    let pack = lines(&played.map(|played| json!({"board": BOARD, "played": played})));
    let ran = run(RUSH_HOUR, &["hint"], &pack).warns(2, &["line 3", "in `played`, move 1"]);
    assert_eq!(ran.stdout, "5 steps left\n4 steps left\nerror\n");
    let ran = run(RUSH_HOUR, &["hint", "--format", "json"], &pack);
    assert_eq!(objects(&ran.stdout)[1]["best"], json!(["A RIGHT"]));
}

#[test]
fn the_manual_shows_the_loop_that_it_runs() {
    assert!(
        include_str!("../../docs/tools.md").contains(include_str!("../../examples/hint_loop.py"))
    );
}
