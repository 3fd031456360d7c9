//! The grammar's rules for who moves.
//!
//! ```text
//! name = ["the"] [noun] NAME [noun] [verb] [":"]
//! ```
//!
//! Any breaks may stand between a name and its motion. So wherever `R` could be a robot or a direction,
//! both are tried. The only exceptions are [`Grammar::is_subject`], [`Grammar::could_start_move`] and
//! [`is_list_of_directions`], without which what we print and ask for could not be read.

use super::cursor::Cursor;
use super::grammar::Grammar;
use super::state::{Last, Names, Phrase, Scope, State};
use super::tokens::{is_space, split_first, tokens, Job, Kind, Token};
use crate::text::dialect::{Dialect, Missing, Naming};

impl<G: Dialect> Grammar<'_, G> {
    pub fn name<'a>(&self, at: Cursor<'a>, state: State) -> Option<Phrase<'a, G::Move>> {
        if state.owes_move || state.names == Names::Unused {
            return None;
        }
        let is_named_at_once = self.game.piece_called(at.token().text).is_some();
        let name =
            if is_named_at_once { at } else { at.past_word(Job::Article).past_word(Job::Noun) };
        let (piece, stranger) =
            self.piece_by_cells(name.token()).or_else(|| self.piece(name.token()))?;
        let end = name.next().past_word(Job::Noun).past_word(Job::Verb);
        let has_colon = end.kind() == Kind::Colon;
        let has_noun = name.taken > at.taken || name.next().does(Job::Noun);
        if !has_colon && !has_noun && !self.may_be_bare_name(name, stranger.is_some(), state) {
            return None;
        }
        // A number that names no piece is likelier a numbering, as in `1: 3 UP`.
        let is_odd_number =
            stranger.is_some() && matches!(name.kind(), Kind::Figure(_)) && !has_noun;
        if is_odd_number && end.past_marks(&[Kind::Colon, Kind::Comma]).token().spelling().is_none()
        {
            return None;
        }
        let (end, scope) = if has_colon { (end.next(), Scope::Colon) } else { (end, Scope::Line) };
        let state = State { mover: piece, scope, names: Names::Used, ..state };
        let state = State { last: Last::Name, owes_move: true, ..state };
        Some(Phrase { tokens: end.taken, state, moves: Vec::new(), stranger })
    }

    /// Whether a word may be a name, although no noun or colon says so.
    fn may_be_bare_name(&self, at: Cursor, is_stranger: bool, state: State) -> bool {
        let (word, next) = (at.token(), at.next());
        if matches!(word.kind, Kind::Figure(_)) {
            // In `1. 3 UP` the 1 is a numbering, and in `3 UP 1, 2 LEFT` it is a distance.
            let motion = next.past_marks(&[Kind::Comma, Kind::Open, Kind::LineEnd]);
            let is_distance = state.last == Last::Direction && motion.token().spelling().is_none();
            return next.kind() != Kind::Stop && !is_distance;
        }
        if is_stranger && !self.has_distances() {
            let is_english = ["a", "A", "I"].contains(&word.text);
            return !is_english && (word.spelling().is_none() || is_before_unlike_direction(at));
        }
        !self.is_list_of_directions
    }

    /// The piece that a token names, and the token if the puzzle lacks it. Piece 0 stands in for one that is unknown.
    pub fn piece<'a>(&self, token: Token<'a>) -> Option<(usize, Option<Token<'a>>)> {
        if let Some(piece) = self.game.piece_called(token.text) {
            return Some((piece, None));
        }
        match self.game.missing_piece(token.text)? {
            Missing::Absent(piece) => Some((piece, Some(token))),
            Missing::Unknown(_) => Some((0, Some(token))),
        }
    }

    /// A label that is written once for each cell of its vehicle, as in `BB+1`.
    fn piece_by_cells<'a>(&self, token: Token<'a>) -> Option<(usize, Option<Token<'a>>)> {
        let (label, rest) = split_first(token.text);
        let is_repeated = !rest.is_empty() && rest.trim_start_matches(label).is_empty();
        let is_label = self.game.piece_called(token.text).is_some();
        if !is_repeated || is_label || !self.has_distances() || token.kind != Kind::Word {
            return None;
        }
        self.piece(Token { text: label, ..token })
    }

    /// Whether a word can only be a name, since a direction of another spelling follows: `R up`, `3 LEFT`.
    pub fn is_subject(&self, at: Cursor) -> bool {
        let word = at.token();
        let is_name = || match word.kind {
            Kind::Figure(_) => self.piece(word).is_some(),
            _ => self.game.piece_called(word.text).is_some(),
        };
        // In `a,R d,U` the `R` is a direction, although `d` could be one too.
        let is_before_name = || {
            word.spelling().is_some() && self.game.piece_called(at.next().token().text).is_some()
        };
        is_before_unlike_direction(at) && is_name() && !is_before_name()
    }

    /// Whether a name and a direction start here, after a break, as in `a L, R U` or `(R, U)`. That is two
    /// directions only in an answer that names no piece at all, or under `a:`.
    pub fn could_start_move(&self, at: Cursor, state: State) -> bool {
        let second = at.next().next();
        let is_pair = at.next().kind() == Kind::Comma && second.next().kind() == Kind::Close;
        let direction = if is_pair { second } else { at.next() };
        state.is_after_break()
            && !state.owes_move
            && !matches!(state.scope, Scope::Colon | Scope::Heading)
            && direction.token().spelling().is_some()
            && self.game.piece_called(at.token().text).is_some()
    }
}

fn is_before_unlike_direction(at: Cursor) -> bool {
    let next = at.next().token().spelling();
    next.is_some() && next != at.token().spelling()
}

/// Whether an answer is plainly directions alone: `RULD` for a lone robot, or single letters that
/// are all written alike, as in `U, R, D`. But `R, U, R, D` could be two moves, and so is not.
pub(super) fn is_list_of_directions<G: Dialect>(game: &G, text: &str) -> bool {
    let Naming::Letters { has_others } = game.naming() else { return false };
    let is_name = |word: Token| game.piece_called(split_first(word.text).0).is_some();
    let mut words = tokens(text).filter(|token| matches!(token.kind, Kind::Word | Kind::Way(_)));
    let Some(first) = words.next() else { return false };
    if first.spelling().is_none() || has_others && is_name(first) {
        return false;
    }
    let Some(second) = words.next() else { return true };

    // Numberings may differ, and so may the spaces at the ends of a line.
    let shape = |part: &str| {
        let has_lines = part.contains('\n');
        part.replace(|symbol: char| symbol.is_ascii_digit() || has_lines && is_space(symbol), "")
    };
    let gap = shape(&text[first.end()..second.at]);
    let (mut last, mut count, mut could_be_pairs) = (first, 1, is_name(first));
    for word in [second].into_iter().chain(words) {
        let is_alike = word.text.len() == 1 && word.spelling() == first.spelling();
        if !is_alike || first.text.len() > 1 || shape(&text[last.end()..word.at]) != gap {
            return false;
        }
        could_be_pairs &= count % 2 == 1 || is_name(word);
        (last, count) = (word, count + 1);
    }
    let has_own_lines = gap.split_once('\n').is_some_and(|(line_end, line_start)| {
        let before = shape(&format!("\n{}", &text[..first.at]));
        before.rsplit('\n').next() == line_start.rsplit('\n').next()
            && text[last.end()..].starts_with(line_end)
    });
    has_own_lines || !could_be_pairs || count % 2 == 1
}
