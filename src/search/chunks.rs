//! A fringe that keeps count of its memory. It has a stack of waiting nodes for each pass.
//!
//! Each stack is a chain of equal chunks, so it grows without copying. The chunks that one pass empties
//! are reused by later ones.

use std::collections::BTreeMap;
use std::mem::{replace, size_of, take};

use super::fringe::Fringe;

/// The nodes in a chunk.
const CHUNK: usize = 4096;
/// How many passes ahead have a stack. An estimate may be in the billions, so the rest share a map.
const NEAR: usize = 64;
/// What an entry of that map takes, in nodes: a new `Vec` has room for four, and then its key.
const FAR_NODES: usize = 8;

struct Stack<T> {
    top: Vec<T>,
    full: Vec<Vec<T>>,
}

pub(super) struct Chunks<T> {
    stacks: Vec<Stack<T>>,
    /// By the number of each distant pass, the index of its nodes in `far_nodes`.
    far: BTreeMap<u64, usize>,
    far_nodes: Vec<Vec<T>>,
    pass: u64,
    spare: Vec<Vec<T>>,
    /// How many nodes all of these have room for.
    capacity: usize,
}

impl<T> Default for Chunks<T> {
    fn default() -> Self {
        let (stacks, far, far_nodes, spare) = Default::default();
        Self { stacks, far, far_nodes, pass: 0, spare, capacity: 0 }
    }
}

impl<T> Chunks<T> {
    /// The memory held, if each node owns `heap_bytes` more.
    pub fn bytes(&self, heap_bytes: usize) -> usize {
        self.capacity * (size_of::<T>() + heap_bytes) + self.stacks.len() * size_of::<Stack<T>>()
    }

    pub fn clear(&mut self) {
        if !self.far_nodes.is_empty() {
            *self = Self::default();
        }
        for stack in &mut self.stacks {
            stack.top.clear();
            for mut chunk in stack.full.drain(..) {
                chunk.clear();
                self.spare.push(chunk);
            }
        }
    }

    #[cold]
    fn make_room(&mut self, delay: usize) -> &mut Vec<T> {
        if delay >= NEAR {
            self.capacity += FAR_NODES;
            let index = *self.far.entry(self.pass + delay as u64).or_insert(self.far_nodes.len());
            if index == self.far_nodes.len() {
                self.far_nodes.push(Vec::new());
            }
            return &mut self.far_nodes[index];
        }
        while self.stacks.len() <= delay {
            self.stacks.push(Stack { top: Vec::new(), full: Vec::new() });
        }
        let Stack { top, full } = &mut self.stacks[delay];
        if top.len() < CHUNK {
            let more = top.len().max(4);
            top.reserve_exact(more);
            self.capacity += more;
        } else {
            let chunk = self.spare.pop().unwrap_or_else(|| {
                self.capacity += CHUNK;
                Vec::with_capacity(CHUNK)
            });
            full.push(replace(top, chunk));
        }
        top
    }
}

impl<T> Fringe<T> for Chunks<T> {
    #[inline]
    fn push(&mut self, node: T, _estimate: u32, delay: usize) {
        match self.stacks.get_mut(delay) {
            Some(Stack { top, .. }) if top.len() < top.capacity() => top.push(node),
            _ => self.make_room(delay).push(node),
        }
    }

    #[inline]
    fn peek(&mut self, most: usize) -> &mut [T] {
        let Some(Stack { top, full }) = self.stacks.first_mut() else { return &mut [] };
        if top.is_empty() {
            self.spare.extend(full.pop().map(|chunk| replace(top, chunk)));
        }
        let start = top.len().saturating_sub(most);
        &mut top[start..]
    }

    #[inline]
    fn discard(&mut self, count: usize) {
        let top = &mut self.stacks[0].top;
        top.truncate(top.len() - count);
    }

    fn next_pass(&self) -> Option<usize> {
        let near = self.stacks.iter().position(|stack| stack.top.len() + stack.full.len() > 0);
        let far = self.far.keys().next().map(|pass| (pass - self.pass) as usize);
        near.into_iter().chain(far).min()
    }

    fn advance(&mut self, delay: usize) {
        if delay < self.stacks.len() {
            self.stacks.rotate_left(delay);
        }
        self.pass += delay as u64;
        let Some(index) = self.far.remove(&self.pass) else { return };
        for node in take(&mut self.far_nodes[index]) {
            self.capacity -= FAR_NODES;
            self.push(node, 0, 0);
        }
    }
}
