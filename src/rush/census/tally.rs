//! What a census finds. Tallies add up to the same in any order.

use super::fill::board;
use crate::rush::model::Board;
use crate::rush::solver::Position;

/// How many of the greatest lengths get a board.
const TOP_LENGTHS: usize = 10;

/// Positions that moves connect.
#[derive(Clone, Copy, Default)]
pub struct Cluster {
    /// How many there are.
    pub size: usize,
    /// One of them: the farthest from a win, if there is a win.
    pub(super) member: Position,
}

impl Cluster {
    /// One of its positions, unless it is empty.
    pub fn board(&self) -> Option<Board> {
        (self.size > 0).then(|| board(self.member))
    }

    pub(super) fn keep_larger(&mut self, other: Self) {
        *self =
            std::cmp::max_by_key(*self, other, |cluster| (cluster.size, cluster.member.to_bits()));
    }
}

/// The findings for some families.
#[derive(Default)]
pub struct Tally {
    /// All their positions.
    pub positions: u64,
    /// The solvable ones, by the length of a shortest plan.
    pub by_length: Vec<u64>,
    /// The largest cluster that can be won.
    pub solvable_cluster: Cluster,
    /// The largest cluster that cannot.
    pub unsolvable_cluster: Cluster,
    /// A position of each length. Only those of the top lengths are sure to be the same on every run.
    examples: Vec<Position>,
}

impl Tally {
    /// The positions that cannot be won.
    pub fn unsolvable(&self) -> u64 {
        self.positions - self.by_length.iter().sum::<u64>()
    }

    /// A board of each of the top lengths, the longest first.
    pub fn hardest(&self) -> impl Iterator<Item = (usize, Board)> + '_ {
        self.examples.iter().map(|&example| board(example)).enumerate().rev().take(TOP_LENGTHS)
    }

    /// Adds the findings for other families.
    pub fn add(&mut self, other: &Self) {
        self.positions += other.positions;
        self.solvable_cluster.keep_larger(other.solvable_cluster);
        self.unsolvable_cluster.keep_larger(other.unsolvable_cluster);
        for (length, (&count, &example)) in other.by_length.iter().zip(&other.examples).enumerate()
        {
            self.count(length, count, [example].into_iter());
        }
    }

    /// Lengths come in rising order, without gaps.
    #[inline]
    pub(super) fn count(
        &mut self,
        length: usize,
        count: u64,
        mut examples: impl Iterator<Item = Position>,
    ) {
        if length == self.by_length.len() {
            self.by_length.push(0);
            self.examples.extend(examples.next());
        }
        self.by_length[length] += count;
        if length + TOP_LENGTHS >= self.by_length.len() {
            let kept = &mut self.examples[length];
            *kept = examples.fold(*kept, |a, b| std::cmp::min_by_key(a, b, |one| one.to_bits()));
        }
    }
}
