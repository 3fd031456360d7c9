//! A search as the terminal sees it: progress, Ctrl-C and statistics.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::Once;
use std::time::{Duration, Instant};

use super::signals::on_signal;
use super::terminal::progress;
use crate::game::{Game, Tools};
use crate::search::{break_if, Limit, Limits, Stats};
use crate::text::plural;

const AT_ONCE: Duration = Duration::from_millis(20);
/// A search that ends sooner than this shows no progress.
const QUIET: Duration = Duration::from_millis(300);
const REDRAW: Duration = Duration::from_millis(100);
/// What a shell reports for a process that Ctrl-C ended.
const INTERRUPTED_CODE: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
/// How many searches are being watched.
static SEARCHES: AtomicUsize = AtomicUsize::new(0);

/// Asks one question of a puzzle, with a watcher that shows progress, and cancels on Ctrl-C.
pub fn ask<G: Game, T>(
    game: &G,
    solver: &mut G::Solver,
    limits: Limits,
    question: impl FnOnce(Tools<G>) -> T,
) -> T {
    static HANDLER: Once = Once::new();
    let started = Instant::now();
    let mut next_update = QUIET;
    let mut line = None;
    let mut watch = |stats: &Stats| {
        // The handler takes a thread, which a search that ends at once need not wait for.
        if started.elapsed() >= AT_ONCE {
            HANDLER.call_once(handle_ctrl_c);
        }
        if started.elapsed() >= next_update {
            line.get_or_insert_with(|| progress(None, ""))
                .set_message(describe(stats, started.elapsed()));
            next_update = started.elapsed() + REDRAW;
        }
        break_if(is_interrupted())
    };
    SEARCHES.fetch_add(1, Ordering::Relaxed);
    let result = question(Tools::new(game).solver(solver).limits(limits).watch(&mut watch));
    SEARCHES.fetch_sub(1, Ordering::Relaxed);
    result
}

/// Whether Ctrl-C was pressed during a search.
pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

fn handle_ctrl_c() {
    // Without a handler Ctrl-C still ends the process, only without the bound.
    let _ = on_signal(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) || SEARCHES.load(Ordering::Relaxed) == 0 {
            std::process::exit(INTERRUPTED_CODE);
        }
    });
}

/// The progress of a search, on one line.
pub fn describe(stats: &Stats, elapsed: Duration) -> String {
    let rate = stats.expanded as f64 / elapsed.as_secs_f64().max(1e-6) / 1e6;
    let memory = stats.memory as f64 / (1 << 20) as f64;
    let full = if stats.restarting { " (full)" } else { "" };
    let bounds = match stats.upper_bound.filter(|&most| most > stats.bound) {
        Some(most) => format!("between {} and {most} moves", stats.bound),
        None => format!("bound {}", stats.bound),
    };
    format!("{bounds}, nodes {}, {rate:.1} M/s, memory {memory:.1} MiB{full}", stats.expanded)
}

/// Why a search stopped.
pub fn cause(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time limit was reached (--time-limit 0 lifts it)",
        Limit::Memory => "the memory limit is too small for this puzzle (see --memory-limit)",
        Limit::Cancelled => "interrupted",
    }
}

/// That, and what it had proved.
pub fn explain(limit: Limit, lower_bound: u32) -> String {
    format!("{}: any answer needs at least {}", cause(limit), plural(lower_bound as usize, "move"))
}
