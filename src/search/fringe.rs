//! The *fringe*: the nodes that a pass has cut off, which wait there for a later pass.

/// A state, with its depth and the move that led to it.
#[derive(Clone)]
pub(crate) struct Node<S, M> {
    pub state: S,
    pub depth: u32,
    pub last: Option<M>,
}

impl<S: Default, M> Default for Node<S, M> {
    #[inline(always)]
    fn default() -> Self {
        Self { state: S::default(), depth: 0, last: None }
    }
}

/// Passes are named by their *delay*: how much greater their bound is than that of this pass.
pub(super) trait Fringe<T> {
    fn push(&mut self, node: T, estimate: u32, delay: usize);

    /// Up to `most` nodes of this pass, which are the next to be expanded.
    fn peek(&mut self, most: usize) -> &mut [T];

    /// Drops the nodes that `peek` gave.
    fn discard(&mut self, count: usize);

    /// The delay of the first pass that has nodes.
    fn next_pass(&self) -> Option<usize>;

    /// Moves on to that pass.
    fn advance(&mut self, delay: usize);
}
