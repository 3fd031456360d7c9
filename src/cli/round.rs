//! `solve --after`: the position that the next round starts from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{ensure, Context};
use serde_json::Value;

use super::input::Source;
use super::output::{is_same_file, protect};
use super::played::{after_played, check_stdin};
use super::terminal::note;
use crate::text::pack::rows;
use crate::text::{Entry, Notation, Record};

/// The input as it came.
pub(super) struct Original {
    /// `None` unless it is UTF-8.
    text: Option<String>,
    /// Whether `--after` names its file.
    is_overwritten: bool,
}

#[derive(clap::Args)]
pub(super) struct Round {
    /// Write the puzzle with its pieces where the answer leaves them. It may be the input itself, of which only the position then changes
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    pub after: Option<PathBuf>,
    /// With --after, play these moves instead of the answer; `-` for stdin
    #[arg(long, value_name = "FILE", requires = "after")]
    played: Option<PathBuf>,
}

impl Round {
    /// Refuses what can be known to be wrong before any work is done.
    pub fn check(&self, input: &Path) -> anyhow::Result<()> {
        check_stdin(input, self.played.as_deref())?;
        protect(self.played.as_deref().as_slice(), self.after.as_deref())
    }

    /// The same source, and a copy of it if a round is asked for.
    pub fn keep_input(
        &self,
        source: Source,
        input: &Path,
    ) -> anyhow::Result<(Source, Option<Original>)> {
        let Some(after) = &self.after else { return Ok((source, None)) };
        let name = source.name.clone();
        let bytes = source.bytes()?;
        let text = String::from_utf8(bytes.clone()).ok();
        let original = Original { text, is_overwritten: is_same_file(input, after) };
        Ok((Source::of(&name, bytes), Some(original)))
    }

    /// The text for `--after`. `plan` is `None` if the search gave no answer in time.
    pub fn next<G: Notation>(
        &self,
        reader: &G::Reader,
        original: &Original,
        entry: &Entry<G>,
        plan: Option<&[G::Move]>,
    ) -> anyhow::Result<Option<String>> {
        let Ok(game) = &entry.puzzle else { return Ok(None) };
        let next = match (&self.played, plan) {
            (Some(path), _) => after_played(game, path)?,
            (None, Some(plan)) => game.after(plan).ok().context("our answer is illegal")?,
            (None, None) => {
                note("--after is not written, since there is no answer yet");
                return Ok(None);
            }
        };
        if self.played.is_some() && !next.is_won() {
            note("note: the moves that were played do not win");
        }
        let next = next.new_round();
        let rewritten = original.text.as_ref().and_then(|text| match &entry.record {
            // Its `played` would be made again, from the new position.
            Some(_) if entry.start.is_some() => None,
            Some(record) => rewrite_record(text, record, game, &next),
            None => game.rewrite(text, &next),
        });
        match rewritten {
            Some(text) if is_read_as(reader, &text, &next) => Ok(Some(text)),
            _ => {
                ensure!(
                    !original.is_overwritten,
                    "--after cannot change only the position in this input, which is left as it is: name another file"
                );
                Ok(Some(next.write().trim_end().to_owned() + "\n"))
            }
        }
    }
}

/// The text of a record, with its puzzle rewritten in the shape that it has: a text, rows or cells.
fn rewrite_record<G: Notation>(text: &str, record: &Record, game: &G, next: &G) -> Option<String> {
    let (name, json) = G::FIELDS.iter().find_map(|name| Some((name, record.get(name)?)))?;
    let old: Value = serde_json::from_str(json).ok()?;
    let new = game.rewrite(&rows::<G>(old.clone())?, next)?;
    let cells =
        |row: &str| Value::from_iter(row.split(G::CELL_GAP).filter(|cell| !cell.is_empty()));
    let new = match &old {
        Value::Array(rows) if rows.iter().any(Value::is_array) => new.lines().map(cells).collect(),
        Value::Array(_) => new.lines().collect(),
        _ => Value::from(new),
    };
    let start = text.to_ascii_lowercase().find(&format!("\"{name}\""))?;
    Some(text[..start].to_owned() + &text[start..].replacen(json, &new.to_string(), 1))
}

fn is_read_as<G: Notation>(reader: &G::Reader, text: &str, game: &G) -> bool {
    let mut pack = Source::of("", text).pack::<G>(reader, Arc::new(|_, _| {}));
    let first = pack.next().and_then(|entry| entry.ok()?.puzzle.ok());
    first.is_some_and(|read| read.write() == game.write()) && pack.next().is_none()
}
