//! What a robot can do by lone moves, as tables by cell. There is room in them for `S` cells.

use std::cell::Cell as Lazy;

use crate::ice::model::Direction;
use crate::ice::solver::bound::PatternDatabase;
use crate::ice::solver::lanes::lanes_of;
use crate::ice::solver::move_set::jump;
use crate::ice::solver::slide_table::{Cell, SlideTable};

/// Counts of moves stop here, so that two of them add up in seven bits. No bound is as great.
pub(super) const FAR: u8 = 60;

/// `S` by `S` items, by two cells.
pub(super) type Square<T, const S: usize> = Box<[[T; S]; S]>;

fn square<T: Clone, const S: usize>(row: [T; S]) -> Square<T, S> {
    vec![row; S].try_into().unwrap_or_else(|_| unreachable!("it has S rows"))
}

fn transposed<T: Copy, const S: usize>(mut table: Square<T, S>) -> Square<T, S> {
    // Block by block, or else each write would miss the cache.
    const BLOCK: usize = 8;
    let blocks = (0..S / BLOCK).flat_map(|y| (0..=y).map(move |x| (y * BLOCK, x * BLOCK)));
    for (top, left) in blocks {
        for y in top..top + BLOCK {
            for x in left..y.min(left + BLOCK) {
                (table[y][x], table[x][y]) = (table[x][y], table[y][x]);
            }
        }
    }
    table
}

/// Lowers each count to one more than the other's.
#[inline(always)]
fn lower<const S: usize>(counts: &mut [u8; S], others: &[u8; S]) -> bool {
    let mut gains = 0;
    for cell in 0..S {
        let gain = counts[cell].saturating_sub(others[cell] + 1);
        counts[cell] -= gain;
        gains |= gain;
    }
    gains != 0
}

pub(super) struct Alone<const S: usize> {
    robot: usize,
    /// By cell and direction: where the lone move ends, or the cell itself if there is none.
    pub end: [[u16; 4]; S],
    /// By cell and direction: where a slide ends that a robot on this cell stops.
    pub before: [[u16; 4]; S],
    /// From each cell on, the cells that it can walk to, nearest first, each with the moves to it.
    walks: Vec<(u16, u8)>,
    first_walk: [u32; S],
    /// By the cell to get to, and then by the start: the moves to rest there.
    pub to_rest: Square<u8, S>,
    /// By the start, and then by a robot's cell: the moves to run into that robot from each direction.
    pub to_hit: Square<[u8; 4], S>,
    /// The same, if that robot stands there all the while. They are 0 until they are asked for.
    around: Square<Lazy<[u8; 4]>, S>,
    /// By cell: the moves to leave it and come back, and the moves to win from it.
    pub to_return: [u8; S],
    pub to_win: [u8; S],
}

impl<const S: usize> Alone<S> {
    /// With its share of the estimates.
    pub const BYTES: usize = 14 * S * S;

    pub fn new(slides: &SlideTable, robot: usize) -> Self {
        let lanes = lanes_of(slides, robot);
        let mut end: [[u16; 4]; S] = std::array::from_fn(|cell| [cell as u16; 4]);
        for cell in 0..slides.size() {
            for way in Direction::ALL {
                let to = slide(slides, robot, [cell, slides.size()], way);
                end[cell as usize][way as usize] = to.unwrap_or(cell) as u16;
            }
        }
        let (walks, first_walk, to_rest) = walk(&end, slides.size() as usize);
        let (mut before, mut to_win) = ([[0; 4]; S], to_rest[slides.goal as usize]);
        let mut to_hit = square([[FAR; 4]; S]);
        for lane in &lanes {
            // By the start of a walk, the moves to enter this cell of the lane.
            let mut to_enter = [FAR; S];
            for step in lane.iter().rev() {
                if step.cell as Cell == slides.goal && slides.rules.goal_catches(0) {
                    (0..S).for_each(|from| to_win[from] = to_win[from].min(to_enter[from]));
                }
                if step.is_stop {
                    to_enter = [FAR; S];
                } else if step.backstops[0] < slides.size() as usize {
                    before[step.backstops[0]][step.way] = step.cell as u16;
                    // A ring comes here twice, and the second time from further off.
                    for (hits, &moves) in to_hit[step.backstops[0]].iter_mut().zip(&to_enter) {
                        hits[step.way % 4] = moves;
                    }
                }
                lower(&mut to_enter, &to_rest[step.cell]);
            }
        }
        let to_return = std::array::from_fn(|cell| {
            let away = end[cell].iter().map(|&to| usize::from(to)).filter(|&to| to != cell);
            away.fold(FAR, |least, to| least.min(1 + to_rest[cell][to]))
        });
        let to_hit = transposed(to_hit);
        let around = square([const { Lazy::new([0; 4]) }; S]);
        Self { robot, end, before, walks, first_walk, to_rest, to_hit, around, to_return, to_win }
    }

    /// The list ends with more moves than any bound.
    #[inline(always)]
    pub fn walks(&self, from: u16) -> &[(u16, u8)] {
        &self.walks[self.first_walk[usize::from(from) % S] as usize..]
    }

    /// No fewer moves take it `from` a cell into a robot that stands on `backstop` all the while, by direction.
    #[inline(always)]
    pub fn around(&self, slides: &SlideTable, from: u16, backstop: u16) -> [u8; 4] {
        let known = &self.around[usize::from(from) % S][usize::from(backstop) % S];
        if known.get()[0] == 0 {
            known.set(self.walk_around(slides, from, backstop));
        }
        known.get()
    }

    #[inline(never)]
    fn walk_around(&self, slides: &SlideTable, from: u16, backstop: u16) -> [u8; 4] {
        /// Longer walks take longer to follow than they save.
        const MOST: u8 = 6;
        let (mut moves, mut is_seen, mut queue) = ([FAR; 4], [false; S], [(from, 0); S]);
        let (mut taken, mut count) = (0, usize::from(from != backstop));
        is_seen[usize::from(from)] = true;
        while taken < count {
            let (at, made) = queue[taken];
            if made == MOST {
                return moves.map(|moves| moves.min(MOST + 1));
            }
            taken += 1;
            let hits = self.to_hit[usize::from(at)][usize::from(backstop)];
            for way in 0..4 {
                if hits[way] == 1 {
                    moves[way] = moves[way].min(made + 1);
                }
            }
            let is_near = hits.contains(&1) || self.before[usize::from(backstop)].contains(&at);
            for way in Direction::ALL {
                let to = self.end[usize::from(at)][way as usize];
                let is_lone = || {
                    slide(slides, self.robot, [at.into(), backstop.into()], way) == Some(to.into())
                };
                if !is_seen[usize::from(to)] && (!is_near || is_lone()) {
                    (is_seen[usize::from(to)], queue[count]) = (true, (to, made + 1));
                    count += 1;
                }
            }
        }
        moves
    }
}

/// Where a robot's slide ends, given its own cell and that of the only other one. The goal catches nobody.
fn slide(slides: &SlideTable, robot: usize, cells: [Cell; 2], way: Direction) -> Option<Cell> {
    let mut places = [slides.place(cells[1]); 5];
    places[robot] = slides.place(cells[0]);
    jump(slides, &places, (robot, NEVER_PAID), way).map(|held| held % (1 << slides.cell_bits()))
}

/// A debt that no slide pays, so that the goal lets the robot pass.
pub(super) const NEVER_PAID: u8 = 0b100;

/// A breadth-first search from each cell gives the fields `walks`, `first_walk` and `to_rest`.
fn walk<const S: usize>(
    end: &[[u16; 4]; S],
    cells: usize,
) -> (Vec<(u16, u8)>, [u32; S], Square<u8, S>) {
    let (mut walks, mut first_walk, mut from) = (Vec::new(), [0; S], square([FAR; S]));
    // Every child is written, and only a new one is counted, which spares a branch that cannot be predicted.
    let mut queue = vec![(0, 0); S + 1];
    for start in 0..cells {
        let (distances, mut taken, mut count) = (&mut from[start], 0, 1);
        (queue[0], distances[start]) = ((start as u16, 0), 0);
        while taken < count {
            let (cell, moves) = queue[taken];
            taken += 1;
            for to in end[usize::from(cell) % S] {
                let known = &mut distances[usize::from(to) % S];
                queue[count] = (to, moves + 1);
                count += usize::from(moves + 1 < *known);
                *known = (moves + 1).min(*known);
            }
        }
        queue[count] = (0, u8::MAX);
        first_walk[start] = walks.len() as u32;
        walks.extend_from_slice(&queue[..=count]);
    }
    (walks, first_walk, transposed(from))
}

/// The table of singles, by the cells of the winner and of a helper, where either may first make lone moves.
///
/// Those may pass through the other, since the two cells of a node are not of the same moment.
pub(super) fn estimates<const S: usize>(
    robots: &[Alone<S>],
    table: &PatternDatabase,
    cells: usize,
) -> Square<u8, S> {
    let mut moves = square([FAR; S]);
    for (winner, row) in moves.iter_mut().enumerate().take(cells) {
        for (entry, own) in row[..cells].iter_mut().zip(table.by_helper(winner as Cell)) {
            *entry = own.min(FAR);
        }
    }
    // First the winner's moves, and then the helper's.
    for _ in 0..2 {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for (cell, ends) in robots.iter().flat_map(|it| it.end[..cells].iter().enumerate()) {
                for &to in ends {
                    if let Ok([own, later]) = moves.get_disjoint_mut([cell, to.into()]) {
                        has_changed |= lower(own, later);
                    }
                }
            }
        }
        moves = transposed(moves);
    }
    moves
}
