//! The cells on which the last move depended, as a rectangle, and the moves that commute with it.

use wide::*;

use super::cells::{CellVector, Pair, DX, DY};
use crate::ice::solver::action::{Action, Kind};
use crate::ice::solver::slide_table::{Cell, SlideTable};

pub(super) struct Stretch<'a> {
    /// Moves that start on a lesser cell sort before it.
    rank: i16,
    /// Just outside the rectangle, on each side.
    columns: [i16; 2],
    rows: [i16; 2],
    /// The cell that it emptied, and the one that it filled.
    changed: [&'a CellVector; 2],
    /// The move straight back, as the bit `robot * 4 + direction`.
    pub back: u32,
}

impl<'a> Stretch<'a> {
    #[inline(always)]
    pub fn new(
        slides: &SlideTable,
        vectors: &'a [CellVector],
        last: Option<Action>,
        cells: &[Cell],
    ) -> Self {
        let changed = [&vectors[0]; 2];
        let mut stretch = Self { rank: 0, columns: [0; 2], rows: [0; 2], changed, back: 0 };
        let Some(last) = last.filter(|last| last.kind() != Kind::Jump) else { return stretch };
        let direction = last.direction();
        let start = &vectors[last.origin() as usize];
        let run = start.run(direction);
        let to = cells[last.index()];
        stretch.rank = last.origin() as i16;
        stretch.changed = [start; 2];
        let length = if last.kind() == Kind::Push {
            let ahead = |steps| slides.advance(slides.place(to), direction, steps) as usize;
            stretch.changed = [&vectors[ahead(1)], &vectors[ahead(2)]];
            2
        } else if to == slides.size() {
            stretch.rank = i16::MAX;
            run
        } else {
            let end = &vectors[to as usize];
            stretch.changed[1] = end;
            stretch.back = 1 << (last.index() * 4 + direction.opposite() as usize);
            run.min((end.x - start.x + end.y - start.y).abs() + 1)
        };
        let (dx, dy) = direction.offset();
        let sides = |from: i16, by: i16| [from + by.min(0) - 1, from + by.max(0) + 1];
        stretch.columns = sides(start.x, dx as i16 * length);
        stretch.rows = sides(start.y, dy as i16 * length);
        stretch
    }

    #[inline]
    fn holds(&self, x: i16x8, y: i16x8) -> i16x8 {
        let between = |value: i16x8, [low, high]: [i16; 2]| {
            value.simd_gt(i16x8::splat(low)) & value.simd_lt(i16x8::splat(high))
        };
        between(x, self.columns) & between(y, self.rows)
    }

    /// The elements whose moves are out of order, if they start on `cells` and change the cells up to
    /// `steps` away. No cell further than `reach` decides how they go.
    #[inline]
    pub fn out_of_order(&self, pair: &Pair, cells: [Cell; 2], steps: i16x8, reach: i16x8) -> i16x8 {
        let x = pair.elements(|vector, _| vector.x);
        let y = pair.elements(|vector, _| vector.y);
        let (a, b) = (cells[0] as i16, cells[1] as i16);
        let is_earlier = i16x8::from([a, a, a, a, b, b, b, b]).simd_lt(i16x8::splat(self.rank));
        let emptied = self.changed[0].marks - pair.origin();
        let filled = self.changed[1].marks - pair.origin();
        let interferes = emptied.min(filled).simd_lt(reach)
            | self.holds(x, y)
            | self.holds(x + i16x8::from(DX) * steps, y + i16x8::from(DY) * steps);
        is_earlier & !interferes
    }
}
