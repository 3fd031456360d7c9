//! Each cell's four slides as vectors, with an element for each direction.
//!
//! A cell has a *mark* for each direction, which grows by one with each step that way. So the gap
//! to a piece is a subtraction, and a piece off the run comes out as further away than its end.

use wide::i16x8;

use crate::ice::model::{Direction, Ground, Map};
use crate::ice::solver::slide_table::{Cell, SlideTable};

/// Gaps are unsigned, but the baseline instruction set has only a signed minimum. So they count from here.
pub(super) const NO_GAP: i16 = i16::MIN;

#[derive(Clone, Copy)]
pub(super) struct CellVector {
    /// Twice over, to be compared with two robots at once.
    pub marks: i16x8,
    pub runs: [i16; 4],
    pub x: i16,
    pub y: i16,
    /// A bit for each direction in which the run ends in water.
    pub to_water: u8,
    /// The same for doors.
    pub to_door: u8,
    /// All four if this is a door.
    pub on_door: u8,
}

pub(super) struct CellVectors {
    /// One more than there are cells: the last is where drowned helpers go.
    pub by_cell: Vec<CellVector>,
    /// The cell of each mark. Mark 0 is the cell of drowned helpers.
    pub cell_of_mark: Vec<u16>,
}

impl CellVectors {
    pub fn new(map: &Map, slides: &SlideTable) -> Self {
        let count = slides.size() as usize + 1;
        let points =
            (0..map.ground.len()).filter(|&at| map.ground[at].is_floor()).map(|at| map.point(at));
        let mut cells = vec![0; 4 * count];
        let vector = |(cell, (x, y)): (Cell, (usize, usize))| {
            let marks = Direction::ALL.map(|direction| {
                let rank = slides.place(cell).along(direction) as usize;
                let d = direction as usize;
                d * count + if d % 2 == 1 { rank } else { count - 1 - rank }
            });
            marks.iter().for_each(|&mark| cells[mark] = cell as u16);
            let info = slides.info(cell);
            CellVector {
                marks: i16x8::from_array(std::array::from_fn(|element| marks[element % 4] as i16)),
                runs: info.runs.map(|run| NO_GAP + run.length() as i16),
                x: x as i16,
                y: y as i16,
                to_water: info.to_water,
                to_door: info.to_door,
                on_door: (info.ground == Ground::Door) as u8 * 0b1111,
            }
        };
        let vectors = (0..).zip(points.chain([(0, 0)])).map(vector).collect();
        Self { by_cell: vectors, cell_of_mark: cells }
    }
}

/// The slides of two robots, in elements 0 to 3 and 4 to 7.
pub(super) struct Pair<'a>(pub [&'a CellVector; 2]);

impl Pair<'_> {
    #[inline(always)]
    pub fn elements(&self, each: impl Fn(&CellVector, usize) -> i16) -> i16x8 {
        let [a, b] = self.0;
        i16x8::from_array([
            each(a, 0),
            each(a, 1),
            each(a, 2),
            each(a, 3),
            each(b, 0),
            each(b, 1),
            each(b, 2),
            each(b, 3),
        ])
    }

    #[inline(always)]
    pub fn bits(&self, each: impl Fn(&CellVector) -> u8) -> u32 {
        u32::from(each(self.0[0])) | u32::from(each(self.0[1])) << 4
    }

    /// What to take from a piece's marks to get the gaps to it.
    #[inline(always)]
    pub fn origin(&self) -> i16x8 {
        self.elements(|vector, d| vector.marks.to_array()[d]) + i16x8::splat(NO_GAP + 1)
    }
}
