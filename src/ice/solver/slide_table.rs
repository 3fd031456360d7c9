//! The cells on which something can stand, with their slides worked out once.
//!
//! A cell is its rank in reading order, and also knows its rank by columns. The cells of a straight
//! run then have consecutive ranks, and the distance to another piece is one subtraction. A piece
//! off the run comes out as further away than its end.

use std::hint::select_unpredictable;

use crate::ice::model::{Direction, Ground, Map};

/// A rank below 2^24, since a map has at most 4094 x 4094 inner cells.
pub(super) type Cell = u32;

/// What ends a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    Obstacle,
    Water,
    /// The run's last cell is a door.
    Door,
}

/// A straight run on the empty map: its length above two bits for its end.
#[derive(Clone, Copy, Default)]
pub(super) struct Run(u16);

impl Run {
    #[inline(always)]
    pub fn length(self) -> u32 {
        self.0 as u32 >> 2
    }

    #[inline(always)]
    pub fn end(self) -> End {
        match self.0 & 3 {
            0 => End::Obstacle,
            1 => End::Water,
            _ => End::Door,
        }
    }

    /// The run into a neighbour, from which the run goes on as `onward`.
    fn towards(neighbour: Ground, onward: Self) -> Self {
        Self(match neighbour {
            Ground::Obstacle => End::Obstacle as u16,
            Ground::Water => End::Water as u16,
            Ground::Door => 1 << 2 | End::Door as u16,
            Ground::Ice | Ground::Goal => onward.0 + (1 << 2),
        })
    }
}

/// A cell's slides. The masks have a bit for each direction.
#[derive(Clone, Copy, Default)]
pub(super) struct CellInfo {
    column_rank: u32,
    pub runs: [Run; 4],
    /// Where no obstacle is directly ahead.
    pub open: u8,
    pub to_water: u8,
    pub to_door: u8,
    pub is_door: bool,
}

impl CellInfo {
    fn set(&mut self, direction: Direction, run: Run) {
        let d = direction as usize;
        self.runs[d] = run;
        self.open |= ((run.0 != End::Obstacle as u16) as u8) << d;
        self.to_water |= ((run.end() == End::Water) as u8) << d;
        self.to_door |= ((run.end() == End::Door) as u8) << d;
    }
}

/// A cell's two ranks: by columns, and by rows.
#[derive(Clone, Copy, Default)]
pub(super) struct Ranks([u32; 2]);

impl Ranks {
    #[inline(always)]
    pub fn cell(self) -> Cell {
        self.0[1]
    }

    /// The steps to a place on the run in `direction`; more than the run's length to any other.
    #[inline(always)]
    pub fn steps_to(self, other: Self, direction: Direction) -> u32 {
        let (axis, sign) = (direction as usize / 2, direction as u32 % 2 * 2);
        other.0[axis].wrapping_sub(self.0[axis]).wrapping_mul(sign.wrapping_sub(1))
    }
}

/// The four runs from a place.
pub(super) struct Lines {
    centre: Ranks,
    first: [u32; 2],
    span: [u32; 2],
}

impl Lines {
    /// The run on which another place lies, if any.
    #[inline(always)]
    pub fn direction_to(&self, other: Ranks) -> Option<Direction> {
        let [column, row] =
            [0, 1].map(|axis| other.0[axis].wrapping_sub(self.first[axis]) <= self.span[axis]);
        // Both hold only for the centre itself, which drowned helpers share.
        (column != row).then(|| {
            Direction::ALL[row as usize * 2 + (other.cell() > self.centre.cell()) as usize]
        })
    }
}

pub(super) struct SlideTable {
    /// One more than there are cells: the last is where drowned helpers go.
    infos: Vec<CellInfo>,
    by_column: Vec<Cell>,
    doors: Vec<(Cell, Cell)>,
    pub goal: Cell,
    /// `R`, then `a` to `e`.
    pub robots: [Option<Cell>; 6],
    pub boxes: Vec<Cell>,
}

impl SlideTable {
    /// The memory that the table of `map` takes.
    pub fn bytes(map: &Map) -> usize {
        let cells = map.ground.iter().filter(|ground| ground.is_floor()).count();
        cells * (size_of::<CellInfo>() + size_of::<Cell>())
    }

    pub fn new(map: &Map) -> Self {
        let (width, ground) = (map.width, &map.ground);
        let mut column_ranks = vec![0u32; width + 1];
        for row in ground.chunks(width) {
            for (count, ground) in column_ranks[1..].iter_mut().zip(row) {
                *count += ground.is_floor() as u32;
            }
        }
        (0..width).for_each(|x| column_ranks[x + 1] += column_ranks[x]);
        let count = column_ranks[width];

        let (mut infos, mut by_column) =
            (Vec::with_capacity(count as usize + 1), vec![count; count as usize + 1]);
        let (mut vertical, mut level) = (vec![Run::default(); width], Run::default());
        let mut row_ranks = Vec::new();
        for start in (0..ground.len()).step_by(width) {
            row_ranks.push(infos.len());
            for (x, at) in
                (start..start + width).enumerate().filter(|&(_, at)| ground[at].is_floor())
            {
                vertical[x] = Run::towards(ground[at - width], vertical[x]);
                level = Run::towards(ground[at - 1], level);
                by_column[column_ranks[x] as usize] = infos.len() as Cell;
                let mut info = CellInfo {
                    column_rank: column_ranks[x],
                    is_door: ground[at] == Ground::Door,
                    ..CellInfo::default()
                };
                info.set(Direction::Up, vertical[x]);
                info.set(Direction::Left, level);
                infos.push(info);
                column_ranks[x] += 1;
            }
        }
        let mut backwards = infos.iter_mut().rev();
        for start in (0..ground.len()).step_by(width).rev() {
            let cells =
                (start..start + width).enumerate().rev().filter(|&(_, at)| ground[at].is_floor());
            for ((x, at), info) in cells.zip(&mut backwards) {
                vertical[x] = Run::towards(ground[at + width], vertical[x]);
                level = Run::towards(ground[at + 1], level);
                info.set(Direction::Down, vertical[x]);
                info.set(Direction::Right, level);
            }
        }
        infos.push(CellInfo { column_rank: count, ..CellInfo::default() });

        // It counts on from the last cell asked for, so that a map full of boxes stays linear.
        let mut last = (0, 0);
        let mut rank = |at: usize| {
            let row = (at - at % width, row_ranks[at / width]);
            let (from, before) = if (row.0..at).contains(&last.0) { last } else { row };
            last =
                (at, before + ground[from..at].iter().filter(|ground| ground.is_floor()).count());
            last.1 as Cell
        };
        Self {
            infos,
            by_column,
            doors: map.doors.iter().map(|door| (rank(door.cell), rank(door.twin))).collect(),
            goal: rank(map.goal),
            robots: map.robots.map(|robot| robot.map(&mut rank)),
            boxes: map.boxes.iter().map(|&cell| rank(cell)).collect(),
        }
    }

    /// The number of cells, which is also the cell of a drowned helper.
    #[inline(always)]
    pub fn size(&self) -> Cell {
        self.by_column.len() as Cell - 1
    }

    pub fn helpers(&self) -> impl Iterator<Item = Cell> + '_ {
        self.robots[1..].iter().flatten().copied()
    }

    /// The robots and the boxes.
    pub fn pieces(&self) -> usize {
        1 + self.helpers().count() + self.boxes.len()
    }

    /// The bits that a cell needs.
    pub fn cell_bits(&self) -> u32 {
        self.size().ilog2() + 1
    }

    #[inline(always)]
    pub fn info(&self, cell: Cell) -> &CellInfo {
        &self.infos[cell as usize]
    }

    #[inline(always)]
    pub fn place(&self, cell: Cell) -> Ranks {
        Ranks([self.info(cell).column_rank, cell])
    }

    #[inline(always)]
    pub fn run(&self, cell: Cell, direction: Direction) -> Run {
        self.info(cell).runs[direction as usize]
    }

    #[inline(always)]
    pub fn lines(&self, centre: Ranks) -> Lines {
        let [up, down, left, right] = self.info(centre.cell()).runs.map(Run::length);
        Lines {
            centre,
            first: [centre.0[0] - up, centre.0[1] - left],
            span: [up + down, left + right],
        }
    }

    /// The cell that is `steps` along a run.
    #[inline(always)]
    pub fn advance(&self, from: Ranks, direction: Direction, steps: u32) -> Cell {
        let (axis, sign) = (direction as usize / 2, direction as u32 % 2 * 2);
        let rank = from.0[axis].wrapping_add(steps.wrapping_mul(sign.wrapping_sub(1)));
        select_unpredictable(axis == 0, self.by_column[rank as usize], rank)
    }

    /// The other door of the pair, or the cell itself if it is no door.
    #[inline(always)]
    pub fn twin(&self, cell: Cell) -> Cell {
        let doors = if self.info(cell).is_door { self.doors.as_slice() } else { &[] };
        doors.iter().find(|&&(door, _)| door == cell).map_or(cell, |&(_, twin)| twin)
    }

    /// Whether a box may be pushed here.
    pub fn is_bare(&self, cell: Cell) -> bool {
        cell != self.goal && !self.info(cell).is_door
    }

    /// The neighbouring cell, unless that is an obstacle or water.
    #[inline(always)]
    pub fn ahead(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.run(cell, direction).length() > 0)
            .then(|| self.advance(self.place(cell), direction, 1))
    }

    /// The cells from which a slide in `direction` passes `cell` on the empty map, nearest first.
    #[inline(always)]
    pub fn upstream(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> + '_ {
        let before = move |&cell: &Cell| self.ahead(self.twin(cell), direction.opposite());
        std::iter::successors(before(&cell), before).take_while(move |&from| from != cell)
    }
}
