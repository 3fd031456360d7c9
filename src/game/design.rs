//! Makes levels that meet a designer's wishes, by hill-climbing.
//!
//! We change a draft a little at a time, and keep a change unless it takes the draft further from the
//! wishes. The length comes first. The other wishes cost more to check, so they are checked only once
//! the length is right. Effort is counted in states, not seconds, so a seed gives the same level anywhere.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::RangeInclusive;

use chacha20::ChaCha8Rng;
use rand::SeedableRng;

use super::analysis::takes;
use super::answers::Graph;
use super::interface::Game;
use super::parts::Ideas;
use crate::search::{Limit, Limits, Meter, Outcome};

/// How a game's levels are drafted.
pub trait Drafter: Sync {
    /// The game.
    type Game: Game;
    /// A level in the making.
    type Draft;
    /// The changes tried without progress before a climb starts afresh.
    const PATIENCE: u32;
    /// How many moves further from the length a climb may go, to get off local peaks.
    const SLACK: usize;

    /// The lengths and the habits that the drafter's own options ask for.
    fn wishes(&self) -> Wishes;

    /// When to give up.
    fn effort(&self) -> Effort;

    /// A random draft.
    fn fresh(&self, rng: &mut ChaCha8Rng) -> Self::Draft;

    /// The draft with a small random change.
    fn change(&self, draft: &Self::Draft, rng: &mut ChaCha8Rng) -> Self::Draft;

    /// The level, if the draft is a valid one.
    fn build(&self, draft: &Self::Draft) -> Option<Self::Game>;

    /// The level with its pieces named in reading order, so that equal levels are spelt alike.
    ///
    /// # Errors
    ///
    /// What it lacks of the game's own wishes.
    fn finish(&self, game: Self::Game) -> Result<Self::Game, Flaw>;
}

/// What a level may cost. Work is counted in states expanded.
#[derive(Clone, Copy)]
pub struct Effort {
    /// The work that it takes to build a draft and set up its search.
    pub setup: u64,
    /// The most work for one search.
    pub each: u64,
    /// The most work for the whole level.
    pub in_all: u64,
    /// The bytes that the drafts take.
    pub memory: usize,
}

/// What a level should be like.
#[derive(Clone)]
pub struct Wishes {
    /// The lengths that its shortest answer may have.
    pub lengths: RangeInclusive<usize>,
    /// Whether that answer must be unique.
    pub unique: bool,
    /// Whether no piece may be idle.
    pub minimal: bool,
    /// Whether every position must be winnable.
    pub no_dead_ends: bool,
    /// The ideas that every shortest answer must use.
    pub needs: Ideas,
    /// The most times in a row that a shortest answer may make one move. If there are too many answers
    /// to check, it holds for the one that the solver gives.
    pub max_repeat: Option<usize>,
}

impl Wishes {
    /// Any level of one of these lengths.
    pub fn of_lengths(lengths: RangeInclusive<usize>) -> Self {
        let needs = Ideas::default();
        Self {
            lengths,
            unique: false,
            minimal: false,
            no_dead_ends: false,
            needs,
            max_repeat: None,
        }
    }
}

/// The first wish that a level does not meet. The greater is the further from being done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flaw {
    /// The pack has this level already.
    Taken,
    /// This many of its positions are dead ends.
    DeadEnds(usize),
    /// It has more than one shortest answer.
    NotUnique,
    /// The first answer that was found meets the wishes, but another shortest one misses them.
    Habit(Miss),
    /// It is so many changes short of one of its game's own wishes, such as "needed a helper".
    Lacks(usize, &'static str),
    /// It has too many positions for the wishes to be checked.
    Unchecked,
    /// The first answer that was found is so many moves or ideas off, and this is its worst miss.
    Far(usize, Miss),
    /// It is not known to have a solution.
    Unsolved,
    /// No draft was made, since the drafts and their searches would take this many bytes.
    TooLarge(usize),
}

/// How an answer misses the wishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Miss {
    /// It does without an idea that is needed.
    Idea,
    /// It repeats a move too often.
    Repeat,
    /// It has this length, which is too short or too long.
    Length(usize),
}

impl fmt::Display for Flaw {
    /// Says that no level got past this flaw, and what to change.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SOME: &str = "some had the length, but";
        match self {
            Self::Taken => write!(f, "all that were found are in the pack already"),
            Self::DeadEnds(fewest) => write!(
                f,
                "{SOME} none was free of dead ends; the best had {fewest} (--no-dead-ends); try less room"
            ),
            Self::NotUnique => {
                write!(f, "{SOME} none had only one answer (--unique); try a shorter length")
            }
            Self::Habit(Miss::Idea) | Self::Far(_, Miss::Idea) => {
                write!(f, "{SOME} none needed those ideas (--needs); try fewer, or a greater length")
            }
            Self::Habit(_) | Self::Far(_, Miss::Repeat) => write!(
                f,
                "{SOME} all repeated a move too often; raise --max-repeat, or try a shorter length"
            ),
            Self::Lacks(_, what) => write!(f, "{SOME} none {what}; try a greater length"),
            Self::Unchecked => write!(
                f,
                "{SOME} all had too many positions to check the other wishes; try less room"
            ),
            Self::Far(_, Miss::Length(nearest)) => write!(
                f,
                "none had the length (--min-moves, --min-steps and so on); the nearest took {nearest}; try a length near that, or more room"
            ),
            Self::TooLarge(bytes) => {
                write!(f, "this size takes over {} MiB; raise --memory-limit", bytes.div_ceil(1 << 20))
            }
            Self::Unsolved => write!(f, "none could be solved; try more room, or fewer pieces"),
        }
    }
}

impl std::error::Error for Flaw {}

impl From<Limit> for Flaw {
    fn from(_: Limit) -> Self {
        Self::Unchecked
    }
}

/// Makes a level. Seeds that differ in any number give independent levels.
///
/// # Errors
///
/// The flaw of the best level, if the deadline passes or the work is spent first.
pub fn design<D: Drafter>(
    drafter: &D,
    wishes: &Wishes,
    seed: [u64; 3],
    limits: Limits,
) -> Result<D::Game, Flaw> {
    if wishes.lengths.is_empty() || *wishes.lengths.end() == 0 {
        return Err(Flaw::Unsolved);
    }
    let mut bytes = [0; 32];
    bytes[..24].copy_from_slice(seed.map(u64::to_le_bytes).as_flattened());
    let rng = &mut ChaCha8Rng::from_seed(bytes);
    let effort @ Effort { setup, in_all, memory, .. } = drafter.effort();
    // The searches need at least as much as the drafts.
    if 2 * memory > limits.memory {
        return Err(Flaw::TooLarge(2 * memory));
    }
    let limits = Limits { memory: limits.memory - memory, ..limits };
    let meter = Meter::new(limits, None);
    let mut critic = Critic { drafter, wishes, effort, solver: Default::default(), meter };

    let mut climb = Climb::<D> { current: None, stalled: 0 };
    let mut least = Flaw::Unsolved;
    while critic.meter.stats.expanded < in_all && !limits.is_late() {
        let draft = climb.next_draft(drafter, rng);
        critic.meter.stats.expanded += setup;
        let Some(game) = drafter.build(&draft) else { continue };
        match critic.rate(game) {
            Ok(game) => return Ok(game),
            Err(Flaw::Unsolved) => {}
            Err(flaw) => {
                least = least.min(flaw);
                climb.consider(draft, flaw);
            }
        }
    }
    Err(least)
}

/// The levels of a pack so far, by their hashes.
#[derive(Default)]
pub(crate) struct Seen(HashSet<u64>);

impl Seen {
    /// The first level that the pack does not have yet: `level`, or one that `redraw` makes from the number of its attempt.
    pub fn first_new<T: Hash, E: From<Flaw>>(
        &mut self,
        mut level: T,
        mut redraw: impl FnMut(u64) -> Result<T, E>,
    ) -> Result<T, E> {
        /// When each level has come up this often again, on average, there are taken to be no more.
        const REPEATS: u64 = 200;
        for attempt in 1..=REPEATS * (self.0.len() as u64 + 1) {
            if self.0.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(&level)) {
                return Ok(level);
            }
            level = redraw(attempt)?;
        }
        Err(Flaw::Taken.into())
    }
}

/// A hill-climb towards the wishes.
struct Climb<D: Drafter> {
    /// The draft that is being changed, and the least flaw on the way to it.
    current: Option<(D::Draft, Flaw)>,
    /// The drafts since that flaw last got less.
    stalled: u32,
}

impl<D: Drafter> Climb<D> {
    fn next_draft(&mut self, drafter: &D, rng: &mut ChaCha8Rng) -> D::Draft {
        self.stalled += 1;
        if self.stalled > D::PATIENCE {
            self.current = None;
        }
        match &self.current {
            Some((draft, _)) => drafter.change(draft, rng),
            None => drafter.fresh(rng),
        }
    }

    /// Goes on from a draft, unless it is further from the wishes.
    fn consider(&mut self, draft: D::Draft, flaw: Flaw) {
        let least = self.current.as_ref().map_or(Flaw::Unsolved, |&(_, least)| least);
        if flaw < least {
            self.stalled = 0;
        }
        let is_near = match (flaw, least) {
            (Flaw::Far(miss, _), Flaw::Far(least_miss, _))
            | (Flaw::Lacks(miss, _), Flaw::Lacks(least_miss, _)) => miss <= least_miss + D::SLACK,
            _ => false,
        };
        if flaw <= least || is_near {
            self.current = Some((draft, flaw.min(least)));
        }
    }
}

/// Holds levels against the wishes.
struct Critic<'a, D: Drafter> {
    drafter: &'a D,
    wishes: &'a Wishes,
    effort: Effort,
    solver: Solver<D>,
    /// It counts all the work that has gone into the level.
    meter: Meter<'a>,
}

type Solver<D> = <<D as Drafter>::Game as Game>::Solver;

impl<D: Drafter> Critic<'_, D> {
    /// Asks a question of a level, and gives up after so many states, or those that one search may take.
    fn ask<T>(&mut self, most: u64, question: impl FnOnce(&mut Solver<D>, &mut Meter) -> T) -> T {
        let most = most.min(self.effort.each);
        self.meter.part(0, |stats| stats.expanded > most, |meter| question(&mut self.solver, meter))
    }

    /// The finished level, or its flaw.
    fn rate(&mut self, mut game: D::Game) -> Result<D::Game, Flaw> {
        let length = self.check_one_answer(&game)?;
        if self.wishes.minimal {
            // Taking one piece away may make others idle, or needed.
            while let Some(stripped) = self.without_an_idle_piece(&game, length)? {
                game = stripped;
            }
        }
        let game = self.drafter.finish(game)?;
        self.check_all_answers(&game, length)?;
        if self.wishes.no_dead_ends {
            let reach = self.ask(u64::MAX, |_, meter| game.explore(meter))?;
            if reach.dead_ends > 0 {
                return Err(Flaw::DeadEnds(reach.dead_ends));
            }
        }
        Ok(game)
    }

    /// The level's length, if a shortest answer meets the wishes. That is quick, and most drafts fail it.
    fn check_one_answer(&mut self, game: &D::Game) -> Result<usize, Flaw> {
        /// The other wishes are taken to cost so many more searches.
        const FURTHER_SEARCHES: u64 = 4;
        const FIRST_PATIENCE: u64 = 10_000;
        // A few drafts take most of the time, so those are passed over until the easy ones have failed.
        let patience = FIRST_PATIENCE + self.meter.stats.expanded / 8;
        let report = self.ask(patience, |solver, meter| game.search(solver, meter));
        let Outcome::Solved(plan) = report.outcome else { return Err(Flaw::Unsolved) };
        let length = plan.len();
        // No level starts won.
        let nearest =
            length.min(*self.wishes.lengths.end()).max(*self.wishes.lengths.start()).max(1);
        let misses = [
            (length.abs_diff(nearest), Miss::Length(length)),
            (self.padding(&plan), Miss::Repeat),
            (self.missing_ideas(game, &plan), Miss::Idea),
        ];
        if let Some(&(_, worst)) = misses.iter().find(|miss| miss.0 > 0) {
            return Err(Flaw::Far(misses.iter().map(|miss| miss.0).sum(), worst));
        }
        self.meter.stats.expanded += FURTHER_SEARCHES * (self.effort.setup + report.stats.expanded);
        Ok(length)
    }

    /// How far a plan is from the wished number of repeats. A move too many counts double, since it
    /// adds to the length, and a climb must gain nothing by it.
    fn padding(&self, plan: &[<D::Game as Game>::Move]) -> usize {
        let most = self.wishes.max_repeat.unwrap_or(usize::MAX);
        plan.chunk_by(PartialEq::eq).map(|run| 2 * run.len().saturating_sub(most)).sum()
    }

    /// How far a plan is from using the wished ideas. They are rarer than lengths, so they count more.
    fn missing_ideas(&self, game: &D::Game, plan: &[<D::Game as Game>::Move]) -> usize {
        const WEIGHT: usize = 3;
        if self.wishes.needs == Ideas::default() {
            return 0;
        }
        let used = Graph::of_plan(plan).needs(game, self.meter.limits).unwrap_or_default();
        WEIGHT * self.wishes.needs.missing_from(used)
    }

    fn check_all_answers(&mut self, game: &D::Game, length: usize) -> Result<(), Flaw> {
        let &Wishes { unique, needs, max_repeat, .. } = self.wishes;
        let max_repeat = max_repeat.filter(|&most| most < length);
        let has_needs = needs != Ideas::default();
        if !unique && !has_needs && max_repeat.is_none() {
            return Ok(());
        }
        let graph = match self.ask(u64::MAX, |solver, meter| game.search_all(length, solver, meter))
        {
            Ok(graph) => graph,
            // Its pieces may have been renamed or taken out, which can change the solver's answer.
            Err(Limit::Cancelled | Limit::Memory) if !unique && !has_needs => {
                return self.check_one_answer(game).map(drop);
            }
            Err(limit) => return Err(limit.into()),
        };
        if max_repeat.is_some_and(|most| graph.longest_repeat() > most) {
            return Err(Flaw::Habit(Miss::Repeat));
        }
        if has_needs && needs.missing_from(graph.needs(game, self.meter.limits)?) > 0 {
            return Err(Flaw::Habit(Miss::Idea));
        }
        if unique && !graph.is_unique() {
            return Err(Flaw::NotUnique);
        }
        Ok(())
    }

    fn without_an_idle_piece(
        &mut self,
        game: &D::Game,
        length: usize,
    ) -> Result<Option<D::Game>, Limit> {
        for (_, without) in game.removals() {
            if self.ask(u64::MAX, |solver, meter| takes(&without, Some(length), solver, meter))? {
                return Ok(Some(without));
            }
        }
        Ok(None)
    }
}
