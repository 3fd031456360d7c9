//! The exit codes of every command.

use std::process::ExitCode;

/// How a command ends. Of several results, the greatest is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    /// Solved, won, valid.
    Yes,
    /// No solution, a lost game, or a wrong answer.
    No,
    /// A time or memory limit came first.
    Limit,
    /// Bad input or usage.
    BadInput,
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Yes => 0,
            Exit::No => 1,
            Exit::BadInput => 2,
            Exit::Limit => 3,
        })
    }
}
