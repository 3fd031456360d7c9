//! Follows every reading that the grammar allows, side by side. An answer must have exactly one.
//!
//! Readings that stay apart are given up, so this takes linear time, and no memory but the moves.

use std::collections::VecDeque;

use super::cursor::Cursor;
use super::grammar::Grammar;
use super::motion::is_in_small_letters;
use super::name::is_list_of_directions;
use super::state::State;
use super::tokens::{tokens, Kind, Token};
use crate::fault::Fault;
use crate::text::claim::Script;
use crate::text::dialect::{Dialect, Missing};
use crate::wording::excerpt;

/// More tokens than any phrase has.
const LOOKAHEAD: usize = 24;
/// Readings that differ for more moves than this are not followed further.
const LONGEST_DOUBT: usize = 64;

struct Reading<M> {
    /// The index of the token that its next phrase starts at.
    next: usize,
    state: State,
    /// Its moves since the last one that all readings agree on.
    moves: Vec<M>,
    /// After how many moves and how many bytes it first names an unknown piece, and what to say of that.
    stranger: Option<(usize, usize, String)>,
}

/// The moves in a text that holds nothing else.
pub(super) fn read<G: Dialect>(game: &G, text: &str) -> Result<Script<G::Move>, Fault> {
    let grammar = Grammar {
        game,
        naming: game.naming(),
        is_list_of_directions: is_list_of_directions(game, text),
        is_in_small_letters: is_in_small_letters(game, text),
    };
    let mut source = tokens(text);
    // With room to spare, it seldom has to be moved to stay in one piece.
    let mut window = VecDeque::with_capacity(8 * LOOKAHEAD);
    window.extend(source.by_ref().take(LOOKAHEAD));
    let mut agreed = Vec::new();
    // Where the readings last had the same moves.
    let mut parted_at = 0;
    let mut readings =
        vec![Reading { next: 0, state: State::default(), moves: Vec::new(), stranger: None }];

    for index in 0.. {
        let Some(&first) = window.front() else { break };
        if readings.iter().all(|reading| reading.moves.is_empty()) {
            parted_at = first.at;
        }
        let in_two_ways = |one: &[_], other: &[_]| at(text, parted_at, two_ways(game, one, other));
        let ahead = window.make_contiguous();
        while let Some(due) = readings.iter().position(|reading| reading.next == index) {
            let reading = readings.remove(due);
            for phrase in grammar.phrases(Cursor::new(ahead), reading.state) {
                let so_far = agreed.len() + reading.moves.len();
                let stranger =
                    phrase.stranger.and_then(|name| match game.missing_piece(name.text)? {
                        Missing::Absent(_) => None,
                        Missing::Unknown(why) => Some((so_far, name.at, why)),
                    });
                let longer = Reading {
                    next: index + phrase.tokens,
                    state: phrase.state,
                    moves: [&reading.moves[..], &phrase.moves].concat(),
                    stranger: reading.stranger.clone().or(stranger),
                };
                // Readings that meet have the same future, so they must have the same past.
                let meets =
                    |other: &&Reading<_>| (other.next, other.state) == (longer.next, longer.state);
                match readings.iter().find(meets) {
                    None => readings.push(longer),
                    Some(other)
                        if other.moves == longer.moves && other.stranger == longer.stranger => {}
                    Some(other) => return Err(in_two_ways(&other.moves, &longer.moves)),
                }
            }
        }
        if readings.is_empty() {
            return Err(no_job(game, text, first));
        }
        take_agreed(&mut readings, &mut agreed);
        let mut long = readings.iter().filter(|reading| reading.moves.len() > LONGEST_DOUBT);
        if let (Some(one), Some(other)) = (long.next(), long.next()) {
            return Err(in_two_ways(&one.moves, &other.moves));
        }
        window.pop_front();
        window.extend(source.next());
    }

    let stranger = readings.remove(0).stranger;
    let unknown_piece = stranger.map(|(index, start, why)| (index, at(text, start, why)));
    Ok(Script { moves: agreed, unknown_piece })
}

/// Moves what all readings start with to `agreed`.
fn take_agreed<M: PartialEq + Copy>(readings: &mut [Reading<M>], agreed: &mut Vec<M>) {
    let first = &readings[0].moves;
    let all_have = |&at: &usize| readings.iter().all(|it| it.moves.get(at) == Some(&first[at]));
    let common = (0..first.len()).take_while(all_have).count();
    agreed.extend(&first[..common]);
    readings.iter_mut().for_each(|reading| drop(reading.moves.drain(..common)));
}

fn two_ways<G: Dialect>(game: &G, one: &[G::Move], other: &[G::Move]) -> String {
    let spell =
        |moves: &[G::Move]| excerpt(&game.spell_all(&moves[..moves.len().min(20)]).join(", "));
    format!("this can be read in two ways: as `{}`, or as `{}`", spell(one), spell(other))
}

/// Says why no reading gets past a token.
fn no_job<G: Dialect>(game: &G, text: &str, token: Token) -> Fault {
    let cause = match token.kind {
        Kind::LineEnd | Kind::End => "this move is not finished".into(),
        Kind::Figure(0) | Kind::Signed(0) => "a move needs a distance other than 0".into(),
        _ => format!("{:?} has no job here", excerpt(token.text)),
    };
    at(text, token.at, format!("{cause}; {}", game.expected()))
}

/// A fault at so many bytes into a text.
pub(super) fn at(text: &str, offset: usize, message: impl ToString) -> Fault {
    let (line, column) = place(text, offset);
    Fault::new(message).at(line, column)
}

pub(super) fn place(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line = before.rsplit('\n').next().unwrap_or("");
    (before.matches('\n').count() + 1, line.chars().count() + 1)
}
