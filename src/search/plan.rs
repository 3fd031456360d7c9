//! Recovers a plan by undoing moves. The table holds the last move to each state, not its parent.

use super::fringe::Node;
use super::puzzle::{Puzzle, Visit};

type NodeOf<P> = Node<<P as Puzzle>::State, <P as Puzzle>::Move>;

const WRONG_UNDO: &str = "Puzzle::undo does not take back the move that expand made";

/// The start, and the nodes from `goal` back to it. `parent` gives the node that a move to a state came from.
pub(super) fn trace_back<S, M: Copy>(
    goal: Node<S, M>,
    parent: impl Fn(&S, M) -> Option<Node<S, M>>,
) -> (Node<S, M>, Vec<Node<S, M>>) {
    let mut path = Vec::new();
    let mut node = goal;
    while let Some(last) = node.last {
        let earlier = parent(&node.state, last).filter(|found| found.depth < node.depth);
        path.push(node);
        node = earlier.expect(WRONG_UNDO);
    }
    (node, path)
}

/// Undoes moves from `goal` back to the start, and then makes them again, so that a wrong `undo`
/// cannot pass for a plan. `find` gives the node that was kept for a state.
pub(super) fn recover<P: Puzzle>(
    puzzle: &P,
    goal: NodeOf<P>,
    find: impl Fn(&P::State) -> Option<NodeOf<P>>,
) -> Vec<P::Move> {
    let (mut node, mut path) = trace_back(goal, |state, last| find(&puzzle.undo(state, last)));
    let mut plan = Vec::new();
    let mut estimate = puzzle.start().map_or(0, |start| start.1);
    while let Some(next) = path.pop() {
        let mut made = None;
        let from = Visit { state: &node.state, last: node.last, estimate };
        puzzle.expand(from, |last, state, left| {
            if state == next.state {
                made = Some(last);
                estimate = left;
            }
        });
        plan.push(made.expect(WRONG_UNDO));
        node = next;
    }
    plan
}
