//! Compiles the bundle as the judge would.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{ensure, Context};
use cargo_metadata::Message;

use crate::graph::{Crate, Graph, Role, BINARY};
use crate::terminal::note;

/// Whether bare rustc takes the bundle. What it says goes to stderr.
pub fn compiles(graph: &Graph, bundle: &str, rustc: &Path) -> anyhow::Result<bool> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let source = folder.path().join("bundle.rs");
    std::fs::write(&source, bundle).context("cannot write a temporary file")?;
    let mut command = Command::new(rustc);
    command
        .args(["--edition", "2021", "--error-format", "short", "--out-dir"])
        .arg(folder.path())
        .arg(&source);
    let is_used = |krate: &&Crate| {
        let name = &krate.target.name;
        krate.role == Role::External
            && graph.crates.iter().any(|user| {
                user.role == Role::Inlined
                    && user
                        .externs
                        .values()
                        .any(|&id| graph.crates[id].package.id == krate.package.id)
            })
            && bundle.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == name)
    };
    let mut used: Vec<&Crate> = graph.crates.iter().filter(is_used).collect();
    used.dedup_by_key(|krate| &krate.target.name);
    for krate in used {
        command.args(link(graph, krate, rustc)?);
    }
    let output = command
        .output()
        .with_context(|| format!("cannot run {} (--no-check skips it)", rustc.display()))?;
    let said =
        String::from_utf8_lossy(&output.stderr).replace(&*source.to_string_lossy(), "bundle.rs");
    if !said.is_empty() {
        note(&said);
    }
    if !output.status.success() {
        note("error: the bundle does not compile as edition 2021; --no-check prints it anyway");
    }
    Ok(output.status.success())
}

/// Builds one of the judge's crates, and returns the arguments that give it to rustc.
fn link(graph: &Graph, krate: &Crate, rustc: &Path) -> anyhow::Result<[OsString; 4]> {
    let package = &krate.package;
    let binary = &graph.crates[BINARY].package;
    let output = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()))
        .args([
            "build",
            "--quiet",
            "--message-format",
            "json",
            "--manifest-path",
            binary.manifest_path.as_str(),
        ])
        .args(["--package", &package.id.repr, "--target-dir"])
        .arg(graph.target_directory.join("cg-bundle"))
        .env("RUSTC", if rustc.is_file() { std::path::absolute(rustc)? } else { rustc.into() })
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo")?;
    ensure!(
        output.status.success(),
        "cannot build {} for the check (--no-check skips it)",
        package.name
    );
    let library = Message::parse_stream(&output.stdout[..])
        .filter_map(|message| match message {
            Ok(Message::CompilerArtifact(built)) if built.package_id == package.id => {
                Some(built.filenames)
            }
            _ => None,
        })
        .flatten()
        .find(|file| file.extension() == Some("rlib"))
        .with_context(|| format!("cargo built no library for {}", package.name))?;
    let mut dependencies = OsString::from("dependency=");
    dependencies.push(graph.target_directory.join("cg-bundle/debug/deps"));
    Ok([
        "--extern".into(),
        format!("{}={library}", krate.target.name).into(),
        "-L".into(),
        dependencies,
    ])
}
