//! One game: the protocol, the clock and the verdict.

use std::ffi::OsString;
use std::time::Duration;

use chacha20::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::SeedableRng;

use crate::boards::Setup;
use crate::grid::{Car, Grid};
use crate::process::{self, Bot, Reply, Silence, BYTES_PER_TURN};

const LAST_TURN: usize = 100;
pub const WAYS: [(&str, (i8, i8)); 4] =
    [("UP", (0, -1)), ("DOWN", (0, 1)), ("LEFT", (-1, 0)), ("RIGHT", (1, 0))];
/// From outside, these look alike: a bot that waits for input may have a thread that is still at work.
const CAUSES_OF_SILENCE: &str =
    "it may be slow, not flush stdout, skip a turn, or read more lines than a turn has";
const DAY_MS: u64 = 24 * 60 * 60 * 1000;

#[derive(clap::Args)]
pub struct Rules {
    /// The time for turn 1, start-up included
    #[arg(long, value_name = "MS", default_value_t = Self::FIRST_TURN_MS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=DAY_MS))]
    pub first_turn_ms: u64,
    /// The time for each later turn
    #[arg(long, value_name = "MS", default_value_t = Self::TURN_MS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=DAY_MS))]
    pub turn_ms: u64,
    /// Let an illegal move cost a turn, not the game
    #[arg(long)]
    pub lenient: bool,
    /// Renumber the ids, and reorder the lines each turn [default seed: 0]
    #[arg(long, value_name = "SEED", num_args = 0..=1, default_missing_value = "0")]
    pub shuffle: Option<u64>,
}

impl Rules {
    pub const FIRST_TURN_MS: u64 = 5000;
    pub const TURN_MS: u64 = 100;
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Won,
    Timeout,
    UnknownId,
    UnknownDirection,
    TurnLimit,
    Crashed,
    IllegalMove,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Won => "won",
            Self::Timeout => "timeout",
            Self::UnknownId => "unknown-id",
            Self::UnknownDirection => "unknown-direction",
            Self::TurnLimit => "turn-limit",
            Self::Crashed => "crashed",
            Self::IllegalMove => "illegal-move",
        }
    }
}

pub struct Turn {
    /// What the bot wrote, which may be only part of a line.
    pub line: String,
    pub stderr: String,
    pub time: Duration,
    /// Why the turn was no move.
    pub fault: Option<String>,
    pub after: Grid,
}

impl Turn {
    /// The id, the direction and the message.
    pub fn fields(&self) -> [&str; 3] {
        fn word(text: &str) -> (&str, &str) {
            let text = text.trim_ascii_start();
            text.split_once([' ', '\t']).unwrap_or((text, ""))
        }
        let (id, rest) = word(&self.line);
        let (direction, message) = word(rest);
        [id, direction, message.trim_ascii()]
    }

    /// Plays the line on `after`.
    fn judge(&mut self) -> Result<(), (Verdict, String)> {
        let [id, direction, _] = self.fields().map(|field| format!("{field:.40}"));
        let Some(index) = self.after.cars().iter().position(|car| id.parse() == Ok(car.id)) else {
            return Err((Verdict::UnknownId, format!("no vehicle has the id {id:?}")));
        };
        let Some(&(_, way)) = WAYS.iter().find(|(word, _)| *word == direction) else {
            let why = format!("{direction:?} is not UP, DOWN, LEFT or RIGHT");
            return Err((Verdict::UnknownDirection, why));
        };
        let blame = |why| (Verdict::IllegalMove, format!("{id} {direction}: {why}"));
        self.after.step(index, way).map_err(blame)
    }
}

pub struct Game {
    pub setup: Setup,
    /// The board as the bot first saw it.
    pub start: Grid,
    /// At least one.
    pub turns: Vec<Turn>,
    pub verdict: Verdict,
    /// Why it was lost.
    pub reason: Option<String>,
}

impl Game {
    pub fn last_turn(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    /// The time of the slowest turn after the first.
    pub fn slowest_turn(&self) -> Duration {
        self.turns[1..].iter().map(|turn| turn.time).max().unwrap_or_default()
    }
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// Why a game is lost, or a move is not made.
type Fault = (Verdict, String);

/// Calls `on_turn` with each turn and its number. Fails only if the bot cannot be started.
pub fn play(
    setup: Setup,
    command: &[OsString],
    rules: &Rules,
    mut on_turn: impl FnMut(usize, &Turn),
) -> anyhow::Result<Game> {
    let mut rng = rules.shuffle.map(|seed| shuffler(seed, &setup.grid));
    let mut start = setup.grid.clone();
    if let Some(rng) = &mut rng {
        start.renumber(rng);
    }
    let mut turns: Vec<Turn> = Vec::new();
    let mut bot = Bot::start(command)?;
    let out_of_turns = format!("the red car is not out after {LAST_TURN} turns");
    let (verdict, mut reason) = loop {
        let grid = turns.last().map_or(&start, |turn| &turn.after).clone();
        let is_first = turns.is_empty();
        let limit = if is_first { rules.first_turn_ms } else { rules.turn_ms };
        let input = turn_input(&grid, is_first, rng.as_mut());
        let (mut turn, fault) = take_turn(&mut bot, input, grid, limit);
        let end = match fault {
            Some((verdict, why)) if !(rules.lenient && verdict == Verdict::IllegalMove) => {
                Some((verdict, Some(why)))
            }
            _ if turn.after.is_won() => Some((Verdict::Won, None)),
            _ if turns.len() + 1 == LAST_TURN => {
                Some((Verdict::TurnLimit, Some(out_of_turns.clone())))
            }
            _ => None,
        };
        if end.as_ref().is_some_and(|(verdict, _)| *verdict != Verdict::Won) {
            turn.stderr += &bot.stderr.last_words();
        }
        on_turn(turns.len() + 1, &turn);
        turns.push(turn);
        if let Some(end) = end {
            break end;
        }
    };
    if let (Verdict::Crashed, Some(reason)) = (verdict, &mut reason) {
        *reason += &match bot.exit_status() {
            Some(status) => format!(" ({status})"),
            None => " (it was still running a second later)".into(),
        };
    }
    Ok(Game { setup, start, turns, verdict, reason })
}

/// The board is part of the seed, and the game's number is not, so a game replays alone.
fn shuffler(seed: u64, grid: &Grid) -> ChaCha8Rng {
    let mix = |seed: u64, car: &Car| seed.wrapping_mul(37).wrapping_add((car.y * 6 + car.x) as u64);
    ChaCha8Rng::seed_from_u64(grid.cars().iter().fold(seed, mix))
}

/// The lines that the bot is sent. The first turn starts with their count.
fn turn_input(grid: &Grid, is_first: bool, shuffler: Option<&mut ChaCha8Rng>) -> String {
    let mut lines: Vec<String> = grid.cars().iter().map(Car::line).collect();
    if let Some(rng) = shuffler {
        lines.shuffle(rng);
    }
    if is_first {
        lines.insert(0, format!("{}\n", lines.len()));
    }
    lines.concat()
}

/// Sends the input, waits so many milliseconds for a line, and plays that on the grid.
fn take_turn(bot: &mut Bot, input: String, grid: Grid, limit: u64) -> (Turn, Option<Fault>) {
    let asked = process::now();
    bot.send(input);
    let Reply { text: line, silence, at } = bot.stdout.read(asked + Duration::from_millis(limit));
    let time = at.saturating_duration_since(asked);
    let mut turn = Turn { line, stderr: bot.stderr.take(), time, fault: None, after: grid };
    let fault = match silence {
        None => turn.judge().err(),
        Some(silence) => Some(describe(&silence, &turn.line, limit)),
    };
    turn.fault = fault.as_ref().map(|(_, why)| why.clone());
    (turn, fault)
}

/// What we saw of a bot that wrote only this `part` of a line.
fn describe(silence: &Silence, part: &str, limit: u64) -> Fault {
    let unfinished = if part.is_empty() { "" } else { ", and its line has no newline" };
    let why = match silence {
        Silence::Late if part.is_empty() => {
            format!("no answer within {limit} ms: nothing came on stdout; {CAUSES_OF_SILENCE}")
        }
        Silence::Late => format!("no answer within {limit} ms{unfinished}"),
        Silence::Flood => {
            format!("no newline in the {BYTES_PER_TURN} bytes that are read in a turn")
        }
        Silence::Closed => return (Verdict::Crashed, format!("its output ended{unfinished}")),
    };
    (Verdict::Timeout, why)
}
