//! Puzzles and answers in the plainest form, for a notation that has no other.

use std::io;

use super::claim::{Claim, Said, Script};
use super::fault::Fault;
use super::wording::{excerpt, is_fence};

/// An endless puzzle must end too, and so must an endless gap.
const LONGEST_BLOCK: usize = 1 << 20;

/// The text of each puzzle, and the number of its first line. An error is the last item.
pub(super) fn blocks(
    lines: impl Iterator<Item = io::Result<String>>,
    spans_lines: bool,
) -> impl Iterator<Item = io::Result<(usize, String)>> {
    let mut lines = (1..).zip(lines).fuse();
    let mut next_block = move || {
        let mut block: Option<(usize, String)> = None;
        let mut size = 0;
        for (number, line) in lines.by_ref() {
            let line = line?;
            size += line.len() + 1;
            if size > LONGEST_BLOCK {
                let fault = format!("line {number}: over 1 MiB without the end of a puzzle");
                return Err(io::Error::other(fault));
            }
            match (&mut block, line.trim().is_empty() || is_fence(&line)) {
                (None, true) => {}
                (Some(_), true) => break,
                (None, false) if !spans_lines => return Ok(Some((number, line.trim().into()))),
                (None, false) => block = Some((number, line.trim_end().into())),
                (Some((_, text)), false) => text.extend(["\n", line.trim_end()]),
            }
        }
        Ok(block)
    };
    std::iter::from_fn(move || next_block().transpose())
}

/// `no solution`, a JSON list of moves, or moves with commas, line ends or spaces between them.
pub(super) fn claim<M>(text: &str, read_move: &dyn Fn(&str) -> Result<M, String>) -> Said<M> {
    let lines = Vec::from_iter(text.lines().filter(|line| !is_fence(line)));
    let text = lines.join("\n");
    if text.trim().eq_ignore_ascii_case("no solution") {
        return Ok(Some(Claim::Unsolvable));
    }
    let parts = serde_json::from_str::<Vec<String>>(&text)
        .unwrap_or_else(|_| text.split([',', '\n']).map(String::from).collect());
    let mut script = Script::default();
    for part in parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()) {
        // A move may have spaces of its own.
        if let Ok(played) = read_move(part) {
            script.moves.push(played);
            continue;
        }
        for word in part.split_whitespace() {
            let number = script.moves.len() + 1;
            let fault = |why| Fault::new(format!("move {number}, in {:?}: {why}", excerpt(part)));
            script.moves.push(read_move(word).map_err(fault)?);
        }
    }
    Ok((!script.moves.is_empty()).then_some(Claim::Plan(script)))
}
