//! The fast moves, the bounds and the keys, against the plain rules.

mod meetings;
#[path = "../../../tests/plain/ice.rs"]
mod plain;
mod printed;

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow::Break;
use std::time::Instant;

use chacha20::ChaCha8Rng;
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use rand::{RngExt, SeedableRng};

use super::action::Action;
use super::bound::{lines, Bound, PatternDatabase, PatternSize, TableShape};
use super::frozen::{is_cut_off, with_frozen_boxes};
use super::key::{Key, List};
use super::ladder::Stage;
use super::pieces::Pieces;
use super::reachable::Reachable;
use super::scalar::ScalarGame;
use super::slide_table::{Cell, SlideTable};
use super::solve::{solve, Search, PACE};
use super::vector::VectorGame;
use crate::game::shorten::shorten;
use crate::ice::{Direction, Goal, Ground, Map, Rules};
use crate::search::{
    break_if, verify, Findings, Limit, Limits, Meter, Outcome, Pace, Puzzle, Refuter, Stats, Team,
    Visit, Words, Workers, LOST,
};
use crate::{Game, Tools};
use plain::{PlainMap, State, Variant};

fn slide_table(map: &Map) -> SlideTable {
    SlideTable::new(map, &mut Meter::default()).unwrap()
}

/// The last rung of a ladder that has only this bound.
fn stage<'a>(map: &'a Map, slides: &'a SlideTable, bound: &'a Bound) -> Stage<'a> {
    Stage { map, slides, bound, first_bound: bound, rung: Default::default() }
}

/// Lends out a search on so many threads, whose refuter never proves anything.
fn with_search<T>(threads: usize, pace: Pace, run: impl FnOnce(&mut Search) -> T) -> T {
    let refute = |credit: &mut i64| std::mem::take(credit) < 0;
    let team = &Team::new(threads.try_into().unwrap());
    let findings = &mut Findings::new(None);
    run(&mut Search { team, findings, refuter: &mut Refuter { refute, pace }, pace })
}

/// One map in three has the statement's rules, and the others any mix of the variants.
fn maps(count: u64, side: usize) -> impl Iterator<Item = (String, Variant, Map, SlideTable)> {
    (0..count).map(move |seed| {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut text = plain::random_map(rng, side);
        let variant =
            if seed % 3 == 0 { Variant::default() } else { plain::random_variant(rng, &mut text) };
        let mut map: Map = text.parse().unwrap();
        let goal = if variant.must_stop { Goal::Stop } else { Goal::Cross };
        map.rules = Rules {
            goal,
            drowning: !variant.no_drowning,
            any_robot: variant.any_robot,
            must_turn: false,
        };
        for &(a, b) in &variant.walls {
            let side = if b == a + 1 { Direction::Right } else { Direction::Down };
            let mut walls = map.walls.to_vec();
            walls.resize(map.ground.len(), 0);
            walls[a] |= 1 << side as u8;
            walls[b] |= 1 << side.opposite() as u8;
            map.walls = walls.into();
        }
        let slides = slide_table(&map);
        (text, variant, map, slides)
    })
}

fn table(slides: &SlideTable, size: PatternSize, threads: usize) -> Option<PatternDatabase> {
    let workers = Workers::new(threads.try_into().unwrap());
    PatternDatabase::new(slides, TableShape::new(slides, size)?, &workers, &mut Meter::default())
        .ok()
}

fn bounds(slides: &SlideTable) -> Vec<Bound> {
    let tables = [(PatternSize::One, 1), (PatternSize::Two, 2)]
        .into_iter()
        .filter_map(|(size, threads)| table(slides, size, threads));
    tables
        .map(Bound::Patterns)
        .chain([Bound::Blind, Bound::Lines(lines(slides, &mut Meter::default()).unwrap())])
        .collect()
}

fn cells(map: &Map, slides: &SlideTable, state: &State) -> Vec<Cell> {
    let rank = |&at: &usize| map.ground[..at].iter().filter(|g| g.is_floor()).count() as Cell;
    let mut cells: Vec<Cell> = [state.robot].iter().chain(&state.helpers).map(rank).collect();
    cells.resize(1 + slides.helpers().count(), slides.size());
    cells.extend(state.boxes.iter().map(rank));
    cells
}

#[test]
fn fast_moves_are_the_plain_moves() {
    for (text, variant, map, slides) in maps(1200, 9) {
        let (island, start) = PlainMap::new(&text, &variant);
        let game = ScalarGame::<List>::new(&slides, &Bound::Blind);
        for state in
            bfs_reach(start, |s| island.successors(s)).take(150).filter(|s| !island.is_won(s))
        {
            let key = List::pack(&cells(&map, &slides, &state), &game.pieces.packing);
            let mut found = BTreeSet::new();
            game.expand(Visit { state: &key, last: None, estimate: 0 }, |action, child, _| {
                assert!(game.undo(&child, action) == key, "{state:?}\n{map}");
                found.insert(game.pieces.cells(&child).to_vec());
            });
            let expected =
                island.successors(&state).iter().map(|s| cells(&map, &slides, s)).collect();
            assert_eq!(found, expected, "{state:?}\n{map}");
        }
        let legal = map.legal_moves().len();
        assert_eq!(legal, island.successors(&PlainMap::new(&text, &variant).1).len(), "\n{map}");
    }
}

#[test]
fn no_bound_exceeds_the_true_distance() {
    const MOST: usize = 6000;
    let mut checked = 0;
    for (text, variant, map, slides) in maps(800, 8) {
        let (island, start) = PlainMap::new(&text, &variant);
        let onward =
            |state: &State| if island.is_won(state) { vec![] } else { island.successors(state) };
        let states: Vec<State> = bfs_reach(start, onward).take(MOST).collect();
        if states.len() == MOST {
            continue;
        }
        // Edges run backwards, and `None` leads to the won states.
        let mut sources: HashMap<Option<State>, Vec<_>> = HashMap::new();
        for state in &states {
            let won = island.is_won(state).then_some((None, 0));
            for (next, cost) in onward(state).into_iter().map(|next| (Some(next), 1)).chain(won) {
                sources.entry(next).or_default().push((Some(state.clone()), cost));
            }
        }
        let bounds = bounds(&slides);
        for (state, (_, distance)) in
            dijkstra_all(&None, |s| sources.get(s).cloned().unwrap_or_default())
        {
            let mut cells = cells(&map, &slides, state.as_ref().unwrap());
            for bound in &bounds {
                assert!(
                    bound.estimate(&slides, &mut cells) <= distance,
                    "{state:?} takes {distance}\n{map}"
                );
            }
            checked += 1;
        }
    }
    assert!(checked > 40_000, "only {checked} states");
}

#[test]
fn every_bound_key_and_budget_gives_the_shortest_length() {
    let mut solved = 0;
    let mut restarted = 0;
    for (text, variant, map, slides) in maps(1000, 10) {
        let Ok(expected) = plain::shortest(&text, &variant, 4000) else { continue };
        let bits = slides.pieces() * slides.cell_bits() as usize;
        let bounds = bounds(&slides);
        for (bound, form) in bounds.iter().flat_map(|bound| [0, 1, 2].map(|form| (bound, form))) {
            let stage = stage(&map, &slides, bound);
            // A table that forgets may never prove that there is no answer.
            for memory in
                [1 << 26, 3000].into_iter().take(1 + expected.is_some_and(|n| n < 12) as usize)
            {
                let meter = &mut Meter::new(Limits { deadline: None, memory }, None);
                let found = with_search(1 + text.len() % 3, PACE, |search| match form {
                    0 => search.run(stage, meter),
                    1 if bits <= 128 => search.scalar::<Words<2>>(stage, meter),
                    _ => search.scalar::<List>(stage, meter),
                });
                let report = meter.report(found);
                restarted += report.stats.restarting as usize;
                let Outcome::Solved(plan) = report.outcome else {
                    assert_eq!((report.outcome, expected), (Outcome::Unsolvable, None), "\n{map}");
                    continue;
                };
                let mut position = map.clone();
                plan.iter().for_each(|&played| position.make_move(played).unwrap());
                assert!(position.is_won() && Some(plan.len()) == expected, "{plan:?}\n{map}");
                solved += 1;
            }
        }
    }
    assert!(solved > 3000 && restarted > 500, "{solved} solved, {restarted} restarted");
}

#[test]
fn every_map_reads_back_as_it_is_displayed() {
    for (_, _, map, _) in maps(600, 9) {
        let read: Map = map.to_string().parse().unwrap();
        assert_eq!(read.rules, map.rules);
        assert_eq!(read.legal_moves(), map.legal_moves(), "\n{map}");
        // A drawing does not show the corners, or what lies behind a wall on the edge.
        let beyond = |map: &Map| -> Vec<Ground> {
            let floor = (0..map.ground.len()).filter(|&cell| map.ground[cell].is_floor());
            let sides = floor.flat_map(|cell| Direction::ALL.map(|side| (cell, side)));
            let ground = |(cell, side)| match map.is_walled(cell, side) {
                true => Ground::Obstacle,
                false => map.ground[map.ahead(cell, side)],
            };
            sides.map(ground).collect()
        };
        let parts =
            |map: &Map| (map.goal, map.robots, map.boxes.clone(), map.doors.clone(), beyond(map));
        assert_eq!(parts(&read), parts(&map), "\n{map}");
        assert!(!map.is_standard() || read == map, "\n{map}");
    }
}

/// Each child of a state, by its cells. On the way, it checks their undoing and their estimates.
fn vector_children<const W: usize>(
    (map, slides, table): (&Map, &SlideTable, &PatternDatabase),
    cells: &[Cell],
    last: Option<Action>,
) -> HashMap<Vec<Cell>, Action> {
    let pieces = Pieces::new(slides);
    let game = VectorGame::<W, 16>::new(map, slides, table);
    let key = Words::pack(cells, &pieces.packing);
    let mut children = HashMap::new();
    game.expand(Visit { state: &key, last, estimate: 0 }, |action, child, estimate| {
        assert!(game.undo(&child, action) == key, "\n{map}");
        assert_eq!(estimate, table.estimate(&pieces.cells(&child)), "\n{map}");
        children.insert(pieces.cells(&child).to_vec(), action);
    });
    children
}

#[test]
fn vector_moves_are_the_plain_moves_less_those_that_can_wait_or_are_out_of_order() {
    let (mut compared, mut put_off, mut reordered) = (0, 0, 0);
    for (text, variant, map, slides) in maps(500, 9).filter(|(_, variant, ..)| !variant.any_robot) {
        let size = [PatternSize::One, PatternSize::Two][text.len() % 2];
        let Some(table) = table(&slides, size, 1) else { continue };
        let game = (&map, &slides, &table);
        let children = [vector_children::<2>, vector_children::<3>][text.len() / 2 % 2];
        let cells = |state: &State| cells(&map, &slides, state);
        let (island, start) = PlainMap::new(&text, &variant);
        let onward = |state: &State| {
            let mut next = if island.is_won(state) { vec![] } else { island.successors(state) };
            next.retain(|next| table.estimate(&cells(next)) != LOST);
            next
        };
        for state in bfs_reach(start, onward).take(25).filter(|state| !island.is_won(state)) {
            let plain = onward(&state);
            let found = children(game, &cells(&state), None);
            assert!(
                found.keys().all(|child| plain.iter().any(|next| cells(next) == *child)),
                "\n{map}"
            );
            for next in plain
                .iter()
                .filter(|next| !island.is_won(next) || !found.contains_key(&cells(next)))
            {
                compared += 1;
                let Some(&last) = found.get(&cells(next)) else {
                    // It can wait: whatever might follow it could as well come first.
                    let is_drowning =
                        |from: &State, to: &State| to.helpers.len() < from.helpers.len();
                    let swapped: BTreeSet<_> = island
                        .successors(&state)
                        .iter()
                        .filter(|first| !is_drowning(&state, first))
                        .flat_map(|first| island.successors(first))
                        .collect();
                    let mut followers =
                        island.successors(next).into_iter().filter(|last| !is_drowning(next, last));
                    assert!(
                        is_drowning(&state, next) && followers.all(|last| swapped.contains(&last)),
                        "{state:?} to {next:?}\n{map}"
                    );
                    put_off += 1;
                    continue;
                };
                // What is left out after a move must be no further from `state` by another way.
                let mut others = vec![state.clone()];
                for other in island.successors(&state).into_iter().filter(|other| other != next) {
                    others.extend(island.successors(&other).into_iter().chain([other]));
                }
                let others: BTreeSet<_> = others.iter().map(cells).collect();
                let all = children(game, &cells(next), None);
                let kept = children(game, &cells(next), Some(last));
                assert!(kept.keys().all(|child| all.contains_key(child)), "\n{map}");
                for child in all.keys().filter(|&child| !kept.contains_key(child)) {
                    assert!(others.contains(child), "{state:?} to {next:?} to {child:?}\n{map}");
                    reordered += 1;
                }
            }
        }
    }
    assert!(
        compared > 10_000 && put_off > 200 && reordered > 10_000,
        "{compared}, {put_off}, {reordered}"
    );
}

#[test]
fn a_cell_may_lie_across_two_words_of_a_key() {
    // Each of 12 pieces takes 13 bits, so the helpers do not fit in one word.
    let mut rows = vec![format!("#{}#", " ".repeat(70)); 70];
    rows[30].replace_range(30..43, "RBaBbBcBdBeBG");
    let map: Map = format!("{0}\n{1}\n{0}", "#".repeat(72), rows.join("\n")).parse().unwrap();
    let slides = slide_table(&map);
    let pieces = Pieces::new(&slides);
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let mut cells = pieces.start();
    let mut key = Words::<3>::pack(&cells, &pieces.packing);
    for _ in 0..2000 {
        let (piece, to) = (rng.random_range(0..cells.len()), rng.random_range(0..slides.size()));
        key = pieces.place(&key, &cells, piece, to).0;
        cells[piece] = to;
        cells[1..6].sort_unstable();
        cells[6..].sort_unstable();
        assert_eq!(pieces.cells(&key)[..], cells);
    }
}

#[test]
fn what_is_proved_of_boxes_is_true() {
    let mut frozen = 0;
    let mut cut_off = 0;
    for (text, variant, map, slides) in maps(5000, 7).filter(|(text, ..)| text.contains('B')) {
        let Ok(expected) = plain::shortest(&text, &variant, 3000) else { continue };
        let outcome = super::solve(&map, Limits::default()).outcome;
        let length = if let Outcome::Solved(plan) = outcome { Some(plan.len()) } else { None };
        assert_eq!(length, expected, "\n{map}");
        let simpler = with_frozen_boxes(&map);
        frozen += (simpler.boxes != map.boxes) as usize;
        let is_open = lines(&slides, &mut Meter::default()).unwrap()
            [slides.robots[0].unwrap() as usize]
            != u32::MAX;
        cut_off += (is_open && is_cut_off(&simpler, &mut Meter::default()).unwrap()) as usize;
    }
    assert!(frozen > 500 && cut_off > 5, "{frozen} frozen, {cut_off} cut off");
}

#[test]
fn pairs_and_triples_refute_only_maps_without_a_solution() {
    let mut proved = [0; 2];
    let mut reasons = 0;
    for (text, variant, map, slides) in maps(4000, 7) {
        let Ok(expected) = plain::shortest(&text, &variant, 2000) else { continue };
        let [by_pairs, by_triples] = [false, true].map(|triples| {
            let mut reachable = Reachable::new(&slides, triples, usize::MAX).unwrap();
            let is_proved = reachable.advance(&mut { i64::MAX }).unwrap();
            assert!(!is_proved || expected.is_none(), "triples: {triples}\n{map}");
            is_proved.then_some(reachable)
        });
        assert!(by_triples.is_some() || by_pairs.is_none(), "\n{map}");
        proved[0] += by_pairs.is_some() as usize;
        proved[1] += by_triples.is_some() as usize;

        let reason = super::why_unsolvable(&map, Limits::default());
        assert!(reason.is_none() || expected.is_none(), "{reason:?}\n{map}");
        if reason.is_some_and(|reason| reason.contains("row or column")) {
            let (island, start) = PlainMap::new(&text, &variant);
            let is_in_line =
                |&at: &usize| map.point(at).0 == map.goal().0 || map.point(at).1 == map.goal().1;
            for state in bfs_reach(start, |state| island.successors(state)) {
                let helpers = state.helpers.iter().filter(|_| variant.any_robot);
                assert!(!helpers.chain([&state.robot]).any(is_in_line), "{state:?}\n{map}");
            }
            reasons += 1;
        }
    }
    assert!(proved[0] > 500 && proved[1] > proved[0] && reasons > 50, "{proved:?}, {reasons}");
}

#[test]
fn a_plan_is_shortened_by_the_moves_that_it_can_do_without() {
    let map: Map = "######\n#R   #\n#a  G#\n#    #\n######".parse().unwrap();
    let plan =
        |text: &str| text.split(' ').map(|played| played.parse().unwrap()).collect::<Vec<_>>();
    assert_eq!(
        shorten(&map, plan("aD RR aR RL aL RR RD"), |played| played.robot.index()),
        plan("RR RD")
    );
}

#[test]
fn side_searches_change_no_length() {
    let (mut scouted, mut refuted) = (0, 0);
    for (text, _, map, slides) in maps(1500, 14) {
        let team = &Team::new((1 + text.len() % 2).try_into().unwrap());
        let bounds = [Bound::Lines(lines(&slides, &mut Meter::default()).unwrap())].into_iter();
        for bound in
            &Vec::from_iter(bounds.chain(table(&slides, PatternSize::One, 1).map(Bound::Patterns)))
        {
            let search = |after| {
                let pace = Pace {
                    scout_after: after,
                    refuter_after: after,
                    parity: 20.0,
                    most_share: 1.0,
                };
                let refute = super::reachable::refuter(&slides, 1 << 22);
                let (refuter, findings) = (&mut Refuter { refute, pace }, &mut Findings::new(None));
                let mut has_scouted = false;
                let mut watch = |stats: &Stats| {
                    has_scouted |= stats.upper_bound.is_some();
                    break_if(stats.expanded > 20_000)
                };
                let meter = &mut Meter::new(Limits::default(), Some(&mut watch));
                let found = Search { team, findings, refuter, pace }
                    .run(stage(&map, &slides, bound), meter);
                (meter.report(found), has_scouted)
            };
            let (alone, _) = search(u64::MAX);
            if alone.stats.expanded < 1024 || matches!(alone.outcome, Outcome::Stopped { .. }) {
                continue;
            }
            let (raced, has_scouted) = search(0);
            let length = |outcome| match outcome {
                Outcome::Solved(plan) => Ok(Vec::len(&plan)),
                other => Err(other),
            };
            refuted += (raced.outcome == Outcome::Unsolvable
                && raced.stats.expanded < alone.stats.expanded) as usize;
            scouted += has_scouted as usize;
            assert_eq!(length(raced.outcome), length(alone.outcome), "\n{map}");
        }
    }
    assert!(scouted > 30 && refuted > 10, "{scouted} scouted, {refuted} refuted");
}

#[test]
fn both_forms_of_the_game_keep_the_contract_of_a_puzzle() {
    let mut whole = 0;
    for (_, _, map, slides) in maps(300, 8) {
        let suits_vectors = !map.rules.any_robot;
        for bound in bounds(&slides) {
            let scalar = verify(&ScalarGame::<List>::new(&slides, &bound), 2000).ok();
            assert!(scalar.is_some(), "\n{map}");
            whole += usize::from(scalar == Some(crate::search::Coverage::Whole));
            if let (Bound::Patterns(table), true) = (&bound, suits_vectors) {
                let game =
                    VectorGame::<3, { super::bound::MOST_OTHERS }>::new(&map, &slides, table);
                assert!(verify(&game, 2000).is_ok(), "\n{map}");
            }
        }
    }
    assert!(whole > 300, "{whole}");
}

/// A search would have expanded a state before it first called the watcher.
#[test]
fn the_work_before_a_search_can_be_cancelled() {
    let room = |side: usize, filling: &str| {
        let inner = format!("#{}#\n", filling.repeat(side / filling.len()));
        let edge = "#".repeat(side + 2) + "\n";
        let first = format!("#R{}#\n", " ".repeat(side - 1));
        let last = format!("#{}G  #\n", " ".repeat(side - 3));
        format!("{edge}{first}{}{last}{edge}", inner.repeat(side)).parse::<Map>().unwrap()
    };
    for map in [room(150, "    B     "), room(300, " ")] {
        let mut calls = Vec::new();
        let mut watch = |stats: &Stats| {
            calls.push(stats.expanded);
            Break(())
        };
        let report = Tools::new(&map).watch(&mut watch).solve();
        assert!(matches!(report.outcome, Outcome::Stopped { limit: Limit::Cancelled, .. }));
        assert_eq!((calls, report.stats.memory), (vec![0], 0));

        let late = Limits { deadline: Some(Instant::now()), ..Limits::default() };
        assert_eq!(solve(&map, late).stats.memory, 0);
    }
}

#[test]
fn the_scout_fills_a_shaft_with_helpers() {
    // `R` stops on `G` only once all five are parked below it.
    let rows = [
        "##############",
        "#....#.......#",
        "#.a.......#..#",
        "#...#..b.....#",
        "#........##.##",
        "#.#...c..##G##",
        "#......#.##.##",
        "#.d......##.##",
        "#....#.R.##.##",
        "#.e......##.##",
        "##....#..##.##",
        "##############",
    ];
    let map: Map = format!("{}\nrules: stop", rows.join("\n")).parse().unwrap();
    let slides = &slide_table(&map);
    let singles = &Bound::Patterns(table(slides, PatternSize::One, 1).unwrap());
    let first_bound = &Bound::Lines(lines(slides, &mut Meter::default()).unwrap());
    let stage = Stage { first_bound, ..stage(&map, slides, singles) };
    let mut watch =
        |stats: &Stats| break_if(stats.upper_bound.is_some() || stats.expanded > 150_000);
    let best = with_search(1, Pace { scout_after: 0, ..PACE }, |search| {
        assert!(search.run(stage, &mut Meter::new(Limits::default(), Some(&mut watch))).is_err());
        search.findings.best.clone()
    });
    assert!(map.after(&best.unwrap()).unwrap().is_won());
}
