//! The referee against mock bots, each a line of shell.

#![cfg(unix)]

use std::io::{Seek, Write};
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use black_ice::rush::{Board, Challenge, Metric};
use black_ice::text::reading::read_played;
use serde_json::Value;

const REFEREE: &str = env!("CARGO_BIN_EXE_local-referee");
/// Wins the first game of the suite.
const PLAN: &str = r"3 DOWN\n0 RIGHT\n0 RIGHT\n0 RIGHT\n";

fn referee(args: &[&str], input: &str) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    Command::new(REFEREE).args(args).stdin(stdin).output().unwrap()
}

fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap()
}

fn games(output: &Output) -> Vec<Value> {
    text(&output.stdout).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Later turns get ample time unless the flags say otherwise, since the machine may be busy.
#[track_caller]
fn assert_game(flags: &[&str], script: &str, verdict: &str, turns: u64, reason: &str) -> Output {
    let ample = ["--turn-ms", "20000"].into_iter().filter(|_| !flags.contains(&"--turn-ms"));
    let args: Vec<&str> = ample
        .chain(flags.iter().copied())
        .chain(["--json", "--game", "1", "--", "sh", "-c", script])
        .collect();
    let output = referee(&args, "");
    let game = &games(&output)[0];
    assert!(game["verdict"] == verdict && game["turns"] == turns, "{script}: {game}");
    assert!(game["reason"].as_str().unwrap_or("").contains(reason), "{script}: {game}");
    assert_eq!(output.status.code(), Some((verdict != "won") as i32));
    output
}

#[test]
fn our_bot_wins_the_suite_in_the_fewest_steps() {
    for flags in [&[][..], &["--shuffle", "--jobs", "3"]] {
        let output = referee(&[&["--json", "--turn-ms", "20000"], flags].concat(), "");
        let games = games(&output);
        assert!(output.status.success() && games.len() == 20 && games[1]["optimal"] == 93);
        for (number, game) in (1..).zip(&games) {
            assert!(
                game["game"] == number
                    && game["verdict"] == "won"
                    && game["turns"] == game["optimal"]
            );
            let board: Board = game["board"].as_str().unwrap().parse().unwrap();
            let start = Challenge::new(board.clone(), Metric::Steps);
            let plan = read_played(&start, &game.to_string()).unwrap();
            let end = plan.iter().fold(board, |mut board, &played| {
                board.play(played).unwrap();
                board
            });
            assert!(end.is_won() && game["turns"] == plan.len(), "{game}");
        }
    }
}

#[test]
fn each_verdict_has_its_mock() {
    let shuttle = |pairs| {
        format!("for i in $(seq {pairs}); do echo 13 RIGHT; echo 13 LEFT; done; printf '{PLAN}'")
    };
    assert_game(&[], &format!("printf '{PLAN}'"), "won", 4, "");
    assert_game(&[], &shuttle(48), "won", 100, "");
    assert_game(&[], &shuttle(49), "turn-limit", 100, "100 turns");
    assert_game(&["--first-turn-ms", "50"], "sleep 60", "timeout", 1, "within 50 ms");
    assert_game(&["--turn-ms", "50"], "echo 3 DOWN; sleep 60", "timeout", 2, "within 50 ms");
    assert_game(&[], "echo 7 UP", "unknown-id", 1, "\"7\"");
    assert_game(&[], "echo", "unknown-id", 1, "\"\"");
    assert_game(&[], "echo 3 down", "unknown-direction", 1, "\"down\"");
    assert_game(&[], "echo 3 DOWN; exit 7", "crashed", 2, "exit status: 7");
    assert_game(&[], "echo 13 LEFT", "illegal-move", 1, "off the grid");
    assert_game(&[], "echo 0 UP", "illegal-move", 1, "only LEFT and RIGHT");
    let blocked = r"printf '13 RIGHT\n13 RIGHT\n3 DOWN\n'";
    assert_game(&[], blocked, "illegal-move", 3, "3 DOWN: blocked by 13 at (4,4)");
    assert_game(&["--lenient"], &format!("printf '0 UP\\n{PLAN}'"), "won", 5, "");
}

#[test]
fn it_copes_with_unruly_bots() {
    let half_second = &["--first-turn-ms", "500"];
    assert_game(&[], r"printf '3 DOWN hi\r0 RIGHT\r\n0 RIGHT \377\n0 RIGHT\r'", "won", 4, "");
    assert_game(&[], &format!("exec <&-; printf '{PLAN}'; sleep 60"), "won", 4, "");
    assert_game(&[], &format!("printf '{PLAN}'; yes"), "won", 4, "");
    assert_game(&[], &format!("head -c 20000000 /dev/zero >&2; printf '{PLAN}'"), "won", 4, "");
    assert_game(&[], "cat /dev/zero", "timeout", 1, "10000 bytes");
    assert_game(half_second, "yes >&2", "timeout", 1, "500 ms");
    assert_game(half_second, "while :; do printf 3; sleep 0.05; done", "timeout", 1, "500 ms");
    assert_game(&[], "exec >&-; sleep 60", "crashed", 1, "still running");
    assert_game(&[], "printf '3 DO'", "crashed", 1, "no newline");
    assert_game(&[], r"printf '\377\376 UP\n'", "unknown-id", 1, "\u{fffd}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left_behind() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("pids");
    // The bot, a child in its group, and one that has left the group. None minds a polite signal.
    let script = format!(
        "trap '' INT TERM HUP; echo $$ >{0}; sleep 60 & echo $! >>{0}; \
         setsid sh -c 'echo $$ >>{0}; exec sleep 60' & until [ $(wc -l <{0}) = 3 ]; do sleep 0.01; done;",
        list.display()
    );
    let pids = || std::fs::read_to_string(&list).unwrap_or_default();
    let alive =
        || pids().lines().filter(|pid| std::fs::exists(format!("/proc/{pid}")).unwrap()).count();
    assert_game(&[], &format!("{script} printf '{PLAN}'; sleep 60"), "won", 4, "");
    assert_eq!((pids().lines().count(), alive()), (3, 0));

    std::fs::remove_file(&list).unwrap();
    let args = ["--first-turn-ms", "60000", "--", "sh", "-c", &format!("{script} sleep 60")];
    let mut child = Command::new(REFEREE).args(args).stdout(Stdio::null()).spawn().unwrap();
    while pids().lines().count() < 3 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(alive(), 3);
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    assert_eq!((child.wait().unwrap().code(), alive()), (Some(130), 0));
}

#[test]
fn a_loss_is_shown_as_text_with_a_command_that_replays_it() {
    let script = "printf 'last \\033[2J words\\n' >&2\nprintf '1 LEFT \\033]0;it'\\''s\\a\\n'";
    let board = "oooooooooooooAAoBoooooBoCCCooooooooo\n";
    let output = referee(&["--boards", "-", "--shuffle", "5", "--", "sh", "-c", script], board);
    let shown = text(&output.stdout);
    assert!(
        !shown.contains(['\x1b', '\x07']) && shown.contains(r"| last \u{1b}[2J words"),
        "{shown}"
    );

    let command = shown.lines().find_map(|line| line.trim().strip_prefix("to replay: ")).unwrap();
    let again = Command::new("bash").args(["-c", command]).output().unwrap();
    let details =
        |shown: &str| shown.lines().filter(|line| line.starts_with("      ")).collect::<String>();
    assert_eq!(details(text(&again.stdout)), details(shown));
}

#[test]
fn shuffling_changes_ids_and_order_by_seed() {
    let seen = |flags: &[&str]| {
        let output =
            referee(&[flags, &["--game", "2", "--", "sh", "-c", "head -n 11 >&2"]].concat(), "");
        text(&output.stdout).lines().filter(|line| line.contains("| ")).collect::<String>()
    };
    assert_eq!(seen(&["--shuffle", "1"]), seen(&["--shuffle", "1"]));
    assert!(
        seen(&["--shuffle", "1"]) != seen(&["--shuffle", "2"]) && seen(&["--shuffle"]) != seen(&[])
    );
}

#[test]
fn what_is_not_the_bots_fault_is_a_usage_error() {
    let good = "ooooooooooooAAoBoooooBoooooooooooooo";
    for (bad, cause) in [
        (good.replacen('o', "x", 1), "walls"),
        ("oooBoooooBooAAoBoooooCoooooCoooooCoo".into(), "no solution"),
        ("ooooooooooooooooAAoooooooooooooooooo".into(), "already won"),
        (good.replace('A', "o"), "red car"),
    ] {
        let output = referee(
            &["--json", "--turn-ms", "20000", "--boards", "-"],
            &format!("{good}\n{bad}\n{good}\n"),
        );
        let said = text(&output.stderr);
        assert!(
            output.status.code() == Some(2) && said.contains("line 2") && said.contains(cause),
            "{said}"
        );
        assert_eq!(games(&output).iter().filter(|game| game["verdict"] == "won").count(), 2);
    }
    for (args, cause) in [
        (&["--", "no-such-bot"], "`no-such-bot`"),
        (&["--game", "99"], "no game 99"),
        (&["--turn-ms", "0"], "--turn-ms"),
    ] {
        let output = referee(args, "");
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains(cause));
    }
}

#[test]
fn what_a_bot_writes_cannot_leave_the_pages_data() {
    let page = tempfile::NamedTempFile::new().unwrap();
    let script = "echo '<!--<script>' >&2; echo '3 DOWN </script>/*script*/'";
    assert_game(&["--replay", page.path().to_str().unwrap()], script, "crashed", 2, "");
    let page = std::fs::read_to_string(page).unwrap();
    let data = page.split("application/json\">").nth(1).unwrap().split('<').next().unwrap();
    let turn = &serde_json::from_str::<Value>(data).unwrap()["games"][0]["turns"][0];
    assert!(
        turn["message"] == "</script>/*script*/"
            && turn["stderr"] == "<!--<script>\n"
            && turn["needed"] == 3,
        "{turn}"
    );
}

#[test]
fn a_closed_pipe_hides_no_loss_and_keeps_the_replay() {
    let page = tempfile::NamedTempFile::new().unwrap();
    let (_, pipe) = std::io::pipe().unwrap();
    // This bot wins the first game, and no other.
    let bot = ["--", "sh", "-c", &format!("printf '{PLAN}'")];
    let mut command = Command::new(REFEREE);
    let output = command.arg("--replay").arg(page.path()).args(bot).stdout(pipe).output().unwrap();
    assert_eq!((output.status.code(), text(&output.stderr)), (Some(1), ""));
    assert!(std::fs::read_to_string(page).unwrap().contains(r#""number":20"#));
}

#[test]
fn the_replay_overwrites_neither_the_boards_nor_the_bot() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "kept").unwrap();
    let path = file.path().to_str().unwrap();
    for args in [&["--boards", path][..], &["--boards", "-"], &["--", "sh", path]] {
        let mut command = Command::new(REFEREE);
        let output = command
            .args(["--replay", path])
            .args(args)
            .stdin(file.reopen().unwrap())
            .output()
            .unwrap();
        assert!(output.status.code() == Some(2) && text(&output.stderr).contains("overwrite"));
        assert_eq!(std::fs::read_to_string(path).unwrap(), "kept");
    }
}

#[test]
fn the_moves_and_stderr_can_be_watched_and_late_words_are_kept() {
    let script = "echo 3 DOWN hi; echo 9 UP; sleep 0.005; echo why >&2; sleep 60";
    let output = assert_game(&["--live"], script, "unknown-id", 2, "");
    assert_eq!(games(&output)[0]["moves"], serde_json::json!(["3 DOWN hi", "9 UP"]));
    let said = text(&output.stderr);
    assert!(said.contains("ms: 3 DOWN hi\n") && said.contains("| why\ngame 1, turn 2,"), "{said}");
}

#[test]
fn a_silent_bot_is_told_what_was_seen_and_every_cause_that_it_could_have() {
    let said =
        "nothing came on stdout; it may be slow, not flush stdout, skip a turn, or read more lines";
    let greedy = "read n; for _ in $(seq 0 $n); do read line; done; echo 3 DOWN";
    let slow_thread = "(sleep 60; echo 3 DOWN) & cat >/dev/null";
    for script in ["sleep 60", greedy, "sed 's/.*/3 DOWN/'", slow_thread] {
        assert_game(&["--first-turn-ms", "200"], script, "timeout", 1, said);
    }
    assert_game(&["--turn-ms", "200"], "echo 3 DOWN; cat >/dev/null; :", "timeout", 2, said);
}

#[test]
fn one_bug_is_shown_once_or_stops_the_run() {
    let bot = ["--", "sh", "-c", "echo 99 UP"];
    let shown = referee(&bot, "").stdout;
    assert!(text(&shown).matches("to replay").count() == 1 && text(&shown).lines().count() < 40);
    assert!(text(&shown).contains("\nLost: 20 unknown-id.\n"));
    let output = referee(&[&["--fail-fast", "--json", "--jobs", "2"][..], &bot].concat(), "");
    assert_eq!((games(&output).len(), output.status.code()), (1, Some(1)));
}

#[cfg(target_os = "linux")]
#[test]
fn what_bots_leave_behind_holds_no_file_descriptors() {
    let script = r#"ulimit -n 128; yes ooooooooooooooooAAoooooooooooooooooo | head -n 200 | sed s/oAA/AAo/ |
        "$0" --boards - --jobs 4 -- sh -c 'setsid sleep 20 & sleep 0.01; echo 0 RIGHT'"#;
    let output = Command::new("sh").args(["-c", script, REFEREE]).output().unwrap();
    assert!(text(&output.stdout).contains("Won 200 of 200"), "{}", text(&output.stderr));
}

#[cfg(target_os = "linux")]
#[test]
fn quit_ends_the_bot_and_nohup_is_respected() {
    let folder = tempfile::tempdir().unwrap();
    let run = |wrapper: &str, bot: &str| {
        let args = [REFEREE, "--game", "1", "--first-turn-ms", "60000", "--", "sh", "-c", bot];
        Command::new(wrapper).args(args).current_dir(&folder).output().unwrap().status.code()
    };
    assert_eq!(run("nohup", &format!("kill -HUP $PPID; sleep 0.2; printf '{PLAN}'")), Some(0));
    assert_eq!(run("env", "echo $$ >pid; kill -QUIT $PPID; sleep 60"), Some(130));
    let pid = std::fs::read_to_string(folder.path().join("pid")).unwrap();
    assert!(!std::fs::exists(format!("/proc/{}", pid.trim())).unwrap());
}

#[test]
fn a_bot_that_cannot_start_is_told_what_to_type() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["mybot.py", "mybot"] {
        std::fs::write(folder.path().join(name), "").unwrap();
    }
    for (bot, hint) in [
        ("mybot.py", "`-- python3 mybot.py`"),
        ("python3 mybot.py", "`-- python3 mybot.py`"),
        ("mybot", "`-- ./mybot`"),
    ] {
        let output = Command::new(REFEREE).args(["--", bot]).current_dir(&folder).output().unwrap();
        assert!(text(&output.stderr).contains(hint), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_z_suspends_the_bot_and_its_clock() {
    use rustix::process::{kill_process, Pid, Signal};

    let folder = tempfile::tempdir().unwrap();
    let [id, go] = ["id", "go"].map(|name| folder.path().join(name).display().to_string());
    let script = format!("echo $$ >{id}; until [ -e {go} ]; do sleep 0.01; done; printf '{PLAN}'");
    let args = ["--game", "1", "--first-turn-ms", "3000", "--turn-ms", "20000", "--", "sh", "-c"];
    let child =
        Command::new(REFEREE).args(args).arg(script).stdout(Stdio::piped()).spawn().unwrap();
    let read = |path: &str| std::fs::read_to_string(path).unwrap_or_default();
    let soon = |holds: &dyn Fn() -> bool| {
        (0..2000).any(|_| {
            std::thread::sleep(Duration::from_millis(5));
            holds()
        })
    };
    assert!(soon(&|| read(&id).ends_with('\n')));
    kill_process(Pid::from_child(&child), Signal::TSTP).unwrap();
    // A shell that is starting a command waits for it, and so shows as `D`.
    let state = || read(&format!("/proc/{}/stat", read(&id).trim()));
    let is_stopped = soon(&|| state().contains(") T ") || state().contains(") D "));
    std::thread::sleep(Duration::from_millis(3100));
    std::fs::write(go, "").unwrap();
    kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(is_stopped && output.status.success(), "{output:?}");
}
