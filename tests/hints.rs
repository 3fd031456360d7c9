//! Hints, lists of all answers and analyses, against brute force on the plain rules.

#[path = "hints/analysis.rs"]
mod analysis;
#[path = "hints/defaults.rs"]
mod defaults;
#[path = "hints/ideas.rs"]
mod ideas;
#[path = "plain/ice.rs"]
mod plain_ice;
#[path = "plain/rush.rs"]
mod plain_rush;

use std::collections::{BTreeSet, HashMap};
use std::num::NonZeroUsize;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::OnceLock;

use black_ice::ice::{self, Direction, Goal, Ground, Map, MapBuilder, Rules};
use black_ice::rush::{self, Board, Challenge, Metric};
use black_ice::search::{Limit, Limits};
use black_ice::{Answers, Distinct, Extent, Hint, Tools};
use chacha20::ChaCha8Rng;
use pathfinding::prelude::bfs_reach;
use plain_ice::{PlainMap, State, Variant};
use rand::SeedableRng;

/// A move's spelling, and the cells on which its robot starts and ends, unless it drowns.
type Step = (String, usize, Option<usize>);

/// Tries every sequence of moves, and remembers only which states cannot win in so many.
struct BruteForce {
    island: PlainMap,
    width: isize,
    hopeless: HashMap<State, usize>,
    plans: Vec<Vec<Step>>,
}

impl BruteForce {
    fn extend(
        &mut self,
        state: &State,
        robots: &[(char, usize)],
        plan: &mut Vec<Step>,
        left: usize,
    ) {
        if self.island.is_won(state) {
            return self.plans.push(plan.clone());
        }
        if self.hopeless.get(state).unwrap_or(&0) >= &left {
            return;
        }
        let found = self.plans.len();
        for (index, &(letter, from)) in robots.iter().enumerate() {
            for (way, step) in [('U', -self.width), ('D', self.width), ('L', -1), ('R', 1)] {
                let Some(next) = self.island.play(state, from, step) else { continue };
                let mut robots = robots.to_vec();
                robots.remove(index);
                let is_own = |cell: &usize| robots.iter().all(|other| other.1 != *cell);
                let to = next.helpers.iter().copied().chain([next.robot]).find(is_own);
                robots.extend(to.map(|to| (letter, to)));
                plan.push((format!("{letter}{way}"), from, to));
                self.extend(&next, &robots, plan, left - 1);
                plan.pop();
            }
        }
        if self.plans.len() == found {
            self.hopeless.insert(state.clone(), left);
        }
    }
}

fn build(text: &str, variant: &Variant) -> Map {
    let grid: Map = text.parse().unwrap();
    let width = grid.width();
    let point = |cell: usize| (cell % width, cell / width);
    let mut builder = MapBuilder::new(width, grid.height(), Ground::Obstacle);
    for at in (0..width * grid.height()).map(point) {
        let ground = grid.ground(at).filter(|&ground| ground != Ground::Door);
        builder.ground(ground.unwrap_or(Ground::Ice), at);
    }
    grid.doors().for_each(|(digit, at)| _ = builder.door(digit, at));
    grid.robots().for_each(|(robot, at)| _ = builder.robot(robot, at));
    grid.boxes().for_each(|at| _ = builder.add_box(at));
    for &(a, b) in &variant.walls {
        builder.wall(point(a), if b == a + 1 { Direction::Right } else { Direction::Down });
    }
    let mut rules = Rules::default();
    rules.goal = if variant.must_stop { Goal::Stop } else { Goal::Cross };
    rules.drowning = !variant.no_drowning;
    rules.any_robot = variant.any_robot;
    builder.rules(rules).build().unwrap()
}

/// Random maps in every variant, each with all of its shortest plans.
fn solved_maps(count: usize) -> impl Iterator<Item = (Map, Vec<Vec<Step>>)> {
    solved_texts(count).map(|(text, variant, plans)| (build(&text, &variant), plans))
}

/// A map's text, its variant, and all of its shortest plans.
type Solved = (String, Variant, Vec<Vec<Step>>);

fn solved_texts(count: usize) -> impl Iterator<Item = Solved> {
    // Brute force takes most of these tests' time, so they share its results.
    static BY_SEED: [OnceLock<Option<Solved>>; 3000] = [const { OnceLock::new() }; _];
    (0..count).filter_map(|seed| BY_SEED[seed].get_or_init(|| draw_and_solve(seed as u64)).clone())
}

/// It is `None` if the map has too many states.
fn draw_and_solve(seed: u64) -> Option<Solved> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let mut text = plain_ice::random_map(rng, 10);
    let variant = if seed.is_multiple_of(2) {
        Variant::default()
    } else {
        plain_ice::random_variant(rng, &mut text)
    };
    let length = plain_ice::shortest(&text, &variant, 6000).ok()?;
    let (island, start) = PlainMap::new(&text, &variant);
    let cells = text.lines().flat_map(str::chars).zip(0..);
    let robots: Vec<_> = cells.filter(|&(symbol, _)| "Rabcde".contains(symbol)).collect();
    let width = text.find('\n')? as isize;
    let mut search = BruteForce { island, width, hopeless: HashMap::new(), plans: Vec::new() };
    search.extend(&start, &robots, &mut Vec::new(), length.unwrap_or(0));
    Some((text, variant, search.plans))
}

/// What two plans share if they count as one.
fn class(plan: &[Step], distinct: Distinct) -> Vec<Step> {
    let mut steps = plan.to_vec();
    if distinct == Distinct::Moves {
        steps.iter_mut().for_each(|step| (step.1, step.2) = (0, None));
    }
    steps.sort();
    steps
}

fn list(map: &Map, distinct: Distinct, most: usize, threads: usize) -> Answers<ice::Move> {
    let solver = &mut ice::Solver::with_threads(threads.try_into().unwrap());
    Tools::new(map).solver(solver).answers(distinct, most.try_into().unwrap())
}

#[test]
fn each_different_shortest_answer_is_listed_once() {
    let mut merged = 0;
    let mut several = 0;
    let mut rerouted = 0;
    for (map, plans) in solved_maps(3000) {
        let spell = |plan: &Vec<Step>| plan.iter().map(|step| step.0.clone()).collect::<Vec<_>>();
        let by_spelling: HashMap<_, _> = plans.iter().map(|plan| (spell(plan), plan)).collect();
        let [moves, routes] = [Distinct::Moves, Distinct::Routes].map(|distinct| {
            let expected: BTreeSet<_> = plans.iter().map(|plan| class(plan, distinct)).collect();
            let answers = list(&map, distinct, expected.len().max(1), 1);
            let classes = answers.plans.iter().map(|plan| {
                let spelt: Vec<String> = plan.iter().map(ToString::to_string).collect();
                class(
                    by_spelling.get(&spelt).unwrap_or_else(|| panic!("{spelt:?}\n{map}")),
                    distinct,
                )
            });
            assert_eq!(classes.collect::<BTreeSet<_>>(), expected, "\n{map}");
            assert_eq!(
                (answers.plans.len(), answers.extent),
                (expected.len(), Extent::Complete),
                "\n{map}"
            );
            if let [fewer @ .., _] = &answers.plans[..] {
                let cut = list(&map, distinct, fewer.len().max(1), 3);
                assert!(
                    fewer.is_empty() || cut.plans == fewer && cut.extent == Extent::Truncated,
                    "\n{map}"
                );
            }
            answers
        });
        assert_eq!(moves.has_other_routes, routes.plans.len() > moves.plans.len(), "\n{map}");
        merged += (plans.len() > routes.plans.len()) as usize;
        several += (moves.plans.len() > 1) as usize;
        rerouted += moves.has_other_routes as usize;
    }
    assert!(merged > 100 && several > 300 && rerouted > 30, "{merged}, {several}, {rerouted}");
}

#[test]
fn an_ice_hint_has_every_best_move_all_along_an_answer() {
    let mut checked = 0;
    for (map, mut plans) in solved_maps(2500) {
        let mut position = map.clone();
        for made in 0.. {
            let hint = Tools::new(&position).hint();
            let Hint::Winnable { length, best } = hint else {
                assert!(hint == Hint::Unsolvable && plans.is_empty(), "\n{map}");
                break;
            };
            let expected: BTreeSet<_> =
                plans.iter().flat_map(|plan| Some(plan.get(made)?.0.clone())).collect();
            assert_eq!(
                best.iter().map(ToString::to_string).collect::<BTreeSet<_>>(),
                expected,
                "\n{position}"
            );
            assert_eq!(
                (made + length, best.len()),
                (plans[0].len(), expected.len()),
                "\n{position}"
            );
            let Some(&played) = best.last() else { break };
            plans.retain(|plan| plan[made].0 == played.to_string());
            position.play(played).unwrap();
            checked += (best.len() > 1) as usize;
        }
    }
    assert!(checked > 500, "only {checked} positions had a choice");
}

fn way(direction: Direction) -> (i32, i32) {
    let (x, y) = direction.offset();
    (x as i32, y as i32)
}

fn read(grid: &plain_rush::Grid) -> Board {
    let rows: Vec<_> =
        grid.cells.chunks(grid.width as usize).map(String::from_utf8_lossy).collect();
    let exit = Direction::ALL.into_iter().find(|&exit| way(exit) == grid.exit).unwrap();
    format!("{} red=A exit={}", rows.join("/"), exit.word()).parse::<Board>().unwrap()
}

#[test]
fn a_rush_hour_hint_has_every_best_move() {
    let mut choices = 0;
    for seed in 0..1200 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let grid = match seed % 2 {
            0 => plain_rush::grid(&plain_rush::random_board(rng)),
            _ => plain_rush::random_grid(rng, 4..=7),
        };
        if bfs_reach(grid.clone(), |grid| grid.successors(false)).nth(600).is_some() {
            continue;
        }
        let board = read(&grid);
        for (metric, slides) in [(Metric::Steps, false), (Metric::Slides, true)] {
            let hint = Tools::new(&Challenge::new(board.clone(), metric)).hint();
            let Hint::Winnable { length, best } = hint else {
                assert_eq!((hint, grid.shortest(slides)), (Hint::Unsolvable, None), "{board}");
                continue;
            };
            assert_eq!(grid.shortest(slides), Some(length), "{board}");
            let is_best = |next: &&plain_rush::Grid| next.shortest(slides).unwrap() < length;
            let mut expected: Vec<_> = grid
                .successors(slides)
                .iter()
                .filter(is_best)
                .map(|next| read(next).to_line())
                .collect();
            let mut found: Vec<_> =
                best.iter().map(|&played| board.after(played).unwrap().to_line()).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{board}");
            choices += (best.len() > 1) as usize;
        }
    }
    assert!(choices > 30, "only {choices} boards had a choice");
}

#[test]
fn a_hint_that_is_cut_short_does_not_pass_for_whole() {
    let board: Board = "MMMLKJIHHLKJIoAAKJGGFooooEFoDDoECCBB".parse().unwrap();
    let mut looks = 0;
    let game = Challenge::new(board, Metric::Steps);
    let mut count = |_: &_| {
        looks += 1;
        Continue(())
    };
    let _ = Tools::new(&game).watch(&mut count).solve();
    let mut until_solved = |_: &_| {
        looks -= 1;
        if looks < 0 {
            Break(())
        } else {
            Continue(())
        }
    };
    let hint = Tools::new(&game).watch(&mut until_solved).hint();
    assert_eq!(hint, Hint::Stopped { limit: Limit::Cancelled, lower_bound: 93 });
}

#[test]
fn a_list_that_does_not_fit_the_memory_keeps_its_first_answer() {
    let map: Map = include_str!("../examples/maps/ricochet.txt").parse().unwrap();
    let whole = list(&map, Distinct::Moves, 100, 1);
    let limits = Limits { deadline: None, memory: 12_000 };
    let answers = Tools::new(&map).limits(limits).answers(Distinct::Moves, NonZeroUsize::MAX);
    let lower_bound = whole.plans[0].len() as u32;
    assert_eq!(answers.extent, Extent::Stopped { limit: Limit::Memory, lower_bound });
    assert_eq!(answers.plans.iter().map(Vec::len).collect::<Vec<_>>(), [lower_bound as usize]);
}

/// The multisets of the moves of every plan of `left` moves from a board, which must be the fewest.
fn classes(
    grid: &plain_rush::Grid,
    slides: bool,
    left: usize,
    known: &mut HashMap<plain_rush::Grid, Classes>,
) -> Classes {
    if let Some(classes) = known.get(grid) {
        return classes.clone();
    }
    let mut all = Classes::from_iter((left == 0).then(Vec::new));
    for next in grid
        .successors(slides)
        .iter()
        .filter(|next| left > 0 && next.shortest(slides) == Some(left - 1))
    {
        let changed = (0..grid.cells.len()).filter(|&cell| grid.cells[cell] != next.cells[cell]);
        let letter = changed.map(|cell| grid.cells[cell]).find(|&letter| letter != b'o').unwrap();
        let [from, to] = [grid, next]
            .map(|grid| grid.cells.iter().position(|&cell| cell == letter).unwrap() as i32);
        for mut class in classes(next, slides, left - 1, known) {
            class.push((letter, to - from));
            class.sort();
            all.insert(class);
        }
    }
    known.insert(grid.clone(), all.clone());
    all
}

/// A move is a vehicle's letter, and how many cells of the line it goes.
type Classes = BTreeSet<Vec<(u8, i32)>>;

#[test]
fn each_different_shortest_plan_of_a_board_is_listed_once() {
    let mut several = 0;
    for seed in 0..1500 {
        let grid = plain_rush::random_grid(&mut ChaCha8Rng::seed_from_u64(seed), 4..=6);
        if bfs_reach(grid.clone(), |grid| grid.successors(false)).nth(300).is_some() {
            continue;
        }
        let board = read(&grid);
        for (metric, slides) in [(Metric::Steps, false), (Metric::Slides, true)] {
            let expected = grid
                .shortest(slides)
                .map(|length| classes(&grid, slides, length, &mut HashMap::new()));
            let answers = Tools::new(&Challenge::new(board.clone(), metric))
                .answers(Distinct::Moves, NonZeroUsize::MAX);
            let class = |plan: &Vec<rush::Move>| {
                let step = |played: &rush::Move| {
                    let cells = [-grid.width, grid.width, -1, 1][played.direction as usize]
                        * i32::from(played.distance);
                    (board.vehicles()[played.vehicle].label.as_bytes()[0], cells)
                };
                let mut class: Vec<_> = plan.iter().map(step).collect();
                class.sort();
                class
            };
            let mut found: Vec<_> = answers.plans.iter().map(class).collect();
            found.sort();
            assert_eq!(found, Vec::from_iter(expected.unwrap_or_default()), "{board} {metric:?}");
            several += (found.len() > 1) as usize;
        }
    }
    assert!(several > 40, "only {several} boards had a choice");
}
