//! What `check` makes of one answer.

use super::watch::explain;
use crate::exit::Exit;
use crate::game::Verdict;
use crate::text::{plural, Fault, Notation, Record};

/// What one answer is worth, for people and for programs.
pub(super) struct Score {
    /// The verdict's name, which the totals go by.
    pub name: &'static str,
    pub exit: Exit,
    pub is_win: bool,
    pub text: String,
    pub fields: Record,
    /// For stderr.
    pub remark: Option<String>,
}

impl Score {
    pub fn new(name: &'static str, length: Option<usize>, text: String) -> Self {
        let fields = Record::default().with("verdict", name).with("length", length);
        let exit = match name {
            "shortest" | "unsolvable" => Exit::Yes,
            "unproved" => Exit::Limit,
            _ => Exit::No,
        };
        let is_win = matches!(name, "shortest" | "longer");
        Self { name, exit, is_win, text, fields, remark: None }
    }

    pub fn with(mut self, name: &str, value: impl serde::Serialize) -> Self {
        self.fields.set(name, value);
        self
    }

    pub fn unreadable(fault: &Fault) -> Self {
        Self::new("unreadable", None, format!("unreadable: {fault}"))
            .with("why", fault.to_string())
            .with("read", ())
    }

    pub fn illegal(length: usize, index: usize, spelt: Option<String>, why: String) -> Self {
        let spelt = spelt.map(|spelt| format!(" ({spelt})")).unwrap_or_default();
        let text = format!("move {}{spelt} is illegal: {why}", index + 1);
        Self::new("illegal", Some(length), text).with("move", index + 1).with("why", why)
    }

    /// The score that a verdict on a plan comes to. Without a plan, the answer was "no solution".
    pub fn of<G: Notation>(game: &G, plan: Option<&[G::Move]>, verdict: Verdict) -> Self {
        let length = match verdict {
            Verdict::Shortest { moves }
            | Verdict::Longer { moves, .. }
            | Verdict::Unfinished { moves } => Some(moves),
            Verdict::Beaten { moves, .. } | Verdict::Unproved { moves, .. } => moves,
            _ => plan.map(|plan| game.length(plan)),
        };
        let score = |name| Self::new(name, length, verdict.to_string());
        match verdict {
            Verdict::Shortest { moves } => score("shortest").with("shortest", moves),
            Verdict::Longer { shortest, .. } => score("longer").with("shortest", shortest),
            Verdict::Solvable { shortest } => score("solvable").with("shortest", shortest),
            Verdict::Beaten { moves: Some(_), .. } => score("longer"),
            Verdict::Beaten { moves: None, .. } => score("solvable"),
            Verdict::Unsolvable => score("unsolvable").with("shortest", ()),
            Verdict::Unfinished { moves } => {
                Self::new("unfinished", length, game.unfinished(moves))
            }
            Verdict::Illegal { index, ref why } => Self::illegal(
                length.unwrap_or(0),
                index,
                plan.map(|plan| game.spell(plan[index])),
                why.to_string(),
            ),
            Verdict::Unproved { limit, lower_bound, .. } => Self {
                remark: Some(explain(limit, lower_bound)),
                is_win: plan.is_some(),
                ..score("unproved").with("lower_bound", lower_bound)
            },
        }
    }

    /// Judges a bare length, given the verdict on the claim that there is no solution.
    pub fn of_length<G: Notation>(game: &G, length: usize, verdict: Verdict) -> Self {
        let (name, text) = match verdict {
            Verdict::Solvable { shortest } => {
                let (name, word) =
                    if length == shortest { ("shortest", "right") } else { ("longer", "wrong") };
                (name, format!("{word}: the shortest takes {}", plural(shortest, "move")))
            }
            Verdict::Unsolvable => ("unfinished", "wrong: there is no solution".into()),
            verdict => return Self::of(game, None, verdict),
        };
        Self::new(name, Some(length), text)
    }
}
