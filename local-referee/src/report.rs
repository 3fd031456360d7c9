//! The results as text and as JSON.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::time::Duration;

use anstyle::AnsiColor;
use black_ice::cli::{paint, plural, printable};
use black_ice::rush::{draw, Board};
use serde_json::json;

use crate::args::Cli;
use crate::game::{milliseconds, Game, Rules, Turn, Verdict, WAYS};
use crate::grid::Car;

const STDERR_LINES: usize = 10;

pub fn heading() -> String {
    format!("game  {:36}  {:17}  turns  optimum  first ms  later ms\n", "board", "verdict")
}

pub fn row(game: &Game) -> String {
    let colour =
        if game.verdict == Verdict::Won { AnsiColor::Green } else { AnsiColor::Red }.on_default();
    format!(
        "{:4}  {}  {colour}{:17}{colour:#}  {:5}  {:7}  {:8.1}  {:8.2}\n",
        game.setup.number,
        game.setup.name,
        game.verdict.name(),
        game.turns.len(),
        game.setup.optimal,
        milliseconds(game.turns[0].time),
        milliseconds(game.slowest_turn()),
    )
}

pub fn json(game: &Game) -> String {
    let object = json!({
        "game": game.setup.number,
        "board": game.setup.name,
        "verdict": game.verdict.name(),
        "turns": game.turns.len(),
        "optimal": game.setup.optimal,
        "first_turn_ms": milliseconds(game.turns[0].time),
        "slowest_turn_ms": milliseconds(game.slowest_turn()),
        "reason": game.reason,
        "moves": game.turns.iter().map(|turn| &turn.line).filter(|line| !line.is_empty()).collect::<Vec<_>>(),
        "line": game.reason.as_ref().map(|_| &game.last_turn().line),
        "answer": answer(game),
    });
    // JSON leaves some control characters as they are, and a terminal would act on them.
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(plain @ ..0x7f) => char::from(plain).into(),
        _ => format!("\\u{unit:04x}"),
    };
    object.to_string().encode_utf16().map(escape).collect::<String>() + "\n"
}

/// The bot's moves as `rush-hour check` reads them on `board`: in that text's own labels, whatever ids
/// the bot was given, and without messages. A line that is no move follows a `?`.
fn answer(game: &Game) -> String {
    let board: Option<Board> = game.setup.name.parse().ok();
    let label = |id: &str| {
        let car = game.start.cars().iter().find(|car| id.parse() == Ok(car.id))?;
        let board = board.as_ref()?;
        Some(&board.vehicles()[board.vehicle_at(car.x as u8, car.y as u8)?].label)
    };
    let spell = |turn: &Turn| {
        let [id, direction, _] = turn.fields();
        let is_move = WAYS.iter().any(|(word, _)| *word == direction);
        match label(id).filter(|_| is_move) {
            Some(label) => format!("{label} {direction}"),
            None => format!("? {}", turn.line),
        }
    };
    // A turn that was late, or that `--lenient` let pass, moved nothing.
    let mut turns = Vec::from_iter(game.turns.iter().filter(|turn| turn.fault.is_none()));
    if let Verdict::IllegalMove | Verdict::UnknownId | Verdict::UnknownDirection = game.verdict {
        turns.push(game.last_turn());
    }
    Vec::from_iter(turns.into_iter().map(spell)).join(", ")
}

/// The turn with this `number` in a game, as it happens.
pub fn live(game: usize, number: usize, turn: &Turn) -> String {
    let logged = turn.stderr.lines().map(|line| format!("| {}\n", printable(line)));
    let (time, line) = (milliseconds(turn.time), printable(&turn.line));
    logged.chain([format!("game {game}, turn {number}, {time:.2} ms: {line}")]).collect()
}

/// What is needed to see why a game was lost, and to play it again.
pub fn loss(game: &Game, cli: &Cli) -> Option<String> {
    let reason = game.reason.as_ref()?;
    let turn = game.last_turn();
    let number = game.setup.number;
    let clip = |text: &str| printable(&format!("{:.200}", text.replace('\t', "    ")));
    let (turns, verdict) = (game.turns.len(), game.verdict.name());
    let mut text = format!("game {number}, turn {turns}: {verdict}: {}\n", printable(reason));
    if !turn.line.is_empty() {
        let _ = writeln!(text, "the bot wrote: {}", clip(&turn.line));
    }
    text += &draw(&turn.after.board(), paint);
    let stderr: String = game.turns.iter().map(|turn| turn.stderr.as_str()).collect();
    let lines: Vec<&str> = stderr.lines().collect();
    if !lines.is_empty() {
        text += "the end of its stderr:\n";
        lines[lines.len().saturating_sub(STDERR_LINES)..]
            .iter()
            .for_each(|line| _ = writeln!(text, "| {}", clip(line)));
    }
    let _ = writeln!(text, "to replay: {}", printable(&replay_command(game, cli)));
    Some(format!("\n{}\n", text.lines().map(|line| format!("      {line}\n")).collect::<String>()))
}

fn replay_command(game: &Game, cli: &Cli) -> String {
    let rules = &cli.rules;
    let mut feed = String::new();
    let mut words = vec![std::env::args_os().next().unwrap_or_default().display().to_string()];
    match &cli.boards {
        // A pipe cannot be read twice, so the command brings the board along.
        Some(path) if !path.is_file() || path.starts_with("/dev") => {
            let cars = game.setup.grid.cars();
            let lines: String = cars.iter().map(Car::line).collect();
            feed = format!("printf '{}\\n{}' | ", cars.len(), lines.replace('\n', "\\n"));
            words.extend(["--boards".into(), "-".into()]);
        }
        boards => {
            words
                .extend(boards.iter().flat_map(|it| ["--boards".into(), it.display().to_string()]));
            words.extend(["--game".into(), game.setup.number.to_string()]);
        }
    }
    let values = [
        ("--first-turn-ms", Some(rules.first_turn_ms).filter(|&ms| ms != Rules::FIRST_TURN_MS)),
        ("--turn-ms", Some(rules.turn_ms).filter(|&ms| ms != Rules::TURN_MS)),
        ("--shuffle", rules.shuffle),
    ];
    for (flag, value) in values {
        words.extend(value.iter().flat_map(|value| [flag.into(), value.to_string()]));
    }
    words.extend(rules.lenient.then(|| "--lenient".into()));
    words.extend(cli.bot.first().map(|_| "--".into()));
    words.extend(cli.bot.iter().map(|word| word.display().to_string()));
    feed + &words.iter().map(|word| quote(word)).collect::<Vec<_>>().join(" ")
}

/// A word for the shell, on one line: control characters go in `$'...'`, as bash and zsh read it.
fn quote(word: &str) -> String {
    if printable(word) == word {
        return shlex::try_quote(word).unwrap_or_default().into_owned();
    }
    let escape = |byte: u8| match byte {
        b'\'' | b'\\' | ..b' ' | 0x7f.. => format!("\\x{byte:02x}"),
        _ => (byte as char).into(),
    };
    format!("$'{}'", word.bytes().map(escape).collect::<String>())
}

#[derive(Default)]
pub struct Summary {
    games: usize,
    won: usize,
    surplus: usize,
    /// How many games have been lost in each way. One bug loses many, so only the first is shown.
    losses: BTreeMap<Verdict, usize>,
    /// The boards that were at fault.
    pub unplayed: usize,
    /// The slowest first turn and the slowest later one, each with its game.
    slowest: [(Duration, usize); 2],
}

impl Summary {
    pub fn is_empty(&self) -> bool {
        self.games == 0
    }

    /// Whether no game before this one was lost in the same way.
    pub fn is_news(&self, game: &Game) -> bool {
        !self.losses.contains_key(&game.verdict)
    }

    pub fn add(&mut self, game: &Game) {
        self.games += 1;
        if game.verdict == Verdict::Won {
            self.won += 1;
            self.surplus += game.turns.len() - game.setup.optimal;
        } else {
            *self.losses.entry(game.verdict).or_default() += 1;
        }
        let times = [game.turns[0].time, game.slowest_turn()];
        for (slowest, time) in self.slowest.iter_mut().zip(times) {
            *slowest = (time, game.setup.number).max(*slowest);
        }
    }

    pub fn text(&self, rules: &Rules) -> String {
        if self.is_empty() {
            return String::new();
        }
        let games = plural(self.games, "game");
        let surplus = plural(self.surplus, "turn");
        let mut text = format!("\nWon {} of {games}, with {surplus} over the optimum.\n", self.won);
        if self.games > 1 && !self.losses.is_empty() {
            let totals = self.losses.iter().map(|(verdict, n)| format!("{n} {}", verdict.name()));
            let _ = writeln!(text, "Lost: {}.", Vec::from_iter(totals).join(", "));
        }
        if self.unplayed > 0 {
            let _ = writeln!(text, "Not played: {} at fault.", plural(self.unplayed, "board"));
        }
        if self.games - self.won > self.losses.len() {
            text +=
                "Only the first loss of each kind is shown in full; --game N shows any other.\n";
        }
        let limits = [("first", rules.first_turn_ms), ("later", rules.turn_ms)];
        for ((time, game), (which, limit)) in self.slowest.into_iter().zip(limits) {
            let time = milliseconds(time);
            let _ = writeln!(text, "Slowest {which} turn: {time:.2} ms of {limit} (game {game}).");
        }
        text
    }
}
