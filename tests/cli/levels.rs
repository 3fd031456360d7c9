//! Making a pack of levels, and looking into it.

use std::collections::BTreeSet;

use serde_json::{json, Value};

use crate::ice::endless;
use crate::run::{call, encodings, objects, run, ICE, RUSH_HOUR};

/// The analyses of a pack that ramps between two lengths, and is the same on two threads.
fn ramp(program: &str, wishes: &str, metric: &str, ends: [u64; 2]) -> Vec<Value> {
    let line = format!("generate --seed 5 --count 5 --ramp {wishes}");
    let pack = call(program, &line, "").exits(0).stdout;
    assert_eq!(call(program, &format!("{line} --jobs 2"), "").stdout, pack);
    let reports = call(program, &format!("analyse --format json{metric}"), &pack).exits(0);
    let reports = objects(&reports.stdout);
    let lengths: Vec<u64> =
        reports.iter().map(|report| report["length"].as_u64().unwrap()).collect();
    assert!(lengths.is_sorted() && [lengths[0], lengths[4]] == ends, "{lengths:?}");
    reports
}

#[test]
fn each_pack_meets_its_wishes() {
    let wishes = "--part 1 --size 20x15 --min-moves 6 --max-moves 14 --unique --no-dead-ends";
    for report in ramp(ICE, wishes, "", [6, 14]) {
        assert_eq!([&report["unique"], &report["dead_ends"]], [&json!(true), &json!(0)]);
    }
    let wishes = "--part 3 --size 12x10 --min-moves 5 --max-moves 8 --unique --minimal";
    for report in ramp(ICE, wishes, "", [5, 8]) {
        assert_eq!([&report["unique"], &report["idle"]], [&json!(true), &json!([])]);
        assert!(report["map"].as_str().unwrap().contains('a'), "a helper is needed: {report}");
    }
    let wishes = "--min-slides 6 --max-slides 14 --minimal";
    for report in ramp(RUSH_HOUR, wishes, " --metric slides", [6, 14]) {
        assert_eq!(report["idle"], json!([]));
    }
}

#[test]
fn no_level_comes_twice_even_across_seeds() {
    for (program, flags) in [(ICE, "--min-moves 8 --size 10x8"), (RUSH_HOUR, "--min-steps 9")] {
        let mut puzzles = BTreeSet::new();
        for seed in [1, 2] {
            let line = format!("generate --count 25 --format json --seed {seed} {flags}");
            let records = objects(&call(program, &line, "").exits(0).stdout);
            puzzles.extend(records.iter().map(|it| format!("{}{}", it["map"], it["board"])));
        }
        assert_eq!(puzzles.len(), 50);
    }
    // `R` and `G` can lie in a row of three cells in six ways.
    let all = call(ICE, "generate --part 1 --size 5x3 --min-moves 1 --count 7", "");
    let maps = all.warns(3, &["6 of 7", "in the pack already"]).stdout;
    assert_eq!(BTreeSet::from_iter(maps.trim().split("\n\n")).len(), 6);
}

/// The most times in a row that any answer in a pack makes one move.
fn longest_repeat(flags: &str) -> usize {
    let line = format!("generate --part 2 --count 10 --min-moves 16 --format json{flags}");
    let records = objects(&call(ICE, &line, "").exits(0).stdout);
    let runs = |record: &Value| {
        record["moves"].as_array().unwrap().chunk_by(PartialEq::eq).map(<[_]>::len).max()
    };
    records.iter().filter_map(runs).max().unwrap()
}

#[test]
fn no_move_comes_over_three_times_in_a_row_unless_that_is_lifted() {
    assert_eq!(longest_repeat(""), 3);
    assert!(longest_repeat(" --max-repeat 0") > 3);
}

#[test]
fn a_template_that_is_contradicted_or_cannot_be_filled_is_told() {
    let room = "#######\n#R????#\n#?a???#\n#??B?G#\n#######\n";
    for (template, flags, code, cause) in [
        ("#####\n#R G#\n#####\n", "", 2, "no `?`"),
        ("###\n#?#\n###\n", "", 2, "too few `?`"),
        ("#?###\n#R?G#\n#####\n", "", 2, "line 1, column 2"),
        ("#####\n#R?!#\n#####\n", "", 2, "line 2, column 4"),
        (room, " --size 9x5", 2, "--size"),
        (room, " --helpers 0", 2, "--helpers"),
        (room, " --part 2", 2, "--part"),
        (room, " --bare", 2, "--bare"),
        (room, " --edge water", 2, "--edge"),
        (room, " --ricochet", 2, "--ricochet"),
        (room, " --obstacles 20", 2, "too small"),
        (room, " --needs drown", 2, "--needs drown"),
        (room, " --min-moves 90 --time-limit 0.3", 3, "--min-moves"),
        (
            "#######\n#R?G#a#\n#######\n",
            " --min-moves 1 --minimal --time-limit 0.3",
            3,
            "--minimal",
        ),
    ] {
        call(ICE, &format!("generate --template -{flags}"), template).warns(code, &[cause]);
    }
    call(ICE, "solve", room).warns(2, &["line 2, column 3", "--template"]);
}

#[test]
fn a_template_is_read_as_maps_are_and_keeps_its_rules() {
    let generate = |flags: &str, template: &[u8]| {
        let line = format!("generate --template - --min-moves 4 --count 3{flags}");
        run(ICE, &Vec::from_iter(line.split(' ')), template).exits(0).stdout
    };
    let cave = include_str!("../../examples/templates/cave.txt");
    let pack = generate("", cave.as_bytes());
    for saved in encodings(cave) {
        assert_eq!(generate("", &saved), pack);
    }
    assert_eq!(generate(" --edge wall", cave.as_bytes()), pack);
    assert!(generate(" --edge water", b"?????\n?????\n?????\n?????\n").starts_with("WWWWWWW\n"));
    let stopping = generate("", format!("{cave}rules: stop\n").as_bytes());
    assert_eq!(stopping.matches("rules: stop").count(), 3);
    assert_eq!(generate(" --goal stop", cave.as_bytes()), stopping);
}

#[test]
fn a_wish_that_cannot_be_met_is_named() {
    call(ICE, "generate --part 1 --size 5x5 --min-moves 30 --unique", "")
        .warns(3, &["none had the length"]);
    call(ICE, "generate --min-moves 9 --max-moves 5", "").warns(2, &["--max-moves"]);
    for flags in [
        "push --part 1",
        "door --bare",
        "backstop --part 2",
        "drown --no-drowning",
        "drown --size 8 --edge wall",
    ] {
        call(ICE, &format!("generate --needs {flags}"), "").warns(2, &["--needs", "use --"]);
    }
    call(ICE, "generate --size 8x7 --no-dead-ends --count 0", "")
        .warns(0, &["--no-drowning or --edge wall"]);
    call(ICE, "generate --part 1 --minimal", "").warns(0, &["nothing to take out"]);
    call(ICE, "generate --size 8x7 --helpers 4 --max-moves 3 --minimal", "")
        .warns(0, &["fewer than 4 helpers"]);
}

fn sheet_of(program: &str, pack: &str) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    run(program, &["solve", "--sheet", file.path().to_str().unwrap()], pack).exits(0);
    std::fs::read_to_string(file).unwrap()
}

#[test]
fn a_sheet_is_enough_to_play_from() {
    let map = "+--+--+--+--+\n|rG    \\b   |\n+  +--+  +  +\n|   B     b |\n+  +  +  +  +\n|           |\n+--+--+--+--+\n\
        rules: stop must-turn\nnames: b=blue r=red\ntargets: red,1,1\ntravelled: r=vertical\n";
    let html = sheet_of(ICE, map);
    for words in [
        "between two cells is a wall",
        "</svg>a wall<",
        "red has already travelled along a column",
        "A turn at a mirror counts",
        "bare ice: one that has nothing on it",
        "For them the goal is a cell like any other",
        "#puzzle1-0\"/></svg>the goal",
        "#puzzle1-1\"/></svg>robot red",
        "<ol class=\"moves\"><li>",
        "--columns:1;--rows:1",
    ] {
        assert!(html.contains(words), "{words}");
    }
    // Once under the robot, and once beside it.
    assert_eq!(html.replace('\n', "").matches(">G</text>").count(), 2);

    let prompt = objects(&run(ICE, &["prompt"], map).stdout)[0]["prompt"].take();
    let (grid, key) =
        prompt.as_str().unwrap().split_once("above:").unwrap().1.split_once("Key:").unwrap();
    let listed = String::from_iter(
        key.lines().filter_map(|line| line.strip_prefix("- `")?.split('`').next()),
    );
    let marks = |text: &str| BTreeSet::from_iter(text.chars().filter(|mark| !mark.is_whitespace()));
    assert_eq!(marks(&listed), marks(grid));
}

#[test]
fn a_sheet_has_the_rules_that_it_uses_and_a_bad_puzzle_shifts_no_number() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.html");
    let pack = "#####\n#R G#\n#####\n\n####\n#RR#\n####\n\n######\n#RB  #\n#  G #\n######\n";
    run(ICE, &["--sheet", path.to_str().unwrap()], pack).exits(2);
    let html = std::fs::read_to_string(path).unwrap();
    assert!(
        html.contains("<b>3.</b>")
            && html.contains("<li value=\"3\">")
            && !html.contains("<b>2.</b>")
    );
    assert!(
        html.contains("In 3: A box stops")
            && html.contains("an obstacle")
            && !html.contains("door")
    );
}

#[test]
fn past_a_limit_an_analysis_says_what_it_does_not_know() {
    call(ICE, "analyse --time-limit 0.1", endless())
        .prints(3, &["not known"])
        .warns(3, &["time limit"]);
    let report = call(ICE, "analyse --time-limit 0.1 --format json", endless()).stdout;
    let report = &objects(&report)[0];
    assert_eq!([&report["complete"], &report["positions"]], [&json!(false), &Value::Null]);
}
