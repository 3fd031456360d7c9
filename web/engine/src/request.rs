//! The page's requests, and which game answers each.

use black_ice::search::Limits;
use black_ice::Notation;
use serde::Deserialize;
use serde_json::{json, Value};

use crate::game::{view, Game, GameName, Level, Move, Progress, Reading, Result, LONGEST_TEXT};
use crate::ice::{round, Ice};
use crate::link::{squeeze, unsqueeze};
use crate::open::{for_players, open};
use crate::rush::Rush;
use crate::search::{review, solve, Watch};

/// Only a link or a saved game can hold what is not in our shapes.
const DAMAGED: &str = "it is cut short, or damaged";

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    Open {
        game: GameName,
        text: String,
        reading: Reading,
    },
    Squeeze {
        text: String,
    },
    Unsqueeze {
        text: String,
    },
    /// The round of Ricochet Robots that starts where the robots are. Without a `target`, it plays the next.
    Round {
        progress: Progress,
        target: Option<usize>,
    },
    #[serde(untagged)]
    OfGame(GameRequest),
}

/// What each game answers in its own way.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum GameRequest {
    /// The kinds of puzzle that can be generated.
    Styles {
        game: GameName,
    },
    /// The editor's scene as text, or its fault.
    Build {
        game: GameName,
        scene: Value,
    },
    Generate {
        game: GameName,
        style: usize,
        level: Level,
        seed: u64,
        mebibytes: u16,
    },
    View {
        progress: Progress,
        next: Option<Move>,
    },
    /// The rules that the puzzle uses.
    Rules {
        progress: Progress,
    },
    Solve {
        progress: Progress,
        mebibytes: u16,
    },
    Review {
        progress: Progress,
        mebibytes: u16,
    },
}

/// The reply, or a message for the player.
pub fn answer(request: &str, watch: Watch) -> std::result::Result<Value, String> {
    reply(request, watch).map_err(|fault| for_players(&fault.to_string()))
}

fn reply(request: &str, watch: Watch) -> Result<Value> {
    use GameRequest::{Build, Generate, Review, Rules, Solve, Styles, View};

    if request.len() > LONGEST_TEXT {
        return Err("this is more than the page can take, which is a million characters".into());
    }
    let request = match serde_json::from_str(request).map_err(|_| DAMAGED)? {
        Request::Open { game, text, reading } => return Ok(json!(open(game, &text, &reading)?)),
        Request::Squeeze { text } => return Ok(json!(squeeze(&text))),
        Request::Unsqueeze { text } => return Ok(json!(unsqueeze(&text)?)),
        Request::Round { progress, target } => return Ok(json!(round(&progress, target)?)),
        Request::OfGame(request) => request,
    };
    let game = match &request {
        Styles { game } | Build { game, .. } | Generate { game, .. } => *game,
        View { progress, .. }
        | Rules { progress }
        | Solve { progress, .. }
        | Review { progress, .. } => progress.game,
    };
    match game {
        GameName::Rush => answer_for::<Rush>(request, watch),
        GameName::Ice => answer_for::<Ice>(request, watch),
    }
}

fn answer_for<G: Game>(request: GameRequest, watch: Watch) -> Result<Value> {
    Ok(match request {
        GameRequest::Styles { .. } => json!(G::STYLES),
        GameRequest::Build { scene, .. } => {
            let scene = serde_json::from_value(scene).map_err(|_| DAMAGED)?;
            G::check_drawable(&scene)?;
            match G::build(&scene) {
                Ok(text) => json!({"scene": scene, "text": text}),
                Err(fault) => json!({"scene": scene, "fault": fault.to_string()}),
            }
        }
        GameRequest::Generate { style, level, seed, mebibytes, .. } => {
            G::STYLES.get(style).ok_or("there is no such style")?;
            json!(G::generate(style, level, seed, limits(mebibytes))?)
        }
        GameRequest::View { progress, next } => json!(view::<G>(&progress, next.as_ref())?),
        GameRequest::Rules { progress } => {
            let start = G::start(&progress)?;
            json!(G::Puzzle::ART.map(|art| (art.rulebook)(&start).rules))
        }
        GameRequest::Solve { progress, mebibytes } => {
            json!(solve::<G>(&progress, limits(mebibytes), watch)?)
        }
        GameRequest::Review { progress, mebibytes } => {
            json!(review::<G>(&progress, limits(mebibytes))?)
        }
    })
}

/// There is no deadline, since WebAssembly has no clock: the page ends the worker instead. A search
/// gets half the memory, since a table that grows is copied, and its old room is seldom used again.
fn limits(mebibytes: u16) -> Limits {
    Limits { deadline: None, memory: usize::from(mebibytes).saturating_mul(1 << 19) }
}
