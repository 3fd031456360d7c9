//! A puzzle behind `dyn`, for the code that need not be fast.
//!
//! The main loop is compiled anew for each type of puzzle, with its moves inlined. All other code uses
//! this trait, so puzzles with the same types of state and move share one copy. That shortens the build.

use std::hash::Hash;

use super::puzzle::{Puzzle, Visit};

/// [`Puzzle`] as a trait object.
pub(crate) trait Space<S, M> {
    fn root(&self) -> Option<(S, u32)>;

    fn is_won(&self, state: &S) -> bool;

    fn children(&self, from: Visit<S, M>, child: &mut dyn FnMut(M, S, u32));

    /// The state from which `last` led to `state`.
    fn before(&self, state: &S, last: M) -> S;

    fn state_heap_bytes(&self) -> usize;
}

impl<P: Puzzle> Space<P::State, P::Move> for P {
    #[inline(never)]
    fn root(&self) -> Option<(P::State, u32)> {
        self.start()
    }

    fn is_won(&self, state: &P::State) -> bool {
        self.is_goal(state)
    }

    #[inline(never)]
    fn children(
        &self,
        from: Visit<P::State, P::Move>,
        child: &mut dyn FnMut(P::Move, P::State, u32),
    ) {
        self.expand(from, child);
    }

    fn before(&self, state: &P::State, last: P::Move) -> P::State {
        self.undo(state, last)
    }

    fn state_heap_bytes(&self) -> usize {
        self.heap_bytes()
    }
}

/// The same puzzle, whose moves are not inlined again.
impl<S: Clone + Eq + Hash + Default, M: Copy> Puzzle for &dyn Space<S, M> {
    type State = S;
    type Move = M;

    fn start(&self) -> Option<(S, u32)> {
        (*self).root()
    }

    fn is_goal(&self, state: &S) -> bool {
        (*self).is_won(state)
    }

    fn expand(&self, from: Visit<S, M>, mut child: impl FnMut(M, S, u32)) {
        (*self).children(from, &mut child);
    }

    fn undo(&self, state: &S, last: M) -> S {
        (*self).before(state, last)
    }
}
