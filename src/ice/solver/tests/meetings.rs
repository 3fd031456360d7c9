//! The search over meetings, against the core.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};

use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::super::bound::{Bound, PatternSize};
use super::super::meetings::suited;
use super::super::scalar::ScalarGame;
use super::{slide_table, table};
use crate::ice::{Direction, Goal, Ground, Map, MapBuilder, Move, Robot, Rules, Slant};
use crate::search::{break_if, Limit, Limits, Meter, Searcher, Stats, Watch, Words};
use crate::Game;

#[derive(Clone, Copy)]
enum Thing {
    Robot(Robot),
    Ground(Ground),
    Wall(Direction),
    Mirror(Robot, Slant),
}

/// A dry map, as things on cells.
#[derive(Clone)]
struct Sketch {
    side: usize,
    rules: Rules,
    things: Vec<(Thing, (usize, usize))>,
}

impl Sketch {
    fn random(rng: &mut ChaCha8Rng, goal: Goal) -> Self {
        let side = rng.random_range(6..=11_u32) as usize;
        let robots = Robot::every().take(4 + usize::from(rng.random_ratio(1, 4)));
        let mut things = Vec::from_iter(robots.map(Thing::Robot));
        things.push(Thing::Ground(Ground::Goal));
        let mut add = |most: u32, thing: &dyn Fn(usize) -> Thing| {
            things.extend((0..rng.random_range(0..=most) as usize).map(thing));
        };
        add(side as u32, &|_| Thing::Ground(Ground::Obstacle));
        add(2 * side as u32, &|index| Thing::Wall(Direction::ALL[index % 4]));
        if side.is_multiple_of(3) {
            let slants = [Slant::Slash, Slant::Backslash];
            add(4, &|index| Thing::Mirror(Robot(index as u8), slants[index % 2]));
        }
        if side.is_multiple_of(4) {
            add(2, &|_| Thing::Ground(Ground::Soil));
        }
        let (any_robot, must_turn) = (rng.random_ratio(1, 5), rng.random_ratio(1, 3));
        let rules = Rules { goal, any_robot, must_turn, ..Rules::default() };
        Self { side, rules, things: things.into_iter().map(|it| (it, cell(side, rng))).collect() }
    }

    fn with_one_moved(&self, rng: &mut ChaCha8Rng) -> Self {
        let mut next = self.clone();
        next.things[rng.random_range(0..self.things.len() as u32) as usize].1 =
            cell(self.side, rng);
        next
    }

    fn build(&self) -> Option<Map> {
        let mut builder = MapBuilder::new(self.side + 2, self.side + 2, Ground::Obstacle);
        for &(thing, at) in &self.things {
            match thing {
                Thing::Robot(robot) => builder.robot(robot, at),
                Thing::Ground(ground) => builder.ground(ground, at),
                Thing::Wall(side) => builder.wall(at, side),
                Thing::Mirror(robot, slant) => builder.mirror(&robot.to_string(), slant, at),
            };
        }
        builder.rules(self.rules).build().ok()
    }
}

fn cell(side: usize, rng: &mut ChaCha8Rng) -> (usize, usize) {
    [(); 2].map(|()| rng.random_range(1..=side as u32) as usize).into()
}

fn by_meetings(map: &Map, limits: Limits, watch: Watch) -> Result<Option<Vec<Move>>, Limit> {
    let slides = &slide_table(map);
    let singles = table(slides, PatternSize::One, 1).unwrap();
    suited(map, slides).unwrap()(slides, &singles, &mut Meter::new(limits, Some(watch)))
}

/// The length that the core finds, unless there is none or that takes long.
fn by_core(map: &Map) -> Option<usize> {
    let slides = &slide_table(map);
    let bound = Bound::Patterns(table(slides, PatternSize::One, 1)?);
    let game = ScalarGame::<Words<1>>::new(slides, &bound);
    let watch = &mut |stats: &Stats| break_if(stats.expanded > 30_000);
    Searcher::default().solve_watched(&game, Limits::default(), watch).outcome.length()
}

/// Compares the two on so many different maps of 8 moves or more, and on the shorter ones that lead to them.
fn compare(count: usize, goal: Goal) {
    let rng = &mut ChaCha8Rng::seed_from_u64(goal as u64);
    let (mut long, mut given_up) = (HashSet::new(), 0);
    while long.len() < count {
        let (mut sketch, mut longest) = (Sketch::random(rng, goal), 0);
        let enough = long.len() + 10;
        for _ in 0..200 {
            let next = sketch.with_one_moved(rng);
            let Some(map) = next.build().filter(|map| !map.is_won()) else { continue };
            let Some(length) = by_core(&map).filter(|&length| length >= longest) else { continue };
            // On a few maps it gives way to the core, as it would on the ladder.
            let watch = &mut |stats: &Stats| break_if(stats.expanded > 500_000);
            let Ok(plan) = by_meetings(&map, Limits::default(), watch) else {
                given_up += 1;
                continue;
            };
            let plan = plan.unwrap();
            assert_eq!(plan.len(), length, "{plan:?}\n{map}");
            assert!(map.after(&plan).unwrap().is_won(), "{plan:?}\n{map}");
            (sketch, longest) = (next, length);
            if length >= 8 && long.insert(map) && long.len() == enough {
                break;
            }
        }
    }
    println!("{goal:?}: {} maps agree, and it gave way on {given_up}", long.len());
    assert!(given_up * 20 < count, "it gave way on {given_up}");
}

#[test]
fn meetings_give_the_length_that_the_core_does() {
    compare(200, Goal::Stop);
    compare(100, Goal::Cross);
}

#[test]
#[ignore = "it takes minutes"]
fn meetings_give_that_length_on_fifty_thousand_maps() {
    std::thread::scope(|scope| {
        scope.spawn(|| compare(27_000, Goal::Stop));
        compare(23_000, Goal::Cross);
    });
}

#[test]
fn meetings_keep_to_the_limits() {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let mut maps = std::iter::repeat_with(|| Sketch::random(rng, Goal::Stop).build()).flatten();
    let map = &maps.find(|map| by_core(map).is_some_and(|length| length > 5)).unwrap();
    let within = |limits| by_meetings(map, limits, &mut |_| Continue(()));
    assert_eq!(within(Limits { memory: 1 << 19, deadline: None }), Err(Limit::Memory));
    let deadline = Some(std::time::Instant::now());
    assert_eq!(within(Limits { deadline, ..Limits::default() }), Err(Limit::Time));
    assert_eq!(by_meetings(map, Limits::default(), &mut |_| Break(())), Err(Limit::Cancelled));
}
