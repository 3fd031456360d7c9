//! The boards to play, and whether CodinGame could have set them.

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use anyhow::{ensure, Context};
use black_ice::cli::{note, remark, Source};
use black_ice::rush::{Board, BoardReader, Challenge, Metric, Move, Solver};
use black_ice::search::{Limits, Outcome};
use black_ice::text::Entry;

use crate::grid::Grid;

const MOST_BOARDS: usize = 100_000;

/// A game that is ready to be played.
pub struct Setup {
    pub number: usize,
    pub name: String,
    pub grid: Grid,
    pub optimal: usize,
}

/// An entry, after the number of its game.
type Numbered = (usize, Entry<Challenge>);

/// The name of the input, and its entries.
pub fn read(
    path: Option<&Path>,
    only: Option<NonZeroUsize>,
) -> anyhow::Result<(String, Vec<Numbered>)> {
    let source = match path {
        Some(_) => Source::open(path)?,
        None => Source::of("the built-in suite", include_str!("suite.txt")),
    };
    let name = source.name.clone();
    let reader = BoardReader::default();
    let remarks = Arc::new(|line, text: &str| note(remark(&name, line, text)));
    let entries = source.pack(&reader, remarks).take(MOST_BOARDS + 1);
    let mut entries =
        (1..).zip(entries).map(|(n, entry)| Ok((n, entry?))).collect::<anyhow::Result<Vec<_>>>()?;
    let count = entries.len();
    ensure!(count > 0, "{name} holds no board");
    ensure!(count <= MOST_BOARDS, "{name} is over the limit of {MOST_BOARDS} boards");
    if let Some(only) = only {
        let entry = entries.into_iter().nth(only.get() - 1);
        entries =
            vec![entry.with_context(|| format!("there is no game {only}: {name} has {count}"))?];
    }
    Ok((name, entries))
}

pub fn shortest_plan(board: &Board, solver: &mut Solver) -> Option<Vec<Move>> {
    match solver.solve(board, Metric::Steps, Limits::default()).outcome {
        Outcome::Solved(plan) => Some(plan),
        _ => None,
    }
}

/// An error here is the file's fault.
pub fn prepare(
    number: usize,
    entry: Entry<Challenge>,
    solver: &mut Solver,
) -> Result<Setup, String> {
    let fault = |cause: &str| format!("line {}: {cause}; the board is not played", entry.line);
    let board = &entry.puzzle.as_ref().map_err(|error| fault(&error.message))?.board;
    let grid = Grid::new(board).map_err(fault)?;
    match shortest_plan(board, solver).map(|plan| plan.len()) {
        None => Err(fault("the board has no solution")),
        Some(0) => Err(fault("the board is already won")),
        Some(optimal) => Ok(Setup { number, name: entry.text, grid, optimal }),
    }
}
