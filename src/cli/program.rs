//! A whole program for any puzzle that has a notation, and how every program ends.

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, Args, Parser};

use super::analyse::Analyse;
use super::check::Check;
use super::hint::Hinting;
use super::prompt::Prompt;
use super::solve::Solve;
use super::terminal::{note, Reported};
use crate::exit::Exit;
use crate::text::{printable, Notation};

/// Runs the subcommand on the command line: `solve`, which is the default, `check`, `hint` or `analyse`.
///
/// They take packs and records, and have JSON, limits, progress, `--jobs` and our exit codes.
///
/// ```no_run
/// use black_ice::{Notation, PlainRules};
///
/// /// Get to 100 from a number, by adding 1 or 10.
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Number(u8);
///
/// impl PlainRules for Number {
///     type Move = u8;
///
///     fn moves(&self) -> Vec<u8> {
///         if self.0 < 100 { vec![1, 10] } else { vec![] }
///     }
///
///     fn play(&self, added: u8) -> Self {
///         Self(self.0 + added)
///     }
///
///     fn is_solved(&self) -> bool {
///         self.0 == 100
///     }
/// }
///
/// impl Notation for Number {
///     type Reader = ();
///     const NOUN: &str = "number";
///
///     fn read(text: &str) -> Result<Self, String> {
///         text.parse().map(Self).map_err(|_| "expected a number up to 255".into())
///     }
///
///     fn write(&self) -> String {
///         self.0.to_string()
///     }
///
///     fn read_move(&self, text: &str) -> Result<u8, String> {
///         text.parse().map_err(|_| "expected +1 or +10".into())
///     }
///
///     fn spell(&self, added: u8) -> String {
///         format!("+{added}")
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     black_ice::run::<Number>()
/// }
/// ```
#[must_use]
pub fn run<G: Notation<Reader: Args>>() -> ExitCode {
    let Program::<G::Reader> { command, solve } = parse::<G, _>(&[]);
    finish(command.unwrap_or(Command::Solve(solve)).run::<G>())
}

/// Turns a command's result into its exit code, and its error into a message.
pub fn finish(result: anyhow::Result<Exit>) -> ExitCode {
    let report = |error: anyhow::Error| {
        if !error.is::<Reported>() {
            note(format_args!("error: {}", printable(&format!("{error:#}"))));
        }
        Exit::BadInput
    };
    result.unwrap_or_else(report).into()
}

/// Finds a shortest answer to each puzzle
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Program<F: Args> {
    #[command(subcommand)]
    command: Option<Command<F>>,
    #[command(flatten)]
    solve: With<Solve, F>,
}

/// The subcommands that every game has. `F` has the flags that say how its puzzles are read and played.
#[derive(clap::Subcommand)]
pub enum Command<F: Args> {
    /// Finds a shortest answer to each puzzle
    Solve(With<Solve, F>),
    /// Judges answers: whether each is legal, wins, and is shortest
    Check(With<Check, F>),
    /// Writes a record for each puzzle, with a `prompt` that asks a language model to solve it
    Prompt(With<Prompt, F>),
    /// Gives a hint: how many moves are left, which piece to move, or the move
    Hint(With<Hinting, F>),
    /// Reports on puzzles: the length, whether the answer is unique, idle pieces and dead ends
    #[command(visible_alias = "analyze")]
    Analyse(With<Analyse, F>),
}

/// The flags of a subcommand, and those of its game.
#[derive(Args)]
pub struct With<C: Args, F: Args> {
    #[command(flatten)]
    own: C,
    #[command(flatten)]
    flags: F,
}

impl<F: Args> Command<F> {
    /// Runs it on puzzles of the game `G`.
    pub fn run<G: Notation<Reader: From<F>>>(self) -> anyhow::Result<Exit> {
        match self {
            Self::Solve(With { own, flags }) => own.run::<G>(&flags.into()),
            Self::Check(With { own, flags }) => own.run::<G>(&flags.into()),
            Self::Prompt(With { own, flags }) => own.run::<G>(&flags.into()),
            Self::Hint(With { own, flags }) => own.run::<G>(&flags.into()),
            Self::Analyse(With { own, flags }) => own.run::<G>(&flags.into()),
        }
    }
}

/// Reads the command line of a program for the game `G`. Each subcommand's help ends with its `examples`.
pub fn parse<G: Notation, P: Parser>(examples: &[(&str, &str)]) -> P {
    let fit_subcommand = |command: clap::Command| {
        let name = command.get_name().to_owned();
        let command = command.mut_args(fit::<G>).hide(name == "prompt" && G::ART.is_none());
        let own = examples.iter().filter(|example| example.0 == name);
        match String::from_iter(own.map(|example| format!("\n  {}", example.1))) {
            lines if lines.is_empty() => command,
            lines => command.after_help(format!("Examples:{lines}")),
        }
    };
    let matches = P::command().mut_args(fit::<G>).mut_subcommands(fit_subcommand).get_matches();
    P::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

/// Gives `solve --format` the game's formats, and hides the flags for pictures that it lacks.
fn fit<G: Notation>(flag: Arg) -> Arg {
    const COMMON: [(&str, &str); 2] = [
        ("length", "One line: the length, `none`, `limit` or `error`"),
        ("json", "One line: an object with `length` and `moves`"),
    ];
    match flag.get_id().as_str() {
        "answer_format" => {
            let formats = G::FORMATS.iter().map(|format| (format.name, format.help)).chain(COMMON);
            let values = formats.map(|(name, help)| PossibleValue::new(name).help(help));
            flag.value_parser(PossibleValuesParser::new(values)).default_value(G::FORMATS[0].name)
        }
        "svg" | "sheet" => flag.hide(G::ART.is_none()),
        _ => flag,
    }
}
