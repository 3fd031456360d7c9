//! Boards of any size, and what teachers do with them: `check`, CSV, cards and `generate`.

use crate::run::{run, Ran, RUSH_HOUR};
use crate::rush_hour::{solve, LINE};

/// A jam with no solution, which pairs do not prove, and many vehicles that roam outside it. Two that
/// cannot move fence it in, since the search leaves out whatever is beyond a wall.
pub const ENDLESS: &str = "MMoooYooDDDoNNoooYooFFHHOOoooYAALBoIPPoooYGGLBKIQQoooYoJEEKIRRoooYoJoCCooooooxZZZZZZSSooooooooooTTooooooooooUUooooooooooVVooooooooooWWoooooooooo";

pub fn check(board: &str, answer: &str, flags: &[&str]) -> Ran {
    run(RUSH_HOUR, &[&["check", board], flags].concat(), answer)
}

fn generate(flags: &str) -> Ran {
    run(RUSH_HOUR, &format!("generate {flags}").split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn check_reads_whatever_solve_prints() {
    let large = generate("--size 9x8 --min-slides 9").exits(0).stdout;
    let boards = [
        LINE,
        large.trim(),
        ".,10,.,./.,10,7,7/.,.,.,./.,.,.,. red=7 exit=left",
        "BB../.Q../.Q.. red=Q exit=up",
        "AAx./....",
    ];
    for (board, metric) in
        boards.into_iter().flat_map(|board| [(board, "steps"), (board, "slides")])
    {
        for form in ["--show", "--format=text", "--format=length", "--format=json", "--format=csv"]
        {
            let answer = solve(&[board, "--metric", metric, form], "").stdout;
            check(board, &answer, &["--metric", metric]).exits(0);
            check(board, &format!("```\n{answer}```"), &["--metric", metric]).exits(0);
        }
    }
}

#[test]
fn check_grades_a_plan() {
    let slides = &["--metric", "slides"];
    assert_eq!(
        solve(&[LINE, "--format=csv", "--metric=slides"], "").stdout.lines().nth(2),
        Some("A,3")
    );
    for answer in
        ["B+1 A+3", "b down; A RIGHT 3".replace('b', "B").as_str(), "car;move\nB;-2\nA;1\nA;2"]
    {
        check(LINE, answer, slides).prints(0, &["wins in 2 moves, and is shortest"]);
    }
    check(LINE, "B,-2\nA,3", &[]).prints(1, &["wins in 5 moves, but the shortest takes 4"]);
    check(LINE, "A RIGHT 2", slides)
        .prints(1, &["move 1 (A RIGHT 2) is illegal", "blocked by B at (4,2)"]);
    check(LINE, "B DOWN", &[]).prints(1, &["does not win"]);
    check(LINE, "none", &[]).prints(1, &["there is a solution of 4"]);
    check(LINE, "5", &[]).prints(1, &["wrong: the shortest takes 4"]);
    check(LINE, "B DOWN\nQ UP", &[]).warns(2, &["line 2", "no vehicle \"Q\""]);
    check(LINE, "B,0", &[]).warns(2, &["other than 0"]);
    check(LINE, "{}", &[]).warns(2, &["no `answer` or `moves`"]);
    check(&format!("{LINE}\n{LINE}"), "4", &[]).warns(2, &["a second board"]);
}

#[test]
fn a_limit_gives_the_bound_and_keeps_the_boards_place() {
    let input = format!("{ENDLESS}\n{LINE}\n");
    let flags = ["--time-limit", "0.2", "--memory-limit", "16", "--format"];
    let ran = solve(&[&flags[..], &["length"]].concat(), &input).warns(3, &["line 1", "at least"]);
    assert_eq!(ran.stdout, "limit\n4\n");
    solve(&[&flags[..], &["json"]].concat(), &input).prints(3, &["\"lower_bound\":"]);
}

#[test]
fn cards_keep_the_answer_apart_and_spare_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cards.svg");
    let flags = ["--svg", path.to_str().unwrap()];
    solve(&flags, format!("{LINE}\nAAx./....\n")).exits(1);
    let cards = std::fs::read_to_string(&path).unwrap();
    assert!(["Puzzle 2", "Answer: 4 steps", "4. A RIGHT", "No solution"]
        .iter()
        .all(|text| cards.contains(text)));
    solve(&[flags[1], flags[0], flags[1]], "").warns(2, &["overwrite"]);
}

#[test]
fn generated_boards_have_their_size_and_difficulty() {
    for (flags, size, metric, lengths) in [
        ("--max-steps 9 --min-steps 8", "6x6", "steps", 8..=9),
        ("--min-slides 10 --max-slides 11 --walls", "8x8", "slides", 10..=11),
        ("--min-slides 4 --max-steps 7", "7x4", "steps", 4..=7),
    ] {
        let boards = generate(&format!("--count 4 --size {size} {flags}")).exits(0).stdout;
        let ran =
            solve(&["--size", size, "--metric", metric, "--format", "length"], boards).exits(0);
        assert_eq!(
            ran.stdout.lines().filter(|line| lengths.contains(&line.parse().unwrap())).count(),
            4
        );
    }
    generate("--min-steps 9 --max-steps 8").warns(2, &["no board has such lengths"]);
    generate("--size 2").warns(2, &["3 to 16"]);
}

#[test]
fn a_second_thread_changes_no_answer() {
    // It is hard enough for the SAT solver to get turns.
    let board =
        "aEEEDSS../a.C.D.MM./YbCTGG.Jc/YbBT.NZJc/AAB.RNZFI/WVB.R..FI/WV.LLLPPQ/OVHHHUU.Q/O..KKK..Q";
    for metric in ["steps", "slides"] {
        let [alone, shared] = ["1", "2"]
            .map(|jobs| solve(&[board, "--metric", metric, "--jobs", jobs], "").exits(0).stdout);
        assert_eq!(alone, shared);
    }
}
