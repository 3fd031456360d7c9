//! Messages for the user.

use std::io::Write;

/// Writes to stderr, without any character that a terminal would act on.
pub fn note(message: &str) {
    let message = message.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
    let _ = writeln!(std::io::stderr(), "{}", message.trim_end());
}
