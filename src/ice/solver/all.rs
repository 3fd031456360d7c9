//! From a map to all of its shortest answers.

use super::action::Action;
use super::bound::Bound;
use super::key::{Key, List, Packing};
use super::scalar::ScalarGame;
use super::slide_table::SlideTable;
use super::solve::{Solver, Stage};
use crate::game::{Edge, Graph};
use crate::ice::model::{Map, Move, Robot};
use crate::search::{Limit, Limits, Meter, Outcome, Paths, Report, Stats, Watch, Words};

impl Solver {
    /// See `Game::search_all`.
    pub(crate) fn shortest_paths(
        &self,
        map: &Map,
        limits: Limits,
        watch: Watch,
    ) -> (Report<Move>, Option<Graph<Move>>) {
        let mut first = None;
        let mut all = None;
        let report = self.run(map, limits, watch, &mut |stage, limits, watch| {
            let Stage { slides, bound, .. } = stage;
            let mut before = Stats::default();
            let plan = match &first {
                Some(plan) => plan,
                None => match self.search(stage, limits, watch) {
                    Report { outcome: Outcome::Solved(plan), stats, .. } => {
                        before = stats;
                        first.insert(plan)
                    }
                    report => return report,
                },
            };
            let length = plan.len() as u32;
            before.bound = length;
            let mut watch = |stats: &Stats| watch(&before.then(stats, 0));
            let mut meter = Meter::new(limits, List::heap_bytes(slides.pieces()), &mut watch);
            let graph = match Packing::new(slides).words() {
                1 => self.graph::<Words<1>>(slides, bound, length, &mut meter),
                2 => self.graph::<Words<2>>(slides, bound, length, &mut meter),
                _ => self.graph::<List>(slides, bound, length, &mut meter),
            };
            let report = meter.report(graph.map(|graph| {
                all = Some(graph);
                Some(plan.clone())
            }));
            Report { stats: before.then(&report.stats, 0), ..report }
        });
        (report, all.or_else(|| first.as_deref().map(Graph::of_plan)))
    }

    /// The vector form of the game will not do here, since it drops early drownings.
    fn graph<K: Key>(
        &self,
        slides: &SlideTable,
        bound: &Bound,
        length: u32,
        meter: &mut Meter,
    ) -> Result<Graph<Move>, Limit> {
        let games = [bound, &Bound::Blind].map(|bound| ScalarGame::<K>::new(slides, bound));
        let Paths { states, moves } =
            self.team.shortest_paths([&games[0], &games[1]], length, meter)?;
        // States forget which helper is which, so a position is a state and where each robot is.
        Graph::walk((states.len() - 1, slides.robots), 0, meter, |&(state, robots), number| {
            let edge = |&(action, next): &(Action, usize)| {
                let direction = action.direction();
                let to = games[0].pieces.cells(&states[next])[action.index()];
                let [from, to] = [action.origin(), to].map(|held| slides.split(held).0);
                let piece = robots.iter().position(|&cell| cell == Some(from));
                let piece = piece.expect("a robot is where a move starts");
                let mut robots = robots;
                robots[piece] = Some(to);
                let played = Move { robot: Robot(piece as u8), direction };
                let route = [from, direction as u32 * 2 + u32::from(piece > 0), to];
                Edge { played, piece, route, next: number((next, robots)) }
            };
            moves[state].iter().map(edge).collect()
        })
    }
}
