//! Proves that a board has no solution, by pair reachability (h², Haslum and Geffner).
//!
//! A *fact* is a vehicle at an offset. We gather every pair of facts that might ever be true
//! together, starting with those of the first position. For a step, we work out what might stand
//! *beside* it: the facts that are paired with its start and do not overlap its end. Every vehicle is
//! somewhere, so a fact is struck off unless each other vehicle has a fact left that is paired with it
//! (arc consistency). If any are left, the step is possible, and its end is paired with them all.
//!
//! **Sound.** Say that a position is *covered* if all its pairs have been gathered. The first one is.
//! For a legal step from a covered position, that position's other facts stand beside the step, and
//! support each other, so none is struck off. The next position is then covered too. So once no step
//! adds a pair, every position that play can reach is covered. If the red car's last offset is in no
//! pair, there is no solution, in steps or in slides.

use std::ops::Range;

use super::tracks::{Track, Tracks};
use crate::bitboard::Bits;
use crate::rush::model::{Axis, Board};

/// So many words of a set take about as long to go through as one state takes to look at.
const WORDS_PER_WORK: usize = 64;

pub(super) struct Pairs<'a> {
    tracks: &'a Tracks,
    /// The facts of each vehicle, from its least offset up.
    ranges: Vec<Range<usize>>,
    /// The words of a set of facts.
    words: usize,
    /// For each fact, a set: those that are paired with it, itself included once it is reached.
    paired: Vec<u64>,
    /// The same for the facts of other vehicles that do not overlap it.
    apart: Vec<u64>,
    /// The next vehicle, and whether anything has been gathered since the first.
    cursor: usize,
    has_grown: bool,
}

fn has(set: &[u64], fact: usize) -> bool {
    set[fact / 64] >> (fact % 64) & 1 == 1
}

fn overlap((a, at): (&Track, u8), (b, other): (&Track, u8)) -> bool {
    if a.axis == b.axis {
        // Two in one lane never pass each other either.
        a.lane == b.lane
            && if a.start < b.start { at + a.length > other } else { other + b.length > at }
    } else {
        (at..at + a.length).contains(&b.lane) && (other..other + b.length).contains(&a.lane)
    }
}

impl<'a> Pairs<'a> {
    pub fn new(tracks: &'a Tracks) -> Self {
        let mut facts = Vec::new();
        let mut ranges = Vec::new();
        for (vehicle, track) in tracks.all.iter().enumerate() {
            let first = facts.len();
            facts.extend((track.first..=track.last).map(|offset| (vehicle, (track, offset))));
            ranges.push(first..facts.len());
        }
        let words = facts.len().div_ceil(64);
        let [mut paired, mut apart] = [(); 2].map(|()| vec![0; facts.len() * words]);
        let is_start = |(track, offset): (&Track, u8)| track.start == offset;
        for (a, &(vehicle, own)) in facts.iter().enumerate() {
            for (b, &(other_vehicle, other)) in facts.iter().enumerate() {
                let at = a * words + b / 64;
                paired[at] |= u64::from(is_start(own) && is_start(other)) << (b % 64);
                apart[at] |=
                    u64::from(vehicle != other_vehicle && !overlap(own, other)) << (b % 64);
            }
        }
        Self { tracks, ranges, words, paired, apart, cursor: 0, has_grown: false }
    }

    fn row(&self, fact: usize) -> Range<usize> {
        fact * self.words..(fact + 1) * self.words
    }

    fn is_reached(&self, fact: usize) -> bool {
        has(&self.paired[self.row(fact)], fact)
    }

    /// The red car's offsets that have been reached.
    pub fn red_offsets(&self) -> impl Iterator<Item = u8> + '_ {
        let offsets = (self.tracks.all[0].first..).zip(self.ranges[0].clone());
        offsets.filter(|&(_, fact)| self.is_reached(fact)).map(|(offset, _)| offset)
    }

    /// Gathers what a vehicle's step adds, and returns how many sets that took.
    fn step(&mut self, vehicle: usize, from: usize, to: usize) -> usize {
        let (paired, apart) = (&self.paired[self.row(from)], &self.apart[self.row(to)]);
        let mut beside: Vec<u64> = paired.iter().zip(apart).map(|(a, b)| a & b).collect();
        let mut support = vec![0; self.words];
        let mut work = 1;
        let mut is_consistent = false;
        while !std::mem::replace(&mut is_consistent, true) {
            let is_known =
                beside.iter().zip(&self.paired[self.row(to)]).all(|(new, old)| new & !old == 0);
            if is_known && self.is_reached(to) {
                return work;
            }
            for other in (0..self.ranges.len()).filter(|&other| other != vehicle) {
                support.fill(0);
                for fact in self.ranges[other].clone().filter(|&fact| has(&beside, fact)) {
                    let paired = &self.paired[self.row(fact)];
                    support.iter_mut().zip(paired).for_each(|(all, own)| *all |= own);
                    work += 1;
                }
                if support.iter().all(|&word| word == 0) {
                    return work;
                }
                for (word, support) in beside.iter_mut().zip(&support) {
                    is_consistent &= *word & !support == 0;
                    *word &= support;
                }
            }
        }
        beside[to / 64] |= 1 << (to % 64);
        for (word, bits) in beside.into_iter().enumerate() {
            let fresh = Bits(bits & !self.paired[to * self.words + word]);
            for fact in fresh.map(|bit| word * 64 + bit as usize) {
                self.paired[to * self.words + word] |= 1 << (fact % 64);
                self.paired[fact * self.words + to / 64] |= 1 << (to % 64);
                self.has_grown = true;
            }
        }
        work
    }

    /// Goes on for as long as it has `credit`, which it lowers. Once it knows, it tells whether the
    /// board is proved to have no solution.
    pub fn advance(&mut self, credit: &mut i64) -> Option<bool> {
        while *credit > 0 {
            if self.red_offsets().any(|offset| offset == self.tracks.goal) {
                return Some(false);
            }
            if self.cursor == self.ranges.len() {
                if !std::mem::take(&mut self.has_grown) {
                    return Some(true);
                }
                self.cursor = 0;
            }
            let Range { start, end } = self.ranges[self.cursor];
            let forward = (start + 1..end).map(|to| (to - 1, to));
            let backward = (start + 1..end).rev().map(|from| (from, from - 1));
            for (from, to) in forward.chain(backward) {
                if self.is_reached(from) {
                    let sets = self.step(self.cursor, from, to);
                    *credit -= 1 + (sets * (4 + self.words) / WORDS_PER_WORK) as i64;
                }
            }
            self.cursor += 1;
        }
        None
    }
}

/// Spends its credit on the proof, which it sets up at its first turn, and tells whether that has succeeded.
pub(super) fn refuter(tracks: &Tracks) -> impl FnMut(&mut i64) -> bool + '_ {
    let mut pairs = None;
    move |credit| {
        let verdict = pairs.get_or_insert_with(|| Pairs::new(tracks)).advance(credit);
        // A proof that has failed has no use for the rest.
        *credit = (*credit).min(0);
        verdict == Some(true)
    }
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
