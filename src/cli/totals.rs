//! What `check` says on stderr at the end: how many answers got each verdict.

use std::collections::BTreeMap;

use super::score::Score;
use crate::sort::sort_by;
use crate::text::{plural, printable, Record};

/// With more values than this, a field is an id and no way to group.
const MOST_ROWS: usize = 1000;

pub(super) struct Totals<'a> {
    all: Row,
    /// The field of `--by`, and a row for each of its values.
    by: Option<&'a str>,
    rows: BTreeMap<String, Row>,
}

#[derive(Default)]
struct Row {
    answers: usize,
    wins: usize,
    verdicts: BTreeMap<&'static str, usize>,
}

impl Row {
    fn add(&mut self, score: &Score) {
        self.answers += 1;
        self.wins += usize::from(score.is_win);
        *self.verdicts.entry(score.name).or_default() += 1;
    }
}

impl<'a> Totals<'a> {
    pub fn new(by: Option<&'a str>) -> Self {
        Self { all: Row::default(), by, rows: BTreeMap::new() }
    }

    /// An answer that `is_alone` needs no total, unless a table was asked for.
    pub fn add(&mut self, score: &Score, is_alone: bool, record: impl Fn(&Score) -> Record) {
        if self.by.is_some() || !is_alone {
            self.all.add(score);
        }
        let Some(field) = self.by else { return };
        let value = record(score).text(field).map_or("(none)".into(), String::from);
        let has_room = self.rows.len() < MOST_ROWS || self.rows.contains_key(&value);
        self.rows.entry(if has_room { value } else { "(the rest)".into() }).or_default().add(score);
    }

    /// A table by the field of `--by`, or else one line. Without answers there is nothing to say.
    pub fn summary(&self) -> Option<String> {
        (self.all.answers > 0).then(|| self.by.map_or_else(|| self.line(), |by| self.table(by)))
    }

    /// `50 answers: 48 shortest, 2 illegal`.
    fn line(&self) -> String {
        let parts = self.all.verdicts.iter().map(|(name, count)| format!("{count} {name}"));
        format!("{}: {}", plural(self.all.answers, "answer"), Vec::from_iter(parts).join(", "))
    }

    /// A row for each value of `field`, numbers in their order, and a last one for all.
    fn table(&self, field: &str) -> String {
        let others = self.all.verdicts.keys().copied().filter(|&name| name != "shortest");
        let verdicts: Vec<&str> = ["shortest"].into_iter().chain(others).collect();
        let mut rows: Vec<_> =
            self.rows.iter().map(|(value, row)| (printable(value), row)).collect();
        let number = |value: &str| value.parse().unwrap_or(f64::INFINITY);
        sort_by(&mut rows, |one, other| number(&one.0).total_cmp(&number(&other.0)));
        rows.push(("all".into(), &self.all));

        let field = printable(field);
        let values = rows.iter().map(|row| &*row.0).chain([field.as_str()]);
        let width = values.map(|value| value.chars().count()).max().unwrap_or(0);
        let names = [&["answers", "wins"], &verdicts[..]].concat();
        let digits = self.all.answers.to_string().len();
        let line = |first: &str, cells: Vec<String>| {
            let cells = cells.iter().zip(&names);
            let cells = cells.map(|(cell, name)| format!("  {cell:>0$}", name.len().max(digits)));
            let padding = " ".repeat(width - first.chars().count());
            format!("{first}{padding}{}", String::from_iter(cells))
        };
        let mut lines = vec![line(&field, names.iter().map(ToString::to_string).collect())];
        for (value, row) in rows {
            let counts = verdicts.iter().map(|name| row.verdicts.get(name).copied().unwrap_or(0));
            let counts = [row.answers, row.wins].into_iter().chain(counts);
            lines.push(line(&value, counts.map(|count| count.to_string()).collect()));
        }
        lines.join("\n")
    }
}
