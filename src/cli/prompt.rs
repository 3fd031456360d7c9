//! The subcommand `prompt`, which writes each puzzle as a question for a language model.

use std::path::PathBuf;

use anyhow::Context;

use super::args::Budget;
use super::batch::{Batch, Style};
use super::input::Source;
use super::played::each_after_own_moves;
use crate::exit::Exit;
use crate::text::picture::{KeyItem, Rulebook};
use crate::text::{Notation, Record};

/// The flags of `prompt`.
#[derive(clap::Args)]
pub struct Prompt {
    /// A file of one puzzle or many, or the puzzle's text itself
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
}

impl Prompt {
    pub(super) fn run<G: Notation>(&self, reader: &G::Reader) -> anyhow::Result<Exit> {
        let art = G::ART.context("this puzzle has no rules in words")?;
        let source = Source::of_argument::<G>(&self.input)?;
        let (mut batch, pack) = Batch::open::<G>(source, reader, Style::new(true, |_| &["prompt"]));
        let entries = each_after_own_moves(pack, G::after);
        let work = |_: &_, game: &G, (), _: &mut _| Ok(prompt((art.rulebook)(game), game.unit()));
        batch.run(entries, Budget::default(), work, |batch, entry, result| {
            let Some((game, prompt)) = result else { return Ok(Exit::BadInput) };
            let game = entry.start.as_deref().unwrap_or(game);
            let mut fields = Record::default();
            if !stands_alone(&entry.text, game) {
                fields.set(G::NOUN, game.write());
            } else if entry.is_alone {
                fields.set(G::NOUN, &entry.text);
            }
            batch.reply(entry, "", fields.with("prompt", prompt))?;
            Ok(Exit::Yes)
        })
    }
}

/// Whether `check` reads a text as this puzzle, without the flags that were given here.
fn stands_alone<G: Notation>(text: &str, game: &G) -> bool {
    G::read(text).is_ok_and(|again| again.write() == game.write())
}

/// Asks for a shortest answer, in a form that `check` reads. It gives nothing of the answer away.
fn prompt(Rulebook { rules, grid, key, answer_form, .. }: Rulebook, unit: &str) -> String {
    let rules: String = rules.iter().map(|rule| format!("- {rule}\n")).collect();
    let line = |item: &KeyItem| {
        let used = Vec::from_iter(item.text.split(' ').filter(|text| grid.contains(text)));
        (!used.is_empty()).then(|| format!("- `{}`: {}\n", used.join(" "), item.meaning))
    };
    let key: String = key.iter().filter_map(line).collect();
    format!(
        "Solve this puzzle in as few {unit}s as you can.\n\n\
         Rules:\n{rules}\n\
         The puzzle, seen from above:\n\n{grid}\n\
         Key:\n{key}\n\
         End your reply with all your moves, in order and with commas between them, inside \
         <answer></answer> tags. {answer_form} If the puzzle cannot be solved, write `no solution` there.\n"
    )
}
