//! What the page needs of a game, in the same shapes for both.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use black_ice::search::Limits;
use black_ice::text::dialect::Dialect;
use black_ice::text::reading::read_played;
use black_ice::text::Notation;
use black_ice::Direction;
use black_ice::Game as _;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// All but a search or a generator runs on the page's own thread, so it must be quick.
pub const LONGEST_TEXT: usize = 1 << 20;

/// An error is a message for the player.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
pub type Point = (usize, usize);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
pub struct Move {
    pub piece: usize,
    pub way: Direction,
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

/// The flags with which the commands would read a text. An empty one is not given.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub size: String,
    pub legend: String,
    pub edge: String,
    #[serde(skip)]
    pub takes_first_target: bool,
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
    /// Two views with the same key have the same way on.
    pub key: String,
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

/// A move of the library's.
pub type MoveOf<G> = <<G as Game>::Puzzle as black_ice::Game>::Move;

pub trait Game {
    /// The library's form of a puzzle.
    type Puzzle: Dialect;
    /// What is drawn. The editor changes one, so it need not be a valid puzzle.
    type Scene: Serialize + DeserializeOwned;
    const NAME: GameName;
    /// The kinds of puzzle that can be generated.
    const STYLES: &[&str];

    fn reader(reading: &Reading) -> Result<<Self::Puzzle as Notation>::Reader>;

    /// Refuses a puzzle that is too large to draw.
    fn check_size(_puzzle: &Self::Puzzle) -> Result<()> {
        Ok(())
    }

    /// Refuses a scene that is too large or too broken to draw.
    fn check_drawable(scene: &Self::Scene) -> Result<()>;

    /// The puzzle in a scene, as text.
    fn build(scene: &Self::Scene) -> Result<String>;

    /// A puzzle as text, in one of `STYLES`.
    fn generate(style: usize, level: Level, seed: u64, limits: Limits) -> Result<String>;

    /// The puzzle at the start of a game.
    fn start(progress: &Progress) -> Result<Self::Puzzle>;

    /// A puzzle in our own notation.
    fn write(puzzle: &Self::Puzzle) -> String;

    fn scene(puzzle: &Self::Puzzle) -> Self::Scene;

    /// One of the page's moves as the library's.
    fn translate(played: &Move) -> Result<MoveOf<Self>>;

    /// One of the library's moves as the page's.
    fn describe(puzzle: &Self::Puzzle, played: MoveOf<Self>) -> Move;

    /// The moves that a player can make with one gesture.
    fn gestures(puzzle: &Self::Puzzle) -> Vec<MoveOf<Self>> {
        puzzle.legal_moves()
    }

    /// How the last move of a legal plan went, if there is more to it than where its piece ends.
    fn motion(_start: &Self::Puzzle, _plan: &[MoveOf<Self>]) -> Option<Motion> {
        None
    }

    /// A legal plan, as the commands read it.
    fn transcript(start: &Self::Puzzle, plan: &[MoveOf<Self>]) -> String;
}

/// A game so far.
pub struct Replay<G: Game> {
    pub start: G::Puzzle,
    pub plan: Vec<MoveOf<G>>,
    pub position: G::Puzzle,
}

impl<G: Game> Replay<G> {
    pub fn new(progress: &Progress, next: Option<&Move>) -> Result<Self> {
        let start = G::start(progress)?;
        let mut plan = read_played(&start, &serde_json::to_string(&progress.played)?)?;
        plan.extend(next.map(G::translate).transpose()?);
        let position = start.resume(&plan).map_err(|(_, why)| why)?;
        Ok(Self { start, plan, position })
    }

    pub fn describe(&self, moves: &[MoveOf<G>]) -> Vec<Move> {
        moves.iter().map(|&played| G::describe(&self.start, played)).collect()
    }
}

/// The position after the moves so far, and then `next`.
pub fn view<G: Game>(progress: &Progress, next: Option<&Move>) -> Result<View<G::Scene>> {
    let replay = Replay::<G>::new(progress, next)?;
    let Replay { start, plan, position } = &replay;
    Ok(View {
        scene: G::scene(position),
        won: position.is_won(),
        count: start.length(plan),
        played: replay.describe(plan),
        legal: replay.describe(&G::gestures(position)),
        motion: G::motion(start, plan),
        position: G::write(position),
        key: BuildHasherDefault::<DefaultHasher>::new().hash_one(position).to_string(),
        transcript: G::transcript(start, plan),
    })
}
