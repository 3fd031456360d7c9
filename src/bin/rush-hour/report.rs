//! A board's answer as text.

use std::fmt::Write;
use std::io::IsTerminal;

use black_ice::cli::{note, paint, plural, printable, Solution};
use black_ice::rush::{draw, Challenge};

/// The board for the heading. Programs read a classic one there as 36 letters with `A` red, so it
/// stays that way unless a move's label would then be another vehicle's.
fn heading(solution: &Solution<Challenge>, show: bool) -> String {
    if solution.entry.start.is_some() {
        return printable(&solution.game.board.to_labelled_line());
    }
    if solution.entry.renaming.is_none() {
        return printable(&solution.entry.text);
    }
    let board = &solution.game.board;
    let letters = board.line_letters().unwrap_or_default();
    let misleads = board.vehicles().iter().enumerate().any(|(index, vehicle)| {
        letters
            .iter()
            .position(|&letter| vehicle.label.parse() == Ok(letter))
            .is_some_and(|other| other != index)
    });
    if misleads || !board.is_classic() {
        return board.to_labelled_line();
    }
    if !show && solution.plan.is_some() && std::io::stderr().is_terminal() {
        note(format_args!(
            "note: in the labels of the moves, the board is {}",
            board.to_labelled_line()
        ));
    }
    solution.entry.text.clone()
}

pub fn text(solution: &Solution<Challenge>, show: bool) -> String {
    let Solution { game, plan, .. } = *solution;
    let length = plan.map_or("no solution".into(), |plan| plural(plan.len(), game.metric.unit()));
    let mut text = format!("{}: {length}\n", heading(solution, show));
    let moves = solution.spelt().unwrap_or_default();
    if !show {
        return moves.iter().fold(text, |text, spelt| text + spelt + "\n");
    }
    let mut position = game.board.clone();
    text += &draw(&position, paint);
    for ((number, &played), spelt) in (1..).zip(plan.unwrap_or_default()).zip(moves) {
        position.play(played).expect("a plan holds legal moves");
        let _ = write!(text, "\n{number}. {spelt}\n{}", draw(&position, paint));
    }
    text
}
