//! What all the positions of one puzzle have in common.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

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
