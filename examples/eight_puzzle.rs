//! A third puzzle on the search core.

use black_ice::search::{verify, Limits, Outcome, Puzzle, Searcher, Visit};

/// The 8-puzzle. Tile `n` belongs on square `n`, and 0 is the gap.
struct Tiles([u8; 9]);

fn distance(a: usize, b: usize) -> u32 {
    ((a / 3).abs_diff(b / 3) + (a % 3).abs_diff(b % 3)) as u32
}

/// Admissible, since a move takes one tile one square.
fn estimate(tiles: &[u8; 9]) -> u32 {
    (0..9).filter(|&at| tiles[at] != 0).map(|at| distance(at, tiles[at].into())).sum()
}

fn swapped(mut tiles: [u8; 9], (a, b): (usize, usize)) -> [u8; 9] {
    tiles.swap(a, b);
    tiles
}

impl Puzzle for Tiles {
    type State = [u8; 9];
    /// The gap's square before and after.
    type Move = (usize, usize);

    fn start(&self) -> Option<([u8; 9], u32)> {
        Some((self.0, estimate(&self.0)))
    }

    fn is_goal(&self, tiles: &[u8; 9]) -> bool {
        estimate(tiles) == 0
    }

    fn expand(
        &self,
        from: Visit<[u8; 9], Self::Move>,
        mut child: impl FnMut(Self::Move, [u8; 9], u32),
    ) {
        let gap = from.state.iter().position(|&tile| tile == 0).unwrap();
        for to in (0..9).filter(|&to| distance(gap, to) == 1 && from.last != Some((to, gap))) {
            let tiles = swapped(*from.state, (gap, to));
            child((gap, to), tiles, estimate(&tiles));
        }
    }

    fn undo(&self, tiles: &[u8; 9], last: Self::Move) -> [u8; 9] {
        swapped(*tiles, last)
    }
}

fn main() {
    let puzzle = Tiles([8, 0, 6, 5, 4, 7, 2, 3, 1]);
    verify(&puzzle, 10_000).expect("the puzzle keeps its contract");
    let report = Searcher::default().solve(&puzzle, Limits::default());
    let Outcome::Solved(plan) = report.outcome else { panic!("it has a solution") };
    assert_eq!(plan.len(), 31, "no position takes more");
    println!("{} moves, {} states expanded", plan.len(), report.stats.expanded);
}
