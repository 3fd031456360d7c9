//! Builds the page on which both games are played.

#[path = "../../src/cli/files.rs"]
mod files;
mod page;
mod wasm;

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Parser;
use files::{check_output, write_file};

/// Builds the page on which both games are played: one HTML file, which needs no server
#[derive(Parser)]
#[command(name = "cargo run -p web --")]
struct Args {
    /// Where to write the page
    #[arg(short, long, value_name = "FILE", default_value = "play.html")]
    output: PathBuf,
    /// A compiler that has the target wasm32-unknown-unknown
    #[arg(long, value_name = "PATH", default_value = "rustc")]
    rustc: PathBuf,
}

fn main() -> std::process::ExitCode {
    let Err(error) = build(&Args::parse()) else { return 0.into() };
    eprintln!("error: {error:#}");
    2.into()
}

fn build(Args { output, rustc }: &Args) -> anyhow::Result<()> {
    check_output(output)?;
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("web/ is in the workspace")?;
    let page = page::assemble(root, &wasm::compile(root, rustc)?)?;
    write_file(output, &page)?;
    eprintln!("Wrote {} ({} KiB). Open it in a browser.", output.display(), page.len() >> 10);
    Ok(())
}
