//! Whatever was meant is obeyed or refused, and a refusal names its cause.

use crate::run::{run, ICE, RUSH_HOUR};
use crate::rush_hour::lengths;

/// It takes 3 steps to the right, and 2 to the left.
const LINE: &str = "ooooooooooooooAABoooooBooooooooCCooo";
const GRID: &str = "......\n......\n..AAB.\n....B.\n......\n......\n";
const CSV: &str = "car,orientation,col,row,length\nX,H,3,3,2\nB,V,5,3,2\n";
/// It takes one move, unless `R` must stop on the goal.
const MAP: &str = "+--+--+--+\n|R  G    |\n+--+--+--+\n";
const FACTS: &str = "dim(1..5).\npos(red,1,1).\npos(blue,5,5).\ntarget(red,5,1).\n";

#[track_caller]
fn takes(input: &str, expected: &str, remark: &str) {
    let ran = lengths(input).warns(0, &[remark]);
    assert_eq!(
        (ran.stdout.trim(), ran.stderr.is_empty()),
        (expected, remark.is_empty()),
        "{ran:?}"
    );
}

#[test]
fn a_setting_is_obeyed_however_it_is_typed() {
    for setting in [",exit=left", " exit = left", " exit:left", "\tEXIT: Left", ",\"exit=left\",,"]
    {
        for board in [LINE, GRID, CSV] {
            let ran = lengths(format!("{board}{setting}\n")).exits(0);
            assert_eq!(ran.stdout, "2\n", "{board}{setting}");
        }
    }
    for map in [
        format!("rules: stop\n{MAP}"),
        format!("{MAP}\nRules = stop\n"),
        format!("{MAP}rules: stop\nrules: no-drowning\n"),
    ] {
        run(ICE, &[], map).prints(1, &["no solution"]);
    }
}

#[test]
fn a_title_that_was_meant_to_be_obeyed_is_refused() {
    let record = format!("{{\"board\": \"{LINE}\", \"map\": {MAP:?}}}\n");
    let in_any_game = ["rules: other", "barier(2,1,east).", "\"id\": 1}"];
    for title in ["rule: stop", "rules stop"].iter().chain(&in_any_game) {
        for map in [MAP, "#####\n#R G#\n#####\n", FACTS, &record] {
            run(ICE, &[], format!("{title}\n{map}")).warns(2, &["line 1"]);
        }
    }
    for title in ["exit left", "exti=left"].iter().chain(&in_any_game) {
        for board in [LINE, GRID, CSV, &record] {
            let ran = lengths(format!("{title}\n{board}")).warns(2, &["line 1"]);
            assert!(!ran.stdout.contains('3'), "{ran:?}");
        }
    }
    for (title, remark) in
        [("Name: Ice cave", ""), ("Level up (hard)", ""), ("mode=classic", "ignored")]
    {
        takes(&format!("{title}\n{GRID}"), "3", remark);
        let ran = run(ICE, &[], format!("{title}\n{MAP}")).warns(0, &[remark]);
        assert_eq!(ran.stderr.is_empty(), remark.is_empty());
    }
}

#[test]
fn a_setting_that_is_not_obeyed_is_named() {
    for (rest, cause) in [
        ("exti=left", "\"exti=left\" looks like a setting"),
        ("exit left", "\"exit left\" looks like a setting"),
        ("exit=left exit=right", "exit is given twice"),
        ("# exit=left", "a setting in a comment"),
    ] {
        lengths(format!("{LINE} {rest}")).warns(2, &[cause]);
    }
    lengths(format!("exit=left\n{GRID}")).warns(2, &["line 1", "below a grid"]);
    lengths(format!("{GRID}\nexit=left\n{GRID}")).prints(2, &["3\n"]).warns(2, &["line 8"]);
}

#[test]
fn in_line_notation_the_red_car_is_a_unless_only_x_can_be() {
    let both = format!("{}AAooBoooooooB{}XX", "o".repeat(24), "o".repeat(25));
    takes(&both, "7", "A, at (0,3), is taken for the red car");
    takes(&format!("{both} red=X"), "0", "");
    takes("AAooooooooooXXoooooooooooooooooooooo", "4", "X, at (0,2), is taken");
}

#[test]
fn ordinary_boards_are_read() {
    let zeros = GRID.replace('.', "0");
    takes(&zeros, "3", "");
    takes(&zeros.replace('\n', ""), "3", "");
    takes(&zeros.chars().flat_map(|c| [c, ' ']).collect::<String>(), "3", "");
    let framed = |row| {
        format!("+------+\n|      |\n|      |\n{row}\n|    B |\n|      |\n|      |\n+------+\n")
    };
    takes(&framed("|  XXB"), "3", "");
    takes(&framed("|  XXB  =>"), "3", "");
    takes(&framed("   XXB |"), "2", "X, at (2,2)");
    takes("id,x,y,orientation,length\nX,2,2,H,2\nB,4,2,V,2\n", "3", "counted from 0");
    takes("id,x,y,orientation,length\nX,3,3,H,2\nB,5,3,V,2\n", "3", "counted from 1");
    for (itb, cause) in [
        ("3 3\n1\n..B\nPPBK\n...K\n", "there are 2 `K`"),
        ("3 3\n1 car\n..B\nPPBK\n...\n", "line 2: expected the number of vehicles"),
        ("3 3\n1\n..B\nPPB\n...\nK\n", "`K` is not in line with P"),
    ] {
        lengths(itb).warns(2, &[cause]);
    }
}

#[test]
fn ordinary_maps_are_read() {
    let length = |map: &str| run(ICE, &["--edge", "wall", "--format", "length"], map).stdout;
    let open = "+--+--+\n R     \n+  +  +\n       \n+  +  +\n    G  \n+--+--+\n";
    for map in [open, &open.replace("       \n", "\n"), &open.replace("--", "  ")] {
        assert_eq!(length(map), "2\n", "{map}");
    }
    let named = FACTS.replace("red", "grün").replace("blue", "синий");
    let answer = run(ICE, &[], &named).prints(0, &["grün"]).stdout;
    crate::ice::check(&named, answer, &[]).prints(0, &["is shortest"]);
    let foreign = run(ICE, &[], "board:3,2;\nv2,0;\ntr1,1;\nrr0,0;\n").warns(2, &["no notation"]);
    assert!(!foreign.stderr.contains("--legend"));
}

#[test]
fn the_columns_of_a_plan_are_told_apart() {
    let check =
        |plan| run(RUSH_HOUR, &["check", "ooooooooooooAAoBoooooBoooooooooooooo", "-"], plan);
    for plan in [
        "car,move,steps\nB,DOWN,1\nA,RIGHT,4\n",
        "car,direction,distance\nB,D,1E+00\nA,R,4.000e+00\n",
        "move;vehicle;direction;distance\n1;B;down;1\n2;A;right;4\n",
        "move,car,distance\n1,B,1\n2,A,4\n",
        "step,move,car\n1,1,B\n2,4,A\n",
    ] {
        check(plan).prints(0, &["5 moves", "shortest"]);
    }
    check("move,car,direction\n1,B,DOWN\n2,A,RIGHT\n3,A,RIGHT\n").prints(1, &["3 moves"]);
    check("car,direction,move\nB,DOWN,1\nA,RIGHT,2\n").warns(2, &["unclear", "\"move\""]);
    check("car,move,n\nB,DOWN,1\nA,RIGHT,4\n").warns(2, &["unclear", "\"n\""]);
}

#[test]
fn each_grid_may_have_a_title() {
    let closer = GRID.replace("..AAB.", "...AAB").replace("....B.", ".....B");
    for title in ["Level 2", "Expert", "2. The hard one"] {
        takes(&format!("Level 1\n{GRID}\n{title}\n{closer}\n{title}\n{CSV}"), "3\n2\n3", "");
    }
    // A damaged first row is no title.
    lengths(format!("{GRID}\n..CC?DD\n{}", &GRID[7..])).warns(2, &["line 8"]);
}

#[test]
fn cars_may_be_numbers() {
    let spaced = "0 0 0 0 0 0\n0 0 0 0 0 0\n1 1 0 2 0 0\n0 0 0 2 0 0\n0 0 0 0 0 0\n0 10 10 0 0 0\n";
    let packed = spaced.replace("10", "3").replace(' ', "");
    let blank = spaced.replace("10", "33").replace(' ', ",").replace('0', "");
    let with_title = format!("Cars\n{}", spaced.replace(' ', ";"));
    for grid in [spaced, &packed.replace('0', "."), &packed, &blank, &with_title] {
        takes(grid, "5", "1, at (0,2), is taken for the red car");
    }
}

#[test]
fn a_faulty_puzzle_in_an_argument_is_not_taken_for_a_file() {
    for board in ["AA.B/..../..C./....", "AAoB/oooo/ooCo/oooo"] {
        run(RUSH_HOUR, &["solve", board], "").warns(2, &["B at (3,0) has only one cell"]);
    }
    run(RUSH_HOUR, &["solve", "../my/own/boards"], "").warns(2, &["cannot read"]);
    run(ICE, &["dim(1..5). pos(red,1,1)."], "").warns(2, &["no fact target"]);
}

#[test]
fn a_target_that_the_board_does_not_have_gets_a_note() {
    let table = format!("{FACTS}target(blue,5,2).\n");
    let aim = |target| run(ICE, &["--target", target], &table);
    aim("blue,2,5").warns(0, &["blue,2,5 is none of the map's", "did you mean blue,5,2?"]);
    assert!(!aim("blue,5,1").warns(0, &["none of the map's"]).stderr.contains("mean"));
    for known in ["blue,5,2", "red,5,1", "2"] {
        assert_eq!(aim(known).stderr, "");
    }
}
