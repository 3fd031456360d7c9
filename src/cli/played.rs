//! The moves so far: a record's `played`, or the file of `--played`.

use std::io;
use std::path::Path;

use anyhow::{anyhow, ensure};

use super::input::{is_stdin, Source};
use super::terminal::report;
use crate::game::Game;
use crate::text::reading::read_played;
use crate::text::{Entry, Fault, Notation};

/// How they are made: [`Game::after`] starts afresh where they end, and [`Game::resume`] goes on.
type Play<G> = fn(&G, &[<G as Game>::Move]) -> Result<G, (usize, Fault)>;

/// The puzzles of a pack, each at the end of its own moves, and with nothing beside it.
pub(super) fn each_after_own_moves<G: Notation>(
    pack: impl Iterator<Item = io::Result<Entry<G>>> + Send,
    play: Play<G>,
) -> impl Iterator<Item = io::Result<(Entry<G>, ())>> + Send {
    pack.map(move |entry| Ok((after_own_moves(entry?, play), ())))
}

/// Takes a record's puzzle on to the end of the moves in its `played`.
pub(super) fn after_own_moves<G: Notation>(mut entry: Entry<G>, play: Play<G>) -> Entry<G> {
    let played = entry.record.as_ref().and_then(|record| record.text("played"));
    if let (Ok(game), Some(played)) = (&entry.puzzle, played.filter(|played| played != "null")) {
        let plan = read_played(game, &played).map_err(|fault| fault.to_string());
        let after = plan.and_then(|plan| make(game, &plan, play));
        entry.start = Some(Box::new(game.clone()));
        entry.puzzle =
            after.map_err(|why| Fault::new(format!("in `played`, {why}")).on(entry.line));
    }
    entry
}

/// Refuses a file of moves that is the puzzle's own stdin.
pub(super) fn check_stdin(input: &Path, played: Option<&Path>) -> anyhow::Result<()> {
    let are_both = is_stdin(input) && played.is_some_and(is_stdin);
    ensure!(!are_both, "the puzzle and --played cannot both be stdin");
    Ok(())
}

/// The puzzle after the moves in a file.
pub(super) fn after_played<G: Notation>(game: &G, path: &Path) -> anyhow::Result<G> {
    let (name, text) = Source::open(Some(path))?.text()?;
    let plan = read_played(game, &text).map_err(|fault| report(&name, &text, &fault))?;
    make(game, &plan, G::resume).map_err(|why| anyhow!("--played: {why}"))
}

fn make<G: Notation>(game: &G, plan: &[G::Move], play: Play<G>) -> Result<G, String> {
    play(game, plan).map_err(|(index, why)| {
        format!("move {} ({}) is illegal: {why}", index + 1, game.spell(plan[index]))
    })
}
