//! Plays Rush Hour on CodinGame, always in the fewest steps.

use std::io::{stderr, stdout, Write};
use std::process::ExitCode;

const HELP: &str = r"Plays CodinGame's Rush Hour on stdin and stdout. It takes no arguments.

Examples:
  printf '1\n0 1 2 2 H\n' | rush-bot
  local-referee -- rush-bot";

fn main() -> ExitCode {
    match std::env::args_os().nth(1) {
        None => black_ice::rush::run_bot(),
        Some(flag) if flag == "--help" || flag == "-h" => {
            let _ = writeln!(stdout(), "{HELP}");
            ExitCode::SUCCESS
        }
        Some(_) => {
            let _ = writeln!(stderr(), "{HELP}");
            ExitCode::from(2)
        }
    }
}
