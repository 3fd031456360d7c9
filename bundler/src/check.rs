//! Compiles the bundle as the judge would, and blames the user's own lines.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::process::Command;

use anyhow::{bail, Context};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel, DiagnosticSpan};
use cargo_metadata::semver::Version;
use cargo_metadata::{Edition, Message};

use crate::bundle::Parts;
use crate::graph::{Crate, Graph, Role};
use crate::judge::{RUSTC, TARGET};
use crate::sources::{Place, Sources};
use crate::terminal::note;
use crate::tokens::says;
use crate::{audit, judge, render};

/// rustc's lints for what means something else in 2024 and takes types to see, each with a remedy.
const LINTS_OF_2024: [(&str, &str); 3] = [
    ("boxed_slice_into_iter", "write `.into_vec().into_iter()`"),
    ("dependency_on_unit_never_type_fallback", "name the type"),
    ("never_type_fallback_flowing_into_unsafe", "name the type"),
];

/// What the bundler adds or leaves may be needless, and that is no fault of the user's.
const NEEDLESS: [&str; 4] = ["unused_parens", "unused_braces", "unreachable_code", "unused_macros"];

/// Whether bare rustc takes the bundle, and gives it the crate's meaning. What it says goes to stderr.
pub fn compiles(
    graph: &Graph,
    parts: &Parts,
    sources: &Sources,
    bundle: &str,
) -> anyhow::Result<bool> {
    let rustc = &graph.cargo.rustc;
    let version = graph.cargo.about_rustc("release")?.parse::<Version>().ok();
    if let Some(version) = version.filter(|version| *version > RUSTC) {
        note(&format!(
            "note: checking with rustc {version}, but the judge has {RUSTC}; --rustc names another"
        ));
    }
    let target = graph.cargo.checked_target()?;
    if target != TARGET {
        note(&format!(
            "note: checking for {target}, so code that only the judge's target compiles is not \
             checked; `rustup target add {TARGET}` lets it be"
        ));
    }
    let links = link(graph, parts)?;
    let compile = |code: &str, flags: &[String]| {
        let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
        let source = folder.path().join("bundle.rs");
        std::fs::write(&source, code).context("cannot write a temporary file")?;
        let mut command = Command::new(rustc);
        command.args(["--edition", "2021", "--target", &target, "--error-format", "json"]);
        command.current_dir(folder.path());
        let output = command.arg("bundle.rs").args(&links).args(flags).output()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let said: Vec<Diagnostic> = said.lines().flat_map(serde_json::from_str).collect();
        anyhow::Ok((output.status.success(), said))
    };
    let (traced, places) = render::traced(graph, parts, sources);
    let of_editions = audit::old_editions(graph, parts, &places)?;
    let mut messages = Vec::from_iter(of_editions.into_iter().map(|message| (message, "")));
    let check = |assertions: &str| {
        let mut flags = vec!["--emit=metadata".into(), format!("-Cdebug-assertions={assertions}")];
        flags.extend(LINTS_OF_2024.map(|(lint, _)| format!("--force-warn={lint}")));
        compile(&traced, &flags)
    };
    // Some errors show only when code is generated, or linked. We can link only for this machine.
    let emit =
        if target == graph.cargo.about_rustc("host")? { "--emit=link" } else { "--emit=obj" };
    let (with, without, built) = std::thread::scope(|scope| {
        let built = scope.spawn(|| compile(bundle, &["-Awarnings".into(), emit.into()]));
        (check("on"), check("off"), built.join().expect("no panic"))
    });
    let mut is_accepted = true;
    for ((succeeded, said), when) in [(with?, ""), (without?, " (without debug_assertions)")] {
        messages.extend(said.iter().filter_map(|said| Some((describe(said, &places)?, when))));
        is_accepted &= succeeded;
    }
    if is_accepted {
        let (succeeded, said) = built?;
        messages.extend(said.iter().filter_map(|said| Some((describe(said, &[])?, ""))));
        is_accepted = succeeded;
    }
    let mut seen = BTreeSet::new();
    let distinct = messages.iter().filter(|(message, _)| seen.insert(message));
    distinct.for_each(|(message, when)| note(&format!("{message}{when}")));
    if !is_accepted {
        note("error: the bundle does not compile as the judge would: edition 2021, its own versions of crates, and no [lints] or profile; --no-check prints it anyway");
    }
    Ok(is_accepted && !messages.iter().any(|(message, _)| message.starts_with("error")))
}

/// The place of a span, or of the call that a macro of another crate made it for.
fn locate<'a>(span: &DiagnosticSpan, places: &[Option<Place<'a>>]) -> Option<Place<'a>> {
    match &span.expansion {
        Some(call) if !span.file_name.ends_with("bundle.rs") => locate(&call.span, places),
        _ => *places.get(span.line_start - 1)?,
    }
}

fn describe(said: &Diagnostic, places: &[Option<Place>]) -> Option<String> {
    let span = said.spans.iter().find(|span| span.is_primary);
    let place = span.and_then(|span| locate(span, places));
    let code = said.code.as_ref().map_or("", |code| &code.code);
    if let Some((_, remedy)) = LINTS_OF_2024.iter().find(|(lint, _)| *lint == code) {
        let place = place.filter(|place| place.0.edition > Edition::E2021)?;
        let fault =
            format!("this means something else in the judge's edition, 2021 ({code}); {remedy}");
        return Some(format!("error: {}", place.blame(&fault)));
    }
    let level = match said.level {
        DiagnosticLevel::Error if !said.message.starts_with("aborting") => "error",
        DiagnosticLevel::Warning if span.is_some() && !NEEDLESS.contains(&code) => "warning",
        _ => return None,
    };
    let help = said.children.iter().find(|child| child.level == DiagnosticLevel::Help);
    let details =
        span.and_then(|it| it.label.as_ref()).into_iter().chain(help.map(|it| &it.message));
    let fault = details.fold(said.message.clone(), |fault, detail| fault + "; " + detail);
    Some(format!("{level}: {}", place.map(|place| place.blame(&fault)).unwrap_or(fault)))
}

/// Builds the judge's own versions of the crates that the bundle names, and returns the arguments
/// that give them to rustc.
fn link(graph: &Graph, parts: &Parts) -> anyhow::Result<Vec<OsString>> {
    let used = graph.crates.iter().filter(|krate| {
        krate.role == Role::External && parts.iter().any(|(_, file)| says(file, &krate.target.name))
    });
    let pinned = |it: &Crate| Some((it.target.name.clone(), judge::version_of(&it.package)?));
    let used = BTreeSet::from_iter(used.filter_map(pinned));
    if used.is_empty() {
        return Ok(Vec::new());
    }
    let dependencies: String =
        used.iter().map(|(name, version)| format!("{name} = \"={version}\"\n")).collect();
    let cargo = graph.cargo.for_scratch_package("judge", &dependencies)?;
    let (messages, failure) = cargo.messages("build", &[], "")?;
    if let Some(failure) = failure {
        bail!("cannot build the judge's crates for the check (--no-check skips it): {failure}");
    }
    let mut arguments = BTreeSet::new();
    for message in messages {
        let Message::CompilerArtifact(built) = message else { continue };
        let name = &built.target.name;
        let library = built.filenames.iter().find(|file| {
            file.extension() == Some("rlib") && used.iter().any(|(used, _)| used == name)
        });
        arguments.extend(library.map(|library| format!("--extern={name}={library}").into()));
        let folders = built.filenames.iter().filter_map(|file| file.parent());
        arguments.extend(folders.map(|folder| format!("-Ldependency={folder}").into()));
    }
    Ok(Vec::from_iter(arguments))
}
