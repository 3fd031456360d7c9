//! The library as a GUI or a grader uses it, with no printed text in between.

use std::collections::HashSet;
use std::ops::ControlFlow::Break;

use black_ice::ice::{Ground, Map, MapBuilder, Robot};
use black_ice::rush::{Board, Challenge, Direction, Metric, Move};
use black_ice::search::{Limit, Outcome};
use black_ice::{FaultKind, Game, Tools, Verdict};

const BOARD: &str = "ooooooooooooAAoBoooooBoooooooooooooo";
const LONGEST: &str = "MMMLKJIHHLKJIoAAKJGGFooooEFoDDoECCBB";

fn slide(vehicle: usize, direction: Direction, distance: u8) -> Move {
    Move { vehicle, direction, distance }
}

#[test]
fn a_board_is_played_and_its_faults_are_named() {
    let mut board: Board = BOARD.parse().unwrap();
    assert_eq!(board.to_string(), BOARD);
    let next: HashSet<Board> =
        board.legal_moves(Metric::Slides).iter().flat_map(|&m| board.after(m)).collect();
    assert_eq!((next.len(), board.vehicle_at(3, 3)), (5, Some(1)));
    for (played, cause) in [
        (slide(0, Direction::Right, 2), "vehicle A is blocked by B at (3,2)"),
        (slide(0, Direction::Left, 1), "vehicle A would leave the 6x6 grid"),
        (slide(1, Direction::Down, 255), "vehicle B would leave the 6x6 grid"),
        (slide(0, Direction::Up, 1), "vehicle A cannot move sideways"),
        (slide(2, Direction::Up, 1), "there is no vehicle number 2"),
    ] {
        assert_eq!(board.play(played).unwrap_err().message, cause);
        assert_eq!(board.to_string(), BOARD);
    }
    let fault = |text: String| text.parse::<Board>().unwrap_err().to_string();
    assert!(fault(BOARD.replace('A', "o")).starts_with("line 1: the red car is missing"));
    assert!(fault(format!("{BOARD}\n{BOARD}")).starts_with("line 2: a second board"));
}

#[test]
fn a_rush_hour_solve_can_be_cancelled() {
    let board: Board = LONGEST.parse().unwrap();
    for metric in [Metric::Steps, Metric::Slides] {
        let report =
            Tools::new(&Challenge::new(board.clone(), metric)).watch(&mut |_| Break(())).solve();
        assert!(matches!(
            report.outcome,
            Outcome::Stopped { limit: Limit::Cancelled, lower_bound: 1..49 }
        ));
    }
}

#[test]
fn a_plan_is_judged_in_either_metric() {
    let board: Board = BOARD.parse().unwrap();
    let check = |plan, metric| Tools::new(&Challenge::new(board.clone(), metric)).check(plan);
    let plan =
        [slide(1, Direction::Up, 2), slide(0, Direction::Right, 1), slide(0, Direction::Right, 3)];
    assert_eq!(check(Some(&plan), Metric::Slides), Verdict::Shortest { moves: 2 });
    assert_eq!(check(Some(&plan), Metric::Steps), Verdict::Longer { moves: 6, shortest: 5 });
    assert_eq!(check(Some(&plan[..2]), Metric::Steps), Verdict::Unfinished { moves: 3 });
    assert!(matches!(check(Some(&plan[1..]), Metric::Steps), Verdict::Illegal { index: 1, .. }));
    assert_eq!(check(None, Metric::Steps), Verdict::Solvable { shortest: 5 });
}

fn corridor() -> MapBuilder {
    let mut builder = MapBuilder::new(9, 3, Ground::Water);
    builder.robot(Robot::R, (1, 1)).door(4, (2, 1)).door(4, (5, 1)).add_box((3, 1));
    builder.ground(Ground::Goal, (6, 1));
    builder
}

#[test]
fn a_map_is_built_looked_at_played_and_judged() {
    let map = corridor().build().unwrap();
    assert_eq!("WWWWWWWWW\nWR4B 4G W\nWWWWWWWWW".parse::<Map>().as_ref(), Ok(&map));
    assert_eq!((map.width(), map.height(), map.goal()), (9, 3, (6, 1)));
    assert_eq!((map.ground((2, 1)), map.ground((9, 0))), (Some(Ground::Door), None));
    assert!(map.doors().eq([(4, (2, 1)), (4, (5, 1))]) && map.boxes().eq([(3, 1)]));

    let mut position = map.clone();
    let plan = position.legal_moves();
    assert_eq!(plan, ["RR".parse().unwrap()]);
    assert!(position.play("RL".parse().unwrap()).unwrap_err().message.contains("into the water"));
    position.play(plan[0]).unwrap();
    assert!(position.robots().eq([(Robot::R, (6, 1))]) && position.legal_moves().is_empty());
    assert!(Tools::new(&map).check(Some(&plan)).is_right());
}

#[test]
fn a_builder_refuses_what_is_no_map() {
    let helper = Robot::ALL[1];
    for (built, kind) in [
        (corridor().add_box((9, 1)).build(), FaultKind::Size),
        (corridor().add_box((1, usize::MAX)).build(), FaultKind::Size),
        (MapBuilder::new(0, usize::MAX, Ground::Water).build(), FaultKind::Size),
        (corridor().ground(Ground::Ice, (0, 1)).build(), FaultKind::OpenEdge),
        (corridor().ground(Ground::Ice, (2, 1)).build(), FaultKind::Door),
        (corridor().ground(Ground::Ice, (6, 1)).build(), FaultKind::Missing),
    ] {
        assert_eq!(built.unwrap_err().kind, kind);
    }
    for (built, cause) in [
        (corridor().add_box((6, 1)).build(), "must be on bare ice"),
        (corridor().robot(helper, (3, 1)).build(), "shares this cell"),
        (corridor().robot(helper, (0, 0)).build(), "cannot stand"),
        (corridor().robot(Robot::R, (4, 1)).build(), "a second `R`"),
    ] {
        assert!(built.unwrap_err().message.contains(cause), "{cause}");
    }
}
