//! Maps as people save them, and as they break them.

use crate::ice::check;
use crate::run::{encodings, example, run, ICE};

#[test]
fn no_other_encoding_is_guessed() {
    let map = example("part1-a");
    let latin1 = |text: &str| [text.as_bytes(), b"\xa0"].concat();
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for encode in [&latin1 as &dyn Fn(&str) -> Vec<u8>, &utf16] {
        let remedy = ["is not UTF-8; save the file as UTF-8"];
        assert_eq!(run(ICE, &[], encode(map.trim_end())).warns(2, &remedy).stdout, "");
        check(&map, encode("R:UL"), &[]).warns(2, &["line 1", remedy[0]]);
        run(ICE, &["hint", &map, "--played", "-"], encode("U")).warns(2, &remedy);
    }
}

#[test]
fn pasted_maps_and_answers_read_the_same() {
    for map in ["part1-a", "part2-rest-on-door", "part3-box"].map(example) {
        let clean = run(ICE, &[], &map).exits(0);
        let ice = [map.replace(' ', ".").into(), map.replace(' ', "\u{a0}").into()];
        for bytes in encodings(&map).into_iter().chain(ice) {
            assert_eq!(run(ICE, &[], &bytes), clean, "{}", String::from_utf8_lossy(&bytes));
        }
        for bytes in
            encodings(&clean.stdout).into_iter().filter(|bytes| !bytes.starts_with(b"Puzzle"))
        {
            check(&map, bytes, &[]).prints(0, &["is shortest"]);
        }
    }
}

#[test]
fn a_broken_map_is_pointed_at() {
    for (rows, place, cause) in [
        ("#r G#", "line 2, column 2", "did you mean `R`?"),
        ("#R\tG#", "line 2, column 3", "a tab"),
        ("#R\x1bG#", "line 2, column 3", "unknown cell"),
        ("#R  #", "line 1, column 1", "no goal `G`"),
        ("#  G#", "line 1, column 1", "no robot `R`"),
        ("#RRG#", "line 2, column 3", "a second `R`"),
        ("#RGG#", "line 2, column 4", "a second `G`"),
        ("#R7G#", "line 2, column 3", "no twin"),
        ("#R7G#\n#77 #", "line 3, column 3", "a third door"),
        ("#RaG#\n#  a#", "line 3, column 4", "a second time"),
        (" R G#", "line 2, column 1", "edge is open"),
        ("#R G.", "line 2, column 5", "edge is open"),
        ("#RG#", "line 2, column 5", "web page"),
        ("#R G#\n", "line 4, column 1", "after a blank line"),
    ] {
        let ran = run(ICE, &[], format!("#####\n{rows}\n#####\n")).warns(2, &[place, cause, "^"]);
        assert!(ran.stdout.is_empty() && !ran.stderr.contains('\x1b'));
    }
    run(ICE, &[], "Title\n\n  #####\n  #R?G#\n  #####").warns(2, &["line 4, column 5"]);
    run(ICE, &[], "##x##\n#R G#\n#####").warns(2, &["line 1, column 3"]);
    run(ICE, &[], " \n").warns(2, &["empty"]);
    run(ICE, &[], "#".repeat(4097)).warns(2, &["4096 columns"]);
    run(ICE, &[], "###\n".repeat(4097)).warns(2, &["4096 rows"]);
}
