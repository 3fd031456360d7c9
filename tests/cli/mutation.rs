//! Seeded damage to valid input. No parser may panic, and whatever one accepts must hold together.

use black_ice::cli::Source;
use black_ice::ice::{read_answer, solve, write_answer, Format, Map, Position};
use black_ice::rush::{read_boards, Board, Entry, Finding, Metric, Solver};
use black_ice::search::{Limits, Outcome};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::ice::example;
use crate::run::{run, BOT};

fn damaged(text: &str, count: usize) -> impl Iterator<Item = Vec<u8>> + '_ {
    let mut rng = ChaCha8Rng::seed_from_u64(text.len() as u64);
    (0..count).map(move |_| {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            let other = rng.random_range(0..bytes.len());
            match rng.random_range(0..6) {
                0 => bytes[at] = rng.random(),
                1 => bytes[at] = bytes[other],
                2 => bytes.swap(at, other),
                3 if bytes.len() > 1 => _ = bytes.remove(at),
                4 => _ = bytes.splice(at..at, ["é", "\n", "\u{a0}", "9", "\t"][other % 5].bytes()),
                _ => bytes.extend_from_within(at.min(other)..at.max(other)),
            }
        }
        bytes
    })
}

#[test]
fn boards() {
    let samples = [
        "60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332\n",
        "......\n......\n.XX.B.\n....B.\nCCC...\n......\n",
        "3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n",
        "4 5\n1\n  K\n..BB.\n..P..\n..P..\n.....\n",
        "Jam\n5\n0 2 h 2\n3 1 v 2\n.\n",
        ".,.,10/7,7,10/.,.,. red=7 exit=left\n",
        "X,X,,B\n,,,B\n,,,\n#,,,\n",
        "car,orientation,col,row,length\nA,V,5,3,2\nX,H,2,3,2\n",
    ];
    let mut solver = Solver::default();
    let mut accepted = 0;
    for bytes in samples.iter().flat_map(|sample| damaged(sample, 2000)) {
        for found in read_boards(Source::of("", bytes).lines().unwrap(), None) {
            let Ok(Finding::Entry(Entry { board: Ok(board), .. })) = found else { continue };
            assert_eq!(
                board.to_labelled_line().parse().as_ref(),
                Ok(&board),
                "{}",
                board.to_labelled_line()
            );
            assert_eq!(
                board.to_line().parse::<Board>().map(|read| read.to_line()),
                Ok(board.to_line())
            );
            if let Outcome::Solved(plan) =
                solver.solve(&board, Metric::Steps, Limits::default()).outcome
            {
                assert!(plan
                    .iter()
                    .try_fold(board, |board, &step| board.after(step))
                    .unwrap()
                    .is_won());
            }
            accepted += 1;
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn the_protocol() {
    for bytes in
        damaged("3\n0 1 2 2 H\n3 4 2 2 V\n13 0 4 3 H\n0 1 2 2 H\n3 4 3 2 V\n13 0 4 3 H\n", 300)
    {
        let ran = run(BOT, &[], bytes);
        assert!(ran.code <= 2 && ran.stderr.lines().count() <= 1, "{ran:?}");
    }
}

#[test]
fn maps_and_answers() {
    let text_of = |bytes| Source::of("", bytes).text().unwrap();
    let mut accepted = [0, 0];
    for sample in ["part1-a", "part2-rest-on-door", "part3-corridor", "lunar-lockout"].map(example)
    {
        for text in damaged(&sample, 3000).map(text_of) {
            match text.parse::<Map>() {
                Ok(map) => assert_eq!(
                    map.to_string().parse::<Map>().map(|read| read.to_string()),
                    Ok(map.to_string())
                ),
                Err(error) => {
                    assert!(error.place.is_none_or(|(line, _)| line <= text.lines().count()))
                }
            }
            accepted[0] += text.parse::<Map>().is_ok() as usize;
        }
        let map: Map = sample.parse().unwrap();
        let Outcome::Solved(best) = solve(&map, Limits::default()).outcome else { panic!() };
        for format in [Format::of(&map), Format::Runs, Format::Json] {
            for text in damaged(&write_answer(&map, Some(&best), format), 2000).map(text_of) {
                let Ok(Some(plan)) = read_answer(&map, &text) else { continue };
                let mut position = Position::new(&map);
                let wins =
                    plan.iter().all(|&played| position.play(played).is_ok()) && position.is_won();
                assert!(!wins || plan.len() >= best.len(), "{text}");
                accepted[1] += 1;
            }
        }
    }
    assert!(accepted.iter().all(|&count| count > 500), "{accepted:?}");
}
