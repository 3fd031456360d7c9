//! Takes moves back from the entries of a pattern database.
//!
//! The cells of `R` that share a pattern are one bitboard. A move of a helper or a box is taken
//! back for all of them at once, and a slide of `R` adds a whole line of cells.

use super::approach::{Approach, Stops};
use super::cell_set::CellSet;
use super::conditions::{Condition, Conditions, Pattern, PatternSize, BOX, HELPER};
use crate::ice::model::Direction;
use crate::ice::solver::slide_table::{Cell, SlideTable};

/// The entries that the layer being built has been offered.
pub(super) struct Offers<const W: usize> {
    size: PatternSize,
    pub rows: Vec<CellSet<W>>,
    /// By the condition that stays, the kind of backstop and the direction: the cells of `R` whose
    /// slides have been taken back already, in this layer or an earlier one.
    made: Vec<CellSet<W>>,
}

impl<const W: usize> Offers<W> {
    pub fn new(size: PatternSize, conditions: Condition) -> Self {
        let kept = if size == PatternSize::Two { conditions as usize } else { 1 };
        Self {
            size,
            rows: vec![CellSet::EMPTY; size.row([conditions, 0])],
            made: vec![CellSet::EMPTY; kept * 2 * 4],
        }
    }

    #[inline]
    fn add(&mut self, [a, b, c]: [Condition; 3], robots: CellSet<W>) {
        let row = &mut self.rows[self.size.row(self.size.keep(a, b, c))];
        *row = *row | robots;
    }
}

pub(super) struct Predecessors<'a, const W: usize> {
    slides: &'a SlideTable,
    conditions: &'a Conditions,
    helpers: usize,
    approaches: Vec<[Approach<W>; 4]>,
    stops: [Stops<W>; 4],
    /// Each cell alone.
    only: Vec<CellSet<W>>,
}

impl<'a, const W: usize> Predecessors<'a, W> {
    pub fn new(slides: &'a SlideTable, conditions: &'a Conditions) -> Self {
        let approach = |cell| {
            Direction::ALL
                .map(|direction| Approach::new(slides, &conditions.ranks, cell, direction))
        };
        let approaches: Vec<_> = (0..=slides.size()).map(approach).collect();
        Self {
            slides,
            conditions,
            helpers: slides.helpers().count(),
            stops: Direction::ALL
                .map(|direction| Stops::new(slides, conditions, &approaches, direction)),
            approaches,
            only: (0..=slides.size()).map(|cell| [cell].into_iter().collect()).collect(),
        }
    }

    /// Offers the entries from which one move wins.
    pub fn take_back_win(&self, offers: &mut Offers<W>) {
        let goal = self.slides.goal as usize;
        if self.slides.rules.goal_catches(0) {
            self.approaches[goal].iter().for_each(|approach| {
                offers.add([0; 3], approach.robot_starts | approach.far_robot_starts)
            });
        } else {
            self.take_back([0; 2], &self.only[goal], offers);
        }
    }

    fn cell(&self, condition: Condition) -> Cell {
        self.conditions.pieces[condition as usize].1
    }

    fn cells(&self, [harder, easier]: Pattern) -> [Cell; 2] {
        [self.cell(harder), self.cell(easier)]
    }

    /// Whether the map has a helper, and a box, beyond those that meet `pattern`.
    fn spare(&self, pattern: Pattern) -> [bool; 2] {
        let mut used = [0; 3];
        for condition in pattern {
            let (kind, _) = self.conditions.pieces[condition as usize];
            used[kind] += 1;
        }
        [used[HELPER] < self.helpers, used[BOX] < self.slides.boxes.len()]
    }

    /// The conditions that could explain a stop, given the pieces that are known; 0 if none is needed.
    #[inline]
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

    /// Offers the entries from which one move leads to this pattern with `R` on one of `robots`.
    pub fn take_back(&self, pattern: Pattern, robots: &CellSet<W>, offers: &mut Offers<W>) {
        let known = self.cells(pattern);
        let spare = self.spare(pattern);
        for direction in Direction::ALL {
            self.unslide_robot(pattern, spare, robots, direction, offers);
        }
        for (condition, other) in [(pattern[0], pattern[1]), (pattern[1], pattern[0])] {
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

    /// Where `R`'s slides to `robot` start, if they pass no piece on the `known` cells.
    #[inline]
    fn starts(&self, robot: Cell, known: [Cell; 2], d: usize) -> CellSet<W> {
        let all = &self.approaches[robot as usize][d].robot_starts;
        let mut starts = *all;
        for cell in known {
            if all.contains(cell) {
                starts = starts - self.approaches[cell as usize][d].shadow;
            }
        }
        starts
    }

    /// Takes back `R`'s slides in one direction. They are told apart by what stopped them:
    ///
    /// 1. A closed door, or anything on a line that comes from a mirror. These are few, and are
    ///    taken one by one.
    /// 2. A backstop that is harder than the pattern's easiest condition, and so takes its place.
    ///    The new pattern is the same whichever condition gave way, so each is offered only once.
    /// 3. The map, a piece of the pattern, or a backstop so easy that it is forgotten at once. The
    ///    pattern stays as it is, so the longest slide on a line stands for all the shorter ones.
    #[inline]
    fn unslide_robot(
        &self,
        pattern: Pattern,
        spare: [bool; 2],
        robots: &CellSet<W>,
        direction: Direction,
        offers: &mut Offers<W>,
    ) {
        let d = direction as usize;
        let stops = &self.stops[d];
        let known = self.cells(pattern);
        let [kept, easiest] =
            if offers.size == PatternSize::Two { pattern } else { [0, pattern[0]] };
        let mut free = stops.free;
        for cell in known {
            if let Some(before) = self.slides.ahead(cell, direction.opposite()) {
                free = free | self.only[before as usize];
            }
        }
        let robots = *robots;
        (robots & stops.irregular).for_each(|robot| {
            let approach = &self.approaches[robot as usize][d];
            let mut starts = self.starts(robot, known, d);
            if !known.iter().any(|&cell| approach.robot_starts.contains(cell)) {
                starts = starts | approach.far_robot_starts;
            }
            self.causes(approach, known, spare, |cause| {
                offers.add([pattern[0], pattern[1], cause], starts)
            });
        });
        let robots = robots - stops.irregular;
        let needs_backstop = robots - free;
        for kind in [HELPER, BOX] {
            if !spare[kind] {
                continue;
            }
            let by_any = stops.up_to[kind][self.conditions.count() as usize - 1];
            let by_easy = stops.up_to[kind][easiest as usize];
            free = free | by_easy;
            let by_hard = needs_backstop & (by_any - by_easy);
            let memo = (kept as usize * 2 + kind) * 4 + d;
            (by_hard - offers.made[memo]).for_each(|robot| {
                let ahead = self.slides.advance(self.slides.place(robot), direction, 1);
                let backstop = self.conditions.ranks[kind][ahead as usize];
                offers.add([kept, backstop, 0], self.starts(robot, known, d));
                // If the piece that gives way cut these slides short, another pattern has more to offer.
                let all_starts = &self.approaches[robot as usize][d].robot_starts;
                if !all_starts.contains(self.cell(easiest)) {
                    offers.made[memo].insert(robot);
                }
            });
        }
        let mut starts = CellSet::EMPTY;
        let add = |robot: Cell| {
            if !starts.contains(robot) || self.slides.is_soil(robot) {
                starts = starts | self.starts(robot, known, d);
            }
        };
        match direction {
            Direction::Up | Direction::Left => (robots & free).for_each(add),
            Direction::Down | Direction::Right => (robots & free).for_each_back(add),
        }
        offers.add([pattern[0], pattern[1], 0], starts);
    }

    /// Takes back a helper's slide, which passed neither `R` nor the `other` piece.
    #[inline]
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
        let mut offer = |start: Cell, robots: CellSet<W>| {
            let moved = self.conditions.ranks[HELPER][start as usize];
            if moved != 0 && moved != cause {
                offers.add([moved, other, cause], robots);
            }
        };
        for &start in &approach.starts {
            if start == self.cell(other) {
                return;
            }
            robots = robots - self.only[start as usize];
            offer(start, robots);
        }
        // Beyond a mirror the way depends on which helper it is, so nothing there is taken to block it.
        for &start in approach.far_starts.iter().filter(|&&start| start != self.cell(other)) {
            offer(start, robots - self.only[start as usize]);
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
