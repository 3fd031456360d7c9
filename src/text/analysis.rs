//! An analysis in words, in JSON and as a drawing.

use super::notation::Notation;
use super::picture::{symbols, Art};
use super::record::Record;
use crate::game::{Analysis, Piece};
use crate::search::{Limits, Outcome};
use crate::wording::plural;

const KEY: &str =
    "o: a place to rest   !: a trap, from which there is never a win   ?: an idle piece";

/// An analysis in JSON. What is not known is `null`.
pub fn fields<G: Notation>(game: &G, analysis: &Analysis<G::Move>) -> Record {
    let reach = analysis.reach.as_ref();
    let mut record =
        Record::default().with("length", analysis.outcome.length()).with("unique", analysis.unique);
    if !G::IDEAS.is_empty() {
        record.set("needs", &analysis.needs);
    }
    record
        .with("idle", analysis.idle.as_deref().map(names))
        .with("positions", reach.map(|reach| reach.positions))
        .with("dead_ends", reach.map(|reach| reach.dead_ends))
        .with("trap", reach.and_then(|reach| reach.trap.as_ref()).map(|trap| game.spell_all(trap)))
        .with("complete", analysis.limit.is_none())
}

fn names(pieces: &[Piece]) -> Vec<&str> {
    pieces.iter().map(|piece| piece.name.as_str()).collect()
}

/// The puzzle with the marks of its analysis, and their key.
pub fn drawing<G: Notation>(art: &Art<G>, game: &G, analysis: &Analysis<G::Move>) -> String {
    format!("\n{}{KEY}\n", (art.draw_marked)(game, &symbols(analysis)))
}

/// The length, or why there is none.
pub fn headline<G: Notation>(game: &G, analysis: &Analysis<G::Move>, limits: Limits) -> String {
    match &analysis.outcome {
        Outcome::Solved(plan) => plural(plan.len(), game.unit()),
        Outcome::Unsolvable => match game.why_unsolvable(limits) {
            Some(reason) => format!("no solution, since {reason}"),
            None => "no solution".into(),
        },
        &Outcome::Stopped { lower_bound: least, .. } => {
            format!("at least {}; the length is not known", plural(least as usize, game.unit()))
        }
    }
}

/// The rest of the report, a sentence or two for each finding.
pub fn findings<G: Notation>(game: &G, analysis: &Analysis<G::Move>) -> Vec<String> {
    let mut lines = Vec::new();
    let is_unsolvable = analysis.outcome == Outcome::Unsolvable;
    if !is_unsolvable {
        lines.push(String::from(match analysis.unique {
            Some(true) => "The answer is unique.",
            Some(false) => "There are several shortest answers.",
            None => "Whether the answer is unique is not known.",
        }));
    }
    if let Some(needs) = analysis.needs.as_ref().filter(|needs| !needs.is_empty()) {
        lines.push(format!("Needs: {}.", needs.join(", ")));
    }
    let idle = match analysis.idle.as_deref() {
        Some([]) => "No piece is idle.".into(),
        Some(idle) => format!("Idle: {}.", names(idle).join("; ")),
        None => "Which pieces are idle is not known.".into(),
    };
    // Plain rules need not list their pieces, and nothing is then known of them.
    lines.extend(game.removals().next().map(|_| idle));
    let Some(reach) = &analysis.reach else {
        lines.push("The positions and the dead ends are not known.".into());
        return lines;
    };
    let positions = plural(reach.positions, "position");
    lines.push(match reach.dead_ends {
        _ if is_unsolvable => format!("Play can reach {positions}."),
        0 => format!("Play can reach {positions}, and none is a dead end."),
        count => format!("Play can reach {positions}, of which {count} can no longer be won."),
    });
    if let Some(trap) = reach.trap.as_ref().filter(|_| !is_unsolvable) {
        let moves: Vec<String> = trap.iter().map(|&played| game.tell(played)).collect();
        lines.push(format!("The quickest way into a dead end: {}.", moves.join(", ")));
    }
    lines
}
