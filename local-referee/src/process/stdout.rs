//! The bot's answers, read as CodinGame's engine reads them.

use std::collections::VecDeque;
use std::io::{ErrorKind, PipeReader, Read};
use std::process::ChildStdout;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use super::clock::now;
use super::system::Probe;
use super::threads::spawn;

pub const BYTES_PER_TURN: usize = 10_000;

/// Why there is no whole line.
pub enum Silence {
    Late,
    Flood,
    Closed,
}

pub struct Reply {
    pub text: String,
    pub silence: Option<Silence>,
    /// When it arrived, or the wait ended.
    pub at: Instant,
}

pub struct Lines {
    /// The channel is short, so a bot that floods is held up by its own pipe.
    chunks: Receiver<(Instant, Vec<u8>)>,
    queued: VecDeque<u8>,
    arrived: Instant,
    after_cr: bool,
}

impl Lines {
    pub fn new(mut pipe: ChildStdout, gone: &PipeReader) -> anyhow::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(4);
        let probe = Probe::new(&pipe, gone)?;
        spawn(move || {
            let mut buffer = [0; 4096];
            while probe.wait() {
                match pipe.read(&mut buffer) {
                    Ok(n @ 1..) if sender.send((now(), buffer[..n].to_vec())).is_ok() => {}
                    Err(error) if error.kind() == ErrorKind::Interrupted => {}
                    _ => return,
                }
            }
        })?;
        Ok(Self { chunks, queued: VecDeque::new(), arrived: now(), after_cr: false })
    }

    /// The next line. However its bytes trickle in, the deadline stands.
    pub fn read(&mut self, deadline: Instant) -> Reply {
        let mut line = Vec::new();
        let silence = loop {
            let Some(byte) = self.queued.pop_front() else {
                match self.chunks.recv_timeout(deadline.saturating_duration_since(now())) {
                    Ok((at, bytes)) if at <= deadline => {
                        (self.arrived, self.queued) = (at, bytes.into())
                    }
                    Err(RecvTimeoutError::Timeout) if now() < deadline => {}
                    Ok(_) | Err(RecvTimeoutError::Timeout) => break Some(Silence::Late),
                    Err(RecvTimeoutError::Disconnected) => break Some(Silence::Closed),
                }
                continue;
            };
            match (byte, std::mem::replace(&mut self.after_cr, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => break None,
                _ if line.len() + 1 == BYTES_PER_TURN => break Some(Silence::Flood),
                _ => line.push(byte),
            }
        };
        let at = if silence.is_some() { now() } else { self.arrived };
        Reply { text: String::from_utf8_lossy(&line).into_owned(), silence, at }
    }
}
