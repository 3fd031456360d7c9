//! Turns a Cargo binary and the crates that it reaches into one source file.
//!
//! `graph` asks cargo for the crates, `load` parses each under its features, `relocate` moves each
//! into a module, `shake` drops what `main` cannot reach, `audit` and `macro_audit` look for what would
//! change its meaning, `render` prints, and `check` compiles.

mod audit;
mod bundle;
mod cargo;
mod cfg;
mod check;
mod edition;
mod expand;
mod graph;
mod invocations;
mod judge;
mod licence;
mod load;
mod macro_audit;
mod made_cfgs;
mod minify;
mod output;
mod paths;
mod readable;
mod relocate;
mod render;
mod route;
mod shake;
mod shorten;
mod sources;
mod terminal;
mod tokens;
mod watch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use graph::{Graph, Selection, BINARY};
use judge::LIMIT;
use sources::Sources;
use terminal::note;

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
    /// The compiler to check with; the judge has 1.90.0 [default: the package's own]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
    /// Write the file again on each save
    #[arg(long, requires = "output")]
    watch: bool,
}

fn main() -> ExitCode {
    if invocations::is_standing_in() {
        return report(invocations::stand_in());
    }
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
        let graph = Graph::new(&self.selection, self.rustc.as_deref())?;
        graph.settings().for_each(|path| sources.depend_on(&path));
        let mut parts = bundle::assemble(&graph, sources, self.minify)?;
        made_cfgs::settle(&graph, &mut parts, sources)?;
        audit::audit(&graph, &parts, sources)?;
        macro_audit::audit(&graph, &parts, sources)?;
        let bundle = render::render(&graph, &parts, sources, self.minify)?;
        for &(id, size) in &bundle.sizes {
            let krate = &graph.crates[id];
            let version =
                if id == BINARY { "(binary)".into() } else { krate.package.version.to_string() };
            note(&format!("{size:>7}  {} {version}", krate.target.name));
        }
        let total = render::size(&bundle.text);
        note(&format!("{total:>7}  of {LIMIT} characters"));
        if total > LIMIT {
            let (excess, remedy) = (total - LIMIT, remedy(&graph)?);
            note(&format!("error: the bundle is {excess} characters over the limit; {remedy}"));
            return Ok(false);
        }
        if !self.no_check && !check::compiles(&graph, &parts, sources, &bundle.text)? {
            return Ok(false);
        }
        output::write(self.output.as_deref(), &bundle.text, sources).map(|()| true)
    }
}

/// What to do about a bundle that is too long.
fn remedy(graph: &Graph) -> anyhow::Result<String> {
    let sources = &mut Sources::default();
    let parts = bundle::assemble(graph, sources, true)?;
    let least = render::render(graph, &parts, sources, true)?;
    let &(largest, size) =
        least.sizes.iter().max_by_key(|(_, size)| size).expect("the binary is one");
    let krate = &graph.crates[largest];
    let total = render::size(&least.text);
    Ok(match &krate.route {
        _ if total <= LIMIT => format!("--minify brings it to {total}"),
        Some(route) => format!("{route} alone takes {size}; {}", route.remedy()),
        None => format!("your own `{}` takes {size}, however it is printed", krate.target.name),
    })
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
