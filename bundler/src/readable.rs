//! Prints the user's code as it was written: each token gets the space and the comments that stood
//! before it in its file. Only the indent changes, as files become modules.

use proc_macro2::{Delimiter, Spacing, Span, TokenStream, TokenTree};

use crate::sources::{File, Sources};
use crate::tokens::{brackets, is_punct};

/// Code in the bundle's root, as it is, or a library's, with tabs to save characters.
pub fn readable(code: TokenStream, sources: &Sources, is_library: bool) -> String {
    let unit = if is_library { "\t" } else { "    " };
    let (text, depth) = (String::new(), is_library as usize);
    let mut printer =
        Printer { sources, text, unit, depth, last: None, is_library, in_example: false };
    printer.stream(code);
    printer.finish_file();
    printer.text.trim_start_matches('\n').trim_end().to_owned() + "\n"
}

struct Printer<'a> {
    sources: &'a Sources,
    text: String,
    unit: &'static str,
    /// How many modules that were files lie around this place.
    depth: usize,
    /// The last token that came from a file, by its index there.
    last: Option<(&'a File, usize)>,
    is_library: bool,
    /// Whether this is inside a doc comment's example, which may use what the bundle has dropped.
    in_example: bool,
}

/// The space and the comments before a file's token, or after its last.
fn gap(file: &File, index: usize) -> &str {
    let start = index.checked_sub(1).map_or(0, |before| file.tokens[before].end);
    &file.text[start..file.tokens.get(index).map_or(file.text.len(), |token| token.start)]
}

fn is_wordy(c: char) -> bool {
    c.is_alphanumeric() || "_\"'#".contains(c)
}

impl<'a> Printer<'a> {
    fn locate(&self, span: Span) -> Option<(&'a File, usize)> {
        let (file, start) = (self.sources.place(span)?.0, span.byte_range().start);
        Some((file, file.tokens.partition_point(|token| token.end <= start)))
    }

    /// Writes a gap, with the indent of this place and no blank line at the start of a block.
    fn put_gap(&mut self, gap: &str) {
        let mut lines = gap.split('\n').peekable();
        self.text += lines.next().unwrap_or("");
        while let Some(line) = lines.next() {
            self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
            let is_blank = line.trim().is_empty() && lines.peek().is_some();
            if !(is_blank && self.text.ends_with(['{', '\n'])) {
                let levels = (line.len() - line.trim_start_matches(' ').len()) / 4;
                let indent = self.unit.repeat(self.depth + levels);
                self.text.extend(["\n", &indent, &line[levels * 4..]]);
            }
        }
    }

    /// Writes what stood before a token. The comments of dropped tokens go with them.
    fn lead_up_to(&mut self, file: &'a File, index: usize) {
        let own = gap(file, index);
        let next = self.last.filter(|last| std::ptr::eq(last.0, file)).map(|last| last.1 + 1);
        // What is dropped from this token on is part of a line, or an attribute.
        let is_slight = |next: usize| {
            let dropped = &file.text[file.tokens[next].start..file.tokens[index].start];
            !dropped.contains('\n') || dropped.starts_with('#') && dropped.trim_end().ends_with(']')
        };
        match next {
            Some(next) if next > index => return,
            Some(next) if next == index => self.put_gap(own),
            Some(next) if is_slight(next) => self.put_gap(gap(file, next)),
            _ => {
                let after_last = next.and_then(|next| gap(file, next).split_once('\n'));
                self.put_gap(after_last.map_or("", |(comment, _)| comment));
                match index {
                    0 => self.put_gap(&format!("\n{own}")),
                    _ => self.put_gap(&own[own.find('\n').unwrap_or(0)..]),
                }
            }
        }
        self.last = Some((file, index));
    }

    fn finish_file(&mut self) {
        if let Some((file, index)) =
            self.last.filter(|(file, index)| index + 1 == file.tokens.len())
        {
            self.put_gap(gap(file, index + 1).trim_end());
        }
    }

    /// Writes one token. `is_tight` if the last was punctuation that must be joined to it.
    fn put(&mut self, token: &str, span: Span, is_tight: bool) {
        let end = self.text.len();
        let last = self.last;
        let place = self.locate(span);
        place.into_iter().for_each(|(file, index)| self.lead_up_to(file, index));
        let follows = last
            .zip(place)
            .is_some_and(|(last, (file, index))| std::ptr::eq(last.0, file) && last.1 + 1 == index);
        let before = self.text.chars().next_back().unwrap_or(' ');
        let would_fuse = is_wordy(before) && token.starts_with(is_wordy) && before != '#';
        let reads_better = place.is_none()
            && (",;{}=+".contains(before) && !",;)".contains(token) || "{}=+".contains(token))
            || ["=>", "match"].iter().any(|end| self.text.ends_with(end)) && !follows;
        if is_tight {
            self.text.truncate(end);
        } else if self.text.len() == end
            && (would_fuse && !(follows && self.is_verbatim(last)) || reads_better)
        {
            self.text.push(' ');
        }
        self.text += token;
    }

    fn is_verbatim(&self, token: Option<(&File, usize)>) -> bool {
        token.is_some_and(|(file, index)| {
            self.text.ends_with(&file.text[file.tokens[index].clone()])
        })
    }

    /// Writes a doc comment as one, if these tokens start with what it stands for, and says how many they are.
    fn doc_comment(&mut self, tokens: &[TokenTree]) -> Option<usize> {
        let (file, index) =
            self.locate(tokens.first()?.span()).filter(|_| is_punct(tokens.first(), '#'))?;
        let comment = Some(&file.text[file.tokens.get(index)?.clone()])
            .filter(|text| text.starts_with('/'))?;
        let at_fence = self.is_library && is_fence(comment);
        let was_in_example = self.in_example;
        let is_rust =
            ["```", "rust", "no_run", "ignore"].iter().any(|kind| comment.ends_with(kind));
        let opens = || fences_before(file, index).is_multiple_of(2);
        self.in_example = if at_fence { is_rust && opens() } else { was_in_example };
        if self.in_example && !was_in_example && self.text.ends_with(&comment[..3]) {
            // The empty line before the example goes with it.
            self.text.truncate(self.text.rfind('\n').unwrap_or(0));
        }
        if was_in_example || self.in_example {
            self.last = Some((file, index));
        } else {
            self.put(comment, tokens[0].span(), false);
        }
        Some(2 + is_punct(tokens.get(1), '!') as usize)
    }

    /// Ends the line if it ends in a comment.
    fn leave_comment(&mut self, next: Option<&TokenTree>) {
        if next.is_none_or(|token| self.locate(token.span()).is_none()) {
            self.put_gap("\n");
        }
    }

    fn stream(&mut self, stream: TokenStream) {
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        let mut next = 0;
        while let Some(token) = tokens.get(next) {
            if let Some(count) = self.doc_comment(&tokens[next..]) {
                next += count;
                self.leave_comment(tokens.get(next));
                continue;
            }
            let is_tight = matches!(tokens[..next].last(), Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
            next += 1;
            let TokenTree::Group(group) = token else {
                self.put(&token.to_string(), token.span(), is_tight);
                continue;
            };
            let (open, close) = brackets(group.delimiter());
            self.put(open, group.span_open(), false);
            let is_file = next >= 3
                && tokens[next - 3].to_string() == "mod"
                && group.delimiter() == Delimiter::Brace
                && self.locate(group.span()).is_none();
            if is_file {
                self.module(group.stream());
            } else {
                self.stream(group.stream());
            }
            self.put(close, group.span_close(), is_file);
        }
    }

    /// Writes the inside of a module that was a file.
    fn module(&mut self, code: TokenStream) {
        let line = self.text.rsplit('\n').next().unwrap_or("");
        let indent = (line.len() - line.trim_start().len()) / self.unit.len();
        let outer = std::mem::replace(&mut self.depth, indent + 1);
        let last = self.last.take();
        self.stream(code);
        self.finish_file();
        self.depth = indent;
        self.put_gap("\n");
        self.depth = outer;
        // Its `;` has become the braces.
        self.last = last.map(|(file, index)| (file, index + 1));
    }
}

/// How many fences the doc comments of a file have before this token.
fn fences_before(file: &File, index: usize) -> usize {
    file.tokens[..index].iter().filter(|&token| is_fence(&file.text[token.clone()])).count()
}

fn is_fence(comment: &str) -> bool {
    comment.trim_start_matches(['/', '!', ' ']).starts_with("```")
}
