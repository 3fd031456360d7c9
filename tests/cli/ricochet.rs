//! Ricochet Robots as it is printed: the rules, and the rounds.

use std::fs;

use crate::ice::check;
use crate::run::{call, encodings, ICE};

const BOARD: &str =
    "dim(1..4).\nbarrier(2,1,east).\nmirror(blue,3,3,slash).\npos(blue,4,4).\npos(red,1,1).\n\
    target(red,2,1).\ntarget(blue,1,4).\ntarget(any,4,1).\n";

#[test]
fn a_target_is_picked_by_number_or_outright() {
    call(ICE, "", BOARD)
        .warns(2, &["3 targets", "--target N", "1: red,2,1; 2: blue,1,4; 3: any,4,1"]);
    for bytes in encodings(BOARD) {
        assert_eq!(call(ICE, "--target 2", bytes).stdout, "blue:L\n");
    }
    assert_eq!(call(ICE, "--target 3", BOARD).stdout, "blue:U\n");
    assert_eq!(call(ICE, "--target RED,1,4", BOARD).stdout, "red:D\n");
    for (pick, cause) in [
        ("4", "no target 4"),
        ("0", "no target 0"),
        ("pink,1,2", "a robot that the map does not have"),
        ("red,3,3", "not on bare ice"),
        ("red,9,1", "off the map"),
        ("red", "as in blue,3,4"),
    ] {
        call(ICE, &format!("--target {pick}"), BOARD).warns(2, &[cause]);
    }
    call(ICE, "--target a,1,1", "#####\n#RaG#\n#####\n").warns(2, &["needs a name"]);
}

#[test]
fn the_winner_must_turn_and_no_move_ends_on_a_mirror() {
    let flags = ["--target", "1", "--must-turn"];
    check(BOARD, "red R", &flags[..2]).prints(0, &["is shortest"]);
    check(BOARD, "red R", &flags).prints(1, &["with a turn"]);
    check(BOARD, "red RDU", &flags).prints(0, &["wins in 3 moves, and is shortest"]);
    let board = BOARD.replace("red,1,1", "red,1,3");
    check(&board, "red R", &["--target", "red,3,1", "--must-turn"]).prints(0, &["wins in 1 move"]);
    check(&board.replace("blue,4,4", "blue,3,2"), "red R", &flags)
        .prints(1, &["would stop on the mirror at row 3, column 3"]);
    call(ICE, "--target 1", BOARD.replace("red,1,1", "red,3,3"))
        .warns(2, &["at 3,3: a robot cannot stand on a mirror"]);
    call(ICE, "--target 1", BOARD.replace("slash", "bent"))
        .warns(2, &["line 3", "slash or a backslash"]);
}

#[test]
fn the_next_round_starts_where_the_robots_were_left() {
    let folder = tempfile::tempdir().unwrap();
    let [board, played] =
        ["board.asp", "played.txt"].map(|name| folder.path().join(name).display().to_string());
    fs::write(&board, BOARD).unwrap();
    call(ICE, &format!("{board} --target 2 --after {board}"), "").prints(0, &["blue:L"]);
    assert_eq!(fs::read_to_string(&board).unwrap(), BOARD.replace("blue,4,4", "blue,1,4"));

    fs::write(&played, "blue right, blue up, red right").unwrap();
    let round = format!("{board} --target 1 --played {played} --after {board}");
    assert_eq!(call(ICE, &round, "").stdout, "red:R\n");
    let expected = BOARD.replace("blue,4,4", "blue,4,1").replace("red,1,1", "red,2,1");
    assert_eq!(fs::read_to_string(&board).unwrap(), expected);

    call(ICE, &round, "").warns(2, &["--played: move 1"]);
    call(ICE, &format!("--target 1 --after {board}"), format!("{BOARD}\n{BOARD}"))
        .warns(2, &["--after takes one map"]);
    assert_eq!(fs::read_to_string(&board).unwrap(), expected);
}

#[test]
fn a_robot_keeps_its_letter_in_every_round_and_every_frame_reads_back() {
    for target in 1..=3 {
        let shown = call(ICE, &format!("--target {target} --must-turn --show"), BOARD).stdout;
        let frames: Vec<&str> = shown.split("\n\n").skip(1).collect();
        assert!(
            frames[0].contains("\n|r ") && frames[0].contains("/b") && frames.len() > 2,
            "{shown}"
        );
        for (left, frame) in frames.iter().rev().enumerate() {
            assert!(frame.contains("names: b=blue r=red"), "{frame}");
            assert_eq!(call(ICE, "--format length", frame).stdout, format!("{left}\n"), "{frame}");
        }
    }
}

#[test]
fn published_directives_and_ten_robots_are_read() {
    let robots: String = (1..=10).map(|n| format!("pos(robot{n},{n},1). ")).collect();
    let game = format!("#const n = 11.\n#const far=n.\n\ndim(1..n).\n{robots}\ntarget(robot9,9,n).\n#show move/3.\n#show.\n");
    assert_eq!(call(ICE, "", &game).stdout, "robot9:D\n");
    call(ICE, "", format!("{game}pos(late,1,2).")).warns(2, &["limit of ten robots"]);
    call(ICE, "", format!("{game}#include \"more.lp\".")).warns(2, &["only #const and #show"]);
    call(ICE, "", format!("{game}#const n = 12.")).warns(2, &["another value"]);
}
