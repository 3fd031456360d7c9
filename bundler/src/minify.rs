//! Prints tokens with a space only where two would otherwise fuse.

use proc_macro2::{Spacing, Span, TokenStream, TokenTree};

use crate::tokens::{brackets, is_punct, opens_definition, opens_invocation};

/// A line is broken at the first chance after this many bytes, since editors choke on long ones.
const LINE: usize = 240;
/// The first two characters of every operator, comment or reserved form that has more than one.
const FUSING: [&str; 25] = [
    "::", "->", "=>", "==", "!=", "<=", ">=", "<-", "<<", ">>", "&&", "||", "+=", "-=", "*=", "/=",
    "%=", "^=", "&=", "|=", "..", ".=", "//", "/*", "##",
];

#[derive(Clone, Copy, PartialEq)]
enum Last {
    /// A bracket, or punctuation that is joined to what follows.
    Tight,
    Word,
    Literal {
        is_number: bool,
    },
    Punct(char),
}

struct Printer<'a> {
    keeps_spaces: bool,
    /// Told of each token before it is written, with whether the line may be broken there.
    on_token: &'a mut dyn FnMut(Span, bool, &mut String),
    text: String,
    /// Whether this is a place where spaces are kept.
    is_spaced: bool,
    line_start: usize,
    last: Last,
}

/// `keeps_spaces` leaves the spaces in macros' input, which `stringify!` would show.
pub fn minify(stream: TokenStream, keeps_spaces: bool) -> String {
    print(stream, keeps_spaces, &mut |_, _, _| {})
}

pub fn print(
    stream: TokenStream,
    keeps_spaces: bool,
    on_token: &mut dyn FnMut(Span, bool, &mut String),
) -> String {
    let mut printer = Printer {
        keeps_spaces,
        on_token,
        text: String::new(),
        is_spaced: false,
        line_start: 0,
        last: Last::Tight,
    };
    printer.stream(stream, false);
    printer.text.trim_end().to_owned() + "\n"
}

impl Printer<'_> {
    fn put(&mut self, text: &str, kind: Last) {
        let first = text.chars().next().unwrap_or(' ');
        let is_wordy =
            matches!(kind, Last::Word | Last::Literal { .. }) || matches!(first, '#' | '\'');
        let is_dot = first == '.' && (self.text.ends_with('.') || kind != Last::Tight);
        let needs_space = match self.last {
            Last::Tight => false,
            Last::Word => is_wordy,
            // `1. ..x` and `1 .0` must not become `1...x` and `1.0`.
            Last::Literal { is_number } => is_wordy || is_number && is_dot,
            Last::Punct(last) => {
                FUSING.contains(&&*format!("{last}{first}")) || last == '#' && first == '"'
            }
        };
        if needs_space {
            self.text.push(' ');
        }
        self.text.push_str(text);
        self.last = kind;
        let may_break = matches!(text, ";" | "}" | ",") && !self.is_spaced;
        if may_break && self.text.len() - self.line_start > LINE {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }

    /// A macro may tell apart what the grammar does not, so its tokens are kept exactly.
    fn stream(&mut self, stream: TokenStream, in_macro: bool) {
        let are_apart = |one: Span, next: Span| one.byte_range().end < next.byte_range().start;
        let tokens: Vec<TokenTree> = stream.into_iter().collect();
        for (index, token) in tokens.iter().enumerate() {
            let before = &tokens[..index];
            let text = match token {
                TokenTree::Group(_) => String::new(),
                leaf => leaf.to_string(),
            };
            let is_number = text.starts_with(|c: char| c.is_ascii_digit());
            let is_joined = matches!(before.last(), Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint);
            (self.on_token)(token.span(), !is_joined, &mut self.text);
            let is_apart = |last: &TokenTree| are_apart(last.span(), token.span());
            self.is_spaced = in_macro && self.keeps_spaces;
            if self.is_spaced && !is_joined && before.last().is_some_and(is_apart) {
                self.text.push(' ');
                self.last = Last::Tight;
            }
            match token {
                TokenTree::Group(group) => {
                    let (open, close) = brackets(group.delimiter());
                    self.put(open, Last::Tight);
                    let in_macro = in_macro || opens_invocation(before) || opens_definition(before);
                    let first = group.stream().into_iter().next();
                    let is_padded = |first: TokenTree| are_apart(group.span_open(), first.span());
                    if in_macro && self.keeps_spaces && open == "{" && first.is_some_and(is_padded)
                    {
                        self.text.push(' ');
                    }
                    self.stream(group.stream(), in_macro);
                    let has_last_comma = self.last == Last::Punct(',') && self.text.ends_with(',');
                    if has_last_comma && !in_macro && close != ")" {
                        self.text.pop();
                    }
                    self.put(close, Last::Tight);
                }
                TokenTree::Ident(_) => self.put(&text, Last::Word),
                TokenTree::Literal(_) => self.put(&text, Last::Literal { is_number }),
                TokenTree::Punct(punct)
                    if punct.spacing() == Spacing::Joint
                        || !in_macro && text == ">" && is_punct(tokens.get(index + 1), '>') =>
                {
                    self.put(&text, Last::Tight)
                }
                TokenTree::Punct(punct) => self.put(&text, Last::Punct(punct.as_char())),
            }
        }
    }
}
