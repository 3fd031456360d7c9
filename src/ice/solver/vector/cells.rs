//! Each cell's four slides as vectors, with an element for each direction.
//!
//! A cell has a *mark* for each direction, which grows by one with each step that way. So the gap
//! to a piece is a subtraction, and a piece off the run comes out as further away than its end.

use wide::i16x8;

use crate::ice::model::{Direction, Ground, Map};
use crate::ice::solver::slide_table::{Cell, SlideTable};

/// The most robots that the vector game has room for.
pub(in crate::ice::solver) const VECTOR_ROBOTS: usize = 6;
/// The four moves of the first robot, in a mask of moves.
pub(super) const ALL_WAYS: u32 = 0b1111;

/// Gaps are unsigned, but the baseline instruction set has only a signed minimum. So they count from here.
pub(super) const NO_GAP: i16 = i16::MIN;

/// What one step adds to the column, and to the row, for each element.
pub(super) const DX: [i16; 8] = [0, 0, -1, 1, 0, 0, -1, 1];
pub(super) const DY: [i16; 8] = [-1, 1, 0, 0, -1, 1, 0, 0];

#[derive(Clone, Copy)]
pub(super) struct CellVector {
    /// Twice over, to be compared with two robots at once.
    pub marks: i16x8,
    pub runs: [i16; 4],
    pub x: i16,
    pub y: i16,
    /// A bit for each direction in which the run ends in water.
    pub to_water: u8,
    /// The same for doors and mirrors.
    pub to_door: u8,
    /// All four if this is a door.
    pub on_door: u8,
    /// Those of `to_water` that pass no goal, unless this is the goal or soil.
    pub to_nothing: u8,
}

impl CellVector {
    #[inline]
    pub fn run(&self, direction: Direction) -> i16 {
        self.runs[direction as usize] - NO_GAP
    }
}

pub(super) struct CellVectors {
    /// One more than there are cells: the last is where drowned helpers go.
    pub by_cell: Vec<CellVector>,
    /// The cell of each mark. Mark 0 is the cell of drowned helpers.
    pub cell_of_mark: Vec<u16>,
    /// Whether any helper could ever drown.
    pub has_drownings: bool,
}

impl CellVectors {
    pub fn new(map: &Map, slides: &SlideTable) -> Self {
        let count = slides.size() as usize + 1;
        let mut cells = vec![0; 4 * count];
        let vector = |(cell, (x, y)): (Cell, (usize, usize))| {
            let marks = Direction::ALL.map(|direction| {
                let rank = slides.place(cell).along(direction) as usize;
                let d = direction as usize;
                d * count + if d % 2 == 1 { rank } else { count - 1 - rank }
            });
            marks.iter().for_each(|&mark| cells[mark] = cell as u16);
            let info = slides.info(cell);
            let steps_to_goal =
                |direction| slides.place(cell).steps_to(slides.place(slides.goal), direction);
            let passes_goal = Direction::ALL.into_iter().filter(|&direction| {
                steps_to_goal(direction) <= slides.run(cell, direction).length()
            });
            let to_nothing =
                passes_goal.fold(info.to_water, |ways, direction| ways & !(1 << direction as u8));
            CellVector {
                to_nothing: if info.ground == Ground::Soil { 0 } else { to_nothing },
                marks: i16x8::from(std::array::from_fn(|element| marks[element % 4] as i16)),
                runs: info.runs.map(|run| NO_GAP + run.length() as i16),
                x: x as i16,
                y: y as i16,
                to_water: info.to_water,
                to_door: info.to_door,
                on_door: (info.ground == Ground::Door) as u8 * 0b1111,
            }
        };
        let by_cell: Vec<CellVector> = (0..).zip(map.floor().chain([(0, 0)])).map(vector).collect();
        let has_drownings =
            slides.rules.may_drown(1) && by_cell.iter().any(|cell| cell.to_water != 0);
        Self { by_cell, cell_of_mark: cells, has_drownings }
    }
}

/// The slides of two robots, in elements 0 to 3 and 4 to 7.
pub(super) struct Pair<'a>(pub [&'a CellVector; 2]);

impl Pair<'_> {
    #[inline]
    pub fn elements(&self, each: impl Fn(&CellVector, usize) -> i16) -> i16x8 {
        let [a, b] = self.0;
        i16x8::from([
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

    #[inline]
    pub fn bits(&self, each: impl Fn(&CellVector) -> u8) -> u32 {
        u32::from(each(self.0[0])) | u32::from(each(self.0[1])) << 4
    }

    /// What to take from a piece's marks to get the gaps to it.
    #[inline]
    pub fn origin(&self) -> i16x8 {
        self.elements(|vector, d| vector.marks.to_array()[d]) + i16x8::splat(NO_GAP + 1)
    }
}
