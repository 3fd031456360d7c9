//! Hunts for the bot's worst case, by hill-climbing on the states that it expands.
//!
//! `cargo bench --bench hunt -- CLIMBS` prints each new record, solvable and not.

use black_ice::game::design::Drafter;
use black_ice::rush::{Generator, Metric, Solver};
use black_ice::search::{Limits, Outcome};
use chacha20::ChaCha8Rng;
use rand::SeedableRng;

/// Changes tried without progress before a climb ends.
const PATIENCE: u32 = 1500;

fn main() {
    let climbs = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(4u64);
    let mut solver = Solver::default();
    let drafter = Generator::new(0);
    let mut records = [0; 2];
    for seed in 0..climbs {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let solvable = seed % 2 == 0;
        let mut candidate = drafter.fresh(&mut rng);
        let mut best = (0, String::new());
        let mut stalled = 0;
        while stalled < PATIENCE {
            stalled += 1;
            let next = drafter.change(&candidate, &mut rng);
            let Some(board) = drafter.build(&next).map(|game| game.board) else { continue };
            let report = solver.solve(&board, Metric::Steps, Limits::default());
            if matches!(report.outcome, Outcome::Solved(_)) != solvable {
                continue;
            }
            if report.stats.expanded > best.0 {
                best = (report.stats.expanded, board.to_line());
                stalled = 0;
            }
            if report.stats.expanded * 10 >= best.0 * 8 {
                candidate = next;
            }
        }
        if best.0 > records[solvable as usize] {
            records[solvable as usize] = best.0;
            println!(
                "{} {} states, {}",
                best.1,
                best.0,
                if solvable { "solvable" } else { "unsolvable" }
            );
        }
    }
}
