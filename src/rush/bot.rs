//! The CodinGame bot: it plans once, then plays the plan for as long as the board agrees.

use std::io::{self, BufRead, Read, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::solver;
use crate::exit::Exit;
use crate::rush::format::codingame::{assemble, parse_count, parse_vehicle};
use crate::rush::model::{Arrangement, BoardError, Metric};
use crate::search::Late;

/// The judge allows 5 s and 100 ms; the rest is left for start-up and the pipes.
const FIRST_TURN: Duration = Duration::from_millis(4500);
const LATER_TURN: Duration = Duration::from_millis(70);
/// The most bytes read in search of one line, blank lines included.
const LONGEST_LINE: u64 = 4096;

/// Plays the CodinGame protocol on stdin and stdout until the input ends.
pub fn run_bot() -> ExitCode {
    let mut input = Input { reader: io::stdin().lock(), line: 0 };
    match play(&mut input, &mut io::stdout().lock(), FIRST_TURN) {
        Ok(()) => Exit::Yes.into(),
        Err(Stop(exit, message)) => {
            let _ = writeln!(io::stderr(), "rush-bot: {message}");
            exit.into()
        }
    }
}

/// An end that deserves a line on stderr.
struct Stop(Exit, String);

fn play(
    input: &mut Input<impl BufRead>,
    output: &mut impl Write,
    mut allowance: Duration,
) -> Result<(), Stop> {
    let Some(count) = input.parse(parse_count)? else { return Ok(()) };
    // The steps still to play, last first, and the board to which they apply.
    let mut plan = Vec::new();
    let mut expected = None;
    while let Some(board) = input.board(count)? {
        if board.is_won() {
            return Err(Stop(Exit::Yes, "the board is already won".into()));
        }
        if plan.is_empty() || expected.as_ref() != Some(&board) {
            plan = match solver::plan(&board, Instant::now() + allowance) {
                Ok(plan) => plan.ok_or_else(unsolvable)?,
                Err(Late) => Vec::new(),
            };
        }
        let (step, message) = match plan.pop() {
            Some(step) => (step, format!("{} to go", plan.len())),
            // Any step can be taken back, whereas a late answer loses.
            None => (
                board.legal_moves(Metric::Steps).pop().ok_or_else(unsolvable)?,
                "still thinking".into(),
            ),
        };
        let id = &board.vehicles()[step.vehicle].label;
        match writeln!(output, "{id} {} {message}", step.direction).and_then(|()| output.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => return Err(Stop(Exit::BadInput, format!("cannot write: {error}"))),
            Ok(()) => expected = board.after(step),
        }
        allowance = LATER_TURN;
    }
    Ok(())
}

fn unsolvable() -> Stop {
    Stop(Exit::No, "no solution: the red car can never reach the exit".into())
}

struct Input<R> {
    reader: R,
    line: usize,
}

impl<R: BufRead> Input<R> {
    fn fault(&self, cause: impl std::fmt::Display) -> Stop {
        Stop(Exit::BadInput, format!("line {}: {cause}", self.line))
    }

    /// Parses the next line that is not blank.
    fn parse<T>(&mut self, parse: fn(&str) -> Result<T, BoardError>) -> Result<Option<T>, Stop> {
        let mut left = LONGEST_LINE;
        loop {
            let mut bytes = Vec::new();
            let read = self.reader.by_ref().take(left).read_until(b'\n', &mut bytes);
            if read.map_err(|error| self.fault(error))? == 0 {
                return Ok(None);
            }
            self.line += 1;
            left -= bytes.len() as u64;
            if left == 0 {
                return Err(self.fault(format!("no complete line in {LONGEST_LINE} bytes")));
            }
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                return parse(text).map(Some).map_err(|error| self.fault(error));
            }
        }
    }

    fn board(&mut self, count: usize) -> Result<Option<Arrangement>, Stop> {
        let mut vehicles = Vec::new();
        while vehicles.len() < count {
            match (self.parse(parse_vehicle)?, vehicles.len()) {
                (Some(vehicle), _) => vehicles.push(vehicle),
                (None, 0) => return Ok(None),
                (None, read) => {
                    return Err(
                        self.fault(format!("the input ends after {read} of {count} vehicles"))
                    );
                }
            }
        }
        assemble(vehicles).map(Some).map_err(|error| self.fault(error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn out_of_time_it_still_plays_a_legal_step() {
        let board = crate::rush::Board::from_line("ooBBCoooDDCEooAACEFGHHooFGIJKKooIJLL").unwrap();
        let lines = board.vehicles().iter().enumerate().map(|(id, v)| {
            format!("{id} {} {} {} {}\n", v.x, v.y, v.length, ["H", "V"][v.axis as usize])
        });
        let text = format!("{}\n{}", board.vehicles().len(), lines.collect::<String>());
        let mut input = Input { reader: text.as_bytes(), line: 0 };
        let mut output = Vec::new();
        assert!(play(&mut input, &mut output, Duration::ZERO).is_ok());
        // Vehicle 7 is H, with two free cells to its right.
        assert_eq!(String::from_utf8(output).unwrap(), "7 RIGHT still thinking\n");
    }
}
