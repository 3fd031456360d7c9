//! The replay page: one file, with the games in it as data.

#[cfg(test)]
mod tests;

use black_ice::rush::{Move, Solver};
use serde::Serialize;
use serde_json::json;

use crate::boards::shortest_plan;
use crate::game::{milliseconds, Game, Rules};
use crate::grid::Grid;

/// Past this much of the bot's text, the least telling is left out.
const MOST_TEXT: usize = 32 << 20;
const LEFT_OUT: &str = "[left out: the page is full]";
const STYLES: [&str; 3] =
    [include_str!("theme.css"), include_str!("cars.css"), include_str!("page.css")];
const SCRIPTS: [&str; 6] = [
    include_str!("cars.js"),
    include_str!("model.js"),
    include_str!("store.js"),
    include_str!("board.js"),
    include_str!("list.js"),
    include_str!("player.js"),
];

#[derive(Serialize)]
pub struct Record {
    number: usize,
    board: String,
    verdict: &'static str,
    reason: Option<String>,
    optimal: usize,
    cars: Grid,
    /// The id and the direction of a best move from the start.
    best: Option<[String; 2]>,
    turns: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// The id and the direction, as written.
    played: [String; 2],
    message: String,
    /// All that the bot wrote, if that was no legal move.
    line: Option<String>,
    stderr: String,
    ms: f64,
    fault: Option<String>,
    /// The steps still needed afterwards, and a best move from there.
    needed: usize,
    best: Option<[String; 2]>,
}

pub fn describe(game: &Game, solver: &mut Solver) -> Record {
    let mut look = |grid: &Grid| {
        let board = grid.board();
        let plan = shortest_plan(&board, solver).expect("every step can be taken back");
        let spell = |step: &Move| {
            [board.vehicles()[step.vehicle].label.clone(), step.direction.to_string()]
        };
        (plan.len(), plan.first().map(spell))
    };
    let (_, best) = look(&game.start);
    let turns = game.turns.iter().map(|turn| {
        let (needed, best) = look(&turn.after);
        let [id, direction, message] = turn.fields();
        Frame {
            played: [id, direction].map(|field| field.chars().take(20).collect()),
            message: if turn.fault.is_none() { message.into() } else { String::new() },
            line: turn.fault.as_ref().map(|_| turn.line.clone()),
            stderr: turn.stderr.clone(),
            ms: milliseconds(turn.time),
            fault: turn.fault.clone(),
            needed,
            best,
        }
    });
    Record {
        number: game.setup.number,
        board: game.setup.name.clone(),
        verdict: game.verdict.name(),
        reason: game.reason.clone(),
        optimal: game.setup.optimal,
        cars: game.start.clone(),
        best,
        turns: turns.collect(),
    }
}

impl Frame {
    fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let all = [&mut self.message, &mut self.stderr].into_iter().chain(&mut self.line);
        all.filter(|text| text.len() > LEFT_OUT.len())
    }
}

/// What is given up to make room, in order.
#[derive(Clone, Copy)]
enum Tier {
    WonGames,
    BeforeLosses,
    Losses,
}

impl Record {
    /// Leaves out the text of one tier, and returns its size.
    fn give_up(&mut self, tier: Tier) -> usize {
        let count = match (tier, &self.reason) {
            (Tier::WonGames, None) | (Tier::Losses, _) => self.turns.len(),
            (Tier::BeforeLosses, _) => self.turns.len() - 1,
            (Tier::WonGames, Some(_)) => 0,
        };
        let texts = self.turns[..count].iter_mut().flat_map(Frame::texts);
        texts.map(|text| std::mem::replace(text, LEFT_OUT.into()).len()).sum()
    }
}

#[derive(Default)]
pub struct Replay {
    games: Vec<Record>,
    /// Why each board that was not played is at fault.
    pub faults: Vec<String>,
    text: usize,
    /// For each tier, how many games have given it up.
    given_up: [usize; 3],
}

impl Replay {
    pub fn add(&mut self, mut game: Record) {
        self.text +=
            game.turns.iter_mut().flat_map(Frame::texts).map(|text| text.len()).sum::<usize>();
        self.games.push(game);
        for (tier, done) in
            [Tier::WonGames, Tier::BeforeLosses, Tier::Losses].into_iter().zip(&mut self.given_up)
        {
            while self.text > MOST_TEXT && *done < self.games.len() {
                self.text -= self.games[*done].give_up(tier);
                *done += 1;
            }
        }
    }

    pub fn page(&self, rules: &Rules) -> String {
        let limits = json!([rules.first_turn_ms, rules.turn_ms]);
        let faults = json!(self.faults);
        let games = serde_json::to_string(&self.games).expect("records are plain data");
        // With no `<` in it, nothing that a bot wrote can end the element.
        let data = format!(r#"{{"limits":{limits},"faults":{faults},"games":{games}}}"#)
            .replace('<', "\\u003c");
        include_str!("page.html")
            .replace("/*style*/", &STYLES.concat())
            .replace("/*script*/", &SCRIPTS.concat())
            .replace("/*data*/", &data)
    }
}
