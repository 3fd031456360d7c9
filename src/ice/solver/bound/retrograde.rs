//! Fills the pattern database by retrograde search: it takes moves back from `G`, a layer at a time.
//!
//! The cells of `R` that share a set of conditions are one bitboard. A move of a helper or a box is
//! taken back for all of them at once, and a slide of `R` adds a whole line of cells.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use super::cell_set::CellSet;
use super::conditions::{Condition, Conditions, Pattern, PatternSize, BOX, HELPER};
use crate::ice::model::Direction;
use crate::ice::solver::slide_table::{Cell, End, SlideTable};

/// The entry of a pattern from which no win was found.
pub(super) const UNKNOWN: u8 = u8::MAX;

/// The slides in one direction that end on one cell.
struct Approach<const W: usize> {
    /// Where they start, nearest first.
    starts: Vec<Cell>,
    /// Where those of `R` start: it would not have passed `G`.
    robot_starts: CellSet<W>,
    /// The starts from which a piece on this cell cannot be passed, and the cell itself.
    shadow: CellSet<W>,
    /// The cells on which a piece ends them.
    stoppers: CellSet<W>,
    /// The conditions that could explain the stop; 0 for an obstacle or soil.
    causes: ArrayVec<Condition, 2>,
}

impl<const W: usize> Approach<W> {
    fn new(
        slides: &SlideTable,
        ranks: &[Vec<Condition>; 2],
        cell: Cell,
        direction: Direction,
    ) -> Self {
        let starts: Vec<Cell> = slides.upstream(cell, direction).collect();
        let ahead = slides.ahead(cell, direction);
        let causes = match ahead.map(|ahead| (ahead, slides.twin(ahead))) {
            _ if slides.is_soil(cell) => [0].into_iter().collect(),
            Some((ahead, twin)) => {
                [(HELPER, ahead), (if twin == ahead { BOX } else { HELPER }, twin)]
                    .into_iter()
                    .map(|(kind, cell)| ranks[kind][cell as usize])
                    .filter(|&condition| condition != 0)
                    .collect()
            }
            None => (slides.run(cell, direction).end() == End::Obstacle)
                .then_some(0)
                .into_iter()
                .collect(),
        };
        let is_caught = |cell| slides.rules.goal_catches(0) && cell == slides.goal;
        // On a ring of doors every cell is upstream of every other, so none is in shadow.
        let is_ring = ahead.is_some_and(|ahead| starts.last() == Some(&slides.twin(ahead)));
        Self {
            robot_starts: starts.iter().copied().take_while(|&start| !is_caught(start)).collect(),
            shadow: starts.iter().copied().filter(|_| !is_ring).chain([cell]).collect(),
            stoppers: ahead.into_iter().flat_map(|ahead| [ahead, slides.twin(ahead)]).collect(),
            starts,
            causes,
        }
    }
}

/// The entries that the layer being built has been offered.
struct Offers<const W: usize> {
    size: PatternSize,
    rows: Vec<CellSet<W>>,
}

impl<const W: usize> Offers<W> {
    #[inline(always)]
    fn add(&mut self, [a, b, c]: [Condition; 3], robots: CellSet<W>) {
        let row = &mut self.rows[self.size.row(self.size.keep(a, b, c))];
        *row = *row | robots;
    }
}

struct Predecessors<'a, const W: usize> {
    slides: &'a SlideTable,
    conditions: &'a Conditions,
    helpers: usize,
    approaches: &'a [[Approach<W>; 4]],
    /// Each cell alone.
    only: &'a [CellSet<W>],
}

/// The moves left by pattern and by the cell of `R`, unless `poll` breaks off.
pub(super) fn retrograde<const W: usize>(
    slides: &SlideTable,
    conditions: &Conditions,
    size: PatternSize,
    poll: &mut dyn FnMut() -> ControlFlow<()>,
) -> Option<Vec<u8>> {
    let cells = slides.size() as usize;
    let rows = size.row([conditions.count(), 0]);
    let mut table = vec![UNKNOWN; rows * cells];
    let approach = |cell| {
        Direction::ALL
            .map(|direction| Approach::<W>::new(slides, &conditions.ranks, cell, direction))
    };
    let approaches: Vec<_> = (0..=slides.size()).map(approach).collect();
    let only: Vec<CellSet<W>> =
        (0..=slides.size()).map(|cell| [cell].into_iter().collect()).collect();
    let mut seen = vec![CellSet::EMPTY; rows];
    let mut offers = Offers { size, rows: seen.clone() };
    table[slides.goal as usize] = 0;
    seen[0] = only[slides.goal as usize];
    let predecessors = Predecessors {
        slides,
        conditions,
        helpers: slides.helpers().count(),
        approaches: &approaches,
        only: &only,
    };
    if slides.rules.goal_catches(0) {
        approaches[slides.goal as usize]
            .iter()
            .for_each(|approach| offers.add([0; 3], approach.robot_starts));
    } else {
        predecessors.take_back([0; 2], &seen[0], &mut offers);
    }

    let mut layer = Vec::new();
    for moves in 1usize.. {
        for a in 0..conditions.count() {
            for b in 0..if size == PatternSize::Two { a.max(1) } else { 1 } {
                let row = size.row([a, b]);
                // An entry adds nothing if one that asks for less is known.
                let known = seen[row] | seen[size.row([a, 0])] | seen[size.row([b, 0])] | seen[0];
                let fresh = std::mem::replace(&mut offers.rows[row], CellSet::EMPTY) - known;
                if !fresh.is_empty() {
                    seen[row] = seen[row] | fresh;
                    // A count that stops early is still a lower bound.
                    let moves = moves.min(UNKNOWN as usize - 1) as u8;
                    fresh.for_each(|robot| table[row * cells + robot as usize] = moves);
                    layer.push(([a, b], fresh));
                }
            }
        }
        if layer.is_empty() {
            break;
        }
        for chunk in layer.chunks(1024 / W) {
            poll().continue_value()?;
            chunk.iter().for_each(|(conditions, robots)| {
                predecessors.take_back(*conditions, robots, &mut offers)
            });
        }
        layer.clear();
    }
    Some(table)
}

impl<const W: usize> Predecessors<'_, W> {
    fn cell(&self, condition: Condition) -> Cell {
        self.conditions.pieces[condition as usize].1
    }

    /// Whether the map has a helper, and a box, beyond those that meet `conditions`.
    fn spare(&self, conditions: Pattern) -> [bool; 2] {
        let used = |kind| {
            conditions
                .iter()
                .filter(|&&condition| self.conditions.pieces[condition as usize].0 == kind)
                .count()
        };
        [used(HELPER) < self.helpers, used(BOX) < self.slides.boxes.len()]
    }

    /// The conditions that could explain a stop, given the pieces that are known; 0 if none is needed.
    #[inline(always)]
    fn causes(
        &self,
        approach: &Approach<W>,
        known: [Cell; 2],
        spare: [bool; 2],
        mut each: impl FnMut(Condition),
    ) {
        if approach.stoppers.contains(known[0]) | approach.stoppers.contains(known[1]) {
            return each(0);
        }
        for &cause in &approach.causes {
            if spare == [true; 2]
                || *spare.get(self.conditions.pieces[cause as usize].0).unwrap_or(&true)
            {
                each(cause);
            }
        }
    }

    fn take_back(&self, conditions: Pattern, robots: &CellSet<W>, offers: &mut Offers<W>) {
        let known = conditions.map(|condition| self.cell(condition));
        let spare = self.spare(conditions);
        robots.for_each(|robot| {
            for (d, approach) in self.approaches[robot as usize].iter().enumerate() {
                let mut starts = approach.robot_starts;
                for cell in known {
                    if approach.robot_starts.contains(cell) {
                        starts = starts - self.approaches[cell as usize][d].shadow;
                    }
                }
                self.causes(approach, known, spare, |cause| {
                    offers.add([conditions[0], conditions[1], cause], starts)
                });
            }
        });
        for (condition, other) in [(conditions[0], conditions[1]), (conditions[1], conditions[0])] {
            let (kind, cell) = self.conditions.pieces[condition as usize];
            for direction in Direction::ALL {
                if kind == HELPER {
                    let approach = &self.approaches[cell as usize][direction as usize];
                    let stopped_by_robot = *robots & approach.stoppers;
                    self.causes(approach, known, spare, |cause| {
                        self.unslide(approach, [other, cause], *robots - stopped_by_robot, offers);
                    });
                    self.unslide(approach, [other, 0], stopped_by_robot, offers);
                } else if kind == BOX {
                    self.pull(cell, direction, other, *robots, offers);
                }
            }
        }
    }

    /// Takes back a helper's slide, which passed neither `R` nor the `other` piece.
    #[inline(always)]
    fn unslide(
        &self,
        approach: &Approach<W>,
        [other, cause]: [Condition; 2],
        mut robots: CellSet<W>,
        offers: &mut Offers<W>,
    ) {
        if robots.is_empty() {
            return;
        }
        for &start in approach.starts.iter().take_while(|&&start| start != self.cell(other)) {
            robots = robots - self.only[start as usize];
            let moved = self.conditions.ranks[HELPER][start as usize];
            if moved != 0 && moved != cause {
                offers.add([moved, other, cause], robots);
            }
        }
    }

    /// Takes back a push that brought a box to `cell` from the direction `back`.
    fn pull(
        &self,
        cell: Cell,
        back: Direction,
        other: Condition,
        robots: CellSet<W>,
        offers: &mut Offers<W>,
    ) {
        let Some(from) = self.slides.ahead(cell, back).filter(|&from| from != self.cell(other))
        else {
            return;
        };
        let Some(behind) = self.slides.ahead(from, back) else { return };
        let moved = self.conditions.ranks[BOX][from as usize];
        let pusher = self.conditions.ranks[HELPER][behind as usize];
        if moved == 0 {
            return;
        }
        let robots = robots - self.only[from as usize];
        if pusher != 0 && pusher == other {
            offers.add([moved, other, 0], robots);
        } else if behind != self.cell(other) {
            offers.add([moved, other, 0], robots & self.only[behind as usize]);
            if pusher != 0 && self.spare([other, 0])[HELPER] {
                offers.add([moved, other, pusher], robots - self.only[behind as usize]);
            }
        }
    }
}
