//! Plays Rush Hour on CodinGame, always in the fewest steps.

fn main() -> std::process::ExitCode {
    black_ice::rush::run_bot()
}
