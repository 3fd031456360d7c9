//! `Tools`, through which a puzzle is solved, checked, hinted at and analysed.

use std::num::NonZeroUsize;

use super::analysis::{analyse, Analysis};
use super::answers::{Answers, Distinct, Extent};
use super::hint::{best_moves, Hint};
use super::interface::Game;
use super::rules::PlainRules;
use super::verdict::Verdict;
use super::verify::verify;
use crate::search::{Coverage, Limits, Meter, Outcome, Report, Stats, Violation, Watch};

/// Asks one question of a puzzle. Limits, a watcher and a solver to reuse are all optional.
///
/// ```
/// use black_ice::ice::Map;
/// use black_ice::rush::{Board, Challenge, Metric};
/// use black_ice::{Hint, Tools, Verdict};
///
/// let map: Map = "#####\n#R G#\n#####".parse()?;
/// assert_eq!(Tools::new(&map).check(Some(&["RR".parse()?])), Verdict::Shortest { moves: 1 });
///
/// let board = Board::from_line("ooooooooooooAAoBoooooBoooooooooooooo")?;
/// let hint = Tools::new(&Challenge::new(board, Metric::Slides)).hint();
/// assert!(matches!(hint, Hint::Winnable { length: 2, .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Tools<'a, G: Game> {
    game: &'a G,
    solver: Option<&'a mut G::Solver>,
    limits: Limits,
    watch: Option<Watch<'a>>,
}

impl<'a, G: Game> Tools<'a, G> {
    /// With no deadline, 2 GiB and one thread.
    pub fn new(game: &'a G) -> Self {
        Self { game, solver: None, limits: Limits::default(), watch: None }
    }

    /// What the answer may cost.
    ///
    /// ```
    /// # use black_ice::{search::Limits, Tools};
    /// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// let report = Tools::new(&map).limits(Limits { deadline: None, memory: 1 << 20 }).solve();
    /// assert!(report.stats.memory <= 1 << 20);
    /// ```
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Calls `watch` now and then. It may cancel.
    pub fn watch(self, watch: Watch<'a>) -> Self {
        Self { watch: Some(watch), ..self }
    }

    /// Searches with this solver, which has its threads and keeps its buffers for the next puzzle.
    pub fn solver(self, solver: &'a mut G::Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    pub(crate) fn run<T>(self, tool: impl FnOnce(&G, &mut G::Solver, &mut Meter) -> T) -> T {
        let mut own = None;
        let solver = self.solver.unwrap_or_else(|| own.insert(G::Solver::default()));
        tool(self.game, solver, &mut Meter::new(self.limits, self.watch))
    }

    /// Finds a shortest answer. If a limit comes first, the report has the [`best`](Report::best) so far, if any.
    ///
    /// ```
    /// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// assert_eq!(black_ice::Tools::new(&map).solve().outcome.length(), Some(2));
    /// ```
    ///
    /// # Panics
    ///
    /// If it notices that [`PlainRules`] break a promise. [`verify`](Self::verify) tells which.
    pub fn solve(self) -> Report<G::Move> {
        self.run(G::search)
    }

    /// Judges an answer, or with `None` the claim that there is none.
    ///
    /// ```
    /// # use black_ice::{Tools, Verdict};
    /// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// assert_eq!(Tools::new(&map).check(None), Verdict::Solvable { shortest: 2 });
    /// ```
    pub fn check(self, plan: Option<&[G::Move]>) -> Verdict {
        self.run(|game, solver, meter| {
            let moves = match plan.map(|plan| game.play_out(plan)) {
                Some(Err((index, why))) => return Verdict::Illegal { index, why },
                Some(Ok((false, moves))) => return Verdict::Unfinished { moves },
                Some(Ok((true, moves))) => Some(moves),
                None => None,
            };
            // Once that many moves are proved necessary, there is no need to find a plan of our own.
            let is_proved =
                |stats: &Stats| moves.is_some_and(|moves| stats.bound as usize >= moves);
            Verdict::of_claim(moves, meter.part(0, is_proved, |meter| game.search(solver, meter)))
        })
    }

    /// The moves left, and every move that starts a shortest answer.
    ///
    /// It searches once for each legal move. Where one best move will do, [`solve`](Self::solve) is enough.
    ///
    /// ```
    /// # use black_ice::{Hint, Tools};
    /// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// assert!(matches!(Tools::new(&map).hint(), Hint::Winnable { length: 2, best } if best.len() == 2));
    /// ```
    pub fn hint(self) -> Hint<G::Move> {
        self.run(|game, solver, meter| match game.search(solver, meter).outcome {
            Outcome::Solved(plan) => {
                let length = game.length(&plan);
                match best_moves(game, &plan, solver, meter) {
                    Ok(best) => Hint::Winnable { length, best },
                    Err(limit) => Hint::Stopped { limit, lower_bound: length as u32 },
                }
            }
            Outcome::Unsolvable => Hint::Unsolvable,
            Outcome::Stopped { limit, lower_bound } => Hint::Stopped { limit, lower_bound },
        })
    }

    /// The length, whether the answer is unique, the idle pieces and the dead ends.
    ///
    /// ```
    /// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// let analysis = black_ice::Tools::new(&map).analyse();
    /// assert_eq!((analysis.unique, analysis.reach.unwrap().dead_ends), (Some(false), 0));
    /// ```
    pub fn analyse(self) -> Analysis<G::Move> {
        self.run(analyse)
    }

    /// Why a puzzle has no solution, where there is a reason that a person could see.
    ///
    /// ```
    /// let map: black_ice::ice::Map = "#####\n#R#G#\n#####".parse().unwrap();
    /// assert!(black_ice::Tools::new(&map).why_unsolvable().unwrap().contains("never get to G"));
    /// ```
    pub fn why_unsolvable(self) -> Option<String> {
        self.game.why_unsolvable(self.limits)
    }

    /// Lists up to `most` shortest answers that are `distinct`.
    ///
    /// The list is the same on any number of threads. It takes several times as long as one answer
    /// does, and stops at [`Limit::Memory`](crate::search::Limit) if its states do not all fit.
    ///
    /// ```
    /// # use black_ice::{Distinct, Extent, Tools};
    /// # let map: black_ice::ice::Map = "#####\n#R  #\n#  G#\n#####".parse().unwrap();
    /// let answers = Tools::new(&map).answers(Distinct::Routes, 100.try_into().unwrap());
    /// assert_eq!((answers.plans.len(), answers.extent), (2, Extent::Complete));
    /// ```
    pub fn answers(self, distinct: Distinct, most: NonZeroUsize) -> Answers<G::Move> {
        self.run(|game, solver, meter| {
            let one = Answers::of_one(game.search(solver, meter).outcome, meter.stats);
            let [first] = &one.plans[..] else { return one };
            let graph = game.search_all(first.len(), solver, meter);
            let lower_bound = first.len() as u32;
            let all = graph.and_then(|graph| graph.answers(distinct, most.get(), meter));
            let stopped = |limit| Extent::Stopped { limit, lower_bound };
            all.unwrap_or_else(|limit| Answers {
                extent: stopped(limit),
                stats: meter.stats,
                ..one
            })
        })
    }
}

impl<R: PlainRules> Tools<'_, R> {
    /// Checks the optional methods of [`PlainRules`] on up to so many positions, nearest first. Call it in a test.
    ///
    /// A tuned search is checked only if those are all the positions that there are.
    ///
    /// # Errors
    ///
    /// The first broken promise that is found, such as a bound that is too high.
    pub fn verify(self, most_positions: usize) -> Result<Coverage, Violation<R>> {
        verify(self.game, most_positions)
    }
}
