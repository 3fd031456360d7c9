//! Robots on ice for the page.

use black_ice::ice::{
    self, write_runs, Goal, Ground, Map, MapReader, Pick, Quarter, Recipe, Rules, Trace,
};
use black_ice::search::Limits;
use black_ice::Game as _;
use serde_json::json;

use crate::game::{Level, Motion, Move, Progress, Reading, Replay, Result, View};
use crate::ice_scene::{played_target, Scene};

/// For each level, the least moves.
const MOVES: [usize; 4] = [4, 7, 10, 14];

/// How often in a row an answer may make one move. More would make a map long, but not hard.
const MOST_REPEATS: usize = 2;

/// The round that starts where the robots are. Without a `target`, it plays the next that is not won already.
pub fn round(progress: &Progress, target: Option<usize>) -> Result<String> {
    let map = replay(progress)?.position;
    let aim = |index: usize| map.next_round(&Pick::Number(index.saturating_add(1)));
    if let Some(index) = target {
        return Ok(write(&aim(index)?));
    }
    let count = map.targets().len();
    let mut rounds =
        (1..=count).filter_map(|ahead| aim((played_target(&map) + ahead) % count).ok());
    Ok(write(&rounds.find(|next| !next.is_won()).ok_or("every target is taken already")?))
}

/// The text by which the page knows a map.
pub fn write(map: &Map) -> String {
    map.to_table().unwrap_or_else(|| map.to_string())
}

/// Each quarter that can follow the `first`, by name, and a table that shows it in its place.
pub fn quarters(first: &[String]) -> Result<Vec<(String, Scene)>> {
    let first = first.iter().map(|name| Ok(name.parse()?)).collect::<Result<Vec<Quarter>>>()?;
    let shown = |next| Scene::of(&Map::showing(&[&first[..], &[next]].concat()));
    Ok(Quarter::fitting(&first).map(|next| (next.to_string(), shown(next))).collect())
}

pub const STYLES: &[&str] = &[
    "Helpers",
    "Obstacles",
    "Boxes and doors",
    "Ice cave",
    "Ricochet Robots",
    "Ricochet Robots with mirrors",
    "Lunar Lockout",
];

pub fn reader(reading: &Reading) -> Result<MapReader> {
    let legend = reading.legend.parse().map_err(|fault| format!("--legend: {fault}"))?;
    let edge = match reading.edge.as_str() {
        "wall" => Some(Ground::Obstacle),
        "water" => Some(Ground::Water),
        _ => None,
    };
    Ok(MapReader::default().legend(legend).edge(edge))
}

pub fn generate(style: usize, level: Level, seed: u64, limits: Limits) -> Result<String> {
    let mut lunar = Rules::default();
    (lunar.goal, lunar.drowning) = (Goal::Stop, false);
    let island = Recipe::default().size(12, 10).helpers(0);
    let bare = island.clone().extras(false);
    let recipes = [
        island.clone().helpers(2),
        bare.clone(),
        island,
        bare.clone().soil(7),
        Recipe::ricochet(),
        Recipe::ricochet().mirrors(4),
        bare.size(7, 7).helpers(5).obstacles(0).water_edge(true).rules(lunar),
    ];
    let recipe = recipes.into_iter().nth(style).ok_or("there is no such style")?;
    let recipe = recipe.min_moves(MOVES[level as usize]);
    Ok(write(&recipe.max_repeat(Some(MOST_REPEATS)).generate(seed, limits)?))
}

pub fn replay(progress: &Progress) -> Result<Replay<Map>> {
    let start = progress.text.parse::<Map>()?.counted_within_edge();
    Replay::new(start, progress, |map, played| {
        let text = map.spell(played);
        Move { piece: played.robot.index(), way: played.direction, distance: 1, text }
    })
}

pub fn view(replay @ Replay { start, plan, position, .. }: &Replay<Map>) -> View {
    let scene = json!(Scene::of(position));
    let view =
        replay.view(scene, &position.legal_moves(), write(position), write_runs(start, plan));
    View { motion: motion(start, plan), ..view }
}

/// How the last move of a legal plan went.
fn motion(map: &Map, plan: &[ice::Move]) -> Option<Motion> {
    let mut position = map.clone();
    let last = plan.iter().fold(None, |_, &played| position.play(played).ok());
    Some(match last? {
        Trace::Push { from, to, .. } => Motion::Push { from: map.point(from), to: map.point(to) },
        Trace::Slide { legs, drowned } => Motion::Slide {
            legs: legs.into_iter().map(|(from, to)| [map.point(from), map.point(to)]).collect(),
            drowned,
        },
    })
}
