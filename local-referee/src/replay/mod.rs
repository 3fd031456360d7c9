//! The replay page: one file, with the games in it as data.

use black_ice::rush::Solver;
use serde::Serialize;
use serde_json::json;

use crate::boards::steps_needed;
use crate::game::{milliseconds, Game, Rules};
use crate::grid::Grid;

/// The bot's text is left out of the games that come after this much of it.
const MOST_TEXT: usize = 32 << 20;

#[derive(Serialize)]
pub struct Record {
    number: usize,
    board: String,
    verdict: &'static str,
    reason: Option<String>,
    optimal: usize,
    cars: Grid,
    turns: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// The id and the direction, as written.
    played: [String; 2],
    message: String,
    stderr: String,
    ms: f64,
    fault: Option<String>,
    /// The steps still needed afterwards.
    needed: Option<usize>,
}

pub fn describe(game: &Game, solver: &mut Solver) -> Record {
    let turns = game.turns.iter().map(|turn| {
        let [id, direction, message] = turn.fields();
        Frame {
            played: [id, direction].map(|field| field.chars().take(20).collect()),
            message: message.into(),
            stderr: turn.stderr.clone(),
            ms: milliseconds(turn.time),
            fault: turn.fault.clone(),
            needed: steps_needed(&turn.after.board(), solver),
        }
    });
    Record {
        number: game.setup.number,
        board: game.setup.name.clone(),
        verdict: game.verdict.name(),
        reason: game.reason.clone(),
        optimal: game.setup.optimal,
        cars: game.start.clone(),
        turns: turns.collect(),
    }
}

#[derive(Default)]
pub struct Replay {
    games: Vec<Record>,
    text: usize,
}

impl Replay {
    pub fn add(&mut self, mut game: Record) {
        for turn in &mut game.turns {
            for text in
                [&mut turn.message, &mut turn.stderr].into_iter().filter(|text| !text.is_empty())
            {
                self.text += text.len();
                if self.text > MOST_TEXT {
                    *text = "[left out: the page is full]".into();
                }
            }
        }
        self.games.push(game);
    }

    pub fn page(&self, rules: &Rules) -> String {
        let limits = json!([rules.first_turn_ms, rules.turn_ms]);
        let games = serde_json::to_string(&self.games).expect("records are plain data");
        // With no `<` in it, nothing that a bot wrote can end the element.
        let data = format!(r#"{{"limits":{limits},"games":{games}}}"#).replace('<', "\\u003c");
        include_str!("page.html")
            .replace("/*style*/", include_str!("page.css"))
            .replace("/*script*/", include_str!("page.js"))
            .replace("/*data*/", &data)
    }
}
