//! A game in progress, in the same shapes for Rush Hour and ice.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use black_ice::text::dialect::Dialect;
use black_ice::text::reading::read_played;
use black_ice::{Direction, Game};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// All but a search or a generator runs on the page's own thread, so it must be quick.
pub const LONGEST_TEXT: usize = 1 << 20;

/// An error is a message for the player.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
pub type Point = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Game"))]
pub enum GameName {
    Rush,
    Ice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

/// A move in either game. On ice the distance is not the player's to choose, and is always 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Played"))]
pub struct Move {
    pub piece: usize,
    #[cfg_attr(test, ts(type = "Way"))]
    pub way: Direction,
    pub distance: u8,
    /// As answers spell it. A move that the page makes up has none.
    #[serde(default)]
    pub text: String,
}

/// A puzzle, and how far the player has come.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Progress {
    pub game: GameName,
    pub text: String,
    /// Whether Rush Hour is counted in steps, and not in slides.
    pub steps: bool,
    /// The `text` of each move.
    pub played: Vec<String>,
    /// A move to make after those.
    #[serde(skip)]
    pub next: Option<Move>,
}

/// The flags with which the commands would read a text. An empty one is not given.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub size: String,
    pub legend: String,
    pub edge: String,
}

/// All that the page shows of a position.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    #[cfg_attr(test, ts(type = "Scene"))]
    pub scene: Value,
    pub won: bool,
    /// The moves so far, as the optimum is counted.
    pub count: usize,
    pub played: Vec<Move>,
    pub legal: Vec<Move>,
    /// How the last move went, if there is more to it than where its piece ends.
    pub motion: Option<Motion>,
    /// A puzzle that starts here, as text.
    pub position: String,
    /// Two views with the same key have the same way on.
    pub key: String,
    /// The moves so far, as the commands read them.
    pub transcript: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Motion {
    /// Straight stretches, with a door jump between each and the next.
    Slide { legs: Vec<[Point; 2]>, drowned: bool },
    /// The way of the box.
    Push { from: Point, to: Point },
}

/// A game so far.
pub struct Replay<G: Game> {
    pub start: G,
    pub plan: Vec<G::Move>,
    pub position: G,
    /// Gives one of the library's moves as the page's.
    describe: fn(&G, G::Move) -> Move,
}

impl<G: Dialect> Replay<G> {
    /// Makes the moves of `progress`, and then its `next`.
    pub fn new(start: G, progress: &Progress, describe: fn(&G, G::Move) -> Move) -> Result<Self> {
        let mut plan = read_played(&start, &serde_json::to_string(&progress.played)?)?;
        if let Some(Move { piece, way, distance, .. }) = progress.next {
            plan.push(
                start.move_of(piece, Some(way), distance.into()).ok_or("there is no such move")?,
            );
        }
        let position = start.resume(&plan).map_err(|(_, why)| why)?;
        Ok(Self { start, plan, position, describe })
    }

    pub fn describe(&self, moves: &[G::Move]) -> Vec<Move> {
        moves.iter().map(|&played| (self.describe)(&self.start, played)).collect()
    }

    /// The rules that the puzzle uses.
    pub fn rules(&self) -> Vec<String> {
        G::ART.map(|art| (art.rulebook)(&self.start).rules).unwrap_or_default()
    }

    /// The view of the position, from the parts that each game makes in its own way.
    pub fn view(
        &self,
        scene: Value,
        legal: &[G::Move],
        position: String,
        transcript: String,
    ) -> View {
        View {
            scene,
            won: self.position.is_won(),
            count: self.start.length(&self.plan),
            played: self.describe(&self.plan),
            legal: self.describe(legal),
            motion: None,
            position,
            key: BuildHasherDefault::<DefaultHasher>::new().hash_one(&self.position).to_string(),
            transcript,
        }
    }
}
