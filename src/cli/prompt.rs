//! The subcommand `prompt`, which writes each puzzle as a question for a language model.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::batch::{Batch, ErrorFields};
use super::frontend::{open_pack, Frontend};
use crate::exit::Exit;
use crate::text::dialect::Dialect;
use crate::text::rules::Rulebook;
use crate::text::Notation;

/// The flags of `prompt`.
#[derive(clap::Args)]
pub struct Prompt<F: Frontend> {
    /// A file of one puzzle or many, or the puzzle's text itself
    #[arg(value_name = "FILE", default_value = "-")]
    input: PathBuf,
    #[command(flatten)]
    flags: F,
}

impl<F: Frontend<Game: Dialect>> Prompt<F> {
    /// Runs it.
    pub fn run(self) -> anyhow::Result<Exit> {
        let reader = self.flags.reader();
        let (name, pack) = open_pack::<F>(&reader, &self.input)?;
        let work = |game: &F::Game, _: &mut _| Ok(prompt(game));
        Batch::new::<F::Game>(name).run_pack::<F, _>(
            pack,
            NonZeroUsize::MIN,
            work,
            |batch, entry, result| {
                let mut record = entry.start_record(result.is_ok(), &["prompt"]);
                match result {
                    Ok((game, prompt)) => {
                        let game = entry.start.as_deref().unwrap_or(game);
                        if !stands_alone(&entry.text, game) {
                            record.set(F::Game::NOUN, game.write());
                        } else if entry.is_alone {
                            record.set(F::Game::NOUN, &entry.text);
                        }
                        record.set("prompt", prompt);
                    }
                    Err(_) if entry.is_alone => return Ok(Exit::BadInput),
                    Err(fault) => {
                        record.add(ErrorFields { line: entry.line, error: &fault.message })
                    }
                }
                batch.print(&format!("{record}\n")).map(|()| Exit::Yes)
            },
        )
    }
}

/// Whether `check` reads a text as this puzzle, without the flags that were given here.
fn stands_alone<G: Notation>(text: &str, game: &G) -> bool {
    G::read(text).is_ok_and(|again| again.write() == game.write())
}

/// Asks for a shortest answer, in a form that `check` reads. It gives nothing of the answer away.
fn prompt<G: Dialect>(game: &G) -> String {
    let Rulebook { rules, key } = game.rulebook();
    let rules: String = rules.iter().map(|rule| format!("- {rule}\n")).collect();
    let key: String =
        key.iter().map(|symbol| format!("- `{}`: {}\n", symbol.text, symbol.meaning)).collect();
    let (unit, grid, form) = (game.unit(), game.grid(), game.answer_form());
    format!(
        "Solve this puzzle in as few {unit}s as you can.\n\n\
         Rules:\n{rules}\n\
         The puzzle, seen from above:\n\n{grid}\n\
         Key:\n{key}\n\
         End your reply with all your moves, in order and with commas between them, inside \
         <answer></answer> tags. {form} If the puzzle cannot be solved, write `no solution` there.\n"
    )
}
