//! Flags that several commands take.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use crate::search::Limits;

const MOST_JOBS: usize = 256;

/// The time, the memory and the threads that a command may use.
#[derive(Clone, Copy, Default, clap::Args)]
pub(super) struct Budget {
    /// Give up after this long; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// Search within this much memory
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: u32,
    /// How many threads share the puzzles, or one hard puzzle. Another number may pick another shortest answer
    /// [default: 1 for a pack, and the cores, up to 8, for one puzzle]
    #[arg(long, value_name = "N", value_parser = jobs)]
    jobs: Option<NonZeroUsize>,
}

impl Budget {
    /// The limits, counted from now, less what the process needs besides the search.
    pub(super) fn start(self) -> Limits {
        const PROCESS: usize = 4 << 20;
        let memory = (self.memory_limit as usize).saturating_mul(1 << 20);
        let deadline = Instant::now().checked_add(self.time_limit);
        Limits {
            deadline: deadline.filter(|_| !self.time_limit.is_zero()),
            memory: memory.saturating_sub(PROCESS).max(memory / 4),
        }
    }
    pub(super) fn threads_for_pack(self) -> NonZeroUsize {
        self.jobs.unwrap_or(NonZeroUsize::MIN)
    }

    pub(super) fn threads_for_one(self) -> NonZeroUsize {
        /// Each thread of a team has mail for every other, so a large team spends its time on that.
        const MOST: NonZeroUsize = NonZeroUsize::new(8).unwrap();
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.jobs.unwrap_or_else(|| cores().min(MOST))
    }
}

/// How to print a result that has no formats of its game's own.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Plain {
    /// For people
    Text,
    /// One object a line
    Json,
}

/// Parses a time in seconds.
fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.parse().ok().and_then(|s| Duration::try_from_secs_f64(s).ok());
    duration.ok_or_else(|| "expected a number of seconds, 0 or more".into())
}

/// Parses a number of threads.
pub fn jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MOST_JOBS);
    jobs.ok_or_else(|| format!("expected a number from 1 to {MOST_JOBS}"))
}

/// Parses a width and a height, or one number for a square.
pub fn size(text: &str, sides: RangeInclusive<usize>) -> Result<(usize, usize), String> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let side = |text: &str| text.parse().ok().filter(|side| sides.contains(side));
    let fault = || format!("expected sides from {} to {}, as in 12x9", sides.start(), sides.end());
    side(width).zip(side(height)).ok_or_else(fault)
}
