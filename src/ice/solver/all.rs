//! From a map to all of its shortest answers.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::bound::Bound;
use super::key::{Key, List, Packing};
use super::listing::{Answers, Distinct, Edge, Extent, Graph};
use super::scalar::ScalarGame;
use super::slide_table::SlideTable;
use super::solve::{combined, Solver};
use crate::ice::model::Map;
use crate::search::{Limit, Limits, Meter, Outcome, Paths, Report, Stats, Words};

impl Solver {
    /// Lists up to `most` shortest answers that are `distinct`. `watch` may cancel.
    ///
    /// The list is the same on any number of threads. It takes several times as long as one
    /// answer does, and stops at [`Limit::Memory`] if the states that it visits do not all fit.
    pub fn solve_all(
        &self,
        map: &Map,
        distinct: Distinct,
        most: NonZeroUsize,
        limits: Limits,
        watch: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
    ) -> Answers {
        let mut first = None;
        let mut answers = None;
        let report = self.run(map, limits, watch, &mut |map, slides, bound, limits, watch| {
            let mut before = Stats::default();
            let plan = match &first {
                Some(plan) => plan,
                None => match self.search(map, slides, bound, limits, watch) {
                    Report { outcome: Outcome::Solved(plan), stats } => {
                        before = stats;
                        first.insert(plan)
                    }
                    report => return report,
                },
            };
            let length = plan.len() as u32;
            before.bound = length;
            let mut watch = |stats: &Stats| watch(&combined(&before, stats, 0));
            let mut meter = Meter::new(limits, List::heap_bytes(slides.pieces()), &mut watch);
            let graph = match Packing::new(slides).words() {
                1 => self.graph::<Words<1>>(slides, bound, length, &mut meter),
                2 => self.graph::<Words<2>>(slides, bound, length, &mut meter),
                _ => self.graph::<List>(slides, bound, length, &mut meter),
            };
            let listed = graph.and_then(|graph| graph.answers(distinct, most.get(), &mut meter));
            let report = meter.report(listed.map(|listed| {
                answers = Some(listed);
                Some(plan.clone())
            }));
            Report { stats: combined(&before, &report.stats, 0), ..report }
        });
        let (plans, extent) = match (answers, report.outcome) {
            (Some(answers), _) => return Answers { stats: report.stats, ..answers },
            (None, Outcome::Stopped { limit, lower_bound }) => {
                (Vec::from_iter(first), Extent::Stopped { limit, lower_bound })
            }
            (None, _) => (Vec::new(), Extent::Complete),
        };
        Answers { plans, extent, has_other_routes: false, stats: report.stats }
    }

    /// The vector form of the game will not do here, since it drops early drownings.
    fn graph<K: Key>(
        &self,
        slides: &SlideTable,
        bound: &Bound,
        length: u32,
        meter: &mut Meter,
    ) -> Result<Graph, Limit> {
        let games = [bound, &Bound::Blind].map(|bound| ScalarGame::<K>::new(slides, bound));
        let Paths { states, moves } = self.team.shortest_paths(games.each_ref(), length, meter)?;
        let edges = moves.into_iter().map(|moves| {
            let edges = moves.into_iter().map(|(action, next)| Edge {
                from: action.origin(),
                direction: action.direction(),
                to: games[0].pieces.cells(&states[next])[action.index()],
                next,
            });
            edges.collect()
        });
        Ok(Graph { robots: slides.robots, edges: edges.collect() })
    }
}
