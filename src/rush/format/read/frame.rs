//! Takes the frame off a grid that is drawn in one.
//!
//! ```text
//! +------+
//! |XX B        A gap on the left is an exit there.
//! |   B  |     Spaces are empty cells, unless another symbol is.
//! +------+
//! ```

use std::collections::VecDeque;

use crate::rush::model::LONGEST_SIDE;
use crate::text::input::Line;

/// The columns of its corners, if a line is the top or the bottom of a frame.
fn corners(line: &str) -> Option<(usize, usize)> {
    let dashes = line.trim().strip_prefix('+')?.strip_suffix('+')?;
    let left = line.chars().take_while(|&c| c != '+').count();
    (dashes.len() > 1 && dashes.bytes().all(|byte| byte == b'-'))
        .then_some((left, left + dashes.len() + 1))
}

/// The lines in place of the rows of a frame, and of its bottom. `None` if it holds more than cells.
fn inside(rows: &[&str], (left, right): (usize, usize)) -> Option<Vec<String>> {
    let draws_empties = rows.iter().any(|row| row.contains(['.', 'o', '_']));
    let mut lines = Vec::new();
    let mut gaps = [false; 2];
    for row in rows {
        let mut symbols: Vec<char> = row.chars().collect();
        symbols.resize(symbols.len().max(right + 1), ' ');
        let sides = [&symbols[..=left], &symbols[right..]];
        for (side, gap) in sides.into_iter().zip(&mut gaps) {
            let side = String::from_iter(side).to_lowercase().replace("exit", "");
            side.chars().all(|c| " |<>=-".contains(c)).then_some(())?;
            *gap |= !side.contains('|');
        }
        let cells = String::from_iter(&symbols[left + 1..right]);
        lines.push(if draws_empties { cells } else { cells.replace(' ', ".") });
    }
    lines.push(if gaps == [true, false] { "exit=left".into() } else { String::new() });
    Some(lines)
}

/// The same lines, without frames.
pub(super) fn unframed(mut source: impl Iterator<Item = Line>) -> impl Iterator<Item = Line> {
    let mut held = VecDeque::<Line>::new();
    std::iter::from_fn(move || {
        let (number, line) = held.pop_front().or_else(|| source.next())?;
        let Some(top) = corners(&line) else { return Some((number, line)) };
        while held.len() <= LONGEST_SIDE.into()
            && held.iter().all(|(_, line)| corners(line).is_none())
        {
            let Some(next) = source.next() else { break };
            held.push_back(next);
        }
        let rows = Vec::from_iter(held.iter().map(|(_, line)| line.as_str()));
        let height = rows.iter().position(|row| corners(row) == Some(top));
        let Some(lines) = height.and_then(|height| inside(&rows[..height], top)) else {
            return Some((number, line));
        };
        for ((_, line), unframed) in held.iter_mut().zip(lines) {
            *line = unframed;
        }
        Some((number, String::new()))
    })
}
