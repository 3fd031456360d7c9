//! Answers as people and language models write them.

use black_ice::ice::Map;
use black_ice::rush::{Challenge, Metric};
use black_ice::text::claim::Claim;
use black_ice::text::reading::{read_answer, read_played};
use black_ice::text::Notation;

use crate::run::example;

/// The moves that a text is read as, or `?` if it is refused.
fn reading<G: Notation>(game: &G, text: &str, spell: impl Fn(&[G::Move]) -> String) -> String {
    match read_answer(game, text) {
        Ok(Claim::Plan(script)) => script.into_plan().map_or("?".into(), |plan| spell(&plan)),
        Ok(Claim::Length(length)) => format!("Length({length})"),
        Ok(Claim::Unsolvable) => "none".into(),
        Err(_) => "?".into(),
    }
}

fn on_ice(map: &str, text: &str) -> String {
    let map: Map = map.parse().unwrap();
    reading(&map, text, |plan| Vec::from_iter(plan.iter().map(ToString::to_string)).join(" "))
}

fn on_board(board: &str, text: &str) -> String {
    let game = Challenge::new(board.parse().unwrap(), Metric::Slides);
    reading(&game, text, |plan| game.spell_all(plan).join(", "))
}

#[test]
fn a_lone_robots_moves_are_read_in_any_spelling() {
    let map = example("part1-a");
    for text in [
        "LLUR",
        "llur",
        "left, left, up, right",
        "Left Left UP right.",
        "WWNE",
        "w w n e",
        "west; west; north; east",
        "1. left\n2. left\n3. up\n4. right",
        "1) L 2) L 3) U 4) R",
        "Step 1: move left\nStep 2: left\nStep 3: up\nStep 4: R",
        "1\tleft\n2\tleft\n3\tup\n4\tright",
        "- **L**\n- L\n- U\n- R",
        "L -> L -> U -> R",
        "L-L-U-R",
        "Answer: LLUR",
        r#"["left", "L", "RU", "east"]"#,
        "['L', 'L', 'U', 'R']",
        r#"{"answer": "LLUR"}"#,
        "L\nL\nU\nR",
        "L, L, U, R  # that's all",
        "# go left first\nLLUR",
        "Answer: LLUR\n\nThat's 4 moves in all. We see no shorter one.",
        "R left, left, then up and right",
    ] {
        assert_eq!(on_ice(&map, text), "RL RL RU RR", "{text}");
    }
    for text in ["No solution.", "none", "Answer: impossible", r#"{"moves": null}"#] {
        assert_eq!(on_ice(&map, text), "none", "{text}");
    }
    for text in [
        "left 2",
        "3 left",
        "LN",
        "R, U, R, D",
        "LL ~~D~~ UR",
        "LL, #3 UR",
        "Answer: LL\n\nAfter that, go up.",
        "Wrong answer: LL",
        "I do not know",
        "left twice",
        r#"["L", ""]"#,
        r#"{"answer": null, "moves": ["L"]}"#,
    ] {
        assert_eq!(on_ice(&map, text), "?", "{text}");
    }
}

#[test]
fn a_word_that_may_be_a_robot_or_a_direction_is_tried_both_ways() {
    let map = "########\n#RadeG #\n########";
    for (text, moves) in [
        ("DLUL", "RD RL RU RL"),
        ("RULD", "?"),
        ("aR RULD", "aR RU RL RD"),
        ("RU RL", "RU RL"),
        ("dLU", "dL dU"),
        ("du", "?"),
        ("AR DU RL", "aR dU RL"),
        ("ar ru rl", "aR RU RL"),
        ("L D R D", "RL RD RR RD"),
        ("R, U, R", "?"),
        ("e, down", "?"),
        ("a R, R U, e N", "aR RU eU"),
        ("1. a right\n2. R up\n3. left", "aR RU RL"),
        ("Move helper D down, then left; robot R east", "dD dL RR"),
        ("a: R U LL", "aR aU aL aL"),
        ("a: R, RU", "?"),
        ("a:R\nU", "?"),
        (r#"[["a", "up"], {"robot": "R", "direction": "left"}]"#, "aU RL"),
        ("x:U", "?"),
    ] {
        assert_eq!(on_ice(map, text), moves, "{text}");
    }
    let facts = "dim(1..3). pos(red,3,3). pos(blue,2,2). target(red,1,1).";
    assert_eq!(on_ice(facts, "1. Blue north\n2. move the red robot up, left"), "aU RU RL");
}

#[test]
fn a_boards_moves_are_read_in_any_spelling() {
    let board = "oooooDoooooDAAoBoooooBooRRoooooooooo";
    for text in [
        "b down 1, a right 4",
        "B D A R 4",
        "B S\nA E 4",
        "BD1 AR4",
        "1. B down\n2. A right 4.",
        "1,B,1\n2,A,4",
        "Move car B down by 1 cell, then the red car 4 cells to the right",
        r#"["B down", "a+4"]"#,
        r#"[{"car": "B", "way": "down"}, ["A", "right", 4]]"#,
        "Step 1: B south\nStep 2: A east 4",
    ] {
        assert_eq!(on_board(board, text), "B DOWN 1, A RIGHT 4", "{text}");
    }
    assert_eq!(on_board(board, "B D A R A R"), "B DOWN 1, A RIGHT 1, A RIGHT 1");
    assert_eq!(on_board(board, "B up 2 D D"), "B UP 2, D DOWN 1");
    assert_eq!(on_board(board, "A right, right"), "A RIGHT 1, A RIGHT 1");
    for text in ["B - 2", "B 1.5", "B sideways", "down"] {
        assert_eq!(on_board(board, text), "?", "{text}");
    }
    let ids = "3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n";
    for text in [
        "3 DOWN 3 to go\n0 RIGHT still thinking",
        "1: 3 DOWN\n2: 0 RIGHT",
        "3: down\n0: right",
        "3 DOWN 0 RIGHT",
    ] {
        assert_eq!(on_board(ids, text), "3 DOWN 1, 0 RIGHT 1", "{text}");
    }
}

#[test]
fn a_number_that_may_be_a_count_or_a_distance_is_refused_and_no_line_is_dropped() {
    let board = "oooooIoooooIAAoBoooooBoooooooooooooo";
    for (text, moves) in [
        ("The answer is B DOWN 1, A RIGHT 4", "B DOWN 1, A RIGHT 4"),
        ("B DOWN\nA RIGHT 4 (5 moves)", "B DOWN 1, A RIGHT 4"),
        ("B DOWN\nA RIGHT\nTotal: 2 moves", "B DOWN 1, A RIGHT 1"),
        ("B DOWN\nA RIGHT (4 moves)", "?"),
        ("Move A right: 3 steps\nB DOWN 1", "A RIGHT 3, B DOWN 1"),
        ("B DOWN, A RIGHT (4 steps)", "?"),
        ("A right 2 left", "?"),
        ("2 moves\nB DOWN\n2 moves\nA RIGHT", "?"),
        ("It is wrong to say that there is no solution\nB DOWN 1", "?"),
        ("There is no solution.", "none"),
        ("\\boxed{B DOWN 1, A RIGHT", "?"),
        (r#"[{"car": "B", "direction": "down", "cost": 3}]"#, "?"),
    ] {
        assert_eq!(on_board(board, text), moves, "{text}");
    }
    let ids = "0 0 2 2 H\n3 3 2 2 V\n";
    assert_eq!(on_board(ids, "3 DOWN one\n0 RIGHT four"), "3 DOWN 1, 0 RIGHT 4");
    assert_eq!(on_board(ids, "3 DOWN at depth 12"), "?");
}

#[test]
fn letters_that_allow_two_plans_are_refused_with_both() {
    let map: Map = "########\n#RadeG #\n########".parse().unwrap();
    let why = read_played(&map, "a right\nup").unwrap_err().to_string();
    assert!(why.contains("`aU`") && why.contains("`RU`"), "{why}");
    assert!(read_played(&map, "R U L D").is_err());
    assert_eq!(on_ice("####\n#RG#\n####", "RU RL"), "?");
}
