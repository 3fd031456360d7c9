//! One JSON object on a line: a puzzle, an answer or a result, with whatever else its writer put there.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::value::{to_raw_value, RawValue};

use crate::fault::{Fault, FaultKind};
use crate::wording::excerpt;

/// A field with one of these in its name may hold a model's reply.
const REPLIES: [&str; 8] =
    ["answer", "response", "reply", "completion", "output", "prediction", "generat", "attempt"];

/// The fields in their order. Values stay as they were spelt, so that an id of any length survives.
#[derive(Clone, Debug, Default)]
pub struct Record(IndexMap<String, Box<RawValue>>);

/// A message may quote the input, which can be long.
pub(super) fn bad_json(error: serde_json::Error) -> Fault {
    Fault::of(FaultKind::BadJson, format!("bad JSON: {:.200}", error.to_string()))
}

impl Record {
    /// Whether a line is meant as a record, even if it is cut short.
    pub fn is_meant(line: &str) -> bool {
        line.trim_start().strip_prefix('{').is_some_and(|rest| !rest.trim().is_empty())
    }

    /// Reads one object.
    ///
    /// # Errors
    ///
    /// If the text is not one.
    pub fn parse(text: &str) -> Result<Self, Fault> {
        serde_json::from_str(text).map(Self).map_err(bad_json)
    }

    fn index(&self, name: &str) -> Option<usize> {
        let in_any_case = || self.0.keys().position(|key| key.eq_ignore_ascii_case(name));
        self.0.get_index_of(name).or_else(in_any_case)
    }

    /// The JSON of the field with this name, in any letter case.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.index(name).map(|index| self.0[index].get())
    }

    /// The text in the field with this name, or its JSON if it holds something else.
    pub fn text(&self, name: &str) -> Option<Cow<'_, str>> {
        let json = self.get(name)?;
        Some(serde_json::from_str::<String>(json).map_or(json.into(), Cow::from))
    }

    /// Takes out the fields with just these names.
    pub fn remove_all(&mut self, names: &[&str]) {
        self.0.retain(|name, _| !names.contains(&name.as_str()));
    }

    /// Adds a field at the end, or changes it where it is.
    pub fn set(&mut self, name: &str, value: impl Serialize) {
        self.0.insert(name.into(), to_raw_value(&value).expect("our values have text for keys"));
    }

    /// The same record with that field.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Serialize) -> Self {
        self.set(name, value);
        self
    }

    /// The field that holds the record's answer, if it has one: `answer`, or else `moves`.
    ///
    /// # Errors
    ///
    /// If that could be the key, and the answer be in another field.
    pub fn answer_field(&self) -> Result<Option<&'static str>, Fault> {
        let could_be_reply = |name: &&str| {
            let name = name.to_lowercase();
            let is_text =
                || self.get(&name).is_some_and(|json| json.starts_with(['"', '[', '{', 'n']));
            name != "answer" && REPLIES.iter().any(|reply| name.contains(reply)) && is_text()
        };
        if let Some(name) = self.names().find(could_be_reply).map(excerpt) {
            let why = format!(
                "the record has a `{name}`: say which field to judge, as in --field {name}"
            );
            return Err(Fault::new(why));
        }
        let field = ["answer", "moves"].into_iter().find(|name| self.get(name).is_some());
        if field == Some("moves") && self.get("prompt").is_some() {
            let why = "the record has a `prompt`, so its `moves` are the key";
            return Err(format!("{why}: name the reply's field with --field").into());
        }
        Ok(field)
    }

    /// The names of the fields.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// Sets each field of another record.
    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(&self.0).map_err(|_| fmt::Error)?)
    }
}
