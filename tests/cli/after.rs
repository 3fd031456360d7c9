//! `--after` changes only the position in a file, or else refuses.

use crate::run::{run, Ran, BOARD, ICE, RUSH_HOUR};

/// Solves a file onto itself, and gives what it then holds.
fn after(program: &str, flags: &[&str], text: impl AsRef<[u8]>) -> (Ran, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle");
    std::fs::write(&path, text).unwrap();
    let path = path.to_str().unwrap();
    let ran = run(program, &[&["solve", path, "--after", path], flags].concat(), "");
    (ran, std::fs::read(path).unwrap())
}

/// In `form`, each `«old→new»` is what changes.
#[track_caller]
fn changes(program: &str, form: &str) {
    let version = |which: usize| -> String {
        let parts = form.split(['«', '»']).enumerate();
        parts
            .map(
                |(index, part)| {
                    if index % 2 == 0 {
                        part
                    } else {
                        part.split('→').nth(which).unwrap()
                    }
                },
            )
            .collect()
    };
    let (ran, text) = after(program, &[], version(0));
    ran.exits(0);
    assert_eq!(String::from_utf8(text).unwrap(), version(1));
}

#[test]
fn a_board_keeps_its_notation_its_names_and_its_fields() {
    let cells = "oooooooooooo«AAoBoooooBoooooo→ooooAAoooBoooooB»oooooooo";
    for form in [
        format!("{{\"id\": 7, \"note\":\"mine\", \"metric\":\"slides\",\"board\":\"{cells}\"}}\n"),
        format!("# Mine\r\n5 {cells} 18\r\n"),
        "car;orientation;col;row;length\nX;H;«1→5»;3;2\nA;V;4;«3→4»;2\nQ;H;1;1;2\n".into(),
        "2\n0 «0→4» 2 2 H\n7 3 «2→3» 2 V\n".into(),
        "\u{feff}Title\n\n- - - -\n«X X - -→- - X X»\n- - - -\nq q - -\n".into(),
        r#"{"board":["....","«AA..→..AA»","....","...."],"id":1}"#.into(),
    ] {
        changes(RUSH_HOUR, &form);
    }
}

#[test]
fn a_map_keeps_its_title_its_comments_and_its_directives() {
    changes(ICE, "Round 1\n#const n = 3.\ndim(1..n). % small\npos(blue, 1, 3). pos(red,«1→3»,1).\ntarget(red,3,1).\n#show move/3.\n");
    changes(ICE, "My cave\r\n\r\n«####\r\n#RG#\r\n####→+--+--+\r\n|   RG|\r\n+--+--+»\r\nrules: no-drowning\r\n");
    changes(ICE, r#"{"id":1,"facts":"dim(1..2). pos(red,«1→2»,1). target(red,2,1)."}"#);
}

#[test]
fn what_cannot_be_rewritten_is_left_as_it_is() {
    let utf16 =
        Vec::from_iter(format!("\u{feff}{BOARD}").encode_utf16().flat_map(u16::to_le_bytes));
    for (program, flags, text) in [
        (RUSH_HOUR, &[][..], b"Jam\n6\n0 2 h 2\n.\n".to_vec()),
        (RUSH_HOUR, &[], utf16),
        (ICE, &["--legend", "S=R,F=G", "--edge", "wall"], b"S..\n..F\n".to_vec()),
    ] {
        let (ran, kept) = after(program, flags, &text);
        ran.warns(2, &["name another file"]);
        assert_eq!(kept, text);
    }
}

#[test]
fn two_outputs_cannot_share_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let [one, same] = ["out", "./out"].map(|name| folder.path().join(name));
    for flags in [["--svg", "--after"], ["--sheet", "--after"], ["--svg", "--sheet"]] {
        let args =
            ["solve", BOARD, flags[0], one.to_str().unwrap(), flags[1], same.to_str().unwrap()];
        run(RUSH_HOUR, &args, "").warns(2, &["name the same file"]);
        assert!(!one.exists());
    }
}
