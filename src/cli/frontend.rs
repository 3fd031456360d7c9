//! What a game gives the subcommands: its own flags, and its own ways to print.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use anyhow::anyhow;

use super::input::Source;
use super::terminal::{diagnose, note, remark, Reported};
use crate::game::{Analysis, Game};
use crate::text::analysis::drawing;
use crate::text::dialect::Dialect;
use crate::text::pack::Pack;
use crate::text::picture::Diagram;
use crate::text::sheet::{sheet, Numbered, Sheet};
use crate::text::{Entry, Fault, Notation};

/// The move of a frontend's game.
pub type MoveOf<F> = <<F as Frontend>::Game as Game>::Move;
/// Its solver.
pub type SolverOf<F> = <<F as Frontend>::Game as Game>::Solver;
/// What reads its puzzles.
pub type ReaderOf<F> = <<F as Frontend>::Game as Notation>::Reader;
/// A puzzle and its answer, or `None` if it has no solution.
pub type Solved<G> = (G, Option<Vec<<G as Game>::Move>>);

/// A puzzle as it was read, and an answer to it.
pub struct Solution<'a, G: Game> {
    /// What was read.
    pub entry: &'a Entry<G>,
    /// The puzzle in that.
    pub game: &'a G,
    /// `None` if there is no solution.
    pub plan: Option<&'a [G::Move]>,
}

impl<G: Notation> Solution<'_, G> {
    /// The moves as answers spell them.
    pub fn spelt(&self) -> Option<Vec<String>> {
        self.plan.map(|plan| self.game.spell_all(plan))
    }
}

/// What `solve` must know of a format of the game's own.
pub struct Layout<G> {
    /// Refuses a puzzle whose answer the format cannot hold.
    pub accept: fn(&G) -> Result<(), Fault>,
    /// Whether it has room for the positions of `--show`.
    pub has_room_to_show: bool,
    /// What stands between two answers.
    pub separator: &'static str,
    /// Whether a puzzle without an answer is told by its line, as in `line 7: error`.
    pub names_lines: bool,
}

/// How a game is drawn.
pub struct Art<G: Game> {
    pub(super) picture: fn(&[Solved<G>]) -> String,
    pub(super) most_pictures: usize,
    pub(super) sheet: fn(&[Numbered<G>]) -> Sheet,
    pub(super) diagram: fn(&G) -> Diagram,
    pub(super) drawing: fn(&G, &Analysis<G::Move>) -> String,
}

impl<G: Dialect> Art<G> {
    /// `picture` makes the SVG of `solve`, of up to so many puzzles.
    pub const fn new(picture: fn(&[Solved<G>]) -> String, most_pictures: usize) -> Self {
        Self { picture, most_pictures, sheet, diagram: G::diagram, drawing }
    }
}

/// The flags that say how a game's puzzles are read and played. A format of `None` is the default one.
pub trait Frontend: clap::Args + Sync {
    /// The game.
    type Game: Notation;
    /// The values of `solve --format`.
    type Format: Copy + PartialEq + clap::ValueEnum + Send + Sync + 'static;
    /// The two that every game has.
    const LENGTH_AND_JSON: [Self::Format; 2];
    /// `None` for a puzzle without pictures.
    const ART: Option<Art<Self::Game>>;

    /// What reads puzzles as these flags say.
    fn reader(&self) -> ReaderOf<Self>;

    /// A solver that gives one puzzle so many threads.
    fn solver(threads: NonZeroUsize) -> SolverOf<Self>;

    /// How the answers in one of the game's own formats stand on the page.
    fn layout(format: Option<Self::Format>, show: bool) -> Layout<Self::Game>;

    /// An answer in such a format, in pieces. With `show` it has each position too.
    fn write<'a>(
        solution: &'a Solution<Self::Game>,
        format: Option<Self::Format>,
        show: bool,
    ) -> impl Iterator<Item = String> + 'a;
}

/// The name of an input, and what is found in it.
pub(super) fn open_pack<'a, F: Frontend>(
    reader: &'a ReaderOf<F>,
    argument: &Path,
) -> anyhow::Result<(String, Pack<'a, F::Game>)> {
    Ok(read_source::<F>(reader, Source::of_argument::<F::Game>(argument)?))
}

pub(super) fn read_source<'a, F: Frontend>(
    reader: &'a ReaderOf<F>,
    source: Source,
) -> (String, Pack<'a, F::Game>) {
    let name = source.name.clone();
    let own_name = name.clone();
    (name, source.pack(reader, Arc::new(move |line, text| note(remark(&own_name, line, text)))))
}

/// Points at a fault on `row`, and gives the error that says so.
pub(super) fn report(name: &str, row: &str, fault: &Fault) -> anyhow::Error {
    note(diagnose(name, row, fault));
    anyhow!(Reported)
}

/// The line of a text that a fault is on.
pub(super) fn row_of<'a>(text: &'a str, fault: &Fault) -> &'a str {
    fault.line.and_then(|line| text.lines().nth(line - 1)).unwrap_or("")
}
