//! The JSON of an answer to either game.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::Deserialize;
use serde_json::value::RawValue;

#[derive(Deserialize)]
struct Answer<'a> {
    length: Option<usize>,
    #[serde(borrow, deserialize_with = "Option::deserialize")]
    moves: Option<&'a RawValue>,
    error: Option<&'a RawValue>,
}

/// Reads each move as it comes, so that a long list takes no more memory than its moves.
struct Moves<F>(F);

impl<'de, M, F: FnMut(&str) -> Result<M, String>> Visitor<'de> for Moves<F> {
    type Value = Vec<M>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("`moves` to be a list or null")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Vec<M>, A::Error> {
        let mut moves = Vec::new();
        while let Some(text) = list.next_element::<Cow<str>>()? {
            let played = self.0(&text)
                .map_err(|fault| A::Error::custom(format!("move {}: {fault}", moves.len() + 1)));
            moves.push(played?);
        }
        Ok(moves)
    }
}

/// The `moves` of an object, or `None` if they are null.
pub(crate) fn read_moves<M>(
    text: &str,
    read: impl FnMut(&str) -> Result<M, String>,
) -> Result<Option<Vec<M>>, String> {
    // A message may quote the input, which can be long.
    let fault = |error: serde_json::Error| format!("bad JSON: {:.200}", error.to_string());
    let answer: Answer = serde_json::from_str(text).map_err(fault)?;
    if answer.error.is_some() {
        return Err("the JSON holds an `error`, and no answer".into());
    }
    let Some(moves) = answer.moves else { return Ok(None) };
    let moves = serde_json::Deserializer::from_str(moves.get())
        .deserialize_seq(Moves(read))
        .map_err(fault)?;
    match answer.length {
        Some(length) if length != moves.len() => {
            Err(format!("`length` is not {}, the number of `moves`", moves.len()))
        }
        _ => Ok(Some(moves)),
    }
}
