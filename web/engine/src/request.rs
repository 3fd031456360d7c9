//! The page's requests, and which game answers each.

use black_ice::ice::{paint, Symbol};
use black_ice::search::Limits;
use black_ice::text::dialect::Dialect;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{json, Value};

use crate::game::GameName::{self, Ice, Rush};
use crate::game::{Level, Move, Progress, Reading, Replay, Result, View, LONGEST_TEXT};
use crate::link::{squeeze, unsqueeze};
use crate::open::{for_players, open};
use crate::search::{review, solve, Watch};
use crate::{ice, ice_scene, rush};

/// Only a link or a saved game can hold what is not in our shapes.
const DAMAGED: &str = "it is cut short, or damaged";

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// The puzzles in a pasted text.
    Open { game: GameName, text: String, reading: Reading },
    /// A text, made short for a link.
    Squeeze { text: String },
    /// That text again.
    Unsqueeze { text: String },
    /// The round of Ricochet Robots that starts where the robots are. Without a `target`, it plays the next.
    Round { progress: Progress, target: Option<usize> },
    /// The paint of a robot, a mirror or a target.
    Paint { name: String, robots: Vec<String> },
    /// The shape of a target's symbol.
    Outline { symbol: String },
    /// The printed quarters that can follow these.
    Quarters { first: Vec<String> },
    /// The kinds of puzzle that can be generated.
    Styles { game: GameName },
    /// The editor's scene as text, or its fault.
    Build { game: GameName, scene: Value },
    /// A new puzzle.
    Generate { game: GameName, style: usize, level: Level, seed: u64, mebibytes: u16 },
    #[serde(untagged)]
    Play {
        ask: Question,
        progress: Progress,
        next: Option<Move>,
        #[serde(default)]
        mebibytes: u16,
    },
}

/// What is asked of a game in progress.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Question {
    View,
    Rules,
    Solve,
    Review,
}

/// The reply, or a message for the player.
pub fn answer(request: &str, watch: Watch) -> std::result::Result<Value, String> {
    reply(request, watch).map_err(|fault| for_players(&fault.to_string()))
}

fn reply(request: &str, watch: Watch) -> Result<Value> {
    if request.len() > LONGEST_TEXT {
        return Err("this is more than the page can take, which is a million characters".into());
    }
    Ok(match serde_json::from_str(request).map_err(|_| DAMAGED)? {
        Request::Open { game, text, reading } => json!(open(game, &text, &reading)?),
        Request::Squeeze { text } => json!(squeeze(&text)),
        Request::Unsqueeze { text } => json!(unsqueeze(&text)?),
        Request::Round { progress, target } => json!(ice::round(&progress, target)?),
        Request::Paint { name, robots } => {
            json!(paint(&name, &Vec::from_iter(robots.iter().map(String::as_str))))
        }
        Request::Outline { symbol } => json!(symbol.parse().map_or("", Symbol::outline)),
        Request::Quarters { first } => json!(ice::quarters(&first)?),
        Request::Styles { game: Rush } => json!(rush::STYLES),
        Request::Styles { game: Ice } => json!(ice::STYLES),
        Request::Build { game: Rush, scene } => build(scene, rush::check_drawable, rush::build)?,
        Request::Build { game: Ice, scene } => {
            build(scene, ice_scene::Scene::check_drawable, |it| Ok(ice::write(&it.build()?)))?
        }
        Request::Generate { game, style, level, seed, mebibytes } => json!(match game {
            Rush => rush::generate(style, level, seed)?,
            Ice => ice::generate(style, level, seed, limits(mebibytes))?,
        }),
        Request::Play { ask, progress, next, mebibytes } => {
            let (progress, limits) = (Progress { next, ..progress }, limits(mebibytes));
            match progress.game {
                Rush => play(ask, &rush::replay(&progress)?, rush::view, limits, watch),
                Ice => play(ask, &ice::replay(&progress)?, ice::view, limits, watch),
            }
        }
    })
}

/// A scene that can be drawn, with the text of its puzzle, or else its fault.
fn build<S: Serialize + DeserializeOwned>(
    scene: Value,
    check_drawable: fn(&S) -> Result<()>,
    write: fn(&S) -> Result<String>,
) -> Result<Value> {
    let scene = serde_json::from_value(scene).map_err(|_| DAMAGED)?;
    check_drawable(&scene)?;
    Ok(match write(&scene) {
        Ok(text) => json!({"scene": scene, "text": text}),
        Err(fault) => json!({"scene": scene, "fault": fault.to_string()}),
    })
}

fn play<G: Dialect>(
    question: Question,
    replay: &Replay<G>,
    view: fn(&Replay<G>) -> View,
    limits: Limits,
    watch: Watch,
) -> Value {
    match question {
        Question::View => json!(view(replay)),
        Question::Rules => json!(replay.rules()),
        Question::Solve => json!(solve(replay, limits, watch)),
        Question::Review => json!(review(&replay.start, limits)),
    }
}

/// There is no deadline, since WebAssembly has no clock: the page ends the worker instead. A search
/// gets half the memory, since a table that grows is copied, and its old room is seldom used again.
fn limits(mebibytes: u16) -> Limits {
    Limits { deadline: None, memory: usize::from(mebibytes).saturating_mul(1 << 19) }
}
