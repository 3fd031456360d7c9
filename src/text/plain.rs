//! Puzzles and answers in the plainest form, for a notation that has no other.

use super::claim::{Claim, Said, Script};
use super::input::{Input, Line};
use crate::fault::Fault;
use crate::wording::{excerpt, is_fence, is_padding};

/// An endless puzzle must end too.
const LONGEST_BLOCK: usize = 1 << 20;

/// The text of the next puzzle, and the number of its first line.
pub(super) fn block(input: &mut Input, spans_lines: bool) -> Option<Line> {
    let (number, first) = input.find(|(_, line)| !is_padding(line))?;
    if !spans_lines {
        return Some((number, first.trim().into()));
    }
    let mut text = first.trim_end().to_owned();
    while let Some((_, line)) = input.next().filter(|(_, line)| !is_padding(line)) {
        text.extend(["\n", line.trim_end()]);
        if text.len() > LONGEST_BLOCK {
            input.give_up(format_args!("line {number}: over 1 MiB without the end of a puzzle"));
        }
    }
    Some((number, text))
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
