//! The settings that follow a board: `red=X`, `exit=left` and `symbols=.#`.

use super::fields::{fields, is_key};
use super::kind::Kind;
use super::lines::Lines;
use crate::rush::model::Direction;
use crate::text::Fault;

pub(super) const KNOWN: &str =
    "the settings are red=LABEL, exit=left|right|up|down and symbols=.#, \
    after a board on its line, or below a grid or a CSV";

#[derive(Default)]
pub(super) struct Settings {
    pub red: Option<String>,
    pub exit: Option<Direction>,
    /// Whether `o` and `x` are vehicles like any other letter.
    pub only_marks: bool,
}

impl Settings {
    /// Those among the fields of a text.
    pub fn new(text: &str) -> Result<Self, Fault> {
        let mut settings = Self::default();
        if !text.contains('=') {
            return Ok(settings);
        }
        for (key, value) in fields(text).filter_map(|field| field.split_once('=')) {
            let exit = Direction::from_word(value);
            let is_changed = match (&*key.to_lowercase(), exit) {
                _ if !is_key(key) => false,
                ("red", _) => settings.red.replace(value.into()).is_some_and(|old| old != value),
                ("exit", Some(exit)) => settings.exit.replace(exit).is_some_and(|old| old != exit),
                ("symbols", _) if value == ".#" => {
                    settings.only_marks = true;
                    false
                }
                _ => return Err(format!("{key} cannot be {value:?}: {KNOWN}").into()),
            };
            if is_changed {
                return Err(format!("{key} is given twice, with different values").into());
            }
        }
        Ok(settings)
    }

    /// Takes the lines of settings below a board, unless they stand on top of the next one instead.
    pub fn below(lines: &mut Lines) -> Result<Self, Fault> {
        let count = lines.count_while(0, |_, item| item.kind == Kind::Settings);
        if count == 0
            || lines.ahead[0].after_gap && lines.peek(count).is_some_and(|next| !next.after_gap)
        {
            return Ok(Self::default());
        }
        let line = lines.ahead[0].number;
        let texts: Vec<String> = lines.ahead.drain(..count).map(|item| item.text).collect();
        Self::new(&texts.join(" ")).map_err(|fault| fault.on(line))
    }
}
