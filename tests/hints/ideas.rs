//! What a map needs, and how often its answers repeat a move, against brute force on the plain rules.

use std::collections::{BTreeSet, HashMap};

use black_ice::game::design::{design, Drafter, Wishes};
use black_ice::ice::{MapReader, Recipe, Template};
use black_ice::search::Limits;
use black_ice::Tools;
use pathfinding::prelude::bfs_reach;

use crate::plain_ice::{PlainMap, State, Variant};
use crate::{build, solved_texts};

/// A larger map takes too long to analyse.
const MOST_POSITIONS: usize = 3000;

/// A move of a shortest answer: the cell that its robot starts and ends on, its step, and its ideas.
type Played = (usize, usize, isize, Vec<&'static str>);

/// Every shortest answer, by a breadth-first search that keeps every way to each state.
fn shortest_answers(text: &str, variant: &Variant) -> Vec<Vec<Played>> {
    let (island, start) = PlainMap::new(text, variant);
    let mut seen = BTreeSet::from([start.clone()]);
    let mut layer = HashMap::from([(start, vec![Vec::new()])]);
    while !layer.is_empty() && !layer.keys().any(|state| island.is_won(state)) {
        let mut next_layer: HashMap<State, Vec<Vec<Played>>> = HashMap::new();
        for (state, ways) in &layer {
            for &from in state.helpers.iter().chain([&state.robot]) {
                for step in island.steps() {
                    let Some((next, to, ideas)) = island.trace(state, from, step) else { continue };
                    let longer = ways
                        .iter()
                        .map(|way| [&way[..], &[(from, to, step, ideas.clone())]].concat());
                    if !seen.contains(&next) {
                        next_layer.entry(next).or_default().extend(longer);
                    }
                }
            }
        }
        seen.extend(next_layer.keys().cloned());
        layer = next_layer;
    }
    layer.into_iter().filter(|(state, _)| island.is_won(state)).flat_map(|(_, ways)| ways).collect()
}

fn needs(answers: &[Vec<Played>]) -> Vec<&'static str> {
    let uses = |answer: &Vec<Played>, idea| answer.iter().any(|played| played.3.contains(idea));
    let ideas = ["push", "door", "backstop", "drown"].iter();
    ideas.filter(|idea| answers.iter().all(|answer| uses(answer, idea))).copied().collect()
}

#[test]
fn a_map_needs_the_ideas_that_all_its_shortest_answers_use() {
    let mut counts = HashMap::<&str, usize>::new();
    for (text, variant, plans) in solved_texts(1200) {
        let (island, start) = PlainMap::new(&text, &variant);
        if bfs_reach(start, |state| island.successors(state)).nth(MOST_POSITIONS).is_some() {
            continue;
        }
        let expected = (!plans.is_empty()).then(|| needs(&shortest_answers(&text, &variant)));
        let map = build(&text, &variant);
        assert_eq!(Tools::new(&map).analyse().needs, expected, "\n{map}");
        expected.into_iter().flatten().for_each(|idea| *counts.entry(idea).or_default() += 1);
    }
    assert!(counts.len() == 4 && counts.values().all(|&count| count > 2), "{counts:?}");
}

#[test]
fn a_designed_map_has_its_idea_and_no_padding() {
    let recipe = Recipe::default().size(8, 7).helpers(1).min_moves(5).max_moves(6);
    for idea in ["push", "door", "backstop", "drown"] {
        for seed in 0..5 {
            let recipe = recipe.clone().needs(&[idea]).max_repeat(Some(1));
            let map = recipe.generate(seed, Limits::default()).unwrap();
            let answers = shortest_answers(&map.to_string(), &Variant::default());
            assert!(needs(&answers).contains(&idea), "{idea}:\n{map}");
            assert_eq!(longest_repeat(&answers), 1, "\n{map}");
        }
    }
}

fn longest_repeat(answers: &[Vec<Played>]) -> usize {
    let is_again = |one: &Played, next: &Played| (one.1, one.2) == (next.0, next.2);
    answers.iter().flat_map(|answer| answer.chunk_by(is_again)).map(<[_]>::len).max().unwrap()
}

#[test]
fn by_default_no_shortest_answer_is_padded() {
    for seed in 0..20 {
        let recipe = Recipe::default().size(14, 8).helpers(0).min_moves(13);
        let map = recipe.generate(seed, Limits::default()).unwrap();
        let answers = shortest_answers(&map.to_string(), &Variant::default());
        assert!(answers[0].len() >= 13 && longest_repeat(&answers) <= 3, "\n{map}");
    }
}

#[test]
fn a_template_is_kept_and_its_wishes_hold_by_the_plain_rules() {
    let cave = include_str!("../../examples/templates/cave.txt");
    let hall = "WWWWWWWW\nW??????W\nW?B??1?W\nW???c.?W\nW?1????W\nWWWWWWWW\n";
    for (text, helpers, is_cave) in [(cave, 0, true), (hall, 2, false)] {
        let template = Template::read(&MapReader::default(), text).unwrap();
        let recipe = Recipe::template(template).helpers(helpers).min_moves(7).max_moves(8);
        let wishes =
            Wishes { unique: is_cave, no_dead_ends: is_cave, minimal: true, ..recipe.wishes() };
        for seed in 0..6 {
            let map = design(&recipe, &wishes, [seed, 0, 0], Limits::default()).unwrap();
            let grid = map.to_grid().unwrap();
            let mut cells = text.replace('.', " ").into_bytes().into_iter().zip(grid.bytes());
            assert!(cells.all(|(own, made)| own == b'?' || own == made), "\n{grid}");
            let answers = shortest_answers(&grid, &Variant::default());
            assert!(
                (7..=8).contains(&answers[0].len()) && longest_repeat(&answers) <= 3,
                "\n{grid}"
            );
            if is_cave {
                let (island, start) = PlainMap::new(&grid, &Variant::default());
                let reach = |from| bfs_reach(from, |state| island.successors(state));
                assert!(reach(start).all(|state| reach(state).any(|end| island.is_won(&end))));
                assert_eq!(answers.len(), 1, "\n{grid}");
            }
        }
    }
}
