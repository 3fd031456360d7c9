//! The CodinGame bot: it plans once, then plays the plan for as long as the board agrees.

mod input;
#[cfg(test)]
mod tests;

use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::format::codingame::parse_count;
use super::model::{Move, Vehicle, EXIT, SIDE};
use super::solver::{StepTable, Steps};
use crate::bitboard::Bits;
use crate::exit::Exit;
use crate::search::{search_until, Late};
use input::Input;

/// The judge allows 5 s and 100 ms; the rest is left for start-up and the pipes.
const FIRST_TURN: Duration = Duration::from_millis(4500);
const LATER_TURN: Duration = Duration::from_millis(70);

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
    let bad_input = |message| Stop(Exit::BadInput, message);
    let Some(count) = input.parse(parse_count).map_err(bad_input)? else { return Ok(()) };
    // The steps still to play, last first, and the board to which they apply.
    let mut plan = Vec::new();
    let mut expected = Vec::new();
    while let Some(mut vehicles) = input.turn(count).map_err(bad_input)? {
        if vehicles[0].x == EXIT {
            return Err(Stop(Exit::Yes, "the board is already won".into()));
        }
        let mut is_stalling = false;
        if plan.is_empty() || vehicles != expected {
            (plan, is_stalling) = match decide(&vehicles, Instant::now() + allowance) {
                Decision::Follow(shortest) => (shortest, false),
                Decision::Stall(step) => (vec![step], true),
                Decision::Resign => {
                    let why = "no solution: the red car can never reach the exit";
                    return Err(Stop(Exit::No, why.into()));
                }
            };
        }
        let Move { vehicle, direction, .. } =
            plan.pop().expect("a board that is not won needs a step");
        let vehicle = &mut vehicles[vehicle];
        let message =
            if is_stalling { "still thinking".into() } else { format!("{} to go", plan.len()) };
        match writeln!(output, "{} {direction} {message}", vehicle.label)
            .and_then(|()| output.flush())
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => return Err(bad_input(format!("cannot write: {error}"))),
            Ok(()) => {}
        }
        let (_, offset) = vehicle.lane_and_offset();
        (vehicle.x, vehicle.y) =
            vehicle.cell_at(if direction.is_forward() { offset + 1 } else { offset - 1 });
        expected = vehicles;
        allowance = LATER_TURN;
    }
    Ok(())
}

enum Decision {
    /// A shortest plan, last step first.
    Follow(Vec<Move>),
    /// Time is up, so this is any legal step. It can be taken back, whereas a late answer loses.
    Stall(Move),
    /// There is no solution.
    Resign,
}

fn decide(vehicles: &[Vehicle], deadline: Instant) -> Decision {
    let puzzle = Steps(StepTable::new(vehicles, |_| 0..SIDE));
    let table = &puzzle.0;
    match search_until(&puzzle, deadline) {
        Ok(Some(plan)) => {
            Decision::Follow(plan.iter().rev().map(|&step| table.to_move(step, 1)).collect())
        }
        Ok(None) => Decision::Resign,
        Err(Late) => {
            let openings = table.start.openings(table.floor);
            match Bits(openings.backward | openings.forward).next() {
                Some(cell) => Decision::Stall(table.to_move(openings.step(cell), 1)),
                None => Decision::Resign,
            }
        }
    }
}
