//! Text that may be passed over, since it cannot change the plan: comments and closing remarks.

use std::borrow::Cow;

use super::readings;
use super::tokens::{split_first, tokens, Kind, Token};
use crate::text::dialect::Dialect;

const NO_SOLUTION: [&str; 4] = ["no solution", "none", "unsolvable", "impossible"];

/// Whether all the words of a text say that there is no solution.
pub(super) fn says_unsolvable(text: &str) -> bool {
    const SENTENCES: [&str; 3] =
        ["there is no solution", "that there is no solution", "no solution exists"];
    let words = words(text).take(6).collect::<Vec<_>>().join(" ");
    NO_SOLUTION.iter().chain(&SENTENCES).any(|way| way.eq_ignore_ascii_case(&words))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    tokens(text).map(|token| token.text).filter(|word| word.contains(char::is_alphanumeric))
}

/// Whether free text holds a direction, a move, or a word for "no solution".
pub(crate) fn could_change_plan<G: Dialect>(game: &G, text: &str) -> bool {
    let (mut has_name, mut has_number) = (false, false);
    for token in tokens(text) {
        if is_move(game, token) {
            return true;
        }
        // A name and a number may be a move, even with a slip in its direction.
        has_number |= has_name && matches!(token.kind, Kind::Figure(_) | Kind::Numeral(_));
        has_name |= token.text != "a" && game.piece_called(token.text).is_some();
    }
    let lower = text.to_ascii_lowercase();
    let has_word = NO_SOLUTION.iter().chain(&["twice", "thrice"]).any(|word| lower.contains(word));
    has_number || has_word || is_moves(game, text)
}

/// Whether a word is a direction or a whole move. Small words, such as `we` and `all`, are English.
fn is_move<G: Dialect>(game: &G, token: Token) -> bool {
    let is_english = token.text.len() > 1 && token.text.ends_with(char::is_lowercase);
    match token.kind {
        Kind::Way(_) | Kind::Signed(_) => true,
        Kind::Word => !is_english && (token.spelling().is_some() || is_moves(game, token.text)),
        _ => false,
    }
}

fn is_moves<G: Dialect>(game: &G, text: &str) -> bool {
    readings::read(game, text).is_ok_and(|script| !script.moves.is_empty())
}

/// A text without the sentences at its end that cannot change the plan.
pub(super) fn without_closing_remarks<'a, G: Dialect>(game: &G, text: &'a str) -> &'a str {
    let mut rest = text.trim_end();
    while let Some((above, line)) = rest.rsplit_once('\n') {
        // A numbered line, a name and a word, or one word alone may be a move with a slip in it.
        let first = words(line).next().unwrap_or("");
        let is_prose = first.starts_with(char::is_alphabetic) && game.piece_called(first).is_none();
        let is_sentence = words(line).nth(1).is_some() || line.ends_with(['.', '!']);
        if !is_prose || !is_sentence || could_change_plan(game, line) {
            break;
        }
        rest = above.trim_end();
    }
    rest
}

/// A line up to its comment, which starts at a lone `#`. In `#2` and `##` there is none.
pub(crate) fn before_comment(line: &str) -> &str {
    let mut sides = line.match_indices('#').map(|(at, _)| (&line[..at], &line[at + 1..]));
    let lone = sides
        .find(|(before, after)| !before.ends_with('#') && split_first(after).0.trim().is_empty());
    lone.map_or(line, |(before, _)| before)
}

/// A text without its comments. A whole line after `#` may be a heading, so it stays if it could say who moves.
pub(crate) fn without_comments<'a, G: Dialect>(game: &G, text: &'a str) -> Cow<'a, str> {
    if !text.contains('#') {
        return text.into();
    }
    let is_name = |word| game.piece_called(word).is_some();
    let takes_direction = |line| is_moves(game, &format!("{line} up"));
    let mut kept = String::new();
    for line in text.lines() {
        let code = before_comment(line);
        let ends_with_name = || words(line).last().is_some_and(is_name);
        let is_heading = code.trim().is_empty() && (ends_with_name() || takes_direction(line));
        kept.extend([if is_heading { line } else { code }, "\n"]);
    }
    kept.into()
}
