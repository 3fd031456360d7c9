//! A whole program for any puzzle that has a notation, and how every program ends.

use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser;

use super::analyse::Analyse;
use super::check::Check;
use super::frontend::{Art, Frontend, Layout, Solution};
use super::hint::Hinting;
use super::solve::Solve;
use super::terminal::{note, printable, Reported};
use crate::exit::Exit;
use crate::text::Notation;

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
pub fn run<G: Notation>() -> ExitCode {
    let Program::<G> { command, solve } = Program::parse();
    finish(match command.unwrap_or(Command::Solve(solve)) {
        Command::Solve(solve) => solve.run(),
        Command::Check(check) => check.run(),
        Command::Hint(hint) => hint.run(),
        Command::Analyse(analyse) => analyse.run(),
    })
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
struct Program<G: Notation> {
    #[command(subcommand)]
    command: Option<Command<G>>,
    #[command(flatten)]
    solve: Solve<NoFlags<G>>,
}

#[derive(clap::Subcommand)]
enum Command<G: Notation> {
    /// Finds a shortest answer to each puzzle. This is the default
    Solve(Solve<NoFlags<G>>),
    /// Judges answers: whether each is legal, wins, and is shortest
    Check(Check<NoFlags<G>>),
    /// Gives a hint: how many moves are left, or the next move
    Hint(Hinting<NoFlags<G>>),
    /// Reports on puzzles: the length, whether the answer is unique, and dead ends
    #[command(visible_alias = "analyze")]
    Analyse(Analyse<NoFlags<G>>),
}

#[derive(clap::Args)]
struct NoFlags<G: Notation> {
    #[arg(skip)]
    game: PhantomData<G>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// One line: the moves, or `no solution`
    Moves,
    /// One line: the length, `none`, `limit` or `error`
    Length,
    /// One line: an object with `length` and `moves`
    Json,
}

impl<G: Notation> Frontend for NoFlags<G> {
    type Game = G;
    type Format = Format;
    const LENGTH_AND_JSON: [Format; 2] = [Format::Length, Format::Json];
    const ART: Option<Art<G>> = None;

    fn reader(&self) -> G::Reader {
        G::Reader::default()
    }

    fn solver(_: NonZeroUsize) -> G::Solver {
        G::Solver::default()
    }

    fn layout(_: Option<Format>, show: bool) -> Layout<G> {
        let separator = if show { "\n" } else { "" };
        Layout { accept: |_| Ok(()), has_room_to_show: true, separator, names_lines: false }
    }

    fn write<'a>(
        solution @ &Solution { game, plan, .. }: &'a Solution<G>,
        _: Option<Format>,
        show: bool,
    ) -> impl Iterator<Item = String> + 'a {
        let answer = solution.spelt().map_or("no solution".into(), |moves| moves.join(", "));
        let mut position = game.clone();
        let shown = (1..).zip(plan.filter(|_| show).unwrap_or_default());
        let frames = shown.map(move |(number, &played)| {
            position.make_move(played).expect("a plan holds legal moves");
            format!("\n{number}. {}\n{}", game.spell(played), position.write())
        });
        let line =
            |text: String| String::from_iter(text.lines().map(|line| printable(line) + "\n"));
        [answer + "\n"].into_iter().chain(frames).map(line)
    }
}
