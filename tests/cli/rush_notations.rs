//! The notations that people have, and what is said about each guess.

use crate::rush_hour::{lengths, solve, LINE};

const GRID: &str = "BCD..E\nBCD..E\nXXF..E\nGGF.HH\nIIFJ..\nKKKJ..\n";
const CSV: &str = "car,orientation,col,row,length\nX,H,1,3,2\nB,V,4,3,2\n";

#[track_caller]
fn reads(input: &str, expected: &str, remark: &str) {
    let ran = lengths(input);
    let said = if remark.is_empty() { ran.stderr.is_empty() } else { ran.stderr.contains(remark) };
    assert!(ran.stdout.split_whitespace().eq(expected.split(' ')) && said, "{input}\n{ran:#?}");
    let code_of = |word| ["none", "error"].iter().position(|&it| it == word).map_or(0, |at| at + 1);
    ran.exits(expected.split(' ').map(code_of).max().unwrap() as i32);
}

#[test]
fn each_notation_gives_its_length() {
    let fields = |delimiter: &str, empty: &str| -> String {
        let row = |row: &str| {
            row.chars()
                .map(|c| c.to_string().replace('.', empty))
                .collect::<Vec<_>>()
                .join(delimiter)
        };
        GRID.lines().map(|line| row(line) + "\n").collect()
    };
    for delimiter in [",", ";", "\t", ", "] {
        reads(&fields(delimiter, "."), "18", "");
        reads(&fields(delimiter, ""), "18", "");
    }
    reads(",,,,,\n,,,,,\nX,X,,B,,\n,,,B,,\n,,,,,\n,,,,,\n", "5", "");
    reads(&GRID.replace('.', "-"), "18", "");
    reads(&format!("#------\n{GRID}# the end\n"), "18", "");
    reads(&GRID.replace("BCD..E\nBCD", "#CD..E\n.CD"), "18", "");
    reads(&GRID.replace('\n', " "), "18", "is taken for the red car");
    reads("Jam-1\n6\n0 2 h 2\n3 2 v 2\n.\nSecond\n5\n0 1 h 3\n.\n", "5 2", "");
    reads("3 4\n1\n..B.\nPPB.K\n....\n", "none", "");
    reads("3 4\n1\n .B..\nK.BPP\n ....\n", "none", "");
    reads("4 3\n1\n K\n...\nBB.\n.P.\n.P.\n", "none", "");
    reads("4 4\n1\n.P..\n.P..\nBB..\n....\n K\n", "4", "");
    reads("3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n0 2 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n", "4 3", "");
    reads("0 1 2 2 H\n3 4 2 2 V\n3 4 2 2 V\n0 2 2 2 H\n", "4 3", "");
    reads("..Q/..Q/.ZZ red=Q exit=down", "2", "");
}

#[test]
fn every_guess_is_said_and_the_size_can_be_given() {
    reads(&GRID.replace('B', "A").replace('\n', ""), "18", "X, at (0,2), is taken for the red car");
    reads(&GRID.replace('X', "x"), "18", "x, at (0,2), is taken for the red car");
    reads(&GRID.replace('F', "o"), "18", "`o` is read as a vehicle");
    reads(&format!("{GRID}......"), "18", "6 wide and 7 high");
    reads("car,orientation,col,row,length\nX,H,0,2,2\n", "4", "counted from 0");
    let wide = CSV.replace("B,V,4", "B,V,7");
    reads(&wide, "6", "taken to be 7x7");
    for (input, size, length) in
        [(&*wide, "9x4", "9\n"), ("oooBooAAoBoooooooooooooo", "6x4", "6\n")]
    {
        let ran = solve(&["--format", "length", "--size", size], input);
        assert_eq!((&*ran.stdout, &*ran.stderr), (length, ""));
    }
    solve(&["--size", "7"], GRID).warns(2, &["given as 7x7"]);
}

#[test]
fn swapped_axes_do_not_pass_for_another_board() {
    reads(&CSV.replace("col,row", "row,col"), "error", "seem swapped");
    reads(&CSV.replace("X,H", "X,V"), "error", "swapped");
    reads("..X...\n..X...\n......\n..BB..\n......\n......\n", "error", "swapped");
}

#[test]
fn nothing_that_could_be_a_board_is_dropped_without_a_word() {
    reads(&format!("{LINE},{LINE}"), "4 4", "");
    reads(&format!("Puzzle #1 {LINE}\n#{}", &LINE[1..]), "4 4", "");
    reads(&format!("60 IBBxooIooLDDJAA\n{LINE}"), "error 4", "15 cells");
    reads(&format!("# {LINE}\n{LINE}"), "4", "line 1: ignored the comment");
    reads(&format!("{LINE} # {LINE}"), "4", "ignored the comment");
    reads(&format!("{LINE} ooBBCCoo"), "4", "ignored the field");
    reads(&format!("{LINE} B0"), "error", "fuel");
    reads(&format!("my board: ooBBCCoo\n{LINE}"), "4", "taken for a title");
    reads(&format!("C,H,4,5,2\n{CSV}"), "6", "above the header");
    reads(&format!("{CSV}#C,H,4,5,2\n"), "5", "ignored the comment");
    reads(&CSV.replace("3,2\nB", "3,2,B"), "error", "look like a second vehicle");
}

#[test]
fn a_foreign_file_gets_one_message_with_the_notations() {
    for input in ["R,2,0,2,1\nB,0,0,1,0\nC,0,1,1,1\n", "{\n \"cars\": [\n  12\n ]\n}\n", "(define)"]
    {
        let ran = lengths(input).warns(2, &["line 1", "Princeton", "course CSV"]);
        assert_eq!((&*ran.stdout, ran.stderr.lines().count()), ("", 1));
    }
}

#[test]
fn the_moves_can_be_played_on_a_printed_board() {
    let grid = GRID.replace('B', "A");
    let labelled = format!("{} red=X", grid.replace('\n', ""));
    solve(&[], &grid).prints(0, &[&format!("{labelled}: 18 steps")]);
    let json = solve(&["--format", "json"], &grid).stdout;
    let object: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(object["board"], "BCDooEBCDooEAAFooEGGFoHHIIFJooKKKJoo");
    assert!(
        object["labelled_board"] == labelled
            && object["letters"]["A"] == "B"
            && object["letters"]["X"] == "A"
    );
    crate::rush_large::check(&labelled, &json, &[]).prints(0, &["is shortest"]);
}
