//! What the tests of the commands share: running one to its end, and reading what it prints.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::Value;

pub const BOT: &str = env!("CARGO_BIN_EXE_rush-bot");
pub const ICE: &str = env!("CARGO_BIN_EXE_ice");
pub const RUSH_HOUR: &str = env!("CARGO_BIN_EXE_rush-hour");
pub const BOARD: &str = "ooooooooooooAAoBoooooBoooooooooooooo";

#[derive(Debug, PartialEq)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

fn command(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Command {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).unwrap();
    let mut command = Command::new(program);
    command.args(args).stdin(stdin);
    command
}

/// The exit code, when stdout is a pipe that is already closed.
#[cfg(unix)]
pub fn run_unheard(program: &str, args: &[&str], input: &str) -> i32 {
    let (_, pipe) = std::io::pipe().unwrap();
    command(program, args, input).stdout(pipe).output().unwrap().status.code().expect("no signal")
}

pub fn run(program: &str, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    let output = command(program, args, input).output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { code: output.status.code().expect("no signal"), stdout, stderr }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert!(self.code == code, "wanted exit {code}: {self:#?}");
        self
    }

    /// Checks the exit code, and that stdout holds each fragment.
    #[track_caller]
    pub fn prints(self, code: i32, fragments: &[&str]) -> Self {
        let has_all = fragments.iter().all(|part| self.stdout.contains(part));
        assert!(has_all, "wanted {fragments:?} on stdout: {self:#?}");
        self.exits(code)
    }

    /// The same for stderr.
    #[track_caller]
    pub fn warns(self, code: i32, fragments: &[&str]) -> Self {
        let has_all = fragments.iter().all(|part| self.stderr.contains(part));
        assert!(has_all, "wanted {fragments:?} on stderr: {self:#?}");
        self.exits(code)
    }
}

/// One text as different programs save it.
pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let dos = text.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        dos.clone().into(),
        text.replace('\n', "\r").into(),
        format!("\u{feff}{text}").into(),
        utf16(&format!("\u{feff}{dos}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        text.trim_end().into(),
        format!("\n \n{text}\n\n").into(),
        text.replace('\n', "  \n").into(),
        text.lines().map(|line| format!("    {line}\n")).collect::<String>().into(),
        format!("```text\n{text}```\n").into(),
        format!("Puzzle of the day, no. 3\n\n{text}").into(),
        format!("Puzzle\n{text}").into(),
        format!("# A heading\n{text}").into(),
    ]
}

pub fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

pub fn example(name: &str) -> String {
    std::fs::read_to_string(format!("examples/maps/{name}.txt")).unwrap()
}

/// Runs a command whose arguments have no spaces.
pub fn call(program: &str, line: &str, input: impl AsRef<[u8]>) -> Ran {
    run(program, &line.split_whitespace().collect::<Vec<_>>(), input)
}
