//! Boards of any size and shape.

mod pairs;
#[cfg(feature = "sat")]
mod sat;
mod searches;
#[cfg(all(test, feature = "sat"))]
mod tests;
mod tracks;
mod traffic;

use std::sync::mpsc::Sender;

use crate::rush::model::{Axis, Board, Metric, Move};
use crate::search::{Findings, Limits, Outcome, Report, Stats, Watch};
use pairs::Pairs;
pub(crate) use searches::explore;
pub(super) use searches::shortest_paths;
use tracks::Tracks;

/// The threads that one board may use, and who hears of its progress.
#[derive(Default)]
#[cfg_attr(not(feature = "sat"), expect(dead_code))]
pub(super) struct Effort {
    /// Whether the SAT solver has a thread of its own. The answer is the same either way.
    pub has_second_thread: bool,
    /// See `Game::solver`.
    pub listener: Option<Sender<Vec<Move>>>,
}

impl Effort {
    /// What is known at the start of a search: nothing.
    fn findings(&self) -> Findings<Move> {
        Findings { listener: self.listener.clone(), ..Findings::default() }
    }
}

pub(super) fn solve(
    board: &Board,
    metric: Metric,
    effort: &Effort,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    let Some(tracks) = Tracks::new(board) else {
        return Report::new(Outcome::Unsolvable, Stats::default());
    };
    race(board, &tracks, metric, effort, limits, watch)
}

#[cfg(not(feature = "sat"))]
fn race(
    board: &Board,
    tracks: &Tracks,
    metric: Metric,
    effort: &Effort,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    searches::search(board, tracks, metric, None, &mut effort.findings(), limits, watch)
}

#[cfg(feature = "sat")]
fn race(
    board: &Board,
    tracks: &Tracks,
    metric: Metric,
    effort: &Effort,
    limits: Limits,
    watch: Watch,
) -> Report<Move> {
    /// The SAT solver may take one part in this many of the memory.
    const SAT_MEMORY_PARTS: usize = 4;

    let for_sat = limits.memory / SAT_MEMORY_PARTS;
    let limits = Limits { memory: limits.memory - for_sat, ..limits };
    let proof = || sat::Proof::new(board, tracks, metric, for_sat);
    let mut search = |reports: &mut dyn Iterator<Item = sat::Progress>| {
        let sat = &mut sat::SatSearch::new(reports, metric);
        searches::search(board, tracks, metric, Some(sat), &mut effort.findings(), limits, watch)
    };
    if !effort.has_second_thread {
        return search(&mut proof());
    }
    std::thread::scope(|scope| {
        let (sender, receiver) = std::sync::mpsc::channel();
        // Sending fails once the race is over, which ends the thread.
        let run_ahead = move || proof().all(|progress| sender.send(progress).is_ok());
        match std::thread::Builder::new().spawn_scoped(scope, run_ahead) {
            Ok(_) => search(&mut receiver.into_iter()),
            Err(_) => search(&mut proof()),
        }
    })
}

/// Says why a board has no solution, where a person could see the reason.
pub(crate) fn why_unsolvable(board: &Board) -> Option<String> {
    let Some(tracks) = Tracks::new(board) else {
        return Some("a wall or a vehicle in its own lane keeps the red car from the exit".into());
    };
    let mut pairs = Pairs::new(&tracks);
    pairs.advance(&mut { i64::MAX }).filter(|&is_proved| is_proved)?;
    let red = &tracks.all[0];
    let front = match tracks.goal {
        0 => pairs.red_offsets().min()? + 1,
        _ => pairs.red_offsets().max()? + red.length,
    };
    let line = if red.axis == Axis::Horizontal { "column" } else { "row" };
    Some(format!("the red car can never pass {line} {front}, counting from 1"))
}
