//! A board of any size as a puzzle for the search core.
//!
//! **The bound** is the one of the 6x6 solver: the red car's own moves, and those that take each
//! crossing vehicle ahead of it out of its lane. The red car passes only vehicles that are out of
//! its lane, whose term is 0, so a move changes just the term of the vehicle that makes it.
//!
//! **Partial-order reduction.** Moves are ordered by vehicle. One that enters no cell which the
//! last move swept commutes with it, and is tried only if its vehicle comes later. A vehicle never
//! steps straight back, and never slides twice in a row.

use wide::u16x16;

use super::tracks::{Track, Tracks};
use crate::rush::model::{Board, Metric, LONGEST_SIDE};
use crate::search::{Fact, FactList, Facts, Puzzle, Visit, Words};

const SIDE: usize = LONGEST_SIDE as usize;
/// Each vehicle covers two cells or more.
const MOST_VEHICLES: usize = SIDE * SIDE / 2;

/// A set of cells, twice: a mask for each row, then a mask for each column.
#[derive(Clone, Copy)]
struct Cells([u16x16; 2]);

impl Cells {
    const EMPTY: Self = Self([u16x16::ZERO; 2]);

    fn insert(&mut self, (x, y): (u8, u8)) {
        let [rows, columns] = &mut self.0;
        rows.as_mut_array()[y as usize] |= 1 << x;
        columns.as_mut_array()[x as usize] |= 1 << y;
    }

    #[inline]
    fn extend(&mut self, other: &Self) {
        self.0[0] |= other.0[0];
        self.0[1] |= other.0[1];
    }

    #[inline]
    fn along(&self, track: &Track) -> u32 {
        self.0[track.axis as usize].as_array()[track.lane as usize % SIDE].into()
    }
}

/// Each vehicle's offset above its least, in just the bits that it needs.
type Key<const W: usize> = Words<W>;

#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub vehicle: u8,
    pub from: u8,
    pub to: u8,
}

/// What the search needs of one vehicle.
struct Piece {
    track: Track,
    /// Where its offset lies in a key.
    word: usize,
    shift: u32,
    mask: u64,
    /// Its cells, and its term in the bound, by offset.
    cells: [Cells; SIDE],
    terms: [u8; SIDE],
}

impl Piece {
    #[inline]
    fn offset<const W: usize>(&self, key: &Key<W>) -> u8 {
        (key.0[self.word % W] >> self.shift & self.mask) as u8 + self.track.first
    }

    #[inline]
    fn placed<const W: usize>(&self, mut key: Key<W>, offset: u8) -> Key<W> {
        let word = &mut key.0[self.word % W];
        *word =
            *word & !(self.mask << self.shift) | u64::from(offset - self.track.first) << self.shift;
        key
    }
}

/// The term of a vehicle at `offset`, were it ahead of the red car; `None` if it can never clear.
fn term(tracks: &Tracks, index: usize, offset: u8, metric: Metric) -> Option<u8> {
    let red = &tracks.all[0];
    let track = &tracks.all[index];
    let is_done = |&to: &u8| match index {
        0 => to == tracks.goal,
        _ => track.axis == red.axis || !(to..to + track.length).contains(&red.lane),
    };
    let steps = (track.first..=track.last).filter(is_done).map(|to| to.abs_diff(offset)).min()?;
    Some(if metric == Metric::Steps { steps } else { steps.min(1) })
}

fn pieces(tracks: &Tracks, metric: Metric) -> Vec<Piece> {
    let mut next_bit = 0;
    let piece = |(index, &track): (usize, &Track)| {
        let bits = u8::BITS - (track.last - track.first).leading_zeros();
        if next_bit % u64::BITS + bits > u64::BITS {
            next_bit = next_bit.next_multiple_of(u64::BITS);
        }
        let mut piece = Piece {
            track,
            word: (next_bit / u64::BITS) as usize,
            shift: next_bit % u64::BITS,
            mask: (1 << bits) - 1,
            cells: [Cells::EMPTY; SIDE],
            terms: [0; SIDE],
        };
        next_bit += bits;
        for offset in track.first..=track.last {
            piece.terms[offset as usize] = term(tracks, index, offset, metric).unwrap_or(0);
            for along in offset..offset + track.length {
                let cell = [(along, track.lane), (track.lane, along)][track.axis as usize];
                piece.cells[offset as usize].insert(cell);
            }
        }
        piece
    };
    tracks.all.iter().enumerate().map(piece).collect()
}

pub(super) struct Traffic<'a, const WORDS: usize> {
    tracks: &'a Tracks,
    pieces: Vec<Piece>,
    walls: Cells,
    metric: Metric,
}

/// The words that a key needs.
pub(super) fn words(tracks: &Tracks, metric: Metric) -> usize {
    pieces(tracks, metric).last().map_or(0, |piece| piece.word) + 1
}

impl<'a, const W: usize> Traffic<'a, W> {
    pub fn new(board: &Board, tracks: &'a Tracks, metric: Metric) -> Self {
        let mut walls = Cells::EMPTY;
        board.walls().for_each(|wall| walls.insert(wall));
        Self { tracks, pieces: pieces(tracks, metric), walls, metric }
    }

    /// The first position, even if it is known to be lost.
    pub fn first(&self) -> Key<W> {
        self.pieces.iter().fold(Key::default(), |key, piece| piece.placed(key, piece.track.start))
    }

    pub fn red_offset(&self, key: &Key<W>) -> u8 {
        self.pieces[0].offset(key)
    }

    /// Whether a vehicle's term counts while the red car is at offset `red`.
    #[inline]
    fn counts(&self, index: usize, red: u8) -> bool {
        index == 0 || (self.pieces[index].track.lane > red) == (self.tracks.goal > 0)
    }

    #[inline]
    fn swept(&self, Shift { vehicle, from, to }: Shift) -> Cells {
        let mut swept = Cells::EMPTY;
        let offsets = from.min(to) as usize..=from.max(to) as usize;
        self.pieces[vehicle as usize].cells[offsets].iter().for_each(|cells| swept.extend(cells));
        swept
    }
}

impl<const W: usize> Puzzle for Traffic<'_, W> {
    type State = Key<W>;
    type Move = Shift;

    fn start(&self) -> Option<(Key<W>, u32)> {
        let mut estimate = 0;
        for (index, piece) in self.pieces.iter().enumerate() {
            if self.counts(index, self.tracks.all[0].start) {
                estimate += u32::from(term(self.tracks, index, piece.track.start, self.metric)?);
            }
        }
        Some((self.first(), estimate))
    }

    #[inline]
    fn is_goal(&self, key: &Key<W>) -> bool {
        self.red_offset(key) == self.tracks.goal
    }

    #[inline(always)]
    fn expand(&self, from: Visit<Key<W>, Shift>, mut child: impl FnMut(Shift, Key<W>, u32)) {
        let mut offsets = [0; MOST_VEHICLES];
        let mut taken = self.walls;
        let offsets = &mut offsets[..self.pieces.len()];
        for (index, piece) in self.pieces.iter().enumerate() {
            offsets[index] = piece.offset(from.state);
            taken.extend(&piece.cells[offsets[index] as usize % SIDE]);
        }
        let swept = from.last.map_or(Cells::EMPTY, |last| self.swept(last));
        let longest = if self.metric == Metric::Steps { 1 } else { u8::MAX };
        for (index, piece) in self.pieces.iter().enumerate() {
            let offset = offsets[index];
            let track = &piece.track;
            let vehicle = index as u8;
            let is_later = from.last.is_none_or(|last| vehicle >= last.vehicle);
            let swept = swept.along(track);
            if !is_later && swept == 0 {
                continue;
            }
            let again = from.last.filter(|last| last.vehicle == vehicle);
            let taken = taken.along(track);
            let behind = (taken << 1 << (u32::BITS - 1 - offset as u32)).leading_zeros() as u8;
            let ahead = (taken >> (offset + track.length)).trailing_zeros() as u8;
            let least = offset - behind.min(offset - track.first).min(longest);
            let greatest = offset + ahead.min(track.last - offset).min(longest);
            // Most vehicles are stuck.
            if least == greatest {
                continue;
            }
            for to in (least..greatest + 1).filter(|&to| to != offset) {
                let passed = (1 << (to.max(offset) + track.length)) - (1 << to.min(offset));
                let is_needless = again.is_some_and(|last| longest > 1 || to == last.from);
                if is_needless || !is_later && passed & swept == 0 {
                    continue;
                }
                let counts = self.counts(index, offsets[0]) as u32;
                let term = |offset: u8| counts * u32::from(piece.terms[offset as usize % SIDE]);
                let estimate = (from.estimate + term(to)).saturating_sub(term(offset));
                child(Shift { vehicle, from: offset, to }, piece.placed(*from.state, to), estimate);
            }
        }
    }

    fn undo(&self, key: &Key<W>, last: Shift) -> Key<W> {
        self.pieces[last.vehicle as usize].placed(*key, last.from)
    }
}

/// A fact is a vehicle at an offset.
fn fact(vehicle: usize, offset: u8) -> Fact {
    (vehicle * SIDE) as Fact + Fact::from(offset)
}

impl<const W: usize> Facts<Key<W>, Shift> for Traffic<'_, W> {
    fn count(&self) -> usize {
        self.pieces.len() * SIDE
    }

    fn of(&self, key: &Key<W>) -> FactList {
        let pieces = self.pieces.iter().enumerate();
        pieces.map(|(index, piece)| fact(index, piece.offset(key))).collect()
    }

    fn change(&self, _: &Key<W>, Shift { vehicle, from, to }: Shift) -> [Fact; 2] {
        [from, to].map(|offset| fact(vehicle.into(), offset))
    }
}
