//! The cells on which something can stand, with their slides worked out once.
//!
//! A cell is its rank in reading order, and also knows its rank by columns. The cells of a straight
//! run then have consecutive ranks, and the distance to another piece is one subtraction. A piece
//! off the run comes out as further away than its end.
//!
//! ```text
//! . # .      0 # 1      0 # 4
//! . . .      2 3 4      1 2 5
//! # . .      # 5 6      # 3 6
//! the map    by rows    by columns
//! ```

use std::hint::select_unpredictable;
use std::ops::Range;

use super::turning::owed;
use crate::ice::model::{Axes, Direction, Ground, Map, Rules, Slant, MOST_ROBOTS};
use crate::search::{Limit, Meter};

/// Up to this many cells, setting up takes no time to speak of: it ignores the deadline, and looks
/// closely at the boxes.
pub(super) const MOST_QUICK_CELLS: usize = 1 << 16;

/// A rank below 2^24, since a map has at most 4094 x 4094 inner cells.
pub(super) type Cell = u32;
/// The room that an action has for a robot's cell and its debt. Any map that a reader lets through fits.
pub(super) const MOST_HELD_BITS: u32 = 24;

/// What ends a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// Or a thin wall, or the run's last cell is soil.
    Obstacle,
    Water,
    /// The run's last cell is a door or a mirror.
    Door,
}

/// A straight run on the empty map. Three cells of ice and then water are:
///
/// ```text
/// 0 ... 0 1 1   0 1
/// length        end
/// ```
#[derive(Clone, Copy, Default)]
pub(super) struct Run(u16);

impl Run {
    const END_BITS: u32 = 2;
    const ONE_CELL: u16 = 1 << Self::END_BITS;

    #[inline]
    pub fn length(self) -> u32 {
        self.0 as u32 >> Self::END_BITS
    }

    #[inline]
    pub fn end(self) -> End {
        match self.0 % Self::ONE_CELL {
            0 => End::Obstacle,
            1 => End::Water,
            _ => End::Door,
        }
    }

    /// The run from a cell, given the run `onward` from its neighbour.
    #[inline]
    fn from(map: &Map, at: usize, direction: Direction, onward: Self) -> Self {
        Self(match map.ground[map.ahead(at, direction)] {
            _ if map.is_walled(at, direction) => End::Obstacle as u16,
            Ground::Soil => Self::ONE_CELL | End::Obstacle as u16,
            Ground::Obstacle => End::Obstacle as u16,
            Ground::Water => End::Water as u16,
            Ground::Door | Ground::Mirror => Self::ONE_CELL | End::Door as u16,
            Ground::Ice | Ground::Goal => onward.0 + Self::ONE_CELL,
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
    pub ground: Ground,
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
#[derive(Clone, Copy)]
pub(super) struct Ranks([u32; 2]);

impl Ranks {
    pub const FIRST: Self = Self([0; 2]);

    #[inline]
    pub fn cell(self) -> Cell {
        self.0[1]
    }

    /// Its rank on the axis of `direction`.
    pub fn along(self, direction: Direction) -> u32 {
        self.0[direction as usize / 2]
    }

    /// The steps to a place on the run in `direction`; more than the run's length to any other.
    #[inline]
    pub fn steps_to(self, other: Self, direction: Direction) -> u32 {
        let axis = direction as usize / 2;
        let sign = direction as u32 % 2 * 2;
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
    #[inline]
    pub fn direction_to(&self, other: Ranks) -> Option<Direction> {
        let is_on = |axis: usize| other.0[axis].wrapping_sub(self.first[axis]) <= self.span[axis];
        let (column, row) = (is_on(0), is_on(1));
        // Both hold only for the centre itself, which drowned helpers share.
        (column != row).then(|| {
            Direction::ALL[row as usize * 2 + (other.cell() > self.centre.cell()) as usize]
        })
    }
}

/// The robots that a slide might be of, by their indices in a key. The lower bounds and the proofs do not
/// know which helper is moving, so they allow every way through the mirrors that some helper could take.
pub(super) type Movers = Range<usize>;

/// A mirror, by its cell in this table. A run ends there, so a slide is followed one straight part at a time.
#[derive(Clone, Copy)]
pub(super) struct MirrorCell {
    pub cell: Cell,
    pub slant: Slant,
    /// The robot that goes straight through, by its index in a key.
    pub owner: Option<usize>,
}

pub(super) struct SlideTable {
    /// One more than there are cells: the last is where drowned helpers go.
    infos: Vec<CellInfo>,
    by_column: Vec<Cell>,
    doors: Vec<(Cell, Cell)>,
    /// In the order of their cells.
    pub mirrors: Vec<MirrorCell>,
    pub rules: Rules,
    pub goal: Cell,
    /// `R`, then the helpers.
    pub robots: [Option<Cell>; MOST_ROBOTS],
    /// The axes that each of them owes (see `turning`), and whether any does.
    pub owed: [Axes; MOST_ROBOTS],
    pub has_debts: bool,
    pub boxes: Vec<Cell>,
}

impl SlideTable {
    /// The memory that the table of `map` takes.
    pub fn bytes(map: &Map) -> usize {
        let cells = map.ground.iter().filter(|ground| ground.is_floor()).count();
        cells * (size_of::<CellInfo>() + size_of::<Cell>())
    }

    pub fn new(map: &Map, meter: &mut Meter) -> Result<Self, Limit> {
        if Self::bytes(map) > meter.limits.memory {
            return Err(Limit::Memory);
        }
        let (mut infos, by_column) = number_cells(map, meter)?;
        sweep(map, rows(map), infos.iter_mut(), [Direction::Up, Direction::Left], meter)?;
        let backwards = rows(map).rev().map(Iterator::rev);
        sweep(map, backwards, infos.iter_mut().rev(), [Direction::Down, Direction::Right], meter)?;
        infos.push(CellInfo { column_rank: infos.len() as u32, ..CellInfo::default() });

        let mut rank = ranker(map);
        let mirrors = map.mirrors.iter().map(|mirror| {
            let owner = map.robot_called(&mirror.colour);
            let owner = map.robots().position(|(robot, _)| Some(robot) == owner);
            MirrorCell { cell: rank(map.cell(mirror.at)), slant: mirror.slant, owner }
        });
        let owed = owed(map);
        let table = Self {
            mirrors: mirrors.collect(),
            owed,
            has_debts: owed != [0; MOST_ROBOTS],
            infos,
            by_column,
            doors: map.doors.iter().map(|door| (rank(door.cell), rank(door.twin))).collect(),
            rules: map.rules,
            goal: rank(map.goal),
            robots: map.robots.map(|robot| robot.map(&mut rank)),
            boxes: map.boxes.iter().map(|&cell| rank(cell)).collect(),
        };
        if table.held_bits() > MOST_HELD_BITS {
            return Err(Limit::Memory);
        }
        Ok(table)
    }

    /// The number of cells, which is also the cell of a drowned helper.
    #[inline]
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
    #[inline]
    pub fn cell_bits(&self) -> u32 {
        self.size().ilog2() + 1
    }

    /// The bits that a key takes for each piece.
    pub fn held_bits(&self) -> u32 {
        self.cell_bits() + 2 * self.has_debts as u32
    }

    /// A robot as a key holds it: its cell, and above that what it owes.
    #[inline]
    pub fn owing(&self, cell: Cell, owed: Axes) -> Cell {
        cell | Cell::from(owed) << self.cell_bits()
    }

    /// The two parts of that.
    #[inline]
    pub fn split(&self, held: Cell) -> (Cell, Axes) {
        if !self.has_debts {
            return (held, 0);
        }
        (held % (1 << self.cell_bits()), (held >> self.cell_bits()) as Axes)
    }

    #[inline]
    pub fn info(&self, cell: Cell) -> &CellInfo {
        &self.infos[cell as usize]
    }

    #[inline]
    pub fn place(&self, cell: Cell) -> Ranks {
        Ranks([self.info(cell).column_rank, cell])
    }

    #[inline]
    pub fn run(&self, cell: Cell, direction: Direction) -> Run {
        self.info(cell).runs[direction as usize]
    }

    #[inline]
    pub fn lines(&self, centre: Ranks) -> Lines {
        let [up, down, left, right] = self.info(centre.cell()).runs;
        let [up, down, left, right] = [up.length(), down.length(), left.length(), right.length()];
        Lines {
            centre,
            first: [centre.0[0] - up, centre.0[1] - left],
            span: [up + down, left + right],
        }
    }

    /// The cell that is `steps` along a run.
    #[inline]
    pub fn advance(&self, from: Ranks, direction: Direction, steps: u32) -> Cell {
        let axis = direction as usize / 2;
        let sign = direction as u32 % 2 * 2;
        let rank = from.0[axis].wrapping_add(steps.wrapping_mul(sign.wrapping_sub(1)));
        select_unpredictable(axis == 0, self.by_column[rank as usize], rank)
    }

    /// The other door of the pair, or the cell itself if it is no door.
    #[inline]
    pub fn twin(&self, cell: Cell) -> Cell {
        let doors =
            if self.info(cell).ground == Ground::Door { self.doors.as_slice() } else { &[] };
        doors.iter().find(|&&(door, _)| door == cell).map_or(cell, |&(_, twin)| twin)
    }

    /// Whether a box may be pushed here.
    pub fn is_bare(&self, cell: Cell) -> bool {
        self.info(cell).ground == Ground::Ice
    }

    /// Whether the map itself stops a robot that enters this cell this way: by soil, or by what lies ahead.
    pub fn stops(&self, cell: Cell, direction: Direction) -> bool {
        self.info(cell).ground == Ground::Soil
            || self.run(cell, direction).0 == End::Obstacle as u16
    }

    #[inline]
    pub fn is_mirror(&self, cell: Cell) -> bool {
        self.info(cell).ground == Ground::Mirror
    }

    /// The way that a robot leaves a cell. Asked of that way, it tells how the robot came.
    #[inline]
    pub fn onward(&self, cell: Cell, direction: Direction, robot: usize) -> Direction {
        if !self.is_mirror(cell) {
            return direction;
        }
        match self.mirrors[self.mirrors.partition_point(|mirror| mirror.cell < cell)] {
            mirror if mirror.owner == Some(robot) => direction,
            mirror => mirror.slant.reflect(direction),
        }
    }

    /// Those that may take the part of `R` in a bound, and those that may take a helper's.
    pub fn movers(&self) -> [Movers; 2] {
        let robots = 1 + self.helpers().count();
        [0..robots.min(self.rules.contenders()), !self.rules.any_robot as usize..robots]
    }

    /// The neighbouring cell, unless that is an obstacle or water, or behind a thin wall.
    #[inline]
    pub fn ahead(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        (self.run(cell, direction).length() > 0)
            .then(|| self.advance(self.place(cell), direction, 1))
    }

    /// The cells from which a slide in `direction` enters `cell` on the empty map, nearest first.
    /// If the slide comes from a mirror, that is the last of them.
    #[inline]
    pub fn upstream(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> + '_ {
        let before = move |&cell: &Cell| self.ahead(self.twin(cell), direction.opposite());
        let further = move |from: &Cell| {
            before(from)
                .filter(|_| !matches!(self.info(*from).ground, Ground::Soil | Ground::Mirror))
        };
        std::iter::successors(before(&cell), further)
            .take_while(move |&from| from != cell || self.is_mirror(from))
    }
}

/// Row by row, the column and the index in the map of each cell.
fn rows(
    map: &Map,
) -> impl DoubleEndedIterator<Item: DoubleEndedIterator<Item = (usize, usize)>> + '_ {
    let row = move |y: usize| (0..map.width).map(move |x| (x, y * map.width + x));
    (0..map.height()).map(move |y| row(y).filter(|&(_, at)| map.ground[at].is_floor()))
}

/// Gives each cell its rank by columns. Also returns the cell of each such rank.
fn number_cells(map: &Map, meter: &mut Meter) -> Result<(Vec<CellInfo>, Vec<Cell>), Limit> {
    let mut next_ranks = vec![0u32; map.width + 1];
    rows(map).flatten().for_each(|(x, _)| next_ranks[x + 1] += 1);
    (0..map.width).for_each(|x| next_ranks[x + 1] += next_ranks[x]);
    let count = next_ranks[map.width];
    let mut infos = Vec::with_capacity(count as usize + 1);
    let mut by_column = vec![count; count as usize + 1];
    for row in rows(map) {
        if map.ground.len() > MOST_QUICK_CELLS {
            meter.look()?;
        }
        for (x, at) in row {
            let column_rank = next_ranks[x];
            next_ranks[x] += 1;
            by_column[column_rank as usize] = infos.len() as Cell;
            infos.push(CellInfo { column_rank, ground: map.ground[at], ..CellInfo::default() });
        }
    }
    Ok((infos, by_column))
}

/// Fills in the runs in a vertical and a level direction. Each cell must come after its neighbours
/// that way, since its run is one more than theirs.
#[inline]
fn sweep<'a>(
    map: &Map,
    rows: impl Iterator<Item: Iterator<Item = (usize, usize)>>,
    mut infos: impl Iterator<Item = &'a mut CellInfo>,
    [vertical, level]: [Direction; 2],
    meter: &mut Meter,
) -> Result<(), Limit> {
    let mut columns = vec![Run::default(); map.width];
    let mut along = Run::default();
    for row in rows {
        if map.ground.len() > MOST_QUICK_CELLS {
            meter.look()?;
        }
        for ((x, at), info) in row.zip(&mut infos) {
            columns[x] = Run::from(map, at, vertical, columns[x]);
            along = Run::from(map, at, level, along);
            info.set(vertical, columns[x]);
            info.set(level, along);
        }
    }
    Ok(())
}

/// Turns an index in the map into a cell. It counts on from the last one asked for, so that a map
/// full of boxes takes linear time.
fn ranker(map: &Map) -> impl FnMut(usize) -> Cell + '_ {
    let count = |cells: &[Ground]| cells.iter().filter(|ground| ground.is_floor()).count();
    let mut last = 0;
    let mut rank = 0;
    move |at| {
        if at >= last {
            rank += count(&map.ground[last..at]);
        } else {
            rank -= count(&map.ground[at..last]);
        }
        last = at;
        rank as Cell
    }
}
