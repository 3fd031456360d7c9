//! The puzzle in slides of any distance, as most of the literature counts.
//!
//! A shortest plan never slides one vehicle twice in a row. Slides are ordered by leading cell, and
//! one that enters no cell which the last slide swept commutes with it: each is legal before and
//! after the other. Such a slide is tried only if it sorts later.

use super::bitboard::{Position, StepId};
use super::step_table::StepTable;
use crate::bitboard::Bits;
use crate::rush::model::{Arrangement, Metric, Move};
use crate::search::{Limits, Puzzle, Report, Searcher, Visit, Watch};

#[derive(Clone, Copy)]
struct Slide {
    first: StepId,
    last: StepId,
    distance: u8,
}

#[derive(Default)]
pub struct SlideSolver(Searcher<Position, Slide>);

impl SlideSolver {
    pub fn solve(&mut self, board: &Arrangement, limits: Limits, watch: Watch) -> Report<Move> {
        let puzzle = Slides(StepTable::new(board, Metric::Slides));
        self.0
            .solve_watched(&puzzle, limits, watch)
            .map(|slide| puzzle.0.describe(slide.first, slide.distance))
    }
}

struct Slides(StepTable);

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
        let openings = from.state.openings(self.0.walls);
        let mut later = u64::MAX;
        let mut swept = 0;
        if let Some(Slide { first, last, .. }) = from.last {
            swept = self.0.step(first).swept | self.0.step(last).swept;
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
            let mut wanted = later >> cell & 1 | step.target & swept;
            loop {
                let last = step.next;
                step = self.0.step(last);
                distance += 1;
                (position, estimate) = step.apply(position, estimate);
                wanted |= step.target & swept;
                if (wanted != 0) & step.useful {
                    child(Slide { first, last, distance }, position, estimate);
                }
                if self.0.step(step.next).target & openings.empty == 0 {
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
            id = self.0.step(id).next;
        }
        position
    }
}
