//! One process, measured by the kernel's own accounts.

use std::io::{read_to_string, Seek, Write};
use std::process::Command;
use std::time::Instant;

use anyhow::{ensure, Context};
use wait4::Wait4;

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
    pub nodes: u64,
}

impl Cost {
    pub fn add(&mut self, other: Self) {
        self.cpu += other.cpu;
        self.wall += other.wall;
        self.megabytes = self.megabytes.max(other.megabytes);
        self.nodes += other.nodes;
    }
}

/// The lengths that a command prints, and its cost. Files stand in for pipes, so that the
/// benchmark itself takes no CPU meanwhile.
pub fn measure(command: &[String], input: &str) -> anyhow::Result<(Vec<String>, Cost)> {
    let mut stdin = tempfile::tempfile()?;
    let mut stdout = tempfile::tempfile()?;
    let mut stderr = tempfile::tempfile()?;
    stdin.write_all(input.as_bytes())?;
    stdin.rewind()?;
    let mut process = Command::new(&command[0]);
    process
        .args(&command[1..])
        .stdin(stdin)
        .stdout(stdout.try_clone()?)
        .stderr(stderr.try_clone()?);
    let started = Instant::now();
    let used = process.spawn().with_context(|| format!("cannot start {}", command[0]))?.wait4()?;
    let wall = started.elapsed().as_secs_f64();

    stdout.rewind().and(stderr.rewind())?;
    let stdout = read_to_string(stdout)?;
    let stderr = read_to_string(stderr)?;
    ensure!(
        matches!(used.status.code(), Some(0 | 1 | 3)),
        "{} failed ({}): {stderr:?}",
        command[0],
        used.status
    );
    let length = |line: &str| match serde_json::from_str::<serde_json::Value>(line) {
        Ok(object) if object.is_object() => object["length"].to_string().replace("null", "none"),
        _ => line.split_whitespace().next().unwrap_or("").escape_debug().to_string(),
    };
    let nodes = stderr
        .split_once("nodes ")
        .and_then(|(_, rest)| rest.split([',', '\n']).next()?.parse().ok());
    let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    let cost =
        Cost { cpu, wall, megabytes: used.rusage.maxrss as f64 / 1e6, nodes: nodes.unwrap_or(0) };
    Ok((stdout.lines().map(length).collect(), cost))
}
