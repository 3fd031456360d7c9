//! How a slide can end on each cell, and what has to be there to stop it.

use arrayvec::ArrayVec;

use super::cell_set::CellSet;
use super::conditions::{Condition, Conditions, BOX, HELPER};
use crate::ice::model::Direction;
use crate::ice::solver::slide_table::{Cell, End, SlideTable};

/// The slides in one direction that end on one cell.
pub(super) struct Approach<const W: usize> {
    /// Where those that meet no mirror start, nearest first.
    pub starts: Vec<Cell>,
    /// Where those of `R` start: it would not have passed `G`.
    pub robot_starts: CellSet<W>,
    /// Where those that meet a mirror start: of a helper, and of `R`.
    pub far_starts: Vec<Cell>,
    pub far_robot_starts: CellSet<W>,
    /// The starts from which a piece on this cell cannot be passed, and the cell itself.
    pub shadow: CellSet<W>,
    /// The cells on which a piece ends them.
    pub stoppers: CellSet<W>,
    /// The conditions that could explain the stop; 0 for an obstacle or soil.
    pub causes: ArrayVec<Condition, 2>,
}

impl<const W: usize> Approach<W> {
    pub fn new(
        slides: &SlideTable,
        ranks: &[Vec<Condition>; 2],
        cell: Cell,
        direction: Direction,
    ) -> Self {
        let starts: Vec<Cell> =
            slides.upstream(cell, direction).filter(|&start| !slides.is_mirror(start)).collect();
        let [of_robot, far_starts] =
            slides.movers().map(|movers| slides.past_mirrors(cell, direction, &movers));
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
            far_robot_starts: of_robot.into_iter().collect(),
            far_starts,
            starts,
            causes,
        }
    }
}

/// The cells on which slides in one direction can end, by what stops them.
pub(super) struct Stops<const W: usize> {
    /// The map itself does.
    pub free: CellSet<W>,
    /// A door is ahead, which a robot on either of its pair closes, or a mirror is behind.
    pub irregular: CellSet<W>,
    /// For helpers and for boxes, and for each condition: one of that kind does, if it meets that
    /// condition or an easier one.
    pub up_to: [Vec<CellSet<W>>; 2],
}

impl<const W: usize> Stops<W> {
    pub fn new(
        slides: &SlideTable,
        conditions: &Conditions,
        approaches: &[[Approach<W>; 4]],
        direction: Direction,
    ) -> Self {
        let cells = || 0..slides.size();
        let free: CellSet<W> = cells()
            .filter(|&cell| approaches[cell as usize][direction as usize].causes[..] == [0])
            .collect();
        let irregular = cells()
            .filter(|&cell| {
                slides.ahead(cell, direction).is_some_and(|ahead| slides.twin(ahead) != ahead)
                    || !approaches[cell as usize][direction as usize].far_robot_starts.is_empty()
            })
            .collect();
        let up_to = [HELPER, BOX].map(|wanted| {
            let mut so_far = CellSet::EMPTY;
            let add = |&(kind, cell): &(usize, Cell)| {
                if let Some(before) =
                    slides.ahead(cell, direction.opposite()).filter(|_| kind == wanted)
                {
                    so_far.insert(before);
                }
                so_far - free
            };
            conditions.pieces.iter().map(add).collect()
        });
        Self { free, irregular, up_to }
    }
}
