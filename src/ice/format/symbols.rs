//! The characters that stand for cells: ours, in every notation that draws them, and other people's.

use std::str::FromStr;

use super::settings::letter;
use crate::fault::Fault;
use crate::ice::model::{Ground, Map, MapBuilder, Robot, Slant};

/// Makes a map of the parts that have been put.
pub(super) type Build<'a> = &'a mut dyn FnMut(&mut MapBuilder) -> Result<Map, Fault>;

pub(super) fn is_ice(symbol: char) -> bool {
    matches!(symbol, ' ' | '.' | '\u{a0}' | '\u{2007}' | '\u{202f}')
}

pub(super) fn is_cell(symbol: char) -> bool {
    is_ice(symbol)
        || "#WGB_".contains(symbol)
        || symbol.is_ascii_digit()
        || grid_robot(symbol).is_some()
}

fn grid_robot(symbol: char) -> Option<Robot> {
    Robot::from_letter(symbol).filter(|robot| Robot::ALL.contains(robot))
}

fn unknown(symbol: char) -> String {
    let hint = match symbol {
        '\t' => return "a tab, whose width is unknown: write ice as spaces or `.`".into(),
        'r' | 'g' | 'w' => format!("did you mean `{}`?", symbol.to_ascii_uppercase()),
        'A' | 'C'..='E' => format!("did you mean the helper `{}`?", symbol.to_ascii_lowercase()),
        _ => "cells are space or `.`, `#`, `W`, `_`, `R`, `G`, `B`, `0` to `9` and `a` to `e`; for other \
              letters use --legend, as in 'S=R,F=G,0=#', and for a map with no edge --edge".into(),
    };
    format!("unknown cell {symbol:?}; {hint}")
}

/// Puts what a symbol stands for on a cell.
#[inline]
pub(super) fn put(
    builder: &mut MapBuilder,
    symbol: char,
    at: (usize, usize),
) -> Result<(), String> {
    match symbol {
        '#' => builder.ground(Ground::Obstacle, at),
        'W' => builder.ground(Ground::Water, at),
        'G' => builder.ground(Ground::Goal, at),
        '_' => builder.ground(Ground::Soil, at),
        '?' => builder.leave_open(at),
        'B' => builder.add_box(at),
        '0'..='9' => builder.door(symbol as u8 - b'0', at),
        _ if is_ice(symbol) => builder,
        _ => builder.robot(grid_robot(symbol).ok_or_else(|| unknown(symbol))?, at),
    };
    Ok(())
}

/// The symbol of each cell's ground.
pub(super) fn ground(map: &Map) -> Vec<u8> {
    let symbol = |ground: &Ground| match ground {
        Ground::Ice | Ground::Door | Ground::Mirror => b' ',
        Ground::Goal => b'G',
        Ground::Obstacle => b'#',
        Ground::Water => b'W',
        Ground::Soil => b'_',
    };
    let mut symbols: Vec<u8> = map.ground.iter().map(symbol).collect();
    map.doors.iter().for_each(|door| symbols[door.cell] = b'0' + door.digit);
    for mirror in &map.mirrors {
        symbols[map.cell(mirror.at)] = if mirror.slant == Slant::Slash { b'/' } else { b'\\' };
    }
    for target in map.targets.iter().filter(|target| target.at != map.goal()) {
        symbols[map.cell(target.at)] = b'*';
    }
    symbols
}

/// One symbol for each cell: its piece, or else its ground.
pub(super) fn symbols(map: &Map) -> Vec<u8> {
    let mut symbols = ground(map);
    let boxes = map.boxes().map(|at| (b'B', at));
    let robots = map.robots().map(|(robot, at)| (letter(map, robot) as u8, at));
    for (symbol, at) in boxes.chain(robots) {
        symbols[map.cell(at)] = symbol;
    }
    symbols
}

pub(super) fn join_rows(symbols: &[u8], width: usize) -> String {
    symbols
        .chunks(width)
        .flat_map(|row| [str::from_utf8(row).expect("symbols are ASCII"), "\n"])
        .collect()
}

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
