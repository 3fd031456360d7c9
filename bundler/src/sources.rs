//! The files that were read, and the faults found in them.
//!
//! A fault matters only if the binary reaches it. So it leaves a marker in the code, and is
//! reported if the marker survives.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, Context};
use cargo_metadata::Edition;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};

use crate::graph::Crate;
use crate::route::Route;
use crate::terminal::note;
use crate::tokens::atoms;

pub const MARKER: &str = "__cg_bundle_fault_";

type Ranges = Vec<Range<usize>>;

/// A file of Rust.
pub struct File {
    /// As messages call it.
    pub name: String,
    /// Only a download has one.
    pub route: Option<Route>,
    pub path: PathBuf,
    pub edition: Edition,
    pub text: String,
    /// Where each token, bracket and doc comment is in the text, in order. Only a file that is printed needs it.
    pub tokens: LazyCell<Ranges, Box<dyn FnOnce() -> Ranges>>,
}

/// A line of one.
#[derive(Clone, Copy)]
pub struct Place<'a>(pub &'a File, pub usize);

impl Place<'_> {
    /// Puts the place before a fault, which reads `cause; remedy`. Nobody can apply that remedy
    /// to a download, so there it gets another.
    pub fn blame(self, fault: &str) -> String {
        let Self(File { name, route, .. }, line) = self;
        let Some(route) = route else { return format!("{name}:{line}: {fault}") };
        let cause = fault.split_once("; ").map_or(fault, |(cause, _)| cause);
        format!("{name}:{line}: {cause}; {}", route.remedy())
    }
}

fn ranges(stream: TokenStream) -> Ranges {
    let mut all = Ranges::new();
    for token in stream {
        if let TokenTree::Group(group) = &token {
            all.push(group.span_open().byte_range());
            all.extend(ranges(group.stream()));
            all.push(group.span_close().byte_range());
        } else {
            all.push(token.span().byte_range());
        }
    }
    // The tokens that a doc comment stands for all lie within it.
    all.dedup_by(|next, last| next.start < last.end);
    all
}

#[derive(Default)]
pub struct Sources {
    /// By the name that spans give a file.
    files: HashMap<String, File>,
    /// The user's files that were read, or looked for.
    pub own: BTreeSet<PathBuf>,
    faults: Vec<String>,
}

impl Sources {
    /// Counts a file among the user's, whoever reads it.
    pub fn depend_on(&mut self, path: &Path) {
        self.own.insert(path.canonicalize().unwrap_or(path.into()));
    }

    pub fn read(&mut self, krate: &Crate, path: &Path) -> std::io::Result<Vec<u8>> {
        if krate.is_own() {
            self.depend_on(path);
            self.depend_on(krate.package.manifest_path.as_ref());
        }
        if !path.metadata()?.is_file() {
            return Err(std::io::Error::other("it is not a regular file"));
        }
        std::fs::read(path)
    }

    pub fn tokens(&mut self, krate: &Crate, path: &Path) -> anyhow::Result<TokenStream> {
        let place = krate.describe(path);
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
            let kept = stream.clone();
            let tokens = LazyCell::new(Box::new(|| ranges(kept)) as _);
            let (route, edition) = (krate.route.clone(), krate.target.edition);
            let file = File { name: place, route, path: path.into(), edition, text, tokens };
            self.files.insert(first.span().file(), file);
        }
        Ok(stream)
    }

    /// Where a token is from, unless the bundler made it.
    pub fn place(&self, span: Span) -> Option<Place<'_>> {
        let file = (!span.byte_range().is_empty()).then(|| self.files.get(&span.file()))??;
        Some(Place(file, span.start().line))
    }

    /// What a file has before a token, what it has there, and what after.
    pub fn around(&self, span: Span) -> Option<[&str; 3]> {
        let (text, range) = (&self.place(span)?.0.text, span.byte_range());
        Some([text.get(..range.start)?, text.get(range.clone())?, text.get(range.end..)?])
    }

    /// Whether the bundler has left these words and literals alone.
    pub fn is_as_written(&self, code: TokenStream) -> bool {
        let written = |atom: &TokenTree| self.around(atom.span()).map(|[_, text, _]| text);
        atoms(&code).all(|atom| written(&atom) == Some(&atom.to_string()))
    }

    pub fn error(&self, span: Span, message: impl Display) -> anyhow::Error {
        match self.place(span) {
            Some(place) => anyhow!(place.blame(&message.to_string())),
            None => anyhow!("{message}"),
        }
    }

    pub fn warn(&self, span: Span, message: &str) {
        note(&format!("warning: {}", self.error(span, message)));
    }

    /// Records a fault, and returns its marker.
    pub fn defer(&mut self, span: Span, message: impl Display) -> Ident {
        self.faults.push(self.error(span, message).to_string());
        Ident::new(&format!("{MARKER}{}", self.faults.len() - 1), span)
    }

    /// Fails if any marker is left in `code`.
    pub fn settle(&self, code: TokenStream) -> anyhow::Result<()> {
        let number = |atom: TokenTree| atom.to_string().strip_prefix(MARKER)?.parse::<usize>().ok();
        let first = atoms(&code).find_map(|atom| self.faults.get(number(atom)?));
        first.map_or(Ok(()), |fault| bail!("{fault}"))
    }
}
