//! Turns a Cargo binary and the crates that it reaches into one source file.
//!
//! `graph` asks cargo for the crates, `load` parses each under its features, `relocate` moves each
//! into a module, `shake` drops what `main` cannot reach, `render` prints, and `check` compiles.

mod bundle;
mod cfg;
mod check;
mod expand;
mod features;
mod graph;
mod licence;
mod load;
mod minify;
mod output;
mod paths;
mod readable;
mod relocate;
mod render;
mod shake;
mod shorten;
mod sources;
mod terminal;
mod tokens;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use graph::{Graph, Selection};
use sources::Sources;
use terminal::note;

/// The most characters that the judge takes.
const LIMIT: usize = 100_000;

/// Prints a Cargo binary and its dependencies as one source file, to paste into CodinGame
#[derive(Parser)]
#[command(
    name = "cg-bundle",
    version,
    after_help = "Examples:
  cg-bundle > bot.rs
  cg-bundle --manifest-path ../my-bot/Cargo.toml --bin tron --minify -o bot.rs
  cg-bundle --watch -o bot.rs"
)]
struct Cli {
    #[command(flatten)]
    selection: Selection,
    /// Write here, and only if the bundle is good [default: stdout]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Shrink your own code too
    #[arg(long)]
    minify: bool,
    /// Do not compile the result
    #[arg(long)]
    no_check: bool,
    /// The compiler to check with; the judge has 1.90.0
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
    /// Write the file again on each save
    #[arg(long, requires = "output")]
    watch: bool,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    report(match &cli.output {
        Some(output) if cli.watch => {
            watch::watch(output, |sources| _ = report(cli.run(sources))).map(|()| true)
        }
        _ => cli.run(&mut Sources::default()),
    })
}

impl Cli {
    /// `false` if a bundle was made that the judge would refuse.
    fn run(&self, sources: &mut Sources) -> anyhow::Result<bool> {
        let graph = Graph::new(&self.selection)?;
        let bundle =
            render::render(&graph, bundle::assemble(&graph, sources, self.minify)?, self.minify)?;
        for (name, size) in &bundle.sizes {
            note(&format!("{size:>7}  {name}"));
        }
        let total = render::size(&bundle.text);
        note(&format!("{total:>7}  of {LIMIT} characters"));
        if total > LIMIT {
            let hint = if self.minify { "" } else { "; try --minify" };
            note(&format!(
                "error: the bundle is {} characters over the limit{hint}",
                total - LIMIT
            ));
            return Ok(false);
        }
        if !self.no_check && !check::compiles(&graph, &bundle.text, &self.rustc)? {
            return Ok(false);
        }
        output::write(self.output.as_deref(), &bundle.text, sources).map(|()| true)
    }
}

fn report(result: anyhow::Result<bool>) -> ExitCode {
    ExitCode::from(match result {
        Ok(good) => !good as u8,
        Err(error) => {
            note(&format!("error: {error:#}"));
            2
        }
    })
}
