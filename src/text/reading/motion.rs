//! The grammar's rules for which way a piece goes, and how far.
//!
//! ```text
//! motion        = way [distance] | distance [way]
//! way           = ["to" ["the"]] (DIRECTION | LETTERS)
//! distance      = ["by"] NUMBER [unit]
//! one-word-move = NAME+LETTERS[+FIGURE]
//! ```

use super::cursor::Cursor;
use super::grammar::Grammar;
use super::state::{Last, Names, Phrase, Scope, Stage, State};
use super::tokens::{split_first, tokens, Job, Kind, Spelling, Token};
use crate::text::dialect::{Dialect, Naming};

/// What may stand between a direction and its distance.
const GAPS: [Kind; 5] = [Kind::Comma, Kind::Colon, Kind::Dash, Kind::Open, Kind::Close];

/// Which way and how far, as it is written. It has one of the two at least.
#[derive(Clone, Copy)]
struct Motion<'a> {
    direction: Option<Token<'a>>,
    cells: Option<i64>,
    end: Cursor<'a>,
}

impl<G: Dialect> Grammar<'_, G> {
    /// Adds every motion that starts at a place, for each piece whose it could be.
    pub fn motions<'a>(&self, at: Cursor<'a>, state: State, all: &mut Vec<Phrase<'a, G::Move>>) {
        let Some(state) = self.before_motion(at, state) else { return };
        let mut add = |motion: Motion<'a>| {
            if !self.may_go_on(motion, state) {
                return;
            }
            all.extend(self.phrase(motion, state));
            // `R` need not be named, so on a later line the move could be its own.
            let is_unclear = state.scope == Scope::Lapsed && state.mover != 0;
            if is_unclear && matches!(self.naming, Naming::Letters { .. }) {
                all.extend(self.phrase(motion, State { mover: 0, ..state }));
            }
        };
        if let Some((direction, end)) = self.way(at) {
            let motion = Motion { direction: Some(direction), cells: None, end };
            add(motion);
            if let Some((cells, end)) = self.distance_after_way(end, state) {
                add(Motion { cells: Some(cells), end, ..motion });
            }
        }
        if let Some((cells, end)) = self.distance(at.past_marks(&[Kind::Dash])) {
            let motion = Motion { direction: None, cells: Some(cells), end };
            // The dash in `B - 2` may be a sign.
            if at.kind() != Kind::Dash {
                add(motion);
            }
            let way = if state.owes_move { end.past_marks(&GAPS) } else { end };
            let is_whole = matches!(at.kind(), Kind::Signed(_)) || self.is_subject(way);
            if let (Some((direction, end)), false) = (self.way(way), is_whole) {
                add(Motion { direction: Some(direction), end, ..motion });
            }
        }
    }

    /// The state in which a motion starts here, unless the word must be a name.
    fn before_motion(&self, at: Cursor, state: State) -> Option<State> {
        // In `3, 2 UP` the 2 may be the distance that is owed.
        if state.last == Last::Name || state.owes_move && matches!(at.kind(), Kind::Figure(_)) {
            return Some(state);
        }
        if self.is_subject(at) || self.is_move_as_we_print(at.token(), state) {
            return None;
        }
        match state.names {
            _ if !self.could_start_move(at, state) => Some(state),
            Names::Used => None,
            _ => Some(State { names: Names::Unused, ..state }),
        }
    }

    /// On a map with helpers, an answer such as `RU RL` is two moves.
    fn is_move_as_we_print(&self, word: Token, state: State) -> bool {
        self.naming == Naming::Letters { has_others: true }
            && state.stage == Stage::BeforeMoves
            && !state.owes_move
            && matches!(word.text, "RU" | "RD" | "RL" | "RR")
    }

    /// Whether a motion has a piece to go with. Without a name of its own, it goes on from the last move.
    fn may_go_on(&self, motion: Motion, state: State) -> bool {
        let spelling = motion.direction.and_then(Token::spelling);
        match state.scope {
            Scope::Heading if spelling.is_none() => false,
            _ if state.owes_move => true,
            Scope::Word => false,
            // In `B up, right` one vehicle goes on. In `B up, R, 2` it does not.
            _ if self.has_distances() => spelling.is_some() && spelling == state.spelling,
            _ => true,
        }
    }

    fn way<'a>(&self, at: Cursor<'a>) -> Option<(Token<'a>, Cursor<'a>)> {
        let at = if at.does(Job::Towards) { at.next().past_word(Job::Article) } else { at };
        let word = at.token();
        let is_run = word.spelling()? != Spelling::Word && word.text.len() > 1;
        if is_run && (self.has_distances() || self.is_english(word)) {
            return None;
        }
        Some((word, at.next()))
    }

    fn is_english(&self, word: Token) -> bool {
        word.text.ends_with(char::is_lowercase) && !self.is_in_small_letters
    }

    fn distance<'a>(&self, at: Cursor<'a>) -> Option<(i64, Cursor<'a>)> {
        let number = at.past_word(Job::By);
        let cells = match number.kind() {
            _ if !self.has_distances() => return None,
            Kind::Figure(cells) | Kind::Numeral(cells) => cells.into(),
            Kind::Signed(cells) => cells,
            _ => return None,
        };
        Some((cells, number.next().past_word(Job::Unit)))
    }

    /// The distance after a direction, unless that number starts the next move.
    fn distance_after_way<'a>(&self, at: Cursor<'a>, state: State) -> Option<(i64, Cursor<'a>)> {
        let near = at.past_marks(&GAPS);
        let number = near.past_marks(&[Kind::Stop, Kind::LineEnd]).past_marks(&GAPS);
        let (cells, end) = self.distance(number)?;
        // After a full stop or a line end, it must stand alone on its line, or end the answer.
        let is_last = end.past_marks(&[Kind::Close, Kind::Stop, Kind::LineEnd]).kind() == Kind::End;
        if number.taken > near.taken
            && !is_last
            && !number.next().past_marks(&[Kind::Close]).is_at_line_end()
        {
            return None;
        }
        let moved =
            State { stage: Stage::AmongMoves, last: Last::Break, owes_move: false, ..state };
        let is_numbering = number.taken > at.taken
            && end.kind() == Kind::Stop
            && self.numbering(number, moved).is_some();
        if is_numbering || self.is_subject(number) {
            return None;
        }
        Some((cells, end))
    }

    /// A name and its motion in one word: `aRD`, `BU2`.
    pub fn one_word_move<'a>(&self, at: Cursor<'a>, state: State) -> Option<Phrase<'a, G::Move>> {
        let word = at.token();
        let may_name =
            !state.owes_move && state.names != Names::Unused && !self.is_list_of_directions;
        if word.kind != Kind::Word || !may_name || self.is_english(word) {
            return None;
        }
        let letters = word.text.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let (name, run) = match self.naming {
            Naming::Labels => letters.split_at_checked(letters.len().checked_sub(1)?)?,
            Naming::Letters { .. } => split_first(word.text),
            Naming::Words => return None,
        };
        let direction = Token { text: run, ..word };
        let spelling = direction.spelling()?;
        let (piece, stranger) = self.piece(Token { text: name, ..word })?;
        // A piece that is not there counts only if it is spelt as we spell a helper: `xU`.
        let is_as_we_write = name.starts_with(char::is_lowercase) && !spelling.is_small();
        if stranger.is_some() && (self.has_distances() || !is_as_we_write) {
            return None;
        }
        // `DLUL` is four directions, even beside a helper `d`.
        if word.spelling().is_some() && run.len() > 1 && name != "R" && !spelling.is_small() {
            return None;
        }
        let (cells, end) = match (&word.text[letters.len()..], self.distance(at.next())) {
            // `DD+2` is a label for each cell.
            _ if matches!(at.next().kind(), Kind::Signed(_)) => return None,
            ("", Some((cells, end))) if !self.is_subject(at.next()) => (Some(cells), end),
            ("", _) => (None, at.next()),
            (figure, _) => (Some(figure.parse().ok()?), at.next()),
        };
        let state = State { mover: piece, scope: Scope::Word, names: Names::Used, ..state };
        let phrase = self.phrase(Motion { direction: Some(direction), cells, end }, state)?;
        Some(Phrase { stranger, ..phrase })
    }

    /// The moves that a motion makes with the state's piece.
    fn phrase<'a>(&self, motion: Motion<'a>, state: State) -> Option<Phrase<'a, G::Move>> {
        let cells = motion.cells.unwrap_or(1);
        let make = |way| self.game.move_of(state.mover, way, cells);
        let spelling = motion.direction.and_then(Token::spelling);
        let moves = match motion.direction {
            None => vec![make(None)?],
            Some(_) if cells < 0 => return None,
            Some(word) => word.ways().map(|way| make(Some(way))).collect::<Option<_>>()?,
        };
        let last = if motion.cells.is_some() { Last::Distance } else { Last::Direction };
        let state = State { stage: Stage::AmongMoves, owes_move: false, last, spelling, ..state };
        Some(Phrase { tokens: motion.end.taken, state, moves, stranger: None })
    }
}

/// Whether every word that is no name ends in a small letter, of one alphabet of directions.
pub(super) fn is_in_small_letters<G: Dialect>(game: &G, text: &str) -> bool {
    let is_motion = |word: &Token| {
        let is_plainly_name = word.spelling().is_none() || text[word.end()..].starts_with(':');
        let is_name = is_plainly_name && game.piece_called(word.text).is_some();
        matches!(word.kind, Kind::Word | Kind::Way(_) | Kind::Signed(_)) && !is_name
    };
    let mut spellings = tokens(text).filter(is_motion).map(|word| {
        let (_, last) = word.text.rmatch_indices(char::is_alphabetic).next()?;
        Token { text: last, ..word }.spelling()
    });
    let first = spellings.next().flatten();
    first.is_some_and(|first| first.is_small()) && spellings.all(|other| other == first)
}
