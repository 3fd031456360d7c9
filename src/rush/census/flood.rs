//! Breadth-first search within one family, on the bot's bitboards.
//!
//! As in the bot, moves that commute are tried in one order, that of their leading cells. Say that a
//! new position is skipped, because its move comes before the parent's own and commutes with it.
//! Then the two moves in the other order reach it from the same layer, and by a later last move. That
//! cannot go on for ever, so some parent does try it.

use std::borrow::Borrow;

use super::fill::{Fill, Slide, SlideId};
use crate::bitboard::Bits;
use crate::rush::model::{Metric, EXIT, RED_ROW, SIDE};
use crate::rush::solver::{bit, Position, GRID};

/// The table is kept this sparse, so that the branch for a collision is seldom taken.
const SLOTS_PER_POSITION: usize = 4;
const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
/// Children are made for this many parents and then probed together, so that cache misses overlap.
const BATCH: usize = 32;
/// A move ends with its vehicle's head on an empty cell, which it reaches from one of four sides.
const CHILDREN: usize = BATCH * 4 * 36;

/// A position, and the slide that reached it.
pub type Node = (Position, SlideId);

/// In place of the slide, for a start from which every move is tried. No cell leads it.
pub const ANY_MOVE: SlideId = SlideId(1022);
/// The same for a won position. Only the red car's moves lead to one that is not won.
pub const RED_MOVES: SlideId = SlideId(1023);

/// The moves of the family at hand, and the positions seen in it.
pub struct Flood {
    slides: Box<[Slide; SlideId::COUNT]>,
    /// A hash set. No position is 0, since the red car has a link.
    slots: Vec<u64>,
    order: Vec<Node>,
    children: Box<[Node; CHILDREN]>,
    seen: usize,
    expanded: usize,
}

impl Default for Flood {
    fn default() -> Self {
        let mut slides = Box::new([Slide::default(); SlideId::COUNT]);
        slides[ANY_MOVE.0 as usize].later = u64::MAX;
        slides[RED_MOVES.0 as usize].later = 1 << bit((EXIT, RED_ROW));
        let children = Box::new([Node::default(); CHILDREN]);
        Self { slides, slots: Vec::new(), order: Vec::new(), children, seen: 0, expanded: 0 }
    }
}

impl Flood {
    /// Slides of the lane's earlier fills may stay, since only legal ones are looked up.
    pub fn learn(&mut self, fill: &Fill) {
        for &(id, slide) in &fill.slides {
            self.slides[id.0 as usize] = slide;
        }
    }

    /// Starts on a family of `size` positions, with none of them seen.
    pub fn start(&mut self, size: usize) {
        self.slots.resize((size * SLOTS_PER_POSITION).next_power_of_two(), 0);
        self.slots.fill(0);
        self.order.resize(self.order.len().max(size + 1), Node::default());
        (self.seen, self.expanded) = (0, 0);
    }

    /// Every position seen, the nearest first.
    pub fn seen(&self) -> &[Node] {
        &self.order[..self.seen]
    }

    /// The positions that are seen, but not expanded.
    pub fn layer(&self) -> &[Node] {
        &self.order[self.expanded..self.seen]
    }

    pub fn visit(&mut self, nodes: impl Iterator<Item = Node>) {
        self.seen = keep_new(nodes, &mut self.slots, &mut self.order, self.seen);
    }

    /// Goes on to the next layer. `metric` is that of the fills.
    pub fn expand(&mut self, metric: Metric) {
        let end = self.seen;
        for first in (std::mem::replace(&mut self.expanded, end)..end).step_by(BATCH) {
            let parents = &self.order[first..end.min(first + BATCH)];
            let children = children(parents, &self.slides, metric, &mut self.children);
            self.seen = keep_new(children.iter(), &mut self.slots, &mut self.order, self.seen);
        }
    }
}

/// Adds the new nodes to the `seen` ones in `order`, and returns how many there are then. Whether a
/// node is new cannot be predicted, so it is written either way, without a branch.
#[inline(never)]
fn keep_new(
    nodes: impl Iterator<Item: Borrow<Node>>,
    slots: &mut [u64],
    order: &mut [Node],
    mut seen: usize,
) -> usize {
    let shift = u64::BITS - slots.len().ilog2();
    for node in nodes {
        let node = *node.borrow();
        let bits = node.0.to_bits();
        let mut slot = (bits.wrapping_mul(GOLDEN_RATIO) >> shift) as usize;
        while slots[slot].min(slots[slot] ^ bits) != 0 {
            slot = (slot + 1) & (slots.len() - 1);
        }
        order[seen] = node;
        seen += (std::mem::replace(&mut slots[slot], bits) == 0) as usize;
    }
    seen
}

#[inline(never)]
fn children<'a>(
    parents: &[Node],
    slides: &[Slide; SlideId::COUNT],
    metric: Metric,
    room: &'a mut [Node; CHILDREN],
) -> &'a [Node] {
    let slide = |id: SlideId| &slides[id.0 as usize % SlideId::COUNT];
    let mut count = 0;
    for &(position, last) in parents {
        let &Slide { later, vacated, barred, .. } = slide(last);
        let openings = position.openings(GRID);
        let legal = openings.backward | openings.forward;
        let mut add = |id: SlideId| {
            room[count] = (position.toggle(slide(id).toggles), id);
            count += 1;
        };
        for cell in Bits((legal & later | openings.entering(vacated)) & !barred) {
            add(SlideId::new(openings.step(cell), 1));
        }
        if metric == Metric::Steps {
            continue;
        }
        let leading_in = openings.entering(in_line(vacated, openings.empty));
        for cell in Bits(openings.long() & (later | leading_in) & !barred) {
            for id in (2..SIDE).map(|distance| SlideId::new(openings.step(cell), distance)) {
                add(id);
                if slide(id).beyond & openings.empty == 0 {
                    break;
                }
            }
        }
    }
    &room[..count]
}

/// At least the cells from which a slide over `empty` ones can go on to one of `targets`.
#[inline]
fn in_line(targets: u64, empty: u64) -> u64 {
    let spread = |by: u8| (0..3).fold(targets, |set, _| set | (set << by | set >> by) & empty);
    spread(1) | spread(SIDE)
}
