//! Endless input, closed pipes, a full disk, signals and extreme flags.

use crate::run::{run, run_unheard, Ran, BOT, ICE, RUSH_HOUR};

/// Runs a script with `$1`, `$2` and `$3` as the commands, in 512 MiB of address space.
fn shell(script: &str, input: &str) -> Ran {
    run(
        "sh",
        &["-c", &format!("ulimit -v 524288 2>/dev/null; {script}"), "sh", ICE, RUSH_HOUR, BOT],
        input,
    )
}

#[test]
fn endless_input_is_refused() {
    for (script, limit) in [
        (r#"yes '####' | "$1""#, "64 MiB"),
        (r#""$1" /dev/zero"#, "64 MiB"),
        (r#"yes R | "$1" check examples/maps/part1-a.txt"#, "64 MiB"),
        (r#""$2" solve /dev/zero"#, "64 KiB"),
        (r#"(echo AA./...; yes 'not a board') | "$2" solve >/dev/null"#, "bad boards in a row"),
        (r#"yes '' | "$2" solve"#, "100000 lines"),
        (r#"yes 'not a board' | "$2" solve >/dev/null"#, "not a board in any notation"),
        (r#""$3" </dev/zero"#, "4096 bytes"),
        (r#"yes '' | "$3""#, "4096 bytes"),
    ] {
        shell(script, "").warns(2, &[limit]);
    }
}

#[test]
fn a_huge_json_answer_is_judged_in_little_memory() {
    let answer = format!(r#"{{"moves":[{}"RU"]}}"#, r#""RU","#.repeat(12_000_000));
    shell(r#""$1" check examples/maps/part1-a.txt"#, &answer).prints(1, &["is illegal"]);
    shell(r#""$2" check ooooooooooooAAoBoooooBoooooooooooooo"#, &answer).warns(2, &["4 MiB"]);
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for script in [
        r#"yes ooooooooooooAAoBoooooBoooooooooooooo 2>/dev/null | "$2" solve --jobs 2"#,
        r#""$2" generate --count 1000000 --min-steps 3"#,
        r#""$1" generate --size 600 --part 1 --min-moves 1"#,
        r#"(echo 1; yes '0 0 2 2 H' 2>/dev/null) | "$3""#,
    ] {
        let ran = shell(&format!("{{ {script}; echo exit $? >&2; }} | head -n 1"), "");
        assert!(ran.stdout.len() > 5 && ran.stdout.lines().count() == 1, "{ran:?}");
        assert_eq!(ran.stderr, "exit 0\n");
    }
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let boards = "ooooooooooooAAoBoooooBoooooooooooooo\nooooooooooooAAoxoooooooooooooooooooo\n";
    for (program, args, input, code) in [
        (ICE, &["--show"][..], "#####\n#R#G#\n#####\n", 1),
        (ICE, &["check", "examples/maps/part1-a.txt"], "D", 1),
        (RUSH_HOUR, &["solve"], &boards[37..], 1),
        (RUSH_HOUR, &["solve"], boards, 1),
        (RUSH_HOUR, &["solve"], &boards[1..], 2),
    ] {
        assert_eq!(run_unheard(program, args, input), code, "{args:?}");
    }
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let map = crate::run::example("part1-a");
    std::fs::write(folder.path().join("m"), &map).unwrap();
    for script in [
        r#""$1" m --svg m"#,
        r#""$1" --svg ./m <m"#,
        r#"ln m hard; "$1" m --svg hard"#,
        r#"ln -s m soft; "$1" soft --svg m"#,
    ] {
        shell(&format!("cd '{}'; {script}", folder.path().display()), "").warns(2, &["overwrite"]);
        assert_eq!(std::fs::read_to_string(folder.path().join("m")).unwrap(), map);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for script in [
        r#""$1" examples/maps/part1-a.txt"#,
        r#""$1" generate"#,
        r#""$2" solve"#,
        r#""$2" generate"#,
        r#""$3""#,
    ] {
        shell(&format!("{script} >/dev/full"), "1\n0 0 2 2 H\n").warns(2, &["No space left"]);
    }
    shell(r#""$1" 2>/dev/full"#, "not a map").exits(2);
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_reports_the_bound() {
    // The signal is sent once the thread that waits for it is there, or the process is not.
    let script = r#"exec 3<&0; "$1" --memory-limit 64 <&3 & until [ "$(ls /proc/$!/task | wc -l)" -ne 1 ] || grep -q zombie /proc/$!/status; do sleep 0.01; done; kill -INT $!; wait $!"#;
    shell(script, &crate::ice::endless()).warns(3, &["interrupted", "at least"]);
    let script = script.replace(r#""$1""#, r#""$2" solve"#);
    shell(&script, crate::rush_large::ENDLESS).warns(3, &["interrupted", "at least"]);
}

#[test]
fn extreme_flags_work_or_are_refused() {
    let map = crate::run::example("part3-box");
    for (flag, code) in [
        ("--time-limit=1e19", 0),
        ("--time-limit=1e300", 2),
        ("--time-limit=NaN", 2),
        ("--time-limit=-1", 2),
        ("--memory-limit=0", 2),
        ("--memory-limit=1", 0),
        ("--memory-limit=4294967295", 0),
    ] {
        run(ICE, &[flag], &map).exits(code);
    }
    run(ICE, &["generate", "--size=4097"], "").warns(2, &["4096"]);
    run(RUSH_HOUR, &["solve", "--jobs=0"], "").warns(2, &["1 to 256"]);
    run(RUSH_HOUR, &["generate", "--walls=8", "--seed=18446744073709551615", "--min-steps=0"], "")
        .exits(0);
}

#[test]
fn every_help_ends_with_examples() {
    let mut pages = Vec::new();
    for program in [ICE, RUSH_HOUR, BOT] {
        let help = run(program, &["--help"], "").exits(0).stdout;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names =
            listed.map_while(|line| line.split_whitespace().next()).filter(|&name| name != "help");
        pages.extend(names.map(|name| run(program, &[name, "--help"], "").exits(0).stdout));
        pages.push(help);
    }
    assert!(pages.len() >= 12, "{}", pages.len());
    for help in pages {
        assert!(help.trim_end().rsplit("\n\n").next().unwrap().starts_with("Examples:"), "{help}");
    }
}

#[test]
fn a_map_too_large_for_the_memory_limit_is_not_generated() {
    let flags = ["generate", "--size", "4096", "--memory-limit", "32"];
    run(ICE, &flags, "").warns(3, &["over 960 MiB; raise --memory-limit"]);
}
