//! Plays Rush Hour on CodinGame, always in the fewest steps.

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(feature = "cli")]
    if let Some(argument) = std::env::args_os().nth(1) {
        return help(argument == "--help" || argument == "-h");
    }
    black_ice::rush::run_bot()
}

/// The judge passes no argument, so the bundle is made without this feature.
#[cfg(feature = "cli")]
fn help(is_asked_for: bool) -> ExitCode {
    use black_ice::cli::{finish, note, print, Exit};

    const HELP: &str = r"Plays CodinGame's Rush Hour on stdin and stdout. It takes no arguments.

Examples:
  printf '1\n0 1 2 2 H\n' | rush-bot
  local-referee -- rush-bot";
    if is_asked_for {
        return finish(print(&format!("{HELP}\n")).map(|()| Exit::Yes));
    }
    note(HELP);
    Exit::BadInput.into()
}
