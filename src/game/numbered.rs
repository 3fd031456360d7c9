//! Plain rules as a puzzle for the search core, whose states are numbers that stand for positions.
//!
//! The core wants small states that are cheap to copy, and moves that can be undone. A position of plain
//! rules may be large, and its moves may lose things. So each is kept here, once, with the way that it
//! was reached. A position that is met again is dropped at once, unless the new way to it is shorter.

use std::cell::RefCell;
use std::collections::hash_map::{Entry, HashMap};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::positions::estimate;
use super::rules::PlainRules;
use crate::search::{Puzzle, Visit};

/// A position's place in the order of discovery. The start is 0.
pub(super) type Number = u32;

/// A canonical position, and the shortest way to it so far.
struct Known<R: PlainRules> {
    position: R,
    estimate: u32,
    depth: u32,
    /// The position before it, and the move from there.
    way: Option<(Number, R::Move)>,
}

struct Register<R: PlainRules> {
    all: Vec<Known<R>>,
    /// The numbers by the hashes of their positions. Where two share a hash, the later takes the next free one.
    by_hash: HashMap<u32, Number, FxBuildHasher>,
    /// Whether a move has won within the bound of its pass, so that no more need be tried.
    is_over: bool,
}

impl<R: PlainRules> Register<R> {
    /// The number of a position. A new one has no way to it yet.
    #[inline(always)]
    fn number(&mut self, position: R) -> Number {
        let mut hash = FxBuildHasher.hash_one(&position) as u32;
        loop {
            match self.by_hash.entry(hash) {
                Entry::Occupied(known) if self.all[*known.get() as usize].position == position => {
                    return *known.get();
                }
                Entry::Occupied(_) => hash = hash.wrapping_add(1),
                Entry::Vacant(new) => {
                    let number = *new.insert(self.all.len() as Number);
                    let estimate = estimate(&position);
                    self.all.push(Known { position, estimate, depth: u32::MAX, way: None });
                    return number;
                }
            }
        }
    }
}

pub(super) struct Numbered<R: PlainRules>(RefCell<Register<R>>);

impl<R: PlainRules> Numbered<R> {
    /// Room for a small puzzle, which then never has to grow.
    const FIRST_CAPACITY: usize = 200;

    pub fn new(start: R) -> Self {
        let mut register = Register {
            all: Vec::with_capacity(Self::FIRST_CAPACITY),
            by_hash: HashMap::with_capacity_and_hasher(Self::FIRST_CAPACITY, FxBuildHasher),
            is_over: false,
        };
        register.number(start);
        Self(RefCell::new(register))
    }

    pub fn position(&self, number: Number) -> R {
        self.0.borrow().all[number as usize].position.clone()
    }

    /// The moves from the start to a position.
    pub fn way_to(&self, mut number: Number) -> Vec<R::Move> {
        let register = self.0.borrow();
        let mut moves = Vec::new();
        while let Some((parent, last)) = register.all[number as usize].way {
            moves.push(last);
            number = parent;
        }
        moves.reverse();
        moves
    }

    /// The memory that the positions hold, or would just after their lists have grown.
    pub fn bytes(&self) -> usize {
        /// What a position takes in a map that has just grown.
        const BY_HASH: usize = 32;
        let all = &self.0.borrow().all;
        // So many numbers would fill the hashes up.
        if all.len() > Number::MAX as usize / 8 {
            return usize::MAX;
        }
        all.len().saturating_mul(size_of::<Known<R>>() + BY_HASH + all[0].position.heap_bytes())
    }
}

impl<R: PlainRules> Puzzle for Numbered<R> {
    type State = Number;
    /// The position that it starts from.
    type Move = Number;

    /// Each search finds its own ways.
    fn start(&self) -> Option<(Number, u32)> {
        let register = &mut *self.0.borrow_mut();
        register.is_over = false;
        register.all.iter_mut().for_each(|known| known.depth = u32::MAX);
        register.all[0].depth = 0;
        Some((0, register.all[0].estimate))
    }

    fn is_goal(&self, &number: &Number) -> bool {
        self.0.borrow().all[number as usize].estimate == 0
    }

    fn expand(&self, from: Visit<Number, Number>, mut child: impl FnMut(Number, Number, u32)) {
        // `child` may ask whether a position is won, so the register must be free whenever that is called.
        let mut register = self.0.borrow_mut();
        if register.is_over {
            return;
        }
        // Without a last move, nothing may be left out.
        let may_prune = from.last.is_some();
        let parent = *from.state;
        let depth = register.all[parent as usize].depth + 1;
        for chosen in register.all[parent as usize].position.moves() {
            let next = register.all[parent as usize].position.play(chosen).canonical();
            let number = register.number(next);
            let known = &mut register.all[number as usize];
            if depth < known.depth {
                known.depth = depth;
                known.way = Some((parent, chosen));
            } else if may_prune {
                continue;
            }
            let estimate = known.estimate;
            drop(register);
            child(parent, number, estimate);
            register = self.0.borrow_mut();
            if may_prune && estimate == 0 && from.estimate == 1 {
                register.is_over = true;
                return;
            }
        }
    }

    fn undo(&self, _: &Number, parent: Number) -> Number {
        parent
    }
}
