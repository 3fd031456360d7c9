//! How the user's own manifest leads to a downloaded crate. A message points there, since that is
//! what they can change.

use std::fmt::{self, Display};

use cargo_metadata::Package;

#[derive(Clone)]
pub struct Route {
    /// The file and line that ask for the dependency.
    manifest: String,
    dependency: String,
    /// The crates that follow it, if the end is not the dependency itself.
    onward: Vec<String>,
}

impl Route {
    pub fn new(user: &Package, dependency: String, onward: Vec<String>) -> Self {
        let path = &user.manifest_path;
        let text = std::fs::read_to_string(path).unwrap_or_default();
        let manifest = format!("{path}:{}", line_of(&text, &["dependencies", &dependency]));
        Self { manifest, dependency, onward }
    }

    pub fn remedy(&self) -> String {
        let name = &self.dependency;
        format!("try `{name}` with fewer features or in another version, or do without it")
    }
}

impl Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: the dependency `{}`", self.manifest, self.dependency)?;
        self.onward.iter().try_for_each(|name| write!(f, " -> `{name}`"))
    }
}

/// The line that gives a dotted key, counted from 1.
pub fn line_of(text: &str, key: &[&str]) -> usize {
    let lines: Vec<&str> = text.lines().collect();
    let says = |line: &str, part: &str| {
        line.split(|c: char| c.is_whitespace() || "[]{}.,=\"'".contains(c)).any(|word| word == part)
            || line.contains(&format!("\"{part}\""))
    };
    // Each part of the key is on the line of the one before it, or later.
    let find = |from, part: &&str| (from..lines.len()).find(|&at| says(lines[at], part));
    1 + key.iter().fold(0, |from, part| find(from, part).unwrap_or(from))
}
