//! The files that were read, and the faults found in them.
//!
//! A fault matters only if the binary reaches it. So it leaves a marker in the code, and is
//! reported if the marker survives.

use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};

use crate::graph::Crate;
use crate::tokens::{for_each_leaf, ident};

pub const MARKER: &str = "__cg_bundle_fault_";

#[derive(Default)]
pub struct Sources {
    /// "crate `name`: path", by the name that spans give a file.
    places: HashMap<String, String>,
    own: BTreeSet<PathBuf>,
    faults: Vec<String>,
}

impl Sources {
    /// The user's files that were read, or looked for.
    pub fn own_paths(&self) -> &BTreeSet<PathBuf> {
        &self.own
    }

    pub fn read(&mut self, krate: &Crate, path: &Path) -> std::io::Result<Vec<u8>> {
        if krate.is_own() {
            self.own.extend(
                [path, krate.package.manifest_path.as_ref()]
                    .map(|p| p.canonicalize().unwrap_or(p.into())),
            );
        }
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not a regular file"));
        }
        std::fs::read(path)
    }

    pub fn tokens(&mut self, krate: &Crate, path: &Path) -> anyhow::Result<TokenStream> {
        let place = format!("crate `{}`: {}", krate.package.name, path.display());
        let bytes = self.read(krate, path).with_context(|| place.clone())?;
        let text = String::from_utf8(bytes).with_context(|| format!("{place}: not UTF-8"))?;
        let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        if text.starts_with("#!/") {
            text.insert_str(0, "//");
        }
        let stream: TokenStream = text.parse().map_err(|error: proc_macro2::LexError| {
            let line = error.span().start().line;
            anyhow!("{place}:{line}: syntax error: an unbalanced bracket, quote or comment")
        })?;
        if let Some(first) = stream.clone().into_iter().next() {
            self.places.insert(first.span().file(), place);
        }
        Ok(stream)
    }

    pub fn error(&self, span: Span, message: impl Display) -> anyhow::Error {
        match self.places.get(&span.file()) {
            Some(place) => anyhow!("{place}:{}: {message}", span.start().line),
            None => anyhow!("{message}"),
        }
    }

    /// Records a fault, and returns its marker.
    pub fn defer(&mut self, span: Span, message: impl Display) -> Ident {
        self.faults.push(self.error(span, message).to_string());
        ident(&format!("{MARKER}{}", self.faults.len() - 1))
    }

    /// Fails if any marker is left in `code`.
    pub fn settle(&self, code: TokenStream) -> anyhow::Result<()> {
        let mut first = None;
        for_each_leaf(code, &mut |leaf| {
            if let (None, TokenTree::Ident(word)) = (first, leaf) {
                first = word
                    .to_string()
                    .strip_prefix(MARKER)
                    .and_then(|n| self.faults.get(n.parse::<usize>().ok()?));
            }
        });
        match first {
            Some(fault) => bail!("{fault}"),
            None => Ok(()),
        }
    }
}
