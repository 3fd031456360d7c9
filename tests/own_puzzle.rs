//! The tools on plain rules: the examples, and rules that break their promises.

#[expect(dead_code, reason = "its own main is not run")]
#[path = "../examples/eight_puzzle.rs"]
mod eight_puzzle;
#[expect(dead_code, reason = "its own main is not run")]
#[path = "../examples/klotski.rs"]
mod klotski;
#[expect(dead_code, reason = "its own main is not run")]
#[path = "../examples/sokoban.rs"]
mod sokoban;
#[expect(dead_code, reason = "its own main is not run")]
#[path = "../examples/tilt.rs"]
mod tilt;

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow::{self, Break, Continue};
use std::time::Instant;

use black_ice::search::{Coverage, Limit, Limits, Outcome, Report, Stats, Violation};
use black_ice::{Distinct, Extent, Fault, Game, Hint, Notation, PlainRules, Tools, Verdict};
use pathfinding::prelude::{bfs, bfs_reach};

const KLOTSKI: &str = include_str!("../examples/puzzles/klotski.txt");
const TILT: &str = include_str!("../examples/puzzles/tilt.txt");

/// Each puzzle of a list, with its length.
fn listed<R>(text: &str, parse: fn(&str) -> Result<R, String>) -> Vec<(R, Option<usize>)> {
    let lines = text.lines().map(|line| line.split_once(' ').unwrap());
    lines.map(|(puzzle, length)| (parse(puzzle).unwrap(), length.parse().ok())).collect()
}

/// The length of the answer that the tools give, which must win from the actual position.
fn length<R: PlainRules>(start: &R, limits: Limits) -> (Option<usize>, Stats) {
    let report = Tools::new(start).limits(limits).solve();
    let Outcome::Solved(plan) = report.outcome else {
        assert_eq!(report.outcome, Outcome::Unsolvable);
        return (None, report.stats);
    };
    assert!(start.after(&plan).unwrap().is_won());
    (Some(plan.len()), report.stats)
}

fn children<R: PlainRules>(position: &R) -> Vec<R> {
    position.legal_moves().into_iter().map(|chosen| position.play(chosen)).collect()
}

fn distance<R: PlainRules>(start: &R) -> Option<usize> {
    bfs(start, children, R::is_solved).map(|path| path.len() - 1)
}

#[test]
fn the_examples_give_every_listed_length_and_keep_their_promises() {
    let trays = listed(KLOTSKI, klotski::Tray::read);
    for (tray, expected) in &trays {
        assert_eq!(length(tray, Limits::default()).0, *expected, "{tray:?}");
    }
    assert_eq!(Tools::new(&trays[0].0).verify(100_000), Ok(Coverage::Whole));
    for (board, expected) in listed(TILT, tilt::Board::read) {
        assert_eq!(length(&board, Limits::default()).0, expected, "{board:?}");
        assert_eq!(Tools::new(&board).verify(100_000), Ok(Coverage::Whole));
    }
}

#[test]
fn sokoban_agrees_with_breadth_first_search_and_hashes_no_level() {
    let levels = include_str!("../examples/puzzles/sokoban.txt").split("\n\n");
    for start in levels.map(|text| sokoban::Position::read(text).unwrap()) {
        assert_eq!(length(&start, Limits::default()).0, distance(&start), "{}", start.write());
        assert!(Tools::new(&start).verify(20_000).is_ok());
        assert_eq!(sokoban::Position::read(&start.write()), Ok(start));
    }
    let [one, other] = ["#@$ .#", "#@$. #"].map(|text| sokoban::Position::read(text).unwrap());
    let hasher = RandomState::new();
    assert!(one != other && hasher.hash_one(&one) == hasher.hash_one(&other));
}

#[test]
fn each_step_of_the_guide_searches_as_many_positions_as_it_says() {
    use eight_puzzle::{Eight, Step, Tuned, HARDEST};

    let guide = include_str!("../docs/own-puzzle.md").replace(',', "");
    for step in [Step::Rules, Step::Bound, Step::Tuned] {
        let (length, stats) = length(&Eight(HARDEST, step), Limits::default());
        assert_eq!(length, Some(31));
        assert!(guide.contains(&format!("| {} |", stats.expanded)), "{step:?}: {stats:?}");
    }
    assert_eq!(black_ice::search::verify(&Tuned(HARDEST), 10_000), Ok(Coverage::Partial));
}

#[test]
fn the_examples_refuse_what_is_no_puzzle() {
    for text in [
        "",
        "BAAC/BAAC",
        "BAAC/BAAC/DEEF/DGHF/I..I",
        "B..C/BAAC/DEEF/DGHF/I..J",
        "BAAC/BAAC/D..E/E..F/I..J",
    ] {
        assert!(klotski::Tray::read(text).is_err(), "{text}");
    }
    for text in ["", "....../..../..O../...../.....", "..é../...../..O../...../....."] {
        assert!(tilt::Board::read(text).is_err(), "{text}");
    }
}

#[test]
fn hints_lists_and_analyses_agree_with_breadth_first_search() {
    for (board, expected) in listed(TILT, tilt::Board::read) {
        let is_best = |&tilt: &_| distance(&board.play(tilt)).map(|rest| rest + 1) == expected;
        let best = board.moves().into_iter().filter(is_best).collect();
        let hint = expected.map_or(Hint::Unsolvable, |length| Hint::Winnable { length, best });
        assert_eq!(Tools::new(&board).hint(), hint);

        let answers = Tools::new(&board).answers(Distinct::Moves, 1000.try_into().unwrap());
        assert_eq!(
            (answers.extent, answers.plans.is_empty()),
            (Extent::Complete, expected.is_none())
        );
        assert!(answers.plans.iter().all(|plan| Tools::new(&board).check(Some(plan)).is_right()));

        let unsolved =
            |board: &tilt::Board| children(board).into_iter().filter(|next| !next.is_solved());
        let all: Vec<_> = bfs_reach(board.clone(), unsolved).collect();
        let analysis = Tools::new(&board).analyse();
        let reach = analysis.reach.unwrap();
        assert_eq!(reach.positions, all.len());
        assert_eq!(reach.dead_ends, all.iter().filter(|board| distance(*board).is_none()).count());
        assert!(reach.trap.is_none_or(|trap| distance(&board.after(&trap).unwrap()).is_none()));
        assert_eq!(analysis.unique, expected.map(|_| answers.plans.len() == 1));
        let mut idle = board.without_each_piece();
        idle.retain(|(_, without)| distance(without) == expected);
        assert_eq!(
            analysis.idle.unwrap(),
            Vec::from_iter(idle.into_iter().map(|(piece, _)| piece))
        );
    }
}

#[test]
fn every_tool_speaks_of_the_actual_blocks_although_they_are_interchangeable() {
    let (tray, length) = listed(KLOTSKI, klotski::Tray::read).pop().unwrap();
    let answers = Tools::new(&tray).answers(Distinct::Moves, 20.try_into().unwrap());
    let Hint::Winnable { best, .. } = Tools::new(&tray).hint() else { panic!("it has a solution") };
    assert!(!answers.plans.is_empty());
    for plan in &answers.plans {
        assert_eq!(
            Tools::new(&tray).check(Some(plan)),
            Verdict::Shortest { moves: length.unwrap() }
        );
        assert!(best.contains(&plan[0]));
    }
    let plan = &answers.plans[0];
    let why = Fault::new("the rules do not allow it here");
    assert_eq!(Tools::new(&tray).check(Some(&[plan[0]; 2])), Verdict::Illegal { index: 1, why });
    let (index, why) = (plan.len(), Fault::new("the puzzle is solved already"));
    assert_eq!(Tools::new(&tray).check(Some(&plan.repeat(2))), Verdict::Illegal { index, why });
}

/// From a number to `GOAL`, by adding one or doubling, with one promise broken or none.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Counter(u32, Flaw);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flaw {
    None,
    /// The bound holds, but jumps about.
    UnevenBound,
    HighBound,
    JoinsNeighbours,
    TunedForAnother,
}

const GOAL: u32 = 6000;

impl PlainRules for Counter {
    /// Whether it doubles.
    type Move = bool;

    fn moves(&self) -> Vec<bool> {
        [false, true].into_iter().filter(|&doubles| self.play(doubles).0 <= GOAL).collect()
    }

    fn play(&self, doubles: bool) -> Self {
        Self(if doubles { self.0 * 2 } else { self.0 + 1 }, self.1)
    }

    fn is_solved(&self) -> bool {
        self.0 == GOAL
    }

    fn lower_bound(&self) -> u32 {
        match self.1 {
            Flaw::UnevenBound if self.0.is_multiple_of(3) => fewest_moves(self.0),
            Flaw::HighBound => GOAL - self.0,
            _ => 0,
        }
    }

    fn canonical(self) -> Self {
        if self.1 == Flaw::JoinsNeighbours {
            Self(self.0 | 1, self.1)
        } else {
            self
        }
    }

    fn tuned_search(
        &self,
        _: Limits,
        _: &mut dyn FnMut(&Stats) -> ControlFlow<()>,
    ) -> Option<Report<bool>> {
        (self.1 == Flaw::TunedForAnother).then(|| Tools::new(&Self(2, Flaw::None)).solve())
    }
}

/// Backwards from the goal, it is best to halve whenever that is possible.
fn fewest_moves(from: u32) -> u32 {
    let back = |&at: &u32| {
        (at > from).then(|| if at.is_multiple_of(2) && at / 2 >= from { at / 2 } else { at - 1 })
    };
    std::iter::successors(Some(GOAL), back).count() as u32 - 1
}

#[test]
fn verify_finds_each_broken_promise() {
    let verify = |flaw| Tools::new(&Counter(1, flaw)).verify(10_000);
    assert_eq!(
        [Flaw::None, Flaw::UnevenBound].map(verify),
        [Ok(Coverage::Whole), Ok(Coverage::Whole)]
    );
    assert_eq!(Tools::new(&Counter(1, Flaw::None)).verify(10), Ok(Coverage::Partial));
    let (state, moves) = (Counter(1, Flaw::HighBound), fewest_moves(1));
    assert_eq!(
        verify(Flaw::HighBound),
        Err(Violation::Overestimate { state, estimate: GOAL - 1, moves })
    );
    assert!(matches!(verify(Flaw::JoinsNeighbours), Err(Violation::NotTheSame { .. })));
    assert_eq!(
        verify(Flaw::TunedForAnother),
        Err(Violation::WrongAnswer { shortest: Some(moves) })
    );
}

#[test]
fn an_uneven_bound_and_a_spent_memory_change_no_length() {
    let mut restarts = HashMap::<bool, usize>::new();
    for from in (1..400).step_by(17) {
        for flaw in [Flaw::None, Flaw::UnevenBound] {
            for memory in [1 << 30, 40_000] {
                let (length, stats) =
                    length(&Counter(from, flaw), Limits { deadline: None, memory });
                assert_eq!(length, Some(fewest_moves(from) as usize), "from {from}");
                *restarts.entry(stats.restarting).or_default() += 1;
            }
        }
    }
    assert!(restarts[&true] > 8 && restarts[&false] > 8, "{restarts:?}");
}

#[test]
fn a_search_can_be_watched_cancelled_and_late() {
    let (tray, _) = listed(KLOTSKI, klotski::Tray::read).remove(0);
    let mut watch = |stats: &Stats| if stats.bound < 30 { Continue(()) } else { Break(()) };
    let cancelled = Tools::new(&tray).watch(&mut watch).solve().outcome;
    assert!(matches!(cancelled, Outcome::Stopped { limit: Limit::Cancelled, lower_bound: 30..81 }));
    let limits = Limits { deadline: Some(Instant::now()), ..Limits::default() };
    assert!(matches!(
        Tools::new(&tray).limits(limits).hint(),
        Hint::Stopped { limit: Limit::Time, .. }
    ));
    assert_eq!(Tools::new(&tray).limits(limits).analyse().limit, Some(Limit::Time));
}
