//! How the searches of one large board share the machine.

use std::sync::mpsc::Sender;

use crate::rush::model::Move;
use crate::search::Findings;

/// The threads that one board may use, and who hears of its progress.
#[derive(Default)]
#[cfg_attr(not(feature = "sat"), expect(dead_code))]
pub(in crate::rush::solver) struct Effort {
    /// Whether the SAT solver has a thread of its own. The answer is the same either way.
    pub has_second_thread: bool,
    /// See `Game::solver`.
    pub listener: Option<Sender<Vec<Move>>>,
}

impl Effort {
    /// What is known at the start of a search: nothing.
    pub(super) fn findings(&self) -> Findings<Move> {
        Findings { listener: self.listener.clone(), ..Findings::default() }
    }
}
