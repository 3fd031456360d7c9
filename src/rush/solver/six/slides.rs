//! The puzzle in slides of any distance, as most of the literature counts.
//!
//! A shortest plan never slides one vehicle twice in a row. Slides are ordered by leading cell, and
//! one that enters no cell which the last slide swept commutes with it: each is legal before and
//! after the other. Such a slide is tried only if it sorts later.

use super::bitboard::{span, Position, StepId};
use super::step_table::{Counting, StepTable, Track};
use crate::bitboard::Bits;
use crate::rush::model::EXIT;
use crate::search::{Puzzle, Visit};

pub struct Slides(pub StepTable<Part>);

#[derive(Clone, Copy)]
pub struct Slide {
    pub first: StepId,
    last: StepId,
    pub distance: u8,
}

/// No cell has this number, so its step has no target.
const NO_STEP: StepId = StepId(255);

/// A step, as a part of a slide.
#[derive(Clone, Copy, Default)]
pub struct Part {
    /// The cells that the vehicle covers before or after the step.
    swept: u64,
    /// The cell that it enters.
    target: u64,
    /// The same vehicle's next step the same way.
    next: StepId,
    /// Whether a slide may end with it. One whose last step frees no contested cell can stop sooner.
    is_useful: bool,
}

impl Counting for Part {
    fn moves(cells: u8) -> u8 {
        cells.min(1)
    }

    fn describe(track: &Track, from: u8, to: u8) -> (Self, bool) {
        let forward = to > from;
        let vacated = 1 << track.end(from, !forward);
        let is_useful = track.is_red && forward && to == EXIT || vacated & track.contested != 0;
        let goes_on = track.first < to && to < track.last;
        let part = Self {
            swept: span(track.vehicle, to..to + track.vehicle.length) | vacated,
            target: 1 << track.end(to, forward),
            next: if goes_on { track.step(to, forward) } else { NO_STEP },
            is_useful,
        };
        (part, is_useful)
    }
}

impl Puzzle for Slides {
    type State = Position;
    type Move = Slide;

    fn start(&self) -> Option<(Position, u32)> {
        Some((self.0.start, self.0.estimate?))
    }

    fn is_goal(&self, position: &Position) -> bool {
        position.meets(self.0.goal)
    }

    #[inline(always)]
    fn expand(&self, from: Visit<Position, Slide>, mut child: impl FnMut(Slide, Position, u32)) {
        let openings = from.state.openings(self.0.floor);
        let mut later = u64::MAX;
        let mut swept = 0;
        if let Some(Slide { first, last, .. }) = from.last {
            swept = self.0.step(first).counted.swept | self.0.step(last).counted.swept;
            later <<= first.cell();
        }
        // Most slides go one cell, and masks pick those out without a branch.
        let mut leads =
            ((openings.backward | openings.forward) & later | openings.entering(swept)) & !swept;
        leads &= openings.among(self.0.useful);
        for cell in Bits(leads) {
            let first = openings.step(cell);
            let (position, estimate) = self.0.step(first).apply(*from.state, from.estimate);
            child(Slide { first, last: first, distance: 1 }, position, estimate);
        }
        for cell in Bits(openings.long() & !swept) {
            let first = openings.step(cell);
            let mut step = self.0.step(first);
            let mut distance = 1;
            let (mut position, mut estimate) = step.apply(*from.state, from.estimate);
            let mut wanted = later >> cell & 1 | step.counted.target & swept;
            loop {
                let last = step.counted.next;
                step = self.0.step(last);
                distance += 1;
                (position, estimate) = step.apply(position, estimate);
                wanted |= step.counted.target & swept;
                if (wanted != 0) & step.counted.is_useful {
                    child(Slide { first, last, distance }, position, estimate);
                }
                if self.0.step(step.counted.next).counted.target & openings.empty == 0 {
                    break;
                }
            }
        }
    }

    fn undo(&self, position: &Position, slide: Slide) -> Position {
        let mut position = *position;
        let mut id = slide.first;
        for _ in 0..slide.distance {
            position = position.toggle(self.0.step(id).toggles);
            id = self.0.step(id).counted.next;
        }
        position
    }
}
