//! The licence notice that travels with an inlined crate.

use anyhow::Context;

use crate::graph::Crate;

/// A comment with the crate's name, its terms and their text. Given a choice of licences it takes
/// MIT, or else the shortest.
pub fn notice(krate: &Crate) -> anyhow::Result<String> {
    let package = &krate.package;
    let folder = package.manifest_path.with_file_name("");
    let mut paths: Vec<_> =
        folder.read_dir_utf8()?.flatten().map(|entry| entry.into_path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap_or("").to_uppercase();
        path.is_file()
            && ["LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE"]
                .iter()
                .any(|start| name.starts_with(start))
    });
    paths.extend(package.license_file());
    paths.sort();
    paths.dedup();

    let mut licences = Vec::new();
    let mut notices = Vec::new();
    for path in paths {
        let bytes = std::fs::read(&path).with_context(|| format!("cannot read {path}"))?;
        let name = path.file_name().unwrap_or("").to_uppercase();
        let list = if name.starts_with("NOTICE") || name.starts_with("COPYRIGHT") {
            &mut notices
        } else {
            &mut licences
        };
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
