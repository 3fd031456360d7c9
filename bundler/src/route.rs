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
        let manifest = format!("{path}:{}", line_of(&text, &dependency));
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

/// The first line that names a dependency, from that of `dependencies` on. It is counted from 1.
fn line_of(text: &str, dependency: &str) -> usize {
    let is_gap = |c: char| c.is_whitespace() || "[]{}.,=\"'".contains(c);
    let says = |line: &str, name: &str| line.split(is_gap).any(|word| word == name);
    let table = text.lines().position(|line| says(line, "dependencies")).unwrap_or(0);
    1 + table + text.lines().skip(table).position(|line| says(line, dependency)).unwrap_or(0)
}
