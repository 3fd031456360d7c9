//! The bot's stderr: always drained, and only its end kept.

use std::io::{PipeReader, Read};
use std::process::ChildStderr;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::system::Probe;
use super::threads::{lock, spawn};

const KEPT_BYTES: usize = 2000;
/// How long to wait for the reader to catch up with a bot that keeps writing.
const CATCH_UP: Duration = Duration::from_millis(20);

/// How long a bot that has lost may go on writing.
const LINGER: Duration = Duration::from_millis(50);

struct Shared {
    probe: Probe,
    /// Set while bytes may be between the pipe and `kept`.
    reading: AtomicBool,
    closed: AtomicBool,
    /// How many bytes were dropped, and those that followed.
    kept: Mutex<(usize, Vec<u8>)>,
}

pub struct Tail(Arc<Shared>);

impl Tail {
    pub fn new(mut pipe: ChildStderr, gone: &PipeReader) -> anyhow::Result<Self> {
        let (reading, closed, kept) = Default::default();
        let shared = Arc::new(Shared { probe: Probe::new(&pipe, gone)?, reading, closed, kept });
        let tail = Self(shared.clone());
        spawn(move || {
            let mut buffer = [0; 16 << 10];
            while Arc::strong_count(&shared) > 1 && shared.probe.wait() {
                shared.reading.store(shared.probe.is_readable(), SeqCst);
                let Ok(count @ 1..) = pipe.read(&mut buffer) else { break };
                let (dropped, bytes) = &mut *lock(&shared.kept);
                bytes.extend(&buffer[..count]);
                *dropped += bytes.drain(..bytes.len().saturating_sub(KEPT_BYTES)).len();
                shared.reading.store(false, SeqCst);
            }
            shared.closed.store(true, SeqCst);
        })?;
        Ok(tail)
    }

    /// As `take`, after a short wait for what a bot logs just after its answer.
    pub fn last_words(&self) -> String {
        let started = Instant::now();
        while !self.0.closed.load(SeqCst) && started.elapsed() < LINGER {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.take()
    }

    /// The end of what the bot has written since the last call.
    /// It waits for what is already in the pipe, so that it goes with the turn that wrote it.
    pub fn take(&self) -> String {
        let (Shared { probe, reading, closed, kept }, started) = (&*self.0, Instant::now());
        while (probe.is_readable() || reading.load(SeqCst))
            && !closed.load(SeqCst)
            && started.elapsed() < CATCH_UP
        {
            std::thread::sleep(Duration::from_micros(50));
        }
        let (dropped, bytes) = std::mem::take(&mut *lock(kept));
        let gap = if dropped > 0 { format!("[{dropped} bytes left out]\n") } else { String::new() };
        gap + &String::from_utf8_lossy(&bytes)
    }
}
