//! The threads that serve a bot's pipes, and their locks.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use anyhow::Context;

/// They only copy bytes, and there are three for each game.
const STACK_BYTES: usize = 64 << 10;

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> anyhow::Result<()> {
    thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(work)
        .map(drop)
        .context("cannot start a thread")
}
