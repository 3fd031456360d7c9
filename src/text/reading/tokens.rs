//! Step 2: splits an answer into tokens.
//!
//! No word is dropped. Only spaces and decoration are: quotes, emphasis, bullets, arrows and the mark of a heading.

use crate::direction::Direction;
use crate::wording::is_block_edge;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// Perhaps a name, or letters that stand for directions.
    Word,
    /// A small word, with the jobs that it can do.
    Small(&'static [Job]),
    /// A direction that is spelt out.
    Way(Direction),
    /// `2`.
    Figure(u32),
    /// `two`.
    Numeral(u32),
    /// `+2` or `-2`.
    Signed(i64),
    /// `,`, `;` or `|`.
    Comma,
    /// `.` or `!`.
    Stop,
    Colon,
    /// A dash that stands apart before a number, and so is no sign.
    Dash,
    Open,
    Close,
    /// A `)` that closes nothing, as in `1)`.
    LoneClose,
    LineEnd,
    End,
}

/// What a small word can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Job {
    /// **Final answer**, before the moves.
    Title,
    /// B up, **then** A left.
    Link,
    /// **Step** 1.
    Numbering,
    /// **Move** B up.
    Verb,
    /// **The** red car.
    Article,
    /// **Car** B.
    Noun,
    /// **To** the left.
    Towards,
    /// **By** two.
    By,
    /// Two **cells**.
    Unit,
    /// Four **moves**.
    Counted,
    /// **In** four moves.
    Total,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it starts, in bytes.
    pub at: usize,
}

/// How a direction is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Word,
    /// As letters of one of the [`ALPHABETS`].
    Capitals(u8),
    SmallLetters(u8),
}

impl Spelling {
    pub fn is_small(self) -> bool {
        matches!(self, Self::SmallLetters(_))
    }
}

impl<'a> Token<'a> {
    /// Where it ends, in bytes.
    pub fn end(self) -> usize {
        self.at + self.text.len()
    }

    /// How it is spelt, if it is a direction, or a run of them such as `LLUL`.
    pub fn spelling(self) -> Option<Spelling> {
        match self.kind {
            Kind::Way(_) => return Some(Spelling::Word),
            Kind::Word if !self.text.is_empty() => {}
            _ => return None,
        }
        let letters = || self.text.bytes();
        let has_all = |alphabet| letters().all(|letter| way_in(alphabet, letter).is_some());
        let alphabet = ALPHABETS.into_iter().position(has_all)? as u8;
        if letters().all(|letter| letter.is_ascii_uppercase()) {
            return Some(Spelling::Capitals(alphabet));
        }
        letters()
            .all(|letter| letter.is_ascii_lowercase())
            .then_some(Spelling::SmallLetters(alphabet))
    }

    /// The directions of a token that has a spelling.
    pub fn ways(self) -> impl Iterator<Item = Direction> + 'a {
        let (spelt, letters) = match self.kind {
            Kind::Way(way) => (Some(way), ""),
            _ => (None, self.text),
        };
        let way = |letter| ALPHABETS.into_iter().find_map(|alphabet| way_in(alphabet, letter));
        spelt.into_iter().chain(letters.bytes().filter_map(way))
    }
}

const NUMERALS: [&str; 15] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen",
];
const DECORATION: &str = "\"'`*“”‘’>→•{}$";
/// What LaTeX puts round an answer. A name comes before any that starts it.
const LATEX_FRAMES: [&str; 8] =
    ["boxed", "textbf", "texttt", "textrm", "text", "mathrm", "mathbf", "mathtt"];
/// What it puts between moves.
const LATEX_GAPS: [&str; 7] = ["rightarrow", "to", "quad", "\\", ",", ";", " "];

fn kind_of_word(word: &str) -> Kind {
    use Job::*;
    if word.starts_with(['+', '-']) {
        return word.parse().map_or(Kind::Word, Kind::Signed);
    }
    if let Ok(figure) = word.parse() {
        return Kind::Figure(figure);
    }
    let mut buffer = [0; 9];
    let Some(lower) = buffer.get_mut(..word.len()) else { return Kind::Word };
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    match &*lower {
        b"up" | b"north" => Kind::Way(Direction::Up),
        b"down" | b"south" => Kind::Way(Direction::Down),
        b"left" | b"west" => Kind::Way(Direction::Left),
        b"right" | b"east" => Kind::Way(Direction::Right),
        b"answer" | b"solution" | b"final" => Kind::Small(&[Title]),
        b"and" | b"then" => Kind::Small(&[Link]),
        b"go" | b"goes" => Kind::Small(&[Verb]),
        b"move" => Kind::Small(&[Verb, Numbering, Unit, Counted]),
        b"moves" => Kind::Small(&[Verb, Title, Unit, Counted]),
        b"slide" | b"slides" => Kind::Small(&[Verb, Counted]),
        b"step" => Kind::Small(&[Numbering, Unit, Counted]),
        b"steps" => Kind::Small(&[Verb, Title, Unit, Counted]),
        b"the" => Kind::Small(&[Article, Title]),
        b"car" | b"truck" | b"vehicle" | b"robot" | b"helper" | b"piece" => Kind::Small(&[Noun]),
        b"to" => Kind::Small(&[Towards]),
        b"by" => Kind::Small(&[By]),
        b"cell" | b"cells" | b"space" | b"spaces" | b"square" | b"squares" => Kind::Small(&[Unit]),
        b"in" | b"total" => Kind::Small(&[Total]),
        other => {
            let numeral = (1..).zip(NUMERALS).find(|(_, numeral)| numeral.as_bytes() == other);
            numeral.map_or(Kind::Word, |(number, _)| Kind::Numeral(number))
        }
    }
}

/// The direction that a word spells out.
pub(crate) fn spelt_way(word: &str) -> Option<Direction> {
    let Kind::Way(way) = kind_of_word(word) else { return None };
    Some(way)
}

/// The letters for up, down, left and right, and those of the compass.
pub(super) const ALPHABETS: [&[u8; 4]; 2] = [b"udlr", b"nswe"];

pub(super) fn way_in(alphabet: &[u8; 4], letter: u8) -> Option<Direction> {
    let index = alphabet.iter().position(|&known| known == letter.to_ascii_lowercase())?;
    Some(Direction::ALL[index])
}

/// The first character of a word, and the rest.
pub(super) fn split_first(word: &str) -> (&str, &str) {
    word.split_at(word.chars().next().map_or(0, char::len_utf8))
}

fn mark(symbol: char) -> Option<Kind> {
    match symbol {
        ',' | ';' | '|' => Some(Kind::Comma),
        '.' | '!' => Some(Kind::Stop),
        ':' => Some(Kind::Colon),
        '(' | '[' => Some(Kind::Open),
        ')' | ']' => Some(Kind::Close),
        '\n' => Some(Kind::LineEnd),
        _ => None,
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|symbol: char| symbol.is_ascii_digit())
}

/// The tokens of a text. The last one is [`Kind::End`].
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut at = 0;
    let mut is_line_start = true;
    let mut open_brackets = 0_usize;
    let all = std::iter::from_fn(move || {
        while at < text.len() {
            let (length, kind) = next_piece(&text[at..], is_line_start);
            let start = at;
            at += length;
            let Some(mut kind) = kind else { continue };
            match kind {
                Kind::Open => open_brackets += 1,
                Kind::Close if open_brackets == 0 => kind = Kind::LoneClose,
                Kind::Close => open_brackets -= 1,
                _ => {}
            }
            is_line_start = kind == Kind::LineEnd;
            return Some(Token { kind, text: &text[start..at], at: start });
        }
        None
    });
    all.chain([Token { kind: Kind::End, text: "", at: text.len() }])
}

/// The length of what `rest` starts with, and its kind unless it is to be dropped.
fn next_piece(rest: &str, is_line_start: bool) -> (usize, Option<Kind>) {
    let symbol = rest.chars().next().unwrap_or_default();
    let after = &rest[symbol.len_utf8()..];
    let line = || rest.split('\n').next().unwrap_or("");
    let latex = || LATEX_FRAMES.iter().chain(&LATEX_GAPS).find(|name| after.starts_with(**name));
    match symbol {
        '#' if is_line_start && after.starts_with(['#', ' ', '\t']) => (1, None),
        '`' | '~' if is_line_start && is_block_edge(line()) => (line().len(), None),
        '\\' => latex().map_or((1, Some(Kind::Word)), |name| (1 + name.len(), None)),
        '-' if starts_with_digit(after) => word(rest),
        '-' if !is_line_start && starts_with_digit(after.trim_start_matches(is_space)) => {
            (1, Some(Kind::Dash))
        }
        _ if mark(symbol).is_some() => (1, mark(symbol)),
        _ if "-_".contains(symbol) || is_blank(symbol) => (symbol.len_utf8(), None),
        _ => word(rest),
    }
}

/// Any space within a line. Models and word processors often write one that does not break.
pub(super) fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() && symbol != '\n'
}

fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || DECORATION.contains(symbol)
}

fn word(rest: &str) -> (usize, Option<Kind>) {
    let ends_word = |&(at, symbol): &(usize, char)| match symbol {
        // A decimal point is part of its number, so that `1.5` is refused whole.
        '.' => !(starts_with_digit(&rest[at + 1..]) && rest.as_bytes()[at - 1].is_ascii_digit()),
        // So is an apostrophe part of its word, or `it's` would go south.
        '\'' | '’' => !rest[at + symbol.len_utf8()..].starts_with(char::is_lowercase),
        _ => is_blank(symbol) || mark(symbol).is_some() || "#+-\\".contains(symbol),
    };
    let end = rest.char_indices().skip(1).find(ends_word).map_or(rest.len(), |(at, _)| at);
    let word = rest[..end].trim_end_matches('_');
    (word.len(), Some(kind_of_word(word)))
}
