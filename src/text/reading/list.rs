//! Reads a list of moves: in JSON, as Python prints it, or as the rows of a table.
//!
//! Each item goes through the grammar alone, and each of its fields must have a job.

use std::borrow::Cow;

use serde_json::value::RawValue;
use serde_json::Value;

use super::readings;
use crate::direction::Direction;
use crate::fault::Fault;
use crate::text::claim::Script;
use crate::text::dialect::{Dialect, Naming, Plain};
use crate::text::record::bad_json;
use crate::wording::excerpt;

const PIECES: [&str; 9] =
    ["car", "vehicle", "piece", "robot", "label", "name", "color", "colour", "id"];
const DIRECTIONS: [&str; 4] = ["direction", "dir", "way", "action"];
const DISTANCES: [&str; 6] = ["distance", "steps", "cells", "squares", "spaces", "amount"];
const REMEDY: &str = "call it `direction` or `distance`, or take it out";

/// Whether these are the names of a table's columns, in small letters.
pub(crate) fn is_header(names: &[&str]) -> bool {
    let has = |name: &&str| names.contains(name);
    PIECES.iter().any(has) && DIRECTIONS.iter().chain(&DISTANCES).chain(&["move"]).any(has)
}

/// The moves of a list so far.
pub(crate) struct List<'a, G: Dialect> {
    game: &'a G,
    pub script: Script<G::Move>,
    items: u64,
    /// What the first item's numbering is: 0 or 1.
    first_number: Option<u64>,
}

impl<'a, G: Dialect> List<'a, G> {
    pub fn new(game: &'a G) -> Self {
        Self { game, script: Script::default(), items: 0, first_number: None }
    }

    /// Adds an item such as `{"car": "B", "direction": "up"}`, whose keys are in small letters.
    pub fn add_fields(&mut self, fields: &[(String, Cow<str>)]) -> Result<(), String> {
        let place = |keys: &[&str]| {
            keys.iter().find_map(|key| fields.iter().position(|field| field.0 == *key))
        };
        let (piece, direction, distance) = (place(&PIECES), place(&DIRECTIONS), place(&DISTANCES));
        // A number could be a distance too, unless it comes first or the move has its distance.
        let is_numbering = |place: usize| {
            piece.is_some_and(|piece| place < piece)
                || distance.is_some()
                || self.game.naming() != Naming::Labels
        };
        // Beside a direction or a distance, a number in `move` has no plain job.
        let has_motion = direction.is_some() || distance.is_some();
        let whole =
            place(&["move"]).filter(|&it| !has_motion || fields[it].1.parse::<u64>().is_err());

        let parts = [piece, direction, whole, distance];
        for (place, (key, value)) in fields.iter().enumerate() {
            if parts.contains(&Some(place)) || value.is_empty() {
                continue;
            }
            let counts_on = value.parse::<u64>().is_ok_and(|number| {
                is_numbering(place)
                    && number == *self.first_number.get_or_insert(number.min(1)) + self.items
            });
            if !counts_on {
                return Err(format!(
                    "the job of the field {:?} is unclear; {REMEDY}",
                    excerpt(key)
                ));
            }
        }
        let mut words = Vec::from_iter(parts.into_iter().flatten().map(|place| &*fields[place].1));
        if piece.is_some() {
            words.insert(1, ":");
            words.insert(0, "piece");
        }
        self.add_text(&words.join(" "))
    }

    fn add_value(&mut self, item: &Value) -> Result<(), String> {
        match item {
            Value::Object(fields) => {
                let fields = fields.iter().map(|(key, value)| (key.to_lowercase(), text_of(value)));
                self.add_fields(&Vec::from_iter(fields))
            }
            // `["R", "U"]` is `R: U`.
            Value::Array(parts) => {
                let mut words = Vec::from_iter(parts.iter().map(text_of));
                if words.len() > 1 && self.game.piece_called(&words[0]).is_some() {
                    words[0] = format!("piece {}:", words[0]).into();
                }
                self.add_text(&words.join(" "))
            }
            other => self.add_text(&text_of(other)),
        }
    }

    fn add_text(&mut self, text: &str) -> Result<(), String> {
        self.items += 1;
        if let Some(played) = as_we_write(self.game, text) {
            self.script.moves.push(played);
            return Ok(());
        }
        let own = match self.game.to_plain(text, false).map_err(|fault| fault.message)? {
            Plain::Text(text) => readings::read(self.game, &text).map_err(|fault| fault.message)?,
            Plain::Moves(_) => Script::default(),
        };
        if own.moves.is_empty() {
            return Err("it is no move".into());
        }
        if let Some((index, fault)) = own.unknown_piece {
            let index = self.script.moves.len() + index;
            self.script.unknown_piece.get_or_insert((index, Fault::new(fault.message)));
        }
        self.script.moves.extend(own.moves);
        Ok(())
    }
}

fn text_of(value: &Value) -> Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Cow::from)
}

/// In a list, `RU` and `R U` are one move, even where they could be two in a text.
fn as_we_write<G: Dialect>(game: &G, item: &str) -> Option<G::Move> {
    let item = item.replace(' ', "");
    let piece = game.piece_called(item.get(..item.len().checked_sub(1)?)?)?;
    let moves = Direction::ALL.map(|way| game.move_of(piece, Some(way), 1));
    moves.into_iter().flatten().find(|&played| game.spell(played).replace(' ', "") == item)
}

/// The moves in a text in square brackets, unless that is no list of JSON or of Python.
pub(super) fn read<G: Dialect>(game: &G, text: &str) -> Option<Result<Script<G::Move>, Fault>> {
    let from_python = text.replace('\'', "\"").replace('(', "[").replace(')', "]");
    let parse = serde_json::from_str::<Vec<&RawValue>>;
    let mut list = List::new(game);
    for (number, item) in (1..).zip(parse(text).or_else(|_| parse(&from_python)).ok()?) {
        let item = serde_json::from_str(item.get()).map_err(|error| bad_json(error).message);
        if let Err(why) = item.and_then(|item| list.add_value(&item)) {
            return Some(Err(format!("move {number}: {why}").into()));
        }
    }
    Some(Ok(list.script))
}
