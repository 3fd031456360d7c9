//! The trait `Game`, which is all that the tools know of a puzzle.

use std::fmt::Debug;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::mpsc::Sender;

use super::answers::Graph;
use super::parts::{Ideas, Piece, Reach};
use crate::fault::Fault;
use crate::search::{Limit, Limits, Meter, Report};

/// A puzzle that [`Tools`](crate::Tools) works on.
///
/// [`PlainRules`](crate::PlainRules) give a puzzle all of this. Implement it yourself only to bring searches of
/// your own, as an [`ice::Map`](crate::ice::Map) and a [`rush::Challenge`](crate::rush::Challenge) do.
///
/// ```
/// use black_ice::{ice::Map, Game};
///
/// let map: Map = "#####\n#R G#\n#####".parse()?;
/// assert!(map.after(&map.legal_moves()).is_ok_and(|end| end.is_won()));
/// # Ok::<(), black_ice::Fault>(())
/// ```
pub trait Game: Clone + Eq + Hash + Send + Sync + 'static {
    /// One move.
    type Move: Copy + Debug + Eq + Hash + Send + Sync;
    /// What is worth keeping from one search to the next.
    type Solver: Default;
    /// What a level can teach, such as to push a box.
    const IDEAS: &[&str] = &[];

    /// Every legal move.
    fn legal_moves(&self) -> Vec<Self::Move>;

    /// Whether nothing is left to do.
    fn is_won(&self) -> bool;

    /// Makes a move. An illegal one changes nothing.
    fn make_move(&mut self, played: Self::Move) -> Result<(), Fault>;

    /// The puzzle that starts where these moves end.
    ///
    /// # Errors
    ///
    /// The index of the first illegal move, and why it is.
    fn after(&self, plan: &[Self::Move]) -> Result<Self, (usize, Fault)> {
        let mut position = self.clone();
        for (index, &played) in plan.iter().enumerate() {
            position.make_move(played).map_err(|why| (index, why))?;
        }
        Ok(position)
    }

    /// As `after`, but the same game goes on, so a move's count may depend on those before it.
    fn resume(&self, plan: &[Self::Move]) -> Result<Self, (usize, Fault)> {
        self.after(plan)
    }

    /// Whether an answer wins, and how many moves it counts for. The error is that of `after`.
    fn play_out(&self, plan: &[Self::Move]) -> Result<(bool, usize), (usize, Fault)> {
        Ok((self.after(plan)?.is_won(), self.length(plan)))
    }

    /// How many moves a plan counts for.
    fn length(&self, plan: &[Self::Move]) -> usize {
        plan.len()
    }

    /// Why there is no solution, if there is a reason that a person could see.
    fn why_unsolvable(&self, _limits: Limits) -> Option<String> {
        None
    }

    /// Which of those ideas a move uses.
    fn ideas(&self, _played: Self::Move) -> Ideas {
        Ideas::default()
    }

    /// Each piece that could be taken away, and the puzzle without it.
    fn removals(&self) -> impl Iterator<Item = (Piece, Self)>;

    /// A solver that may give one puzzle so many threads. While it searches for the shortest answer,
    /// it sends the listener each that is better than the last.
    fn solver(_threads: NonZeroUsize, _listener: Option<Sender<Vec<Self::Move>>>) -> Self::Solver {
        Self::Solver::default()
    }

    /// Finds a shortest answer.
    fn search(&self, solver: &mut Self::Solver, meter: &mut Meter) -> Report<Self::Move>;

    /// Finds them all, given how many moves that one has.
    fn search_all(
        &self,
        length: usize,
        solver: &mut Self::Solver,
        meter: &mut Meter,
    ) -> Result<Graph<Self::Move>, Limit>;

    /// Visits every position.
    fn explore(&self, meter: &mut Meter) -> Result<Reach<Self::Move>, Limit>;
}
