//! The licence notice that travels with an inlined crate.

use anyhow::Context;

use crate::graph::Crate;

/// How the files' names start. The first so many are notices, which are always kept.
const NAMES: [&str; 6] = ["COPYRIGHT", "NOTICE", "LICENSE", "LICENCE", "UNLICENSE", "COPYING"];
const NOTICES: usize = 2;

/// A comment with the crate's name, its terms and their text. Given a choice of licences it takes
/// MIT, or else the shortest.
pub fn notice(krate: &Crate) -> anyhow::Result<String> {
    let package = &krate.package;
    let folder = package.manifest_path.with_file_name("");
    let entries = folder.read_dir_utf8()?.flatten().filter(|entry| entry.path().is_file());
    let starts =
        |name: &str, all: &[&str]| all.iter().any(|it| name.to_uppercase().starts_with(it));
    let entries = entries.filter(|entry| starts(entry.file_name(), &NAMES));
    let mut paths = Vec::from_iter(entries.map(|entry| entry.into_path()));
    paths.extend(package.license_file());
    paths.sort();
    paths.dedup();

    let mut licences = Vec::new();
    let mut notices = Vec::new();
    for path in paths {
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {path}"))?;
        let name = path.file_name().unwrap_or("").to_uppercase();
        let list = if starts(&name, &NAMES[..NOTICES]) { &mut notices } else { &mut licences };
        list.push((name, String::from_utf8_lossy(&bytes).into_owned()));
    }
    let terms = package.license.as_deref().unwrap_or("");
    if (terms.contains(" OR ") || terms.contains('/')) && !terms.contains(" AND ") {
        licences.sort_by_key(|(name, text)| {
            (!name.contains("MIT"), !name.starts_with("LICEN"), text.len())
        });
        licences.truncate(1);
    }

    let mut text = format!("{} {} {terms}", package.name, package.version);
    if licences.is_empty() && !terms.is_empty() {
        package.authors.iter().for_each(|author| text += &format!("\nCopyright {author}"));
    }
    licences.iter().chain(&notices).for_each(|(_, body)| text += &format!("\n{body}"));
    let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    Ok(lines.map(|line| format!("// {line}\n")).collect())
}
