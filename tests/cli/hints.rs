//! `hint` in both games, and `ice --all`.

use crate::ice::{check, endless};
use crate::run::{encodings, example, run, Ran, BOARD, ICE, RUSH_HOUR};

const BACKSTOP: &str = "examples/maps/part3-backstop.txt";
/// `UL` and `LU` both win.
const ROOM: &str = "#####\n#G  #\n#   #\n#  R#\n#####\n";
/// Either helper may drown first, and each in three ways.
const CROWD: &str = "WWWWWWW\nWG abRW\nWWWWWWW\n";

fn rush(flags: &[&str], played: impl AsRef<[u8]>) -> Ran {
    run(RUSH_HOUR, &[&["hint", BOARD, "--played", "-"], flags].concat(), played)
}

fn ice(flags: &[&str], played: impl AsRef<[u8]>) -> Ran {
    run(ICE, &[&["hint", BACKSTOP, "--played", "-"], flags].concat(), played)
}

#[test]
fn the_text_gives_away_only_what_is_asked() {
    for (flags, of_rush, of_ice) in [
        (&[][..], "4 steps left\n", "3 moves left\n"),
        (&["--reveal", "piece"], "4 steps left; move B\n", "3 moves left; move a\n"),
    ] {
        assert_eq!(rush(flags, "A RIGHT").stdout, of_rush);
        assert_eq!(ice(flags, ""), Ran { code: 0, stdout: of_ice.into(), stderr: String::new() });
    }
    assert_eq!(ice(&["--reveal", "move"], "aR RU").stdout, "1 move left; play RL\n");
    let flags = ["--reveal", "move", "--metric", "slides"];
    assert_eq!(rush(&flags, "B,1").stdout, "1 slide left; play A RIGHT 4\n");
    rush(&flags, "B DOWN, A RIGHT 4").prints(0, &["0 slides left: the game is won"]);
    rush(&["--reveal", "move", "--format", "json"], "").warns(2, &["--reveal is for the text"]);
}

#[test]
fn the_json_lists_every_best_move() {
    let json = ["--format", "json"];
    assert_eq!(rush(&json, "").stdout, "{\"length\":5,\"best\":[\"A RIGHT\",\"B DOWN\"]}\n");
    assert_eq!(ice(&json, "a:R R:UL").stdout, "{\"length\":0,\"best\":[]}\n");
    let facts = "dim(1..3). pos(red,3,3). target(red,1,1).";
    run(ICE, &["hint", "--format", "json"], facts).prints(0, &["[\"red U\",\"red L\"]"]);
    run(ICE, &["hint", "--format", "json"], "#####\n#R#G#\n#####\n")
        .prints(1, &["{\"length\":null,\"best\":[]}"]);
    run(RUSH_HOUR, &["hint"], BOARD.replace('B', "x")).prints(1, &["no solution from here"]);
}

#[test]
fn the_moves_so_far_are_read_as_people_save_them() {
    // The last three forms have a title, which only a header can tell from a damaged move.
    for played in encodings("a:R\nR:U\n").into_iter().take(10) {
        assert_eq!(ice(&[], played).stdout, "1 move left\n");
    }
    let spreadsheets =
        ["# so, far\nmove,car\n1,B\n2,A\n", "sep=;\n;Car;Move;Note\n0;B;1.0;\n;;;\n1;A;2.0;\n"];
    for played in encodings("car,move\nB,1\nA,2\n").into_iter().chain(spreadsheets.map(Vec::from)) {
        assert_eq!(rush(&[], played).stdout, "2 steps left\n");
    }
    for nothing in ["", "\n", "# not yet\n", "{\"moves\":[]}"] {
        assert_eq!(
            ice(&[], nothing).stdout + &rush(&[], nothing).stdout,
            "3 moves left\n5 steps left\n"
        );
    }
}

#[test]
fn bad_moves_so_far_are_named() {
    ice(&[], "a:R R:R").warns(2, &["move 2 (RR) is illegal: R would slide into the water"]);
    ice(&[], "aX").warns(2, &["line 1, column 1"]);
    ice(&[], "no solution").warns(2, &["holds no moves"]);
    rush(&[], "A RIGHT 2").warns(2, &["move 1 (A RIGHT 2) is illegal: vehicle A is blocked by B"]);
    rush(&[], "Z UP").warns(2, &["no vehicle \"Z\""]);
    rush(&[], "Game\nmove,car\n1,B\n\n\n,A\n").warns(2, &["line 6"]);
    rush(&[], "car,move\nB,1\ncar,move\n").warns(2, &["line 3: a second answer"]);
    rush(&[], "5").warns(2, &["this is a length"]);
    for program in [ICE, RUSH_HOUR] {
        run(program, &["hint", "--played", "-"], "").warns(2, &["stdin"]);
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    let hint = ["hint", "--played", file.path().to_str().unwrap()];
    std::fs::write(&file, ROOM.replace('R', "U")).unwrap();
    run(ICE, &hint, ROOM).prints(0, &["1 move left"]);
    std::fs::write(&file, ROOM.replace('R', "U").replace("#   #", "# L #")).unwrap();
    run(ICE, &hint, ROOM).warns(2, &["no move starts on this letter"]);
}

#[test]
fn a_list_says_whether_it_is_complete() {
    let all =
        |flags: &[&str], map| run(ICE, &[&["--all", "--format", "moves"], flags].concat(), map);
    let ran = all(&[], ROOM).warns(0, &["1 shortest answer, and the list is complete", "--routes"]);
    assert_eq!(ran.stdout, "UL\n");
    assert_eq!(all(&["--routes"], ROOM).warns(0, &["2 shortest answers"]).stdout, "UL\nLU\n");
    let whole = all(&[], CROWD).warns(0, &["9 shortest answers, and the list is complete"]).stdout;
    let cut = all(&["--max-answers", "8"], CROWD)
        .warns(0, &["there are more: raise --max-answers"])
        .stdout;
    assert!(cut.lines().count() == 8 && whole.starts_with(&cut));
    all(&[], "#####\n#R#G#\n#####\n").prints(1, &["no solution"]);
    all(&["--max-answers", "0"], ROOM).warns(2, &["--max-answers"]);
    run(ICE, &["--routes"], ROOM).warns(2, &["--all"]);
}

#[test]
fn every_listed_answer_passes_the_check() {
    for (map, format, separator) in [
        (CROWD.into(), "json", "\n"),
        (CROWD.into(), "runs", "\n\n"),
        (ROOM.into(), "map", "\n\n"),
        (example("part3-corridor"), "moves", "\n"),
    ] {
        let ran = run(ICE, &["--all", "--routes", "--format", format], &map);
        let answers: Vec<&str> = ran.stdout.trim_end().split(separator).collect();
        assert!(ran.stderr.starts_with(&format!("{} shortest", answers.len())), "{ran:?}");
        answers.iter().for_each(|answer| _ = check(&map, answer, &[]).prints(0, &["is shortest"]));
    }
}

#[test]
fn a_limit_ends_a_hint_and_a_list() {
    for command in ["hint", "--all"] {
        let ran = run(ICE, &[command, "--time-limit", "0.2"], endless()).warns(3, &["time limit"]);
        assert_eq!(ran.stdout, "");
    }
}

#[test]
fn going_on_with_the_last_slide_is_free() {
    let hint = |board: &str, played: &str, flags: &[&str]| {
        let args = [&["hint", board, "--played", "-", "--metric", "slides"], flags].concat();
        run(RUSH_HOUR, &args, played)
    };
    let board = "BBoooDEooFoDEAAFoDEooFooGoooCCGoHHHo";
    hint(board, "C LEFT 1", &["--reveal", "move"]).prints(0, &["7 slides left; play C LEFT 2"]);
    hint(board, "C LEFT 1", &["--format", "json"])
        .prints(0, &[r#""length":7,"best":["C LEFT 2"]"#]);
    let open = "ooooooooooooAAoooooooooooooooooooooo";
    hint(open, "A RIGHT 1", &["--reveal", "move"]).prints(0, &["0 slides left; play A RIGHT 3"]);
}
