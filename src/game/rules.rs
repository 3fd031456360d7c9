//! What the author of a puzzle builds on: the trait `PlainRules`, and `Shared` for what no move changes.

use std::fmt::Debug;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::parts::Piece;
use crate::search::{Limits, Report, Watch};

/// A position of your own puzzle, with its rules. [`Tools`](crate::Tools) works on any.
///
/// Three methods are enough. Every move counts as one, and none need be reversible. The other methods
/// are optional, and [`Tools::verify`](crate::Tools::verify) checks that they keep their promises.
pub trait PlainRules: Clone + Eq + Hash + Send + Sync + 'static {
    /// One move.
    type Move: Copy + Debug + Eq + Hash + Send + Sync;

    /// Every legal move.
    fn moves(&self) -> Vec<Self::Move>;

    /// The position after one of those moves.
    fn play(&self, chosen: Self::Move) -> Self;

    /// Whether the puzzle is won. Play ends there.
    fn is_solved(&self) -> bool;

    /// No answer from here has fewer moves than this. The nearer it is to the truth, the fewer positions are searched.
    ///
    /// `u32::MAX` says that the position can no longer be won. It is never asked of a solved one.
    fn lower_bound(&self) -> u32 {
        0
    }

    /// The one position that stands for all those that are the same as this, such as with two like pieces swapped.
    ///
    /// The tools search and count only those. The moves that they give you are still those of your own position.
    #[must_use]
    fn canonical(self) -> Self {
        self
    }

    /// Each piece that could be taken away, and the position without it. The analysis says which of them are idle.
    fn without_each_piece(&self) -> Vec<(Piece, Self)> {
        Vec::new()
    }

    /// The bytes that one position owns on the heap, as in a `Vec`. They count against the memory limit.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// A shortest answer by a faster search of your own, such as that of a [`Puzzle`](crate::search::Puzzle).
    ///
    /// The tools then use it wherever they need one answer. `None` leaves the search to them.
    fn tuned_search(&self, _limits: Limits, _watch: Watch) -> Option<Report<Self::Move>> {
        None
    }
}

/// The part of a position that no move changes, such as a level's walls.
///
/// It is an `Arc` that adds nothing to a hash. A search hashes every position that it meets, and with
/// a plain `Arc` it would hash the whole level each time.
///
/// ```
/// use black_ice::Shared;
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Position {
///     walls: Shared<Vec<bool>>,
///     player: usize,
/// }
///
/// let start = Position { walls: Shared::new(vec![true, false, true]), player: 1 };
/// assert!(!start.walls[start.player]);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct Shared<T: Eq>(Arc<T>);

impl<T: Eq> Shared<T> {
    /// Its clones all hold this one value.
    pub fn new(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T: Eq> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Eq> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Eq> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
