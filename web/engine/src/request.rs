//! The page's requests, and which game answers each.

use black_ice::search::Limits;
use serde::Deserialize;
use serde_json::{json, Value};

use crate::game::{solve, view, Game, GameName, Level, Move, Progress, Reading, Result, Watch};
use crate::ice::Ice;
use crate::rush::Rush;

/// All but a search or a generator runs on the page's own thread, so it must be quick.
const LONGEST_REQUEST: usize = 1 << 20;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Request {
    /// The kinds of puzzle that can be generated.
    Styles {
        game: GameName,
    },
    /// A text of either game. If it is of neither, the message is that of `game`.
    Open {
        game: GameName,
        text: String,
        reading: Reading,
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
    Solve {
        progress: Progress,
        mebibytes: u16,
    },
}

pub fn answer(request: &str, watch: Watch) -> Result<Value> {
    if request.len() > LONGEST_REQUEST {
        return Err("this is over the page's limit of 1 MiB of text; the commands take more".into());
    }
    let request: Request = serde_json::from_str(request)?;
    let game = match &request {
        Request::Styles { game }
        | Request::Open { game, .. }
        | Request::Build { game, .. }
        | Request::Generate { game, .. } => *game,
        Request::View { progress, .. } | Request::Solve { progress, .. } => progress.game,
    };
    match game {
        GameName::Rush => answer_for::<Rush>(request, watch),
        GameName::Ice => answer_for::<Ice>(request, watch),
    }
}

fn answer_for<G: Game>(request: Request, watch: Watch) -> Result<Value> {
    Ok(match request {
        Request::Styles { .. } => json!(G::STYLES),
        Request::Open { game, text, reading } => open(game, &text, &reading)?,
        Request::Build { scene, .. } => {
            let scene = serde_json::from_value(scene)?;
            G::check_drawable(&scene)?;
            match G::build(&scene) {
                Ok(text) => json!({"scene": scene, "text": text}),
                Err(fault) => json!({"scene": scene, "fault": fault.to_string()}),
            }
        }
        Request::Generate { style, level, seed, mebibytes, .. } => {
            G::STYLES.get(style).ok_or("there is no such style")?;
            json!(G::generate(style, level, seed, limits(mebibytes))?)
        }
        Request::View { progress, next } => json!(view::<G>(&progress, next.as_ref())?),
        Request::Solve { progress, mebibytes } => {
            json!({ "plan": solve::<G>(&progress, limits(mebibytes), watch)? })
        }
    })
}

/// There is no deadline, since WebAssembly has no clock: the page ends the worker instead. A search
/// gets half the memory, since a table that grows is copied, and its old room is seldom used again.
fn limits(mebibytes: u16) -> Limits {
    Limits { deadline: None, memory: usize::from(mebibytes).saturating_mul(1 << 19) }
}

fn open(game: GameName, text: &str, reading: &Reading) -> Result<Value> {
    // As the commands do, this takes any line ending, and a BOM.
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    // Ice goes first: its one `R` could be no vehicle, but a board's reader passes over much.
    let (game, opened) = match Ice::open(&text, reading) {
        Ok(opened) => (GameName::Ice, opened),
        Err(as_ice) => match (Rush::open(&text, reading), game) {
            (Ok(opened), _) => (GameName::Rush, opened),
            (Err(as_rush), GameName::Rush) => {
                return Err(format!("not a Rush Hour board: {as_rush}").into())
            }
            (Err(_), GameName::Ice) => return Err(format!("not an ice map: {as_ice}").into()),
        },
    };
    Ok(json!({"game": game, "text": opened.text, "remarks": opened.remarks}))
}
