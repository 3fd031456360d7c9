//! The same for mirrors, the turning rule and ten robots, where helpers are not all alike.

#[path = "../../../../tests/plain/printed.rs"]
mod plain;

use std::collections::{BTreeSet, HashMap};

use chacha20::ChaCha8Rng;
use pathfinding::prelude::{bfs, bfs_reach, dijkstra_all};
use rand::SeedableRng;

use super::super::reachable::Reachable;
use super::{bounds, slide_table, stage, with_search, Pieces, PACE};
use crate::ice::{Direction, Goal, Ground, Map, MapBuilder, Move, Robot, Rules, Slant};
use crate::search::Meter;
use crate::{Distinct, Game, Hint, Tools};
use plain::{State, Table, ROBOTS};

fn build(table: &Table, state: &State) -> Map {
    let mut builder = MapBuilder::new(table.rows[0].len(), table.rows.len(), Ground::Obstacle);
    for (symbol, ground) in [
        (b'W', Ground::Water),
        (b'#', Ground::Obstacle),
        (b'G', Ground::Goal),
        (b'_', Ground::Soil),
    ] {
        table.find(symbol).into_iter().for_each(|at| _ = builder.ground(ground, at));
    }
    table.find(b'1').into_iter().for_each(|at| _ = builder.door(1, at));
    for &(at, owner) in &table.owners {
        let slant = if table.rows[at.1][at.0] == b'/' { Slant::Slash } else { Slant::Backslash };
        builder.mirror(&char::from(ROBOTS[owner]).to_string(), slant, at);
    }
    for &(at, other) in &table.walls {
        builder.wall(at, if at.1 == other.1 { Direction::Right } else { Direction::Down });
    }
    state.boxes.iter().for_each(|&at| _ = builder.add_box(at));
    for (robot, &(at, [across, along])) in
        Robot::every().zip(&state.robots).filter_map(|(robot, it)| Some((robot, it.as_ref()?)))
    {
        builder.robot(robot, at).travelled[robot.index()] = 2 * across as u8 + along as u8;
    }
    let Table { must_turn, any_robot, .. } = *table;
    let goal = if table.must_stop { Goal::Stop } else { Goal::Cross };
    builder
        .rules(Rules { goal, drowning: !table.no_drowning, any_robot, must_turn })
        .build()
        .unwrap()
}

fn games(count: u64, side: usize) -> impl Iterator<Item = (Table, State, Map)> {
    (0..count).map(move |seed| {
        let (table, state) = plain::random_game(&mut ChaCha8Rng::seed_from_u64(seed), side);
        let map = build(&table, &state);
        (table, state, map)
    })
}

/// The moves left from each state that can be won, unless the states are over `most`.
fn distances(table: &Table, start: &State, most: usize) -> Option<HashMap<State, u32>> {
    let states: Vec<State> =
        bfs_reach(start.clone(), |state| table.successors(state)).take(most).collect();
    (states.len() < most).then_some(())?;
    // Edges run backwards, and `None` leads to the won states.
    let mut sources: HashMap<Option<State>, Vec<_>> = HashMap::new();
    for state in states {
        let won = table.is_won(&state).then_some((None, 0));
        for (next, cost) in
            table.successors(&state).into_iter().map(|next| (Some(next), 1)).chain(won)
        {
            sources.entry(next).or_default().push((Some(state.clone()), cost));
        }
    }
    let reached = dijkstra_all(&None, |state| sources.get(state).cloned().unwrap_or_default());
    Some(reached.into_iter().filter_map(|(state, (_, moves))| Some((state?, moves))).collect())
}

#[test]
fn the_rules_are_the_plain_rules_and_every_position_reads_back() {
    for (table, start, _) in games(500, 8) {
        for state in bfs_reach(start, |state| table.successors(state)).take(12) {
            let map = build(&table, &state);
            let read: Map = map.to_string().parse().unwrap();
            assert_eq!(map.is_won(), table.is_won(&state), "\n{map}");
            for (index, robot) in Robot::every().enumerate().take(state.robots.len()) {
                for direction in Direction::ALL {
                    let expected =
                        table.play(&state, index, direction as usize).filter(|_| !map.is_won());
                    let expected = expected.map(|next| build(&table, &next));
                    let pieces = |map: Map| (map.is_won(), map.robots, map.boxes);
                    for map in [&map, &read] {
                        let next = map.after(&[Move { robot, direction }]).ok();
                        assert_eq!(
                            next.map(pieces),
                            expected.clone().map(pieces),
                            "{robot} {direction}\n{map}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn no_bound_exceeds_the_true_distance_and_no_proof_is_false() {
    let (mut checked, mut proved) = (0, 0);
    for (table, start, map) in games(600, 7) {
        let Some(distances) = distances(&table, &start, 3000) else { continue };
        let slides = slide_table(&map);
        let floor = Vec::from_iter((0..map.ground.len()).filter(|&at| map.ground[at].is_floor()));
        let rank = |at| floor.partition_point(|&cell| cell < map.cell(at)) as u32;
        let bounds = bounds(&slides);
        for (state, &distance) in &distances {
            let robots = state.robots.iter().map(|it| it.map_or(slides.size(), |it| rank(it.0)));
            let mut cells: Vec<_> = robots.chain(state.boxes.iter().map(|&at| rank(at))).collect();
            for bound in &bounds {
                assert!(bound.estimate(&slides, &mut cells) <= distance, "{state:?}\n{map}");
            }
            checked += 1;
        }
        for triples in [false, true].into_iter().filter(|_| !map.is_won()) {
            let mut reachable = Reachable::new(&slides, triples, usize::MAX).unwrap();
            let is_proved = reachable.advance(&mut { i64::MAX }).unwrap();
            assert!(!is_proved || distances.is_empty(), "\n{map}");
            proved += (is_proved && !map.mirrors.is_empty()) as usize;
        }
        assert!(Tools::new(&map).why_unsolvable().is_none() || distances.is_empty(), "\n{map}");
    }
    assert!(checked > 35_000 && proved > 35, "{checked} states, {proved} proofs");
}

#[test]
fn every_bound_and_form_gives_the_shortest_length() {
    let mut kinds = [0; 3];
    for (table, start, map) in games(1500, 9) {
        let mut left = 2500_usize;
        let onward = |state: &State| {
            left = left.saturating_sub(1);
            if left > 0 {
                table.successors(state)
            } else {
                Vec::new()
            }
        };
        let expected = bfs(&start, onward, |state| table.is_won(state)).map(|path| path.len() - 1);
        if left == 0 {
            continue;
        }
        let slides = &slide_table(&map);
        for bound in &bounds(slides) {
            let stage = stage(&map, slides, bound);
            let plan =
                with_search(1, PACE, |search| search.run(stage, &mut Meter::default())).unwrap();
            assert_eq!(plan.as_ref().map(Vec::len), expected, "\n{map}");
            assert!(plan.is_none_or(|plan| map.after(&plan).unwrap().is_won()), "\n{map}");
        }
        let is_of_kind =
            [slides.has_debts, !Pieces::new(slides).packing.sorts_helpers, start.robots.len() > 6];
        (0..3).for_each(|kind| kinds[kind] += (is_of_kind[kind] && expected > Some(2)) as usize);
    }
    assert!(kinds.iter().all(|&count| count > 15), "{kinds:?}");
}

#[test]
fn hints_answers_and_dead_ends_are_those_of_the_plain_rules() {
    let mut compared = 0;
    for (table, start, map) in games(500, 7).filter(|(.., map)| !map.is_won()) {
        let Some(distances) = distances(&table, &start, 1000) else { continue };
        let Some(&length) = distances.get(&start) else { continue };
        let play =
            |state: &State, it: Move| table.play(state, it.robot.index(), it.direction as usize);
        let mut best = map.legal_moves();
        best.retain(|&it| distances.get(&play(&start, it).unwrap()) == Some(&(length - 1)));
        assert_eq!(
            Tools::new(&map).hint(),
            Hint::Winnable { length: length as usize, best },
            "\n{map}"
        );

        // Each walk is a state and the moves that led there, without their order.
        let mut walks = BTreeSet::from([(start.clone(), Vec::new())]);
        for left in (0..length).rev() {
            let ways = walks
                .iter()
                .flat_map(|walk| (0..4 * start.robots.len()).map(move |way| (walk, way)));
            let onward = ways.filter_map(|((state, made), way)| {
                let next = table
                    .play(state, way / 4, way % 4)
                    .filter(|next| distances.get(next) == Some(&left))?;
                let mut made = [&made[..], &[way]].concat();
                made.sort_unstable();
                Some((next, made))
            });
            walks = onward.collect();
        }
        let answers: BTreeSet<_> = walks.into_iter().map(|walk| walk.1).collect();
        let listed = Tools::new(&map).answers(Distinct::Moves, usize::MAX.try_into().unwrap());
        assert_eq!(listed.plans.len(), answers.len(), "\n{map}");

        let is_lost = |state: &State| !distances.contains_key(state);
        let trap = bfs(&start, |state| table.successors(state), is_lost).map(|path| path.len() - 1);
        let reach = Tools::new(&map).analyse().reach.unwrap();
        assert_eq!(reach.trap.map(|trap| trap.len()), trap, "\n{map}");
        compared += 1;
    }
    assert!(compared > 100, "{compared}");
}
