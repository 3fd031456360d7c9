//! Other people's letters for the cells.

use std::str::FromStr;

use super::symbols::is_cell;
use crate::fault::Fault;

/// What each character of a foreign grid stands for. It is parsed from a text such as `S=R,F=G,0=#`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Legend(Vec<(char, char)>);

impl Legend {
    /// Our symbol for one of theirs.
    #[inline]
    pub(super) fn ours(&self, symbol: char) -> char {
        self.0.iter().find(|pair| pair.0 == symbol).map_or(symbol, |pair| pair.1)
    }

    /// A grid of ours in their letters, unless one of our symbols means something else to them.
    pub fn translate(&self, grid: &str) -> Option<String> {
        let plain = |symbol: char| if symbol == '.' { ' ' } else { symbol };
        let theirs = |symbol: char| {
            let theirs =
                self.0.iter().find(|pair| plain(pair.1) == symbol).map_or(symbol, |pair| pair.0);
            (plain(self.ours(theirs)) == symbol).then_some(theirs)
        };
        grid.chars().map(theirs).collect()
    }
}

impl FromStr for Legend {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let symbols: Vec<char> = text.chars().collect();
        let mut legend = Self::default();
        let mut rest = &symbols[..];
        loop {
            rest = match *rest {
                [] => return Ok(legend),
                [theirs, '=', ours] | [theirs, '=', ours, ',' | ';' | ' ', ..] => {
                    if !is_cell(ours) {
                        return Err(Fault::new(format!(
                            "{ours:?} is no cell of ours: write theirs first, as in S=R"
                        )));
                    }
                    if legend.0.iter().any(|pair| pair.0 == theirs) {
                        return Err(format!("{theirs:?} is given twice").into());
                    }
                    legend.0.push((theirs, ours));
                    rest.get(4..).unwrap_or_default()
                }
                [' ', ..] => &rest[1..],
                _ => return Err("expected pairs of single characters, as in 'S=R,F=G,0=#'".into()),
            };
        }
    }
}
