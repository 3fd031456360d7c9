//! Step 3: the grammar. It lists every phrase that can start at a token.
//!
//! ```text
//! answer    = [count] {break | filler | numbering | name | motion | one-word-move} [count]
//! numbering = ["step" | "move"] NUMBER ["." | ")" | ":"]
//! count     = ["in" | "total"] NUMBER ["moves"]
//! ```
//!
//! Each rule is a function from a place and a state to the next ones, or to `None` if it does not fit.
//! No rule picks among meanings. All that fit are listed, and `readings` follows each of them.
//! The rules for who moves are in `name`, and those for which way and how far in `motion`.

use super::cursor::Cursor;
use super::state::{Last, Phrase, Stage, State};
use super::tokens::{Job, Kind, Spelling};
use crate::text::dialect::{Dialect, Naming};

/// Where a rule ends, and the state there.
pub(super) type Step<'a> = (Cursor<'a>, State);

pub(super) struct Grammar<'g, G> {
    pub game: &'g G,
    pub naming: Naming,
    /// Whether the whole answer is such a list as `L, R, U`, in which no bare letter is a name.
    pub is_list_of_directions: bool,
    /// Whether all its directions are small letters. Only then is a word such as `all` or `we` not English.
    pub is_in_small_letters: bool,
}

impl<G: Dialect> Grammar<'_, G> {
    pub fn has_distances(&self) -> bool {
        self.naming == Naming::Labels
    }

    /// Every phrase that starts at a place.
    pub fn phrases<'a>(&self, at: Cursor<'a>, state: State) -> Vec<Phrase<'a, G::Move>> {
        let mut all = Vec::new();
        let mut add_silent = |step: Option<Step>| {
            if let Some((end, state)) = step {
                all.push(Phrase { tokens: end.taken, state, moves: Vec::new(), stranger: None });
            }
        };
        add_silent(break_(at, state));
        add_silent(self.count(at, state));
        if state.stage == Stage::AfterCount {
            return all;
        }
        add_silent(filler(at, state));
        add_silent(self.numbering(at, state));
        all.extend(self.name(at, state));
        all.extend(self.one_word_move(at, state));
        self.motions(at, state, &mut all);
        all
    }

    /// How many moves there are. It stands apart, before or after them all.
    fn count<'a>(&self, at: Cursor<'a>, state: State) -> Option<Step<'a>> {
        let number = at.past_marks(&[Kind::Dash]).past_word(Job::Total).past_word(Job::Counted);
        let number = number.past_marks(&[Kind::Colon]);
        if state.owes_move || !matches!(number.kind(), Kind::Figure(_) | Kind::Numeral(_)) {
            return None;
        }
        let end = number.next().past_word(Job::Counted).past_word(Job::Total).past_word(Job::Total);

        // Where moves have no distance, `LDL 3` has one meaning. But `left 3` may mean three times.
        let is_lettered = state.spelling.is_some_and(|spelling| spelling != Spelling::Word);
        let follows_letters = is_lettered && !self.has_distances();
        let stands_apart = state.is_after_break() || number.taken > at.taken || follows_letters;
        let has_word = at.does(Job::Total) || at.does(Job::Counted) || end.taken > number.taken + 1;
        let has_own_line = state.last == Last::LineStart && end.is_at_line_end();
        let is_over = end.is_at_line_end()
            || matches!(end.kind(), Kind::Close | Kind::Colon | Kind::Stop | Kind::Comma);
        if !stands_apart || !is_over || self.has_distances() && !has_word && !has_own_line {
            return None;
        }
        let stage = match state.stage {
            Stage::BeforeMoves => Stage::BeforeMoves,
            _ => Stage::AfterCount,
        };
        Some((end, State { stage, ..state }))
    }

    /// The number of a move. Where it could be anything else, it must count on from the last.
    pub fn numbering<'a>(&self, at: Cursor<'a>, state: State) -> Option<Step<'a>> {
        let figure = at.past_word(Job::Numbering);
        let Kind::Figure(number) = figure.kind() else { return None };
        let starts_item = state.last == Last::LineStart || at.does(Job::Numbering);
        let is_first = state.stage == Stage::BeforeMoves;
        let counts_on = number.checked_sub(1) == Some(state.number) && (is_first || number > 1);
        let is_name = self.game.piece_called(figure.token().text).is_some();

        let mark = figure.next();
        let (end, is_plainly_one) = match mark.kind() {
            Kind::Stop | Kind::LoneClose => (mark.next(), starts_item),
            Kind::Close => (mark.next(), false),
            Kind::Colon => (mark.next(), starts_item && (!is_name || at.does(Job::Numbering))),
            Kind::Comma | Kind::Dash if starts_item => (mark.next(), false),
            _ => (mark, false),
        };
        let has_move = matches!(end.kind(), Kind::Word | Kind::Way(_) | Kind::Figure(_))
            || end.does(Job::Verb)
            || end.does(Job::Noun)
            || end.taken > mark.taken && !end.is_at_line_end();
        let is_in_place = starts_item || !state.owes_move && state.last != Last::Numbering;
        let may_be_one = counts_on && has_move && is_in_place && !self.is_subject(figure);
        // A list may start again from 1, but it skips no number.
        if number > state.number.saturating_add(1) || !is_plainly_one && !may_be_one {
            return None;
        }
        Some((end, State { number, last: Last::Numbering, ..state }))
    }
}

/// A mark or a word that parts two moves, or a name from its move.
fn break_(at: Cursor, state: State) -> Option<Step> {
    let parted = State { last: Last::Break, ..state };
    let state = match at.kind() {
        Kind::End if state.owes_move => return None,
        // All readings end in one state, where they are compared.
        Kind::End => State::default(),
        Kind::LineEnd => state.on_next_line(),
        Kind::Comma | Kind::Open if state.last == Last::LineStart => state,
        Kind::Close => state,
        Kind::Comma | Kind::Stop | Kind::Open => parted,
        Kind::Colon if state.stage == Stage::BeforeMoves => {
            State { last: Last::LineStart, ..state }
        }
        _ if at.does(Job::Link) => parted,
        _ => return None,
    };
    Some((at.next(), state))
}

/// A title such as `Moves`, before them all, or a verb such as `go`, before one.
fn filler(at: Cursor, state: State) -> Option<Step> {
    let is_title = at.does(Job::Title) && state.stage == Stage::BeforeMoves && !state.owes_move;
    let is_verb = at.does(Job::Verb) && !at.next().is_at_line_end();
    (is_title || is_verb).then_some((at.next(), state))
}
