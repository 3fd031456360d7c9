//! `ice`: the statement's examples, the rules, and what is done with an answer.

use crate::run::{example, run, Ran, ICE};

pub fn check(map: &str, answer: impl AsRef<[u8]>, flags: &[&str]) -> Ran {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, map).unwrap();
    run(ICE, &[&["check", file.path().to_str().unwrap()], flags].concat(), answer)
}

/// Rows divided by `|`, with an edge around them.
fn island(rows: &str, edge: &str) -> String {
    let rim = edge.repeat(rows.split('|').next().unwrap().len() + 2) + "\n";
    format!(
        "{rim}{}{rim}",
        rows.split('|').map(|row| format!("{edge}{row}{edge}\n")).collect::<String>()
    )
}

/// Five helpers on open ice, and a goal that takes very long to settle.
pub fn endless() -> String {
    let mut rows = vec![".".repeat(200); 200];
    rows[0].replace_range(..6, "Rabcde");
    rows[100].replace_range(100..101, "G");
    island(&rows.join("|"), "#")
}

#[test]
fn the_statements_examples_get_their_lengths_in_every_format() {
    let table = std::fs::read_to_string("examples/maps/answers.tsv").unwrap();
    let rows: Vec<Vec<&str>> =
        table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 12);
    for row in rows {
        let map = example(row[0]);
        let wins = format!("wins in {} move", row[1]);
        for flags in [&[][..], &["--format", "moves"], &["--format", "runs"], &["--format", "json"]]
        {
            check(&map, run(ICE, flags, &map).exits(0).stdout, &[])
                .prints(0, &[&wins, "is shortest"]);
        }
        for listed in row[2].split(" | ") {
            assert!(check(&map, listed, &[]).stdout.starts_with("wins in"), "{row:?}");
        }
    }
}

#[test]
fn the_default_format_fits_the_map() {
    assert_eq!(run(ICE, &[], island("R.#|#.G", "#")).stdout, "#####\n#RD##\n##RG#\n#####\n");
    assert_eq!(run(ICE, &[], island("R.#|#.G|.#.", "W")).stdout, "RDR\n");
    assert_eq!(run(ICE, &[], example("part3-backstop")).stdout, "a:R\nR:UL\n");
    let json = run(ICE, &["--format", "json"], example("part3-backstop")).stdout;
    assert_eq!(json, "{\"length\":3,\"moves\":[\"aR\",\"RU\",\"RL\"]}\n");
    run(ICE, &["--format", "map"], example("part2-box")).warns(2, &["cannot show"]);
}

#[test]
fn the_statements_illegal_moves_are_refused_with_their_cause() {
    for (row, robot, cause) in [
        ("GBR", "R", "into the goal"),
        ("#BRG", "R", "into an obstacle"),
        ("BBRG", "R", "into a box"),
        ("WBRG", "R", "into water"),
        ("..RG", "R", "into the water at row 2, column 1"),
        ("GaRb", "R", "blocked by robot a"),
        ("GaRb", "b", "blocked by robot R"),
        ("#b#RG", "R", "blocked by an obstacle"),
        ("#b#RG", "b", "blocked by an obstacle"),
        ("aBbBRG", "R", "into robot b"),
        ("aBbBRG", "b", "into robot a"),
    ] {
        check(&island(row, "W"), format!("{robot}:L"), &[])
            .prints(1, &["move 1", "is illegal", cause]);
    }
}

#[test]
fn each_numbered_rule_holds() {
    for (rule, rows, edge, answer, verdict) in [
        (1, "RB.|G##", "#", "RD", "wins in 2"),
        (1, "RB1|G#1", "#", "R", "into a door"),
        (1, "aB.|RG#", "#", "a:RR R:R", "wins in 3"),
        (2, "R..B.|##G##", "#", "RD", "is shortest"),
        (3, "RG.", "W", "R", "is shortest"),
        (3, "R.G#|..a.|..#.", "#", "a:U R:R", "does not win"),
        (3, "Ra.G.", "#", "a:R R:R", "is shortest"),
        (3, "RG.", "W", "RR", "already reached G"),
        (4, "RaG", "W", "a:U R:R", "is shortest"),
        (4, "RaG", "W", "a:UD", "a has drowned"),
        (5, "R1#1G", "W", "R", "is shortest"),
        (5, "R1#1#|###G#", "W", "RD", "is shortest"),
        (6, "#RG", "W", "L", "blocked by an obstacle"),
        (7, "a1#1#|#R###|G####", "#", "a:R R:U", "closed while a rests on its twin"),
        (8, "1R.1|#G##", "#", "R", "for ever"),
        (8, "1GR1", "#", "R", "is shortest"),
    ] {
        let said = check(&island(rows, edge), answer, &[]).stdout;
        assert!(said.contains(verdict), "rule {rule}, {rows}: {said}");
    }
}

#[test]
fn check_reads_other_peoples_answers() {
    let helpers = example("part3-backstop");
    for answer in
        ["aR\nRU\nRL", "A:R # the backstop\nR:U\nR: L\n", "aR, RU, RL", "```\na:R R:UL\n```"]
    {
        check(&helpers, answer, &[]).prints(0, &["wins in 3 moves"]);
    }
    check(&helpers, "R:DLUL", &[]).prints(1, &["wins in 4 moves, but the shortest takes 3"]);
    check(&helpers, "no solution", &[]).prints(1, &["there is a solution"]);
    check(&helpers, "c:U", &[]).prints(1, &["no robot c"]);
    check(&helpers, "a:R\nUL", &[]).warns(2, &["two ways"]);
    check(&helpers, "a:X", &[]).warns(2, &["line 1, column 3", "expected U, D, L or R"]);
    check(&helpers, "# only this", &[]).warns(2, &["no moves"]);
    check(&helpers, r#"{"length": 2, "moves": ["aR"]}"#, &[]).warns(2, &["`length`"]);

    let alone = example("part1-a");
    check(&alone, "D\nR # east\nU\nL\nD\n", &[]).prints(0, &["is shortest"]);
    let drawn = run(ICE, &[], &alone).stdout;
    check(&alone, drawn.replacen("# ", "#U", 1), &[]).warns(2, &["no move starts on this letter"]);
    check(&alone, drawn.replacen("# ", "##", 1), &[]).warns(2, &["line 2, column 2"]);
}

#[test]
fn it_always_ends() {
    let walled = endless().replacen(".G.", "#G#", 1);
    let at = walled.find('G').unwrap();
    let mut walled = walled.into_bytes();
    (walled[at - 203], walled[at + 203]) = (b'#', b'#');
    assert_eq!(run(ICE, &["--time-limit", "0"], &walled).exits(1).stdout, "no solution\n");
    run(ICE, &["--format", "json"], &walled).prints(1, &[r#"{"length":null,"moves":null}"#]);

    let limits = ["--time-limit", "0.3", "--memory-limit", "8", "--stats"];
    assert_eq!(
        run(ICE, &limits, endless()).warns(3, &["time limit", "at least", "nodes"]).stdout,
        ""
    );
    run(ICE, &["--memory-limit", "1"], endless()).warns(3, &["memory limit"]);
}

#[test]
fn check_says_that_an_answer_wins_even_when_time_runs_out() {
    let map = run(ICE, &["generate", "--helpers", "5", "--min-moves", "14"], "").stdout;
    let answer = run(ICE, &[], &map).stdout;
    check(&map, answer, &["--time-limit", "1e-9"])
        .prints(3, &["wins in", "not known"])
        .warns(3, &["at least"]);
}

#[test]
fn a_solve_can_be_shown_and_drawn() {
    let map = island("RaG", "W");
    run(ICE, &["--show"], &map).prints(0, &["WR GW", "2. RR\nWWWWW\nW  RW\n"]);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("route.svg");
    run(ICE, &["--svg", path.to_str().unwrap()], &map).prints(0, &["R:R"]);
    let picture = std::fs::read_to_string(path).unwrap();
    assert!(
        picture.starts_with("<svg")
            && picture.contains("2. RR")
            && picture.matches("matrix(").count() == 2
    );
    let both = folder.path().join("both.svg");
    run(ICE, &["--svg", both.to_str().unwrap()], format!("{map}\n\n{map}")).exits(0);
    assert_eq!(std::fs::read_to_string(both).unwrap().matches("2. RR").count(), 2);
    run(ICE, &["--svg", folder.path().to_str().unwrap()], &map).warns(2, &["cannot write"]);
}

#[test]
fn generated_maps_are_seeded_and_of_their_part() {
    for (part, has, lacks) in [("1", "#", "WB1a"), ("2", "WB1", "a"), ("3", "WB1ab", "c")] {
        let generate =
            |seed| run(ICE, &["generate", "--part", part, "--min-moves", "11", "--seed", seed], "");
        let map = generate("1").exits(0).stdout;
        assert!(
            has.chars().all(|c| map.contains(c)) && !lacks.chars().any(|c| map.contains(c)),
            "{map}"
        );
        assert!(map == generate("1").stdout && map != generate("2").stdout);
        assert!(run(ICE, &["--format", "json"], &map).stdout.matches(',').count() >= 11);
    }
    run(ICE, &["generate", "--size", "5", "--min-moves", "999", "--time-limit", "0.2"], "")
        .warns(3, &["gave up"]);
    run(ICE, &["generate", "--size", "3"], "").warns(2, &["too small"]);
    run(ICE, &["generate", "--part", "1", "--helpers", "2"], "").warns(2, &["helpers"]);
}

#[test]
fn a_box_that_never_leaves_the_only_way_is_no_solution_at_once() {
    let open = "............|.a..b..c.d.e|R...........|............|";
    for way in [
        "######.#####|######B#####|######G#####",
        "#.##########|#.B....G####|############",
        "#..#########|#.BB...G####|#.BB########",
    ] {
        run(ICE, &["--stats"], island(&format!("{open}{way}"), "#"))
            .prints(1, &["no solution"])
            .warns(1, &["nodes 0,"]);
    }
}

#[test]
fn threads_give_a_shortest_answer_and_keep_the_limits() {
    let map =
        run(ICE, &["generate", "--seed", "3", "--helpers", "5", "--min-moves", "16"], "").stdout;
    for jobs in ["2", "16"] {
        let answer = run(ICE, &["--jobs", jobs], &map);
        assert_eq!(answer, run(ICE, &["--jobs", jobs], &map));
        check(&map, answer.stdout, &[]).prints(0, &["is shortest"]);
        run(ICE, &["--jobs", jobs, "--time-limit", "0.3", "--memory-limit", "64"], endless())
            .warns(3, &["at least"]);
    }
}
