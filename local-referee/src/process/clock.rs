//! The clock that turns are timed by. It stands still while the referee is suspended.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::threads::lock;

static PAUSED: Mutex<Duration> = Mutex::new(Duration::ZERO);

pub fn now() -> Instant {
    let paused = lock(&PAUSED);
    Instant::now() - *paused
}

/// Leaves out the time that `pause` takes. Nobody can read the clock until that is known.
pub fn stop_during(pause: impl FnOnce()) {
    let mut paused = lock(&PAUSED);
    let start = Instant::now();
    pause();
    *paused += start.elapsed();
}
