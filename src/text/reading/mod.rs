//! Reads an answer as people, bots and language models write it, and never guesses.
//!
//! 1. `frame` finds the answer in a text that may reason first.
//! 2. `tokens` splits it into words and marks.
//! 3. `grammar` gives each of them a job, and `readings` makes sure that they allow only one plan.
//!
//! A game supplies a [`Dialect`]: its pieces' names, and what a move is.

mod cursor;
mod frame;
mod grammar;
mod list;
mod motion;
mod name;
mod readings;
mod remark;
mod state;
mod tokens;

pub(crate) use list::{is_header, List};
pub(crate) use remark::{could_change_plan, without_comments};
pub(crate) use tokens::spelt_way;

use super::claim::{Claim, Context, Said, Script};
use super::dialect::{Dialect, Plain};
use super::notation::Notation;
use super::record::Record;
use crate::fault::Fault;
use crate::game::Game;
use crate::wording::without_fences;

/// How deep records may lie in records.
const DEEPEST: usize = 4;

/// Reads an answer in any form. Whether its moves are legal is not looked at.
pub fn read_answer<G: Notation>(game: &G, text: &str) -> Reading<G> {
    Reader { game, context: Context::default() }.answer(text)
}

/// Reads the moves of a game so far, in any form of an answer. There may be none.
pub fn read_played<G: Notation>(game: &G, text: &str) -> Result<Vec<G::Move>, Fault> {
    let reader = Reader { game, context: Context { may_stop_short: true, depth: 0 } };
    let Some(claim) = reader.text(text)? else { return Ok(Vec::new()) };
    let no_moves = || Fault::new("this says that there is no solution, and holds no moves");
    claim.into_script()?.ok_or_else(no_moves)?.into_plan()
}

/// Reads the answer in a record's `field`.
pub fn read_field<G: Notation>(game: &G, record: &Record, field: &str) -> Reading<G> {
    Reader { game, context: Context::default() }.field(record, field)
}

/// [`Notation::read_claim`] for a game with a dialect.
pub(crate) fn in_words<G: Dialect>(game: &G, text: &str, context: Context) -> Said<G::Move> {
    let text = &*frame::without_reasoning(text);
    let frame = frame::find(game, text)?;
    let start = readings::place(text, frame.start);
    let mut claim =
        Reader { game, context }.bare(&text[frame]).map_err(|fault| shift(fault, start))?;
    if let Some(Claim::Plan(Script { unknown_piece: Some((_, fault)), .. })) = &mut claim {
        *fault = shift(fault.clone(), start);
    }
    Ok(claim)
}

/// [`Notation::read_move`] for such a game.
pub(crate) fn one_move<G: Dialect>(game: &G, text: &str) -> Result<G::Move, String> {
    match read_played(game, text).map_err(|fault| fault.message)?[..] {
        [only] => Ok(only),
        _ => Err(game.expected()),
    }
}

type Reading<G> = Result<Claim<<G as Game>::Move>, Fault>;

struct Reader<'a, G> {
    game: &'a G,
    context: Context,
}

impl<G: Notation> Reader<'_, G> {
    fn answer(&self, text: &str) -> Reading<G> {
        match self.text(text)? {
            Some(claim) => Ok(claim),
            None if self.game.is_won() => Ok(Claim::Plan(Script::default())),
            None => Err("the answer holds no moves".into()),
        }
    }

    fn text(&self, text: &str) -> Said<G::Move> {
        if text.len() > G::LONGEST_ANSWER {
            let limit = G::LONGEST_ANSWER >> 20;
            return Err(format!("the answer is over the limit of {limit} MiB").into());
        }
        // A record may hold a frame, so it must not be taken for text round one.
        if let Ok(record) = Record::parse(without_fences(text)) {
            return self.record(&record).map(Some);
        }
        self.game.read_claim(text, self.context)
    }

    fn record(&self, record: &Record) -> Reading<G> {
        let missing = || Fault::new("missing field `moves` or `answer`");
        self.field(record, record.answer_field()?.ok_or_else(missing)?)
    }

    fn field(&self, record: &Record, name: &str) -> Reading<G> {
        if self.context.depth == DEEPEST {
            return Err(format!("the answer lies in over {DEEPEST} records").into());
        }
        let inner =
            Reader { context: Context { depth: self.context.depth + 1, ..self.context }, ..*self };
        let text = record.text(name).ok_or_else(|| format!("missing field `{name}`"))?;
        match (name, record.get(name) == Some("null")) {
            ("moves", true) => without_moves(record),
            ("moves", false) => with_length(inner.answer(&text)?, record),
            (_, true) => Err(format!("`{name}` is null").into()),
            (_, false) => inner.answer(&text),
        }
    }
}

impl<G: Dialect> Reader<'_, G> {
    /// Reads a text that is all answer.
    fn bare(&self, text: &str) -> Said<G::Move> {
        let inside = without_fences(text);
        if inside.starts_with('{') {
            return self.record(&Record::parse(inside)?).map(Some);
        }
        if let Some(script) = self.list_in(inside).and_then(|list| list::read(self.game, list)) {
            return Ok(Some(Claim::Plan(script?)));
        }
        if let Ok(length) = inside.parse() {
            return Ok(Some(Claim::Length(length)));
        }
        let text = match self.game.to_plain(text, self.context.may_stop_short)? {
            Plain::Moves(script) => return Ok(Some(Claim::Plan(script))),
            Plain::Text(text) => text,
        };
        if remark::says_unsolvable(&text) {
            return Ok(Some(Claim::Unsolvable));
        }
        let script = readings::read(self.game, &text)?;
        Ok((!script.moves.is_empty()).then_some(Claim::Plan(script)))
    }

    /// The part of a text in square brackets, if at most a count or a title stands beside it.
    fn list_in<'a>(&self, text: &'a str) -> Option<&'a str> {
        let (start, end) = (text.find('[')?, text.rfind(']')? + 1);
        let is_silent = |part| readings::read(self.game, part).is_ok_and(|it| it.moves.is_empty());
        let is_alone = is_silent(&text[..start]) && is_silent(&text[end..]);
        text.get(start..end).filter(|_| is_alone)
    }
}

/// What `solve` means by `"moves": null`.
fn without_moves<M>(record: &Record) -> Result<Claim<M>, Fault> {
    if record.get("error").is_some_and(|error| error != "null") {
        return Err("the JSON holds an `error`, and no answer".into());
    }
    if record.get("proved") == Some("false") {
        return Err("the JSON says that no answer was found in time".into());
    }
    Ok(Claim::Unsolvable)
}

/// Refuses a record whose `moves` have lost or gained some since its `length` was written.
fn with_length<M>(claim: Claim<M>, record: &Record) -> Result<Claim<M>, Fault> {
    // `check` writes a `length` of its own, which counts as the game does.
    let length = record.get("length").filter(|_| record.get("verdict").is_none());
    match (&claim, length) {
        (Claim::Plan(Script { moves, .. }), Some(length))
            if length != "null" && length.parse() != Ok(moves.len() as f64) =>
        {
            Err(format!("`length` is not {}, the number of `moves`", moves.len()).into())
        }
        _ => Ok(claim),
    }
}

/// Gives a fault in a frame its place in the whole text, where the frame has this line and column.
fn shift(fault: Fault, (line, column): (usize, usize)) -> Fault {
    let indent = if fault.line == Some(1) { column - 1 } else { 0 };
    let (line, column) =
        (fault.line.map(|own| own + line - 1), fault.column.map(|own| own + indent));
    Fault { line, column, ..fault }
}
