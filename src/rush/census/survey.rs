//! Walks through the families, and searches each backwards from its won positions.
//!
//! The rows are filled first, and then one column at a time. Given the rows' places, the columns
//! do not affect each other, so a family is counted by multiplying, and only its won positions are
//! listed. Moves can be undone, so searching backwards takes the ordinary moves.

use super::fill::{place, vehicle, Fill, Placement, LENGTHS};
use super::flood::{Flood, Node, ANY_MOVE, RED_MOVES};
use super::tally::{Cluster, Tally};
use crate::rush::model::{Axis, Metric, EXIT, RED_ROW, SIDE};
use crate::rush::solver::Position;

const LANES: usize = SIDE as usize;

/// Which positions count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    /// Up to 16 vehicles, and only the red car along its row.
    CodinGame,
    /// Any number of vehicles, also behind the red car.
    Open,
}

/// A census to take.
pub struct Census {
    metric: Metric,
    most_vehicles: usize,
    rows: [Vec<Fill>; LANES],
    columns: [Vec<Fill>; LANES],
}

/// A share of the work: the families with these fills of the rows.
pub struct Part([usize; LANES]);

impl Census {
    /// `most_vehicles` includes the red car, and cannot lift the limit of the rules.
    pub fn new(rules: Rules, metric: Metric, most_vehicles: usize) -> Self {
        let fills = |axis, lane: usize| {
            let is_allowed = |lengths: &&[u8]| match rules {
                _ if (axis, lane as u8) != (Axis::Horizontal, RED_ROW) => true,
                Rules::CodinGame => lengths == &[2],
                Rules::Open => lengths.ends_with(&[2]),
            };
            LENGTHS
                .into_iter()
                .filter(is_allowed)
                .map(|lengths| Fill::new(axis, lane as u8, lengths, metric))
                .collect()
        };
        Self {
            metric,
            most_vehicles: if rules == Rules::CodinGame {
                most_vehicles.min(16)
            } else {
                most_vehicles
            },
            rows: std::array::from_fn(|lane| fills(Axis::Horizontal, lane)),
            columns: std::array::from_fn(|lane| fills(Axis::Vertical, lane)),
        }
    }

    /// Its parts, which can be surveyed in any order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part> + '_ {
        (0..self.rows.iter().map(Vec::len).product()).map(|mut number: usize| {
            Part(self.rows.each_ref().map(|fills| {
                let digit = number % fills.len();
                number /= fills.len();
                digit
            }))
        })
    }
}

/// One thread's buffers.
#[derive(Default)]
pub struct Surveyor {
    flood: Flood,
    /// What is left after each number of columns.
    levels: [Level; LANES + 1],
    /// The fill of each column, in the family at hand.
    chosen: [usize; LANES],
    /// The largest clusters that it has seen, which spare it a look at smaller families.
    records: Tally,
}

#[derive(Default)]
struct Level {
    /// The cells of each placement of the rows, and the ways to fit the columns so far round it.
    rows: Vec<(u64, u32)>,
    /// The placements of the rows and those columns that have the red car at the exit.
    won: Vec<Placement>,
}

impl Surveyor {
    /// Counts and searches every family of a part.
    pub fn survey(&mut self, census: &Census, part: Part) -> Tally {
        let fills = || census.rows.iter().zip(part.0).map(|(fills, chosen)| &fills[chosen]);
        let vehicles = fills().map(|fill| fill.vehicles).sum();
        let Some(spare) = census.most_vehicles.checked_sub(vehicles) else {
            return Tally::default();
        };
        fills().for_each(|fill| self.flood.learn(fill));
        let rows = combine(vec![Placement::default()], fills());
        let goal = place(&vehicle(Axis::Horizontal, RED_ROW, EXIT, 2)).links;
        self.levels[0] = Level {
            rows: rows.iter().map(|placement| (placement.cells, 1)).collect(),
            won: rows.iter().copied().filter(|placement| placement.links.meets(goal)).collect(),
        };
        let mut tally = Tally::default();
        self.fill_column(census, &rows, 0, spare, &mut tally);
        tally.add(&self.records);
        tally
    }

    fn fill_column(
        &mut self,
        census: &Census,
        rows: &[Placement],
        column: usize,
        spare: usize,
        tally: &mut Tally,
    ) {
        for (index, fill) in census.columns[column].iter().enumerate() {
            let Some(spare) = spare.checked_sub(fill.vehicles) else { continue };
            let [before, after] = &mut self.levels[column..column + 2] else { unreachable!() };
            after.rows.clear();
            sift(&before.rows, &mut after.rows, |(cells, ways)| {
                let fitting =
                    fill.fitting[(cells >> (column * LANES)) as usize % fill.fitting.len()];
                ((cells, ways * fitting as u32), fitting > 0)
            });
            if after.rows.is_empty() {
                continue;
            }
            after.won.clear();
            for &placement in &fill.placements {
                sift(&before.won, &mut after.won, |won| {
                    (won.with(placement), won.cells & placement.cells == 0)
                });
            }
            self.flood.learn(fill);
            self.chosen[column] = index;
            if column + 1 < LANES {
                self.fill_column(census, rows, column + 1, spare, tally);
            } else {
                self.search(census, rows, tally);
            }
        }
    }

    fn search(&mut self, census: &Census, rows: &[Placement], tally: &mut Tally) {
        let family = &self.levels[LANES];
        let size = family.rows.iter().map(|&(_, ways)| ways as usize).sum();
        tally.positions += size as u64;
        if family.won.is_empty() && size < self.records.unsolvable_cluster.size {
            return;
        }
        let flood = &mut self.flood;
        flood.start(size);
        flood.visit(family.won.iter().map(|won| (won.links, RED_MOVES)));
        let mut length = 0;
        while !flood.layer().is_empty() {
            tally.count(
                length,
                flood.layer().len() as u64,
                flood.layer().iter().map(|node| node.0),
            );
            flood.expand(census.metric);
            length += 1;
        }
        let solvable = flood.seen();
        if solvable.len() >= self.records.solvable_cluster.size.max(1)
            || size - solvable.len() >= self.records.unsolvable_cluster.size.max(1)
        {
            let solvable = solvable.to_vec();
            let fills =
                census.columns.iter().zip(self.chosen).map(|(fills, chosen)| &fills[chosen]);
            self.measure_clusters(census.metric, &solvable, &combine(rows.to_vec(), fills));
        }
    }

    /// `solvable` has the farthest from a win last, and `all` is the whole family.
    #[cold]
    fn measure_clusters(&mut self, metric: Metric, solvable: &[Node], all: &[Placement]) {
        let flood = &mut self.flood;
        flood.start(all.len());
        let mut cluster_of = |member: Position| {
            let before = flood.seen().len();
            flood.visit([(member, ANY_MOVE)].into_iter());
            while !flood.layer().is_empty() {
                flood.expand(metric);
            }
            Cluster { size: flood.seen().len() - before, member }
        };
        solvable
            .iter()
            .rev()
            .for_each(|&(member, _)| self.records.solvable_cluster.keep_larger(cluster_of(member)));
        all.iter().for_each(|member| {
            self.records.unsolvable_cluster.keep_larger(cluster_of(member.links))
        });
    }
}

/// Every way to add the vehicles of `fills` to one of `placements`.
fn combine<'a>(
    placements: Vec<Placement>,
    fills: impl Iterator<Item = &'a Fill>,
) -> Vec<Placement> {
    fills.fold(placements, |before, fill| {
        let mut after = Vec::new();
        for &added in &fill.placements {
            sift(&before, &mut after, |old| (old.with(added), old.cells & added.cells == 0));
        }
        after
    })
}

/// Appends the changed items that pass. Each is written either way, which spares a branch that
/// cannot be predicted.
#[inline]
fn sift<T: Copy + Default>(items: &[T], passed: &mut Vec<T>, change: impl Fn(T) -> (T, bool)) {
    let mut end = passed.len();
    passed.resize(end + items.len(), T::default());
    let room = passed.as_mut_slice();
    for &item in items {
        let (changed, passes) = change(item);
        room[end] = changed;
        end += passes as usize;
    }
    passed.truncate(end);
}
