//! What the page needs of a game, in the same shapes for both.

use std::ops::ControlFlow;

use black_ice::search::{Limits, Outcome, Stats};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// An error is a message for the player.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
pub type Watch<'a> = &'a mut dyn FnMut(&Stats) -> ControlFlow<()>;
pub type Point = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum GameName {
    Rush,
    Ice,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Up,
    Down,
    Left,
    Right,
}

impl Way {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The way for one of a game's `directions`, which are in the order of `ALL`.
    pub fn of<D: PartialEq>(direction: D, directions: [D; 4]) -> Self {
        let index = directions.iter().position(|each| *each == direction);
        Self::ALL[index.expect("a game has four directions")]
    }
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
pub struct Move {
    pub piece: usize,
    pub way: Way,
    pub distance: u8,
    /// As answers spell it. A move that the page makes up has none.
    #[serde(default)]
    pub text: String,
}

/// A puzzle, and how far the player has come.
#[derive(Deserialize)]
pub struct Progress {
    pub game: GameName,
    pub text: String,
    /// Whether Rush Hour is counted in steps, and not in slides.
    pub steps: bool,
    /// The `text` of each move.
    pub played: Vec<String>,
}

impl Progress {
    /// The moves in the one form of an answer in which each stands alone.
    pub fn played_as_json(&self) -> String {
        serde_json::json!({ "moves": self.played }).to_string()
    }
}

/// The flags with which the commands would read a text. An empty one is not given.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub size: String,
    pub legend: String,
    pub edge: String,
}

/// A puzzle in our own notation, and what its reader guessed.
pub struct Opened {
    pub text: String,
    pub remarks: Vec<String>,
}

/// All that the page shows of a position.
#[derive(Serialize)]
pub struct View<S> {
    pub scene: S,
    pub won: bool,
    /// The moves so far, as the optimum is counted.
    pub count: usize,
    pub played: Vec<Move>,
    pub legal: Vec<Move>,
    /// How the last move went, if there is more to it than where its piece ends.
    pub motion: Option<Motion>,
    /// A puzzle that starts here, as text.
    pub position: String,
    /// The moves so far, as the commands read them.
    pub transcript: String,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Motion {
    /// Straight stretches, with a door jump between each and the next.
    Slide { legs: Vec<[Point; 2]>, drowned: bool },
    /// The way of the box.
    Push { from: Point, to: Point },
}

pub trait Game {
    /// What is drawn. The editor changes one, so it need not be a valid puzzle.
    type Scene: Serialize + DeserializeOwned;
    /// The kinds of puzzle that can be generated.
    const STYLES: &[&str];

    /// Reads a text in any notation.
    fn open(text: &str, reading: &Reading) -> Result<Opened>;

    /// Refuses a scene that is too large or too broken to draw.
    fn check_drawable(scene: &Self::Scene) -> Result<()>;

    /// The puzzle in a scene, as text.
    fn build(scene: &Self::Scene) -> Result<String>;

    /// A puzzle as text, in one of `STYLES`.
    fn generate(style: usize, level: Level, seed: u64, limits: Limits) -> Result<String>;

    /// The position after the moves so far, and then `next`.
    fn view(progress: &Progress, next: Option<&Move>) -> Result<View<Self::Scene>>;

    /// A shortest way on from the moves so far, if there is one.
    fn solve(progress: &Progress, limits: Limits, watch: Watch) -> Result<Option<Vec<Move>>>;
}

/// The plan of an outcome in the page's moves, or `None` if there is no solution.
pub fn plan_of<M>(outcome: Outcome<M>, describe: impl Fn(M) -> Move) -> Result<Option<Vec<Move>>> {
    match outcome {
        Outcome::Solved(plan) => Ok(Some(plan.into_iter().map(describe).collect())),
        Outcome::Unsolvable => Ok(None),
        Outcome::Stopped { lower_bound, .. } => Err(format!(
            "the solver's memory is too small for this puzzle: any answer needs at least {lower_bound}"
        )
        .into()),
    }
}
