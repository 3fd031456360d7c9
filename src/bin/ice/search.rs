//! A search as the terminal sees it: progress, Ctrl-C and statistics.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use black_ice::cli::{self, note, plural, Budget};
use black_ice::ice::{solve_watched, Map, Move};
use black_ice::search::{Limit, Outcome, Stats};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static SEARCHING: AtomicBool = AtomicBool::new(true);

/// Solves the map, but stops as soon as `enough` moves are proved necessary.
pub fn run(map: &Map, budget: Budget, enough: u32, show_stats: bool) -> Outcome<Move> {
    // Without a handler Ctrl-C still ends the process, only without the bound.
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) || !SEARCHING.load(Ordering::Relaxed) {
            std::process::exit(130);
        }
    });
    let (started, progress) = (Instant::now(), cli::progress(None, ""));
    let mut next_update = Duration::from_millis(300);
    let report = solve_watched(map, budget.start(), &mut |stats| {
        if !progress.is_hidden() && started.elapsed() >= next_update {
            progress.set_message(describe(stats, started.elapsed()));
            next_update = started.elapsed() + Duration::from_millis(100);
        }
        if INTERRUPTED.load(Ordering::Relaxed) || stats.bound >= enough {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    });
    SEARCHING.store(false, Ordering::Relaxed);
    progress.finish_and_clear();
    if show_stats {
        let elapsed = started.elapsed();
        note(format_args!("{}, {:.3} s", describe(&report.stats, elapsed), elapsed.as_secs_f64()));
    }
    report.outcome
}

fn describe(stats: &Stats, elapsed: Duration) -> String {
    let rate = stats.expanded as f64 / elapsed.as_secs_f64().max(1e-6) / 1e6;
    let (memory, full) =
        (stats.memory as f64 / (1 << 20) as f64, if stats.restarting { " (full)" } else { "" });
    format!(
        "bound {}, nodes {}, {rate:.1} M/s, memory {memory:.1} MiB{full}",
        stats.bound, stats.expanded
    )
}

/// Why the search stopped, and what it had proved.
pub fn explain(limit: Limit, lower_bound: u32) -> String {
    let cause = match limit {
        Limit::Time => "the time limit was reached (--time-limit 0 lifts it)",
        Limit::Memory => "the memory limit is too small for this map (see --memory-limit)",
        Limit::Cancelled => "interrupted",
    };
    format!("{cause}: any answer needs at least {}", plural(lower_bound as usize, "move"))
}
